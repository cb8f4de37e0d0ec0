"""Files, operations and the case list: which recording belongs to which operation."""
