"""YOLO9000, the network of the detection paper."""
