"""The training targets of each head for one view."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from indexer.detection.tipmask.layout import HEAD_STRIDE, MASK_MARGIN, MASK_SIDE
from indexer.detection.tipmask.network import cell_centres
from indexer.structures.geometry import Floats, Pixels, Size
from indexer.structures.names import OTHER, UNTYPED
from indexer.training.tipmask.views import Sighting, mask_box


@cache
def centres_of(size: Size) -> Floats:
    """Returns the x, y of each cell in an input of that size."""
    return cell_centres(size).numpy()


class CellTargets(NamedTuple):
    """What one head should predict at each cell of one image."""

    scores: Floats  # (cell, class)
    known: Floats  # (cell, class): 0 where the labels do not tell
    boxes: Floats  # (cell, 4)
    box_weights: Floats  # (cell,): sums to about 1 over each object

    @classmethod
    def background(cls, classes: int, size: Size) -> "CellTargets":
        """Returns the targets for an image without instruments."""
        centres = centres_of(size)
        scores = np.zeros((len(centres), classes), np.float32)
        return cls(scores, np.ones_like(scores), np.hstack([centres - 1, centres + 1]), np.zeros_like(scores[:, 0]))


def coverage(mask: Pixels, stride: int) -> Floats:
    """Returns the fraction of each cell that the mask covers, as (row, column)."""
    sums = np.asarray(cv2.integral(mask))[::stride, ::stride]
    pixels = sums[1:, 1:] - sums[1:, :-1] - sums[:-1, 1:] + sums[:-1, :-1]
    return np.asarray(pixels / stride**2, np.float32)


def nearness_to(box: Floats, size: Size) -> Floats:
    """Returns a weight for each cell: a Gaussian around the box's centre, with a maximum of 1."""
    spread = np.maximum((box[2:] - box[:2]) / 5, HEAD_STRIDE / 3)
    nearness = np.exp(-0.5 * (((centres_of(size) - (box[:2] + box[2:]) / 2) / spread) ** 2).sum(axis=1))
    return nearness / nearness.max()


def may_be(sighting: Sighting, name: str) -> bool:
    """Tells whether the labels allow the instrument to be of that type."""
    return name == sighting.name or (sighting.name == UNTYPED and name not in sighting.source.plan.lacks)


def tip_targets(sightings: list[Sighting], types: tuple[str, ...], size: Size) -> CellTargets:
    """Returns the tip head's targets. A mask shows only where a type's tip is not: on tissue, and on other types."""
    targets = CellTargets.background(len(types), size)
    strongest = np.zeros(len(targets.scores), np.float32)
    for sighting in sightings:
        name, box, mask, source, _ = sighting
        if box is not None and name in types:
            nearness = nearness_to(box, size)
            scores = targets.scores[:, types.index(name)]
            np.maximum(scores, np.minimum(nearness / 0.8, 1), out=scores)
            owned = nearness > np.maximum(strongest, 0.15)
            strongest[owned] = nearness[owned]
            targets.boxes[owned] = box
            weight = 0 if source.has_masks else source.plan.box_weight
            targets.box_weights[owned] = weight * nearness[owned] / nearness[owned].sum()
        elif mask is not None and source.has_masks:
            near = cv2.dilate(coverage(mask, HEAD_STRIDE), np.ones((3, 3), np.uint8)).ravel() > 0
            targets.known[np.ix_(near, np.array([may_be(sighting, other) for other in types]))] = 0
    return targets


def tool_targets(masks: list[Pixels], size: Size) -> CellTargets:
    """Returns the instrument head's targets. Cells on the mask are positive, since a box's centre often is tissue."""
    targets = CellTargets.background(1, size)
    for mask in sorted(masks, key=cv2.countNonZero, reverse=True):
        covered = coverage(mask, HEAD_STRIDE).ravel()
        owned = covered >= covered.max() * 0.5
        targets.scores[owned] = 1
        targets.boxes[owned] = mask_box(mask)
        targets.box_weights[owned] = covered[owned] / covered[owned].sum()
    return targets


def mask_target(sighting: Sighting, random: np.random.Generator) -> tuple[Floats, Floats]:
    """Returns a region that is as inexact as a detected box, and the sighting's mask within that region."""
    mask = sighting.mask
    assert mask is not None
    box = sighting.tip if sighting.is_free_standing and sighting.tip is not None else mask_box(mask)
    margins = (MASK_MARGIN + random.normal(0, 0.07, 4).clip(-0.2, 0.2)) * np.tile(box[2:] - box[:2], 2)
    region = (box + margins * [-1, -1, 1, 1]).astype(np.float32)
    step = (region[2:] - region[:2]) / MASK_SIDE
    to_input = np.column_stack([np.diag(step), region[:2] + step / 2 - 0.5])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    target = cv2.warpAffine(mask * 255, to_input, (MASK_SIDE, MASK_SIDE), flags=flags)
    return region, np.asarray(target / 255, np.float32)


def type_target(sighting: Sighting, types: tuple[str, ...], size: Size) -> tuple[Floats, list[bool]]:
    """Returns each cell's weight for this instrument, and which classes would be right: Other, then each type."""
    if sighting.mask is not None:
        cells = coverage(sighting.mask, HEAD_STRIDE).ravel()
    else:
        assert sighting.tip is not None
        cells = nearness_to(sighting.tip, size)
    return cells / max(cells.sum(), 1e-6), [may_be(sighting, name) for name in (OTHER, *types)]
