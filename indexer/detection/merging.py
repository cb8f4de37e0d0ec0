"""Merges a network's overlapping predictions into one for each instrument."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from indexer.structures.geometry import Box, Floats, box_ious
from indexer.structures.masks import Mask

MAX_DETECTIONS = 12  # in one image
VOTING_IOU = 0.6
SAME_MASK_SHARE = 0.6


class ScoredBox(NamedTuple):
    """A box from a one-stage detector, in fractions of the image."""

    score: float
    box: Box
    type_scores: tuple[float, ...]


def merge_cells(scores: Floats, boxes: Floats, min_score: float, same_iou: float) -> list[ScoredBox]:
    """Returns the distinct boxes that a one-stage detector's cells predict, best first.

    `scores` is (cell, type) and `boxes` is (cell, 4). This is non-maximum suppression with box voting: the cells that
    agree with the best cell's box average their boxes.
    """
    best = scores.max(axis=1)
    cells = np.flatnonzero(best >= min_score)
    if not len(cells):
        return []
    cells = cells[np.argsort(-best[cells], kind="stable")]
    best, boxes, scores = best[cells], boxes[cells], scores[cells]
    ious = box_ious(boxes, boxes)
    unused = np.ones(len(cells), bool)
    merged: list[ScoredBox] = []
    while len(merged) < MAX_DETECTIONS and unused[top := unused.argmax()]:
        voters = unused & (ious[top] > VOTING_IOU)
        voters[top] = True
        weights = best[voters] ** 2
        box = Box(*(weights @ boxes[voters] / weights.sum()).tolist())
        if box.width > 0 and box.height > 0:
            merged.append(ScoredBox(float(best[top]), box, tuple(scores[voters].max(axis=0).tolist())))
        unused &= ious[top] <= same_iou
        unused[top] = False
    return merged


class LabelledMask(NamedTuple):
    """One prediction of a network that gives each prediction a single class."""

    score: float
    label: int  # the index of a type; the index after the last type means Other
    mask: Mask
    box: Box
    tip_box: Box | None = None


class Group(NamedTuple):
    """All the predictions for one instrument."""

    best: LabelledMask
    class_scores: list[float]  # the best score for each type, and then for Other

    @property
    def type_scores(self) -> tuple[float, ...]:
        """The probability of each type, given that the instrument is there."""
        total = sum(self.class_scores)
        return tuple(score / total for score in self.class_scores[:-1])


def have_same_mask(first: LabelledMask, second: LabelledMask) -> bool:
    return first.mask.shared_with(second.mask) >= SAME_MASK_SHARE


def group_by_instrument(
    predictions: Iterable[LabelledMask], type_count: int, are_same: Callable[[LabelledMask, LabelledMask], bool]
) -> list[Group]:
    """Groups predictions, which must come best first, by the instrument that they show.

    Such networks suppress overlapping boxes only within a class, so one instrument can come once for each class.
    """
    groups: list[Group] = []
    for prediction in predictions:
        group = next((group for group in groups if are_same(prediction, group.best)), None)
        if group is None:
            if len(groups) == MAX_DETECTIONS:
                continue
            group = Group(prediction, [0.0] * (type_count + 1))
            groups.append(group)
        group.class_scores[prediction.label] = max(group.class_scores[prediction.label], prediction.score)
    return groups
