"""Which files make an operation, in which order, and what the case list says of it."""
