"""Reads COCO, Pascal VOC and YOLO labels, in the folders that labelling tools export. Start at `reader.py`."""
