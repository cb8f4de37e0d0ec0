"""Measures how far an instrument's working end moves over the tissue between two samples."""

from typing import Any, NamedTuple

import cv2
import numpy as np

from indexer.motion.camera import camera_motion, carried, median_shift
from indexer.motion.flow import GREY, GreyFrame, corners, follow
from indexer.structures.frames import CameraMotion
from indexer.structures.geometry import Floats
from indexer.structures.masks import Mask

POINTS, SPACING = 12, 3
REACH = 30  # from the working end, in pixels of the grey picture
EROSION = np.ones((3, 3), np.uint8)
MIN_POINTS = 3
LEVELS = 3


class Sighting(NamedTuple):
    """What is kept of an instrument in one sample. Its coordinates are points."""

    end: Floats  # the centre of its working end
    points: Floats  # corners near that end

    def as_lists(self) -> list[Any]:
        return [self.end.tolist(), self.points.tolist()]

    @classmethod
    def from_lists(cls, lists: list[Any]) -> "Sighting":
        return cls(np.array(lists[0], np.float32), np.array(lists[1], np.float32).reshape(-1, 2))


def sighting_of(frame: GreyFrame, mask: Mask) -> Sighting:
    end = np.array(mask.inner_end().centre, np.float32) * np.array(GREY, np.float32) - np.float32(0.5)
    x, y = int(end[0]), int(end[1])
    left, top = max(x - REACH, 0), max(y - REACH, 0)
    near = slice(top, y + REACH), slice(left, x + REACH)
    allowed = cv2.erode(mask.on_grid(GREY)[near].view(np.uint8), EROSION)
    points = corners(frame.grey[near], np.asarray(allowed, np.uint8), POINTS, SPACING)
    return Sighting(end, points + np.array([left, top], np.float32))


def measure(
    before: GreyFrame, now: GreyFrame, tissue: Floats, earlier: dict[int, Sighting], later: dict[int, Sighting]
) -> tuple[CameraMotion | None, dict[int, complex]]:
    """Returns the camera's motion, and by track each instrument's own move in pixels."""
    points = np.concatenate([tissue, *(sighting.points for sighting in earlier.values())])
    matches = follow(before, now, points, np.zeros_like(points), LEVELS)
    camera = camera_motion(matches.part(0, len(tissue)), now)
    if camera is None:
        return None, {}
    moves, first = {}, len(tissue)
    for track_id, sighting in earlier.items():
        own = matches.part(first, first + len(sighting.points))
        first += len(sighting.points)
        shifts = (own.ends - carried(own.starts, camera, now.centre))[own.is_reliable]
        if len(shifts) >= MIN_POINTS:
            moves[track_id] = median_shift(shifts)
    return camera, moves
