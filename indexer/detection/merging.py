"""Merges the answers of a one-stage detector's cells."""

from typing import NamedTuple

import numpy as np

from indexer.structures.geometry import Box, Floats, box_ious

MAX_FOUND = 12
VOTING_IOU = 0.6


class Found(NamedTuple):
    score: float
    box: Box
    type_scores: tuple[float, ...]


def merge_cells(scores: Floats, boxes: Floats, floor: float, same_iou: float) -> list[Found]:
    """Non-maximum suppression, best first, in which the cells that agree on a box average it."""
    best = scores.max(axis=1)
    cells = np.flatnonzero(best >= floor)
    if not len(cells):
        return []
    cells = cells[np.argsort(-best[cells], kind="stable")]
    best, boxes, scores = best[cells], boxes[cells], scores[cells]
    ious = box_ious(boxes, boxes)
    free = np.ones(len(cells), bool)
    found: list[Found] = []
    while len(found) < MAX_FOUND and free[top := free.argmax()]:
        voters = free & (ious[top] > VOTING_IOU)
        voters[top] = True
        weights = best[voters] ** 2
        box = Box(*(weights @ boxes[voters] / weights.sum()).tolist())
        if box.width > 0 and box.height > 0:
            found.append(Found(float(best[top]), box, tuple(scores[voters].max(axis=0).tolist())))
        free &= ious[top] <= same_iou
        free[top] = False
    return found
