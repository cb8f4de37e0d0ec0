"""Mask R-CNN, the network of the segmentation paper."""
