"""Finds burnt-in text and icons in a frame."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from indexer.scene.network import SmallNetwork
from indexer.scene.rectangles import in_shares, patches_of, rectangles_of
from indexer.structures.geometry import WHOLE, Box, Floats, Pixels, Size
from indexer.structures.resizing import cut_out
from indexer.utils.packaged import MODELS

TEXT_PATH = MODELS / "layout" / "text.xml"
# The network reads lines from 5 to 40 pixels high. A frame with more pixels than this is shrunk for it.
MAX_PIXELS = 960 * 544
SIDE_STEP = 16  # the sides of the network's input are multiples of this
CELL = 4  # the network answers once for each square with this side, in pixels
MIN_PROBABILITY = 0.3  # for a cell to belong to a line
MIN_CONFIDENCE = 3.0  # for a new line, in certain cells of 4x4 pixels
MIN_KNOWN_CONFIDENCE = 0.5  # for a line where there was one in the frame before
# Large writing gives certain cells. A tall patch with a lower mean confidence is a pattern, such as interference.
MIN_TALL_CELLS, MIN_TALL_CERTAINTY = 7, 0.35
SURE_PROBABILITY = 0.85  # a cell with this probability counts as text even inside a pattern
WORD_GAP = 6  # cells
END_MARGIN = 0.8  # line heights; the first and the last letter are the easiest to miss
MAX_END_MARGIN = 5  # cells


@lru_cache(maxsize=8)
def text_network(size: Size) -> SmallNetwork:
    return SmallNetwork(TEXT_PATH, size)


def input_size(frame: Size) -> Size:
    """Returns the size at which the network reads a frame of that size."""
    scale = min((MAX_PIXELS / (frame.width * frame.height)) ** 0.5, 1)
    return Size(*(SIDE_STEP * max(round(side * scale / SIDE_STEP), 1) for side in frame))


def text_probabilities(frame: Pixels, size: Size) -> Floats:
    """Returns each cell's probability of lying in text, when an RGB frame is read at that size."""
    return text_network(size)(cut_out(frame, WHOLE, size))[0]


def clear_patterns(probabilities: Floats) -> None:
    """Sets the unsure cells of tall, faint patches to zero, in place."""
    for patch in patches_of(probabilities, MIN_PROBABILITY, WORD_GAP):
        x0, y0, x1, y1 = patch.box
        if y1 - y0 >= MIN_TALL_CELLS and patch.confidence < MIN_TALL_CERTAINTY * patch.area:
            cells = probabilities[y0:y1, x0:x1]
            cells[(patch.mask > 0) & (cells < SURE_PROBABILITY)] = 0


def find_text(frame: Pixels, known: Sequence[Box] = ()) -> list[Box]:
    """Returns a box with a margin around each line of text and each icon, in shares of an RGB frame.

    Less evidence is needed inside the `known` boxes, because text stays in place while its background changes.
    """
    probabilities = text_probabilities(frame, input_size(Size.of(frame)))
    clear_patterns(probabilities)
    grid = Size(probabilities.shape[1], probabilities.shape[0])
    boxes = []
    for patch in patches_of(probabilities, MIN_PROBABILITY, WORD_GAP):
        is_known = any(in_shares(patch.box, grid).overlap(box) for box in known)
        if patch.confidence < (MIN_KNOWN_CONFIDENCE if is_known else MIN_CONFIDENCE):
            continue
        lines = cv2.morphologyEx(patch.mask, cv2.MORPH_CLOSE, np.ones((1, WORD_GAP + 1), np.uint8))
        for line in rectangles_of(np.asarray(lines, np.uint8), *patch.box[:2]):
            height = line[3] - line[1]
            boxes.append(in_shares(line, grid, min(END_MARGIN * height, MAX_END_MARGIN), 0.5 + min(height, 8) / 12))
    return boxes
