"""Finds upright rectangles with sharp edges in a frame. An inset has such edges, and tissue has none."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from indexer.structures.geometry import WHOLE, Box, Floats, Pixels, Size
from indexer.structures.resizing import BLACK, cut_out

SIZE = Size(512, 288)  # the frame is examined at this size
MIN_STEP = 8  # levels across an edge; the blocks of a compressed picture differ by less
MIN_PEAK_SHARE, PEAK_REACH = 0.8, 2  # an edge's step is about the largest within so many pixels across it
MIN_SHARPNESS, SHARP_REACH = 1.5, 3  # and so many times the step this far away on one side, unlike a soft ramp's
MIN_SIDE = 32  # pixels
MIN_LINE_FILL_PIXELS = 26  # of MIN_SIDE pixels in a row, for a line to be tried as a side
MAX_LINES = 10  # in each direction
MIN_SIDE_FILL = 0.6  # of a side, not counting where it is black on black
HALF_SIDE_SLACK = 0.1  # each half of a side may fall so far short of that
MIN_SCORE = 35  # pixels of edge, beyond those that MIN_SIDE_FILL demands
MAX_RECTANGLES = 4

Indices = NDArray[np.intp]


class Sides(NamedTuple):
    """Lines in one direction that may be a rectangle's sides. The first and the last are the frame's own edges."""

    places: Indices
    totals: Floats  # for each line, the evidence for an edge added up along it

    def pairs(self) -> tuple[Indices, Indices]:
        """Returns the numbers of the first and the second line of each pair that is far enough apart."""
        first, second = np.array(list(combinations(range(len(self.places)), 2))).T
        is_apart = self.places[second] - self.places[first] >= MIN_SIDE
        return first[is_apart], second[is_apart]

    def evidence(self, lines: Indices, starts: Indices, ends: Indices) -> Floats:
        """Returns the evidence for each line between its start and end. It is negative for a side with many gaps."""
        middles = (starts + ends) // 2
        first_half = self.totals[lines, middles] - self.totals[lines, starts]
        second_half = self.totals[lines, ends] - self.totals[lines, middles]
        is_lopsided = np.minimum(first_half, second_half) < -HALF_SIDE_SLACK * (middles - starts)
        return np.where(is_lopsided, -1, first_half + second_half)


def level_sides(frame: Pixels) -> Sides:
    """Returns the rows along which the frame has its longest sharp edges."""
    red, green, blue = cv2.split(cv2.absdiff(frame[2:], frame[:-2]))
    steps = cv2.max(cv2.max(red, green), blue)
    peaks = cv2.dilate(steps, np.ones((2 * PEAK_REACH + 1, 1), np.uint8))
    both_sides = np.zeros((2 * SHARP_REACH + 1, 1), np.uint8)
    both_sides[[0, -1]] = 1
    beside = cv2.convertScaleAbs(cv2.erode(steps, both_sides), alpha=MIN_SHARPNESS, beta=MIN_STEP)
    is_edge = steps >= cv2.max(beside, cv2.convertScaleAbs(peaks, alpha=MIN_PEAK_SHARE))
    fills = cv2.boxFilter(is_edge.view(np.uint8), -1, (MIN_SIDE, 1), normalize=False)
    lengths = cv2.reduce((fills >= MIN_LINE_FILL_PIXELS).view(np.uint8), 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel()
    longest = np.argsort(-lengths, kind="stable")[:MAX_LINES]
    rows = np.sort(longest[lengths[longest] > 0])
    is_lit = np.maximum(frame[rows], frame[rows + 2]).max(axis=2) > BLACK
    evidence = np.pad((is_edge[rows] - np.float32(MIN_SIDE_FILL)) * is_lit, ((1, 1), (1, 0)))
    return Sides(np.array([0, *(rows + 1), len(frame)]), evidence.cumsum(axis=1, dtype=np.float32))


def sharp_rectangles(frame: Pixels) -> Iterator[Box]:
    """Yields the clearest rectangles of an RGB frame, in shares of it. The frame's edges may be some of their sides."""
    small = cut_out(frame, WHOLE, SIZE)
    rows, columns = level_sides(small), level_sides(np.asarray(cv2.transpose(small), np.uint8))
    top, bottom = (lines[:, None] for lines in rows.pairs())
    left, right = columns.pairs()
    x0, y0, x1, y1 = np.broadcast_arrays(
        columns.places[left], rows.places[top], columns.places[right], rows.places[bottom]
    )
    sides = [rows.evidence(lines, x0, x1) for lines in (top, bottom)]
    sides += [columns.evidence(lines, y0, y1) for lines in (left, right)]
    scores = np.where(np.min(sides, axis=0) >= 0, np.sum(sides, axis=0), 0)
    for _ in range(MAX_RECTANGLES):
        best = np.unravel_index(scores.argmax(), scores.shape)
        if scores[best] < MIN_SCORE:
            return
        yield Box(*(np.array([x0[best], y0[best], x1[best], y1[best]]) / (SIZE * 2)).tolist())
        # Its sides also give evidence to rectangles that are nearly the same, or that reach beyond it.
        width = (np.minimum(x1, x1[best]) - np.maximum(x0, x0[best])).clip(min=0)
        height = (np.minimum(y1, y1[best]) - np.maximum(y0, y0[best])).clip(min=0)
        scores[2 * width * height > width[best] * height[best]] = 0
