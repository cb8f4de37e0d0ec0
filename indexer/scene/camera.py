"""Measures the diameter of the field, and how the camera moves from sample to sample."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from indexer.structures.frames import CameraMotion, Sample, State
from indexer.structures.geometry import Floats, Pixels, Size
from indexer.structures.resizing import BLACK

SMALL = Size(120, 84)
# Where the scene is followed: clear of the field's edge, which stays put however the camera moves.
GRID = np.array([(x, y) for x in np.linspace(0.2, 0.8, 6) for y in np.linspace(0.2, 0.8, 4)]) * SMALL
MIN_AGREEING_POINTS = 7
AGREEMENT = 0.012  # of the field's diameter; tissue breathes and is pulled, so it never moves quite as one


class GreyFrame(NamedTuple):
    sample: Sample
    grey: Pixels

    def in_frame(self, points: Floats) -> Floats:
        """From the small picture's pixels to the frame's."""
        field, size = self.sample.field, self.sample.size
        scale = np.multiply(size, (field.width, field.height)) / SMALL
        return ((points.reshape(-1, 2) + 0.5) * scale + np.multiply(size, field[:2])).astype(np.float32)


def diameter_of(frame: GreyFrame) -> int:
    """Of the smallest circle around all that is lit: for a picture that fills its frame, the diagonal."""
    _, lit = cv2.threshold(frame.grey, BLACK, 1, cv2.THRESH_BINARY)
    contours, _ = cv2.findContours(lit, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return 0
    outline = cv2.convexHull(max(contours, key=cv2.contourArea))
    return round(2 * cv2.minEnclosingCircle(frame.in_frame(np.asarray(outline, np.float32)))[1])


def camera_motion(before: GreyFrame, now: GreyFrame, diameter: int) -> CameraMotion | None:
    """The motion that most points agree on, so instruments that move by themselves do not count."""
    grid = GRID.astype(np.float32)
    moved, followed, _ = cv2.calcOpticalFlowPyrLK(
        *(before.grey, now.grey, grid, grid.copy()), winSize=(9, 9), maxLevel=2, criteria=(3, 8, 0.02)
    )
    kept = followed.ravel() > 0
    if kept.sum() < MIN_AGREEING_POINTS:
        return None
    centre = np.multiply(now.sample.field.centre, now.sample.size)
    points = before.in_frame(grid[kept]) - centre, now.in_frame(np.asarray(moved[kept], np.float32)) - centre
    fit, agreeing = cv2.estimateAffinePartial2D(*points, ransacReprojThreshold=AGREEMENT * diameter, maxIters=40)
    if fit is None or agreeing.sum() < MIN_AGREEING_POINTS:
        return None
    (cosine, _, dx), (sine, _, dy) = fit.tolist()
    return CameraMotion(dx, dy, math.hypot(cosine, sine), math.atan2(sine, cosine))


class CameraTracker:
    def __init__(self) -> None:
        self._before: GreyFrame | None = None

    def follow(self, sample: Sample, picture: Pixels) -> Sample:
        """Returns the sample with its field's diameter, and with the camera's motion since the sample before."""
        before, self._before = self._before, None
        if sample.state != State.SURGERY:
            return sample
        grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (2 * SMALL.width, 2 * SMALL.height))
        self._before = now = GreyFrame(sample, np.asarray(cv2.resize(grey, SMALL), np.uint8))
        sample = sample._replace(diameter=diameter_of(now))
        if before and sample.diameter and before.sample.size == sample.size:
            return sample._replace(camera=camera_motion(before, now, sample.diameter))
        return sample
