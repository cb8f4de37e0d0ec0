"""Chooses the anchors, which are the typical sizes of the labelled boxes."""

import numpy as np

from indexer.detection.yolo9000.network import ANCHORS
from indexer.structures.geometry import Floats, box_ious


def shape_ious(first: Floats, second: Floats) -> Floats:
    """Returns the IoU of each width and height in `first` with each in `second`, as if the boxes shared a corner."""
    first_boxes = np.hstack([np.zeros_like(first), first])
    second_boxes = np.hstack([np.zeros_like(second), second])
    return box_ious(first_boxes, second_boxes)


def cluster_anchors(sizes: Floats, rounds: int = 100) -> Floats:
    """Returns the anchors, by k-means with 1 - IoU as the distance. It starts from sizes spread from small to large."""
    by_area = np.argsort(sizes.prod(axis=1))
    evenly_spaced = ((np.arange(ANCHORS) + 0.5) * len(sizes) / ANCHORS).astype(int)
    anchors = sizes[by_area[evenly_spaced]]
    for _ in range(rounds):
        nearest = shape_ious(sizes, anchors).argmax(axis=1)
        for index in np.unique(nearest):
            anchors[index] = sizes[nearest == index].mean(axis=0)
    return anchors
