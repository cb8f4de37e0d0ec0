"""Finds the viewport: the rectangle that is left of a frame without its plain coloured margins.

A margin is exactly flat, so this rule finds its edge more precisely than the region network does.
"""

import cv2
import numpy as np

from indexer.structures.geometry import WHOLE, Box, Pixels, Size
from indexer.structures.resizing import BLACK, cut_out

SIZE = Size(512, 288)  # the frame is examined at this size
EDGE_LEVELS = 2  # how far compression moves a margin's colour at the frame's edge
INNER_LEVELS = 8  # the same next to the picture
MIN_FLAT_SHARE = 0.95  # of a row or a column
MAX_CAPTION_SHARE = 0.12  # of the frame's side; anything thinner that has margin on both sides belongs to the margin
MIN_VIEWPORT_SHARE = 0.3  # of the frame's side; less is the writing on a title card
BLUR = 1  # pixels; the margin's colour bleeds so far into the picture


def matching(pixels: Pixels, colour: np.ndarray, levels: int) -> np.ndarray:
    return cv2.inRange(pixels, colour - levels, colour + levels)


def margin_colours(frame: Pixels) -> list[np.ndarray]:
    """Returns the colour of each edge of the frame that is flat and not black."""
    colours = []
    for edge in (frame[:1], frame[-1:], frame[:, :1], frame[:, -1:]):
        colour = np.median(edge.reshape(-1, 3)[::16], axis=0)
        if colour.max() > BLACK and matching(edge, colour, EDGE_LEVELS).mean() >= 255 * MIN_FLAT_SHARE:
            colours.append(colour)
    return colours


def content_span(is_margin: np.ndarray) -> tuple[float, float]:
    """Returns where the content starts and ends along one side, in shares of it. `is_margin` has a flag per line."""
    length = len(is_margin)
    runs = np.flatnonzero(np.diff(is_margin, prepend=True, append=True)).reshape(-1, 2)
    runs = runs[runs[:, 1] - runs[:, 0] > MAX_CAPTION_SHARE * length]
    if len(runs) == 0:
        return 0, 0
    start, end = int(runs[0, 0]), int(runs[-1, 1])
    return (start + BLUR) / length if start else 0.0, (end - BLUR) / length if end < length else 1.0


def find_viewport(frame: Pixels) -> Box:
    """Returns the viewport of an RGB frame, in shares of it. A black margin stays inside it."""
    small = cut_out(frame, WHOLE, SIZE)
    colours = margin_colours(small)
    if not colours:
        return WHOLE
    is_flat = np.maximum.reduce([matching(small, colour, INNER_LEVELS) for colour in colours])
    (x0, x1), (y0, y1) = (
        content_span(cv2.reduce(is_flat, axis, cv2.REDUCE_AVG).ravel() >= 255 * MIN_FLAT_SHARE) for axis in (0, 1)
    )
    return Box(x0, y0, x1, y1) if min(x1 - x0, y1 - y0) >= MIN_VIEWPORT_SHARE else WHOLE
