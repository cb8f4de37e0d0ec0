"""How Mask R-CNN is trained."""
