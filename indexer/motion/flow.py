"""Follows points from one sample's picture into the next, with pyramidal Lucas-Kanade optical flow.

A *point* is x and y in pixels of the small grey picture. A *place* is the complex number x + iy in pixels of the
displayed frame. So places have the field's true shape, and a zoom with a roll is one multiplication.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from indexer.structures.frames import Sample
from indexer.structures.geometry import Floats, Pixels, Size

Places = NDArray[np.complex128]
Flags = NDArray[np.bool_]

GREY = Size(240, 168)  # whatever the video's size, so that the cost is the same for all
WINDOW = 8  # the side of the patch around each point; OpenCV is fastest with a multiple of 8
CRITERIA = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03
MIN_TEXTURE = 1e-5  # OpenCV's default would give up on dark and hazy pictures
MAX_RETURN_ERROR = 1.0  # in pixels, when a point is followed forwards and then backwards
MIN_CORNER_QUALITY = 1e-4  # as a fraction of the best corner's, which is usually a glint
NO_POINTS = np.empty((0, 2), np.float32)


class GreyFrame:
    """A sample's picture, as optical flow needs it."""

    def __init__(self, sample: Sample, picture: Pixels) -> None:
        self.sample = sample
        self.grey = np.asarray(cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), GREY), np.uint8)
        field, size = sample.field, sample.size
        self.centre = complex(size.width * field.centre[0], size.height * field.centre[1])
        self._scale = np.array([size.width * field.width / GREY.width, size.height * field.height / GREY.height])
        self._origin = np.array([size.width * field.x0, size.height * field.y0]) + self._scale / 2

    def places(self, points: Floats) -> Places:
        """Converts points to places."""
        return (points.reshape(-1, 2) * self._scale + self._origin).view(np.complex128).ravel()


class Matches(NamedTuple):
    """Where some points were in one sample, and where they are in the next."""

    starts: Places
    ends: Places
    is_reliable: Flags  # whether following a point backwards leads to where it was

    def part(self, first: int, end: int) -> "Matches":
        return Matches(self.starts[first:end], self.ends[first:end], self.is_reliable[first:end])


def corners(grey: Pixels, allowed: Pixels, count: int, spacing: float) -> Floats:
    """Returns up to `count` points that are good to follow, where `allowed` is not zero."""
    found = cv2.goodFeaturesToTrack(grey, count, MIN_CORNER_QUALITY, spacing, mask=allowed)
    return NO_POINTS if found is None else np.asarray(found, np.float32).reshape(-1, 2)


def lucas_kanade(source: Pixels, target: Pixels, starts: Floats, guesses: Floats, levels: int) -> tuple[Floats, Flags]:
    ends, found, _ = cv2.calcOpticalFlowPyrLK(
        source,
        target,
        starts,
        guesses,
        winSize=(WINDOW, WINDOW),
        maxLevel=levels,
        criteria=CRITERIA,
        flags=cv2.OPTFLOW_USE_INITIAL_FLOW | cv2.OPTFLOW_LK_GET_MIN_EIGENVALS,
        minEigThreshold=MIN_TEXTURE,
    )
    return np.asarray(ends, np.float32), found.ravel() > 0


def follow(before: GreyFrame, now: GreyFrame, points: Floats, shifts: Floats, levels: int) -> Matches:
    """Follows the points. The search starts at `points + shifts`, and each level doubles how far it reaches."""
    if not len(points):
        return Matches(np.empty(0, complex), np.empty(0, complex), np.empty(0, bool))
    ends, found = lucas_kanade(before.grey, now.grey, points, points + shifts, levels)
    returned, found_again = lucas_kanade(now.grey, before.grey, ends, ends - shifts, levels)
    is_reliable = found & found_again & (np.hypot(*(returned - points).T) < MAX_RETURN_ERROR)
    return Matches(before.places(points), now.places(ends), is_reliable)
