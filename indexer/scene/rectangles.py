"""Turns a network's map of probabilities into rectangles."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from indexer.structures.geometry import Box, Floats, PixelBox, Pixels, Size

MIN_FILL = 0.7  # of its bounding box; a patch that fills less is split into several rectangles
MIN_SAVING = 0.2  # of the area; a split that saves less is not worth it


class Patch(NamedTuple):
    """Connected cells of a map."""

    box: PixelBox
    mask: Pixels  # of the cells in the box
    confidence: float  # how far the cells' probabilities exceed one half, in total; a certain cell adds 1

    @property
    def area(self) -> int:
        return cv2.countNonZero(self.mask)


def patches_of(probabilities: Floats, threshold: float, gap: int = 0) -> Iterator[Patch]:
    """Yields the patches above the threshold. Those in a row that are up to `gap` cells apart are joined."""
    above = (probabilities > threshold).view(np.uint8)
    if not cv2.countNonZero(above):
        return
    joined = cv2.dilate(above, np.ones((1, gap + 1), np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(joined)
    for label in range(1, count):
        left, top, width, height, _ = stats[label].tolist()
        window = np.s_[top : top + height, left : left + width]
        mask = (labels[window] == label) * above[window]
        confidence = float((mask * (2 * probabilities[window] - 1).clip(min=0)).sum())
        x, y, width, height = cv2.boundingRect(mask)
        box = left + x, top + y, left + x + width, top + y + height
        yield Patch(box, mask[y : y + height, x : x + width], confidence)


def rectangles_of(mask: Pixels, left: int, top: int) -> list[PixelBox]:
    """Returns a few rectangles that together hold all of a mask whose corner is at left, top."""
    x, y, width, height = cv2.boundingRect(mask)
    mask = mask[y : y + height, x : x + width]
    left, top = left + x, top + y
    if cv2.countNonZero(mask) < MIN_FILL * mask.size:
        by_rows, row = best_split(mask)
        by_columns, column = best_split(mask.T)
        if by_rows <= min(by_columns, (1 - MIN_SAVING) * mask.size):
            return rectangles_of(mask[:row], left, top) + rectangles_of(mask[row:], left, top + row)
        if by_columns <= (1 - MIN_SAVING) * mask.size:
            return rectangles_of(mask[:, :column], left, top) + rectangles_of(mask[:, column:], left + column, top)
    return [(left, top, left + width, top + height)]


def best_split(mask: Pixels) -> tuple[int, int]:
    """Returns the least total area of two boxes around the rows above and below a split, and the row that gives it."""
    height, width = mask.shape
    if height < 2:
        return mask.size, 0
    is_filled = mask.any(axis=1)
    starts = np.where(is_filled, mask.argmax(axis=1), width)
    ends = np.where(is_filled, width - mask[:, ::-1].argmax(axis=1), 0)
    above = np.maximum.accumulate(ends) - np.minimum.accumulate(starts)
    below = (np.maximum.accumulate(ends[::-1]) - np.minimum.accumulate(starts[::-1]))[::-1]
    rows = np.arange(1, height)
    areas = above[:-1] * rows + below[1:] * (height - rows)
    return int(areas.min()), int(rows[areas.argmin()])


def in_shares(box: PixelBox, grid: Size, margin_x: float = 0, margin_y: float = 0) -> Box:
    """Returns a box of cells in shares of the frame, with margins that are given in cells."""
    x0, y0, x1, y1 = box
    return Box(
        max((x0 - margin_x) / grid.width, 0),
        max((y0 - margin_y) / grid.height, 0),
        min((x1 + margin_x) / grid.width, 1),
        min((y1 + margin_y) / grid.height, 1),
    )
