"""Training the appearance encoder, and calibrating its names."""
