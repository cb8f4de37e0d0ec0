"""What a frame shows apart from instruments: the endoscope's field, inside or outside the body, and camera motion."""
