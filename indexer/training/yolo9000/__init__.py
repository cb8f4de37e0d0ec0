"""How YOLO9000 is trained."""
