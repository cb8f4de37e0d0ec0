"""The measures of surgical quality."""
