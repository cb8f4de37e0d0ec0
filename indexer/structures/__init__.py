"""Plain data that passes between the packages, and its geometry."""
