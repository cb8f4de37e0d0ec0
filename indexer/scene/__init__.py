"""What a frame shows apart from instruments: the endoscope's field, and whether it is inside the body."""
