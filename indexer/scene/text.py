"""Finds burnt-in text and icons in a frame."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from indexer.scene.network import SmallNetwork
from indexer.scene.rectangles import in_shares, patches_of, rectangles_of
from indexer.scene.regions import LAYOUT_MODELS
from indexer.structures.geometry import WHOLE, Box, Pixels, Size
from indexer.structures.resizing import cut_out

# The network reads lines from 5 to 40 pixels high. A large frame can hold finer text, so it is read at a larger size.
TEXT_INPUTS = Size(640, 368), Size(960, 544)
MAX_SMALL_FRAME = 1280 * 720  # pixels
MIN_PROBABILITY = 0.3  # for a cell to belong to a line
MIN_CONFIDENCE = 6.0  # for a new line, in certain cells of 4x4 pixels
MIN_KNOWN_CONFIDENCE = 0.5  # for a line where there was one in the frame before
WORD_GAP = 6  # cells
END_MARGIN = 0.8  # line heights; the first and the last letter are the easiest to miss
MAX_END_MARGIN = 5  # cells


@cache
def text_network(size: Size) -> SmallNetwork:
    return SmallNetwork(LAYOUT_MODELS / f"text-{size.height}.xml")


def find_text(frame: Pixels, known: Sequence[Box] = ()) -> list[Box]:
    """Returns a box with a margin around each line of text and each icon, in shares of an RGB frame.

    Less evidence is needed inside the `known` boxes, because text stays in place while its background changes.
    """
    size = TEXT_INPUTS[frame.shape[0] * frame.shape[1] > MAX_SMALL_FRAME]
    (probabilities,) = text_network(size)(cut_out(frame, WHOLE, size))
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
