"""Finds the insets and the graphics of a frame. Sharp edges and the text network check the region network's answer."""

from collections.abc import Sequence

import numpy as np

from indexer.scene.edges import sharp_rectangles
from indexer.scene.rectangles import in_shares, patches_of, rectangles_of
from indexer.scene.regions import REGION_GRID, Region
from indexer.scene.text import CELL, text_probabilities
from indexer.structures.geometry import Box, Floats, PixelBox, Pixels, Size
from indexer.structures.resizing import BLACK, cut_out

# The mean probability of an overlay that a small and a large rectangle with sharp edges must have.
MIN_SMALL_SUPPORT, MIN_LARGE_SUPPORT = 0.02, 0.3
MAX_SMALL_SHARE = 0.15  # of the frame
TOUCH_SHARE = 0.05  # of a rectangle's side; another that comes so near touches it
MIN_OVERLAY_PROBABILITY = 0.6
MIN_OVERLAY_CONFIDENCE = 40  # for a new overlay, in certain cells
MIN_KNOWN_CONFIDENCE = 3  # for an overlay where there was one in the frame before
OVERLAY_MARGIN = 1  # cells
MIN_INSET_SHARE = 0.3  # of a rectangle; with less, it is a graphic
MIN_TEXT_PROBABILITY = 0.6
MIN_TEXT_SHARE = 0.1  # of a graphic; with less, it is probably a cluster of glints
TEXT_INPUT = Size(CELL * REGION_GRID.width, CELL * REGION_GRID.height)  # gives one answer for each cell of the grid


def mark_sharp_insets(frame: Pixels, probabilities: Floats) -> None:
    """Makes each rectangle with sharp edges a certain inset, in place, unless it holds the surgery.

    The network often sees only a part of an inset whose colours are like those of tissue.
    """
    insets: list[Box] = []
    for box in sharp_rectangles(frame):
        if any(inset.grown(TOUCH_SHARE).overlap(box) for inset in insets):
            continue  # it borrows a side of that inset
        if cut_out(frame, box.grown(-TOUCH_SHARE), Size(16, 16)).max() <= BLACK:
            continue  # a black box shows nothing
        x0, y0, x1, y1 = box.in_pixels(REGION_GRID)
        inside = probabilities[:, y0:y1, x0:x1]
        holds_the_field = 2 * inside[Region.SURGERY].sum() >= probabilities[Region.SURGERY].sum()
        min_support = MIN_SMALL_SUPPORT if box.width * box.height <= MAX_SMALL_SHARE else MIN_LARGE_SUPPORT
        if not holds_the_field and inside[Region.INSET :].sum(axis=0).mean() >= min_support:
            inside[...] = 0
            inside[Region.INSET] = 1
            insets.append(box)


def mean_in(probabilities: Floats, box: PixelBox) -> float:
    x0, y0, x1, y1 = box
    return float(probabilities[y0:y1, x0:x1].mean())


def overlays_of(
    frame: Pixels, probabilities: Floats, known: Sequence[Box], min_certainty: float, with_insets: bool
) -> list[Box]:
    """Returns the boxes of the graphics and the insets. The network may confuse the two, so their maps are added."""
    inset = probabilities[Region.INSET] * with_insets
    boxes = []
    for patch in patches_of(inset + probabilities[Region.GRAPHIC], MIN_OVERLAY_PROBABILITY):
        if patch.confidence < min_certainty * patch.area:
            continue
        is_known = any(in_shares(patch.box, REGION_GRID).overlap(box) for box in known)
        if patch.confidence >= (MIN_KNOWN_CONFIDENCE if is_known else MIN_OVERLAY_CONFIDENCE):
            boxes += rectangles_of(patch.mask, *patch.box[:2])
    graphics = [box for box in boxes if mean_in(inset, box) < MIN_INSET_SHARE]
    if graphics:
        text = (text_probabilities(frame, TEXT_INPUT) > MIN_TEXT_PROBABILITY).astype(np.float32)
        boxes = [box for box in boxes if box not in graphics or mean_in(text, box) >= MIN_TEXT_SHARE]
    return [in_shares(box, REGION_GRID, OVERLAY_MARGIN, OVERLAY_MARGIN) for box in boxes]
