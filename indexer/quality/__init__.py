"""The measures of quality that SQL cannot work out."""
