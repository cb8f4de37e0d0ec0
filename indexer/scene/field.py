"""Finds the endoscope's field in a black border, by brightness. `indexer.scene.picture` handles other frames."""

import cv2
import numpy as np

from indexer.structures.geometry import PICTURE, WHOLE, Box, Pixels, Size
from indexer.structures.resizing import BLACK, RgbFrame, cut_out

SURVEY_WIDTH = 240
MIN_LIT_SHARE = 0.12  # of the fullest line; a caption in the border fills less
MIN_FIELD_SHARE = 0.15  # of the frame's side; less is a glint in a dark frame
DIM_RANGE = 140  # grey levels from a frame's dark parts to its bright ones; with fewer, it is underexposed
MIN_EXPOSURE = 0.3  # a lower threshold would take the border's noise for light


def lit_threshold(grey: Pixels, black: int) -> float:
    """Returns the level above which a pixel is lit. It is lower in an underexposed frame, whose field would shrink."""
    levels = np.sort(grey[::4, ::4], axis=None, kind="stable")
    dark, bright = min(int(levels[len(levels) // 50]), black), int(levels[-1 - len(levels) // 50])
    exposure = min(max((bright - dark) / DIM_RANGE, MIN_EXPOSURE), 1)
    return dark + (black - dark) * exposure


def find_field(grey: Pixels, black: int = BLACK) -> Box:
    """Returns the bounds of what is lit, in shares of the frame."""
    step = max(grey.shape[1] // SURVEY_WIDTH, 1)
    small = np.ascontiguousarray(grey[step // 2 :: step, step // 2 :: step])
    _, lit = cv2.threshold(small, lit_threshold(small, black), 1, cv2.THRESH_BINARY)
    edges = []
    for axis, side in enumerate(reversed(grey.shape)):
        counts = cv2.reduce(lit, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel()
        lines = np.flatnonzero(counts > MIN_LIT_SHARE * counts.max())
        if len(lines) < MIN_FIELD_SHARE * len(counts):
            return WHOLE
        first, end = int(lines[0]), int(lines[-1]) + 1
        edges.append((first * step / side, 1.0 if end == len(counts) else end * step / side))
    (x0, x1), (y0, y1) = edges
    return Box(x0, y0, x1, y1)


def picture_of(frame: Pixels, size: Size = PICTURE) -> tuple[Pixels, Box]:
    """Returns the lit part of an RGB frame, and where in the frame it lies.

    Training uses this, because it runs no network and never paints over a labelled instrument.
    """
    field = find_field(*RgbFrame(frame).luma())
    return cut_out(frame, field, size), field
