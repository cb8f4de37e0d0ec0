"""Follows an instrument's working end from one sample into the next.

The end is first looked for where it would be if it rested on the tissue. Unless it is clearly there, the two masks
are compared to find a second place to start from, because optical flow alone loses an instrument that moves fast.
"""

from typing import NamedTuple

import cv2
import numpy as np

from indexer.motion.alignment import Match, Patch
from indexer.motion.frames import GREY, THIRD, GreyFrame
from indexer.structures.geometry import Floats, Pixels
from indexer.structures.masks import Mask

SURE_CORRELATION = 0.97  # a match that is this good needs no search
MIN_CORRELATION = 0.5  # below this, the pixels tell nothing, and the masks decide
MIN_LONE_CORRELATION = 0.8  # for an instrument that the detector has missed, so that there is no mask to compare with
MAX_MISMATCH = 0.85  # of two cut-outs, if they alone are to place the instrument
MISMATCH_WEIGHT = 0.5  # against the correlation

# These lengths are in pixels of the size THIRD.
SHRINK = GREY.width // THIRD.width
TEMPLATE_RADIUS = 9
MIN_REACH, MAX_REACH, MS_PER_PIXEL = 4, 22, 12  # the search reaches further when the samples are further apart
OFFSETS = np.arange(-MAX_REACH, MAX_REACH + 1, dtype=np.float32)
DISTANCE_COST = 0.0075 * np.hypot(OFFSETS[:, None], OFFSETS)  # so that of two equal matches the nearer one wins
PEDESTAL = 40  # grey levels that are added on the mask, so that a black instrument has an outline too


class Sighting(NamedTuple):
    """An instrument in one sample."""

    end: complex  # the point of its working end, a whole pixel
    mask: Pixels  # of the size GREY: 255 on the instrument, and 0 beside it

    @classmethod
    def of(cls, mask: Mask) -> "Sighting":
        x, y = mask.inner_end().centre
        return cls(complex(int(x * GREY.width), int(y * GREY.height)), mask.on_grid(GREY).view(np.uint8) * 255)


def cut_out(frame: GreyFrame, sighting: Sighting) -> Floats:
    """Returns the instrument on a black background."""
    mask = cv2.resize(sighting.mask, THIRD)
    return np.asarray(cv2.multiply(cv2.add(frame.third, PEDESTAL), mask, scale=1 / 255, dtype=cv2.CV_32F), np.float32)


class MaskSearch:
    """Compares the end of an instrument's cut-out with its cut-out in the next sample, at every shift within reach."""

    def __init__(self, before: GreyFrame, earlier: Sighting, now: GreyFrame, later: Sighting) -> None:
        reach = min(MIN_REACH + (now.sample.time_ms - before.sample.time_ms) // MS_PER_PIXEL, MAX_REACH)
        x, y = int(earlier.end.real) // SHRINK, int(earlier.end.imag) // SHRINK
        left, top = max(x - TEMPLATE_RADIUS, 0), max(y - TEMPLATE_RADIUS, 0)
        template = cut_out(before, earlier)[top : y + TEMPLATE_RADIUS + 1, left : x + TEMPLATE_RADIUS + 1]
        padded = cv2.copyMakeBorder(cut_out(now, later), reach, reach, reach, reach, cv2.BORDER_REPLICATE)
        rows, columns = template.shape
        area = padded[top : top + rows + 2 * reach, left : left + columns + 2 * reach]
        within_reach = slice(MAX_REACH - reach, MAX_REACH + reach + 1)
        squared_errors = cv2.matchTemplate(area, template, cv2.TM_SQDIFF)
        energy = cv2.norm(template, cv2.NORM_L2SQR) + 1
        self._mismatches = np.asarray(squared_errors / energy + DISTANCE_COST[within_reach, within_reach], np.float32)
        self._corner = earlier.end - SHRINK * complex(reach, reach)  # the point that the first mismatch is for

    def best_point(self) -> complex:
        return self._corner + SHRINK * complex(*cv2.minMaxLoc(self._mismatches)[2])

    def mismatch(self, point: complex) -> float:
        """Returns about 0 if the cut-outs are equal with the end at that point, and 1 if they do not overlap."""
        cell, last = (point - self._corner) / SHRINK, len(self._mismatches) - 1
        column, row = (min(max(round(value), 0), last) for value in (cell.real, cell.imag))
        return min(float(self._mismatches[row, column]), 1)


def follow_end(
    before: GreyFrame, earlier: Sighting, now: GreyFrame, later: Sighting | None, at_rest: complex
) -> complex | None:
    """Returns the point to which the instrument's working end has moved, or None if that is unknown.

    `later` is None if the detector has not found it again. `at_rest` is the point to which the tissue has moved.
    """
    patch = Patch(before.grey, earlier.mask, earlier.end)
    resting = patch.find(now.grey, at_rest)
    if resting.correlation >= SURE_CORRELATION:
        return resting.point
    if later is None:
        return resting.point if resting.correlation >= MIN_LONE_CORRELATION else None
    search = MaskSearch(before, earlier, now, later)
    guess = search.best_point()
    matches = [resting]
    if abs(guess - resting.point) > SHRINK or resting.correlation < MIN_CORRELATION:
        matches.append(patch.find(now.grey, guess))
    if search.mismatch(guess) < MAX_MISMATCH:
        matches.append(Match(guess, MIN_CORRELATION))
    usable = [match for match in matches if match.correlation >= MIN_CORRELATION]
    if not usable:
        return None
    return max(usable, key=lambda match: match.correlation - MISMATCH_WEIGHT * search.mismatch(match.point)).point
