"""What a run of pictures tells without a model: each one's state, its field's diameter, and how the camera moved."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from indexer.records.frames import CameraMotion, Sample, State
from indexer.records.geometry import Floats, Pixels, Size
from indexer.records.picture import BLACK
from indexer.records.states import state_of

# What is said of a sample depends on at most this many before it, so a resume begins by reading those again.
MEMORY_SAMPLES = 100
# Skin and gloves can pass for tissue, so for a while after a view outside the body it takes more to be inside.
DOUBT_MS, CLEAR_TISSUE_SHARE = 3000, 0.8
SMALL = Size(120, 84)
# Where the scene is followed: clear of the field's edge, which stays put however the camera moves.
GRID = np.array([(x, y) for x in np.linspace(0.2, 0.8, 6) for y in np.linspace(0.2, 0.8, 4)]) * SMALL
LEAST_AGREEING_POINTS = 7
AGREEMENT = 0.012  # of the field's diameter; tissue breathes and is pulled, so it never moves quite as one


class Glimpse(NamedTuple):
    sample: Sample
    grey: Pixels

    def in_frame(self, points: Floats) -> Floats:
        """From the small picture's pixels to the frame's."""
        field, size = self.sample.field, self.sample.size
        scale = np.multiply(size, (field.width, field.height)) / SMALL
        return ((points.reshape(-1, 2) + 0.5) * scale + np.multiply(size, field[:2])).astype(np.float32)


def diameter_of(glimpse: Glimpse) -> int:
    """Of the smallest circle around all that is lit: for a picture that fills its frame, the diagonal."""
    _, lit = cv2.threshold(glimpse.grey, BLACK, 1, cv2.THRESH_BINARY)
    contours, _ = cv2.findContours(lit, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return 0
    outline = cv2.convexHull(max(contours, key=cv2.contourArea))
    return round(2 * cv2.minEnclosingCircle(glimpse.in_frame(np.asarray(outline, np.float32)))[1])


def camera_motion(before: Glimpse, now: Glimpse, diameter: int) -> CameraMotion | None:
    """The motion that most points agree on, so instruments that move by themselves do not count."""
    grid = GRID.astype(np.float32)
    moved, followed, _ = cv2.calcOpticalFlowPyrLK(
        *(before.grey, now.grey, grid, grid.copy()), winSize=(9, 9), maxLevel=2, criteria=(3, 8, 0.02)
    )
    kept = followed.ravel() > 0
    if kept.sum() < LEAST_AGREEING_POINTS:
        return None
    centre = np.multiply(now.sample.field.centre, now.sample.size)
    points = before.in_frame(grid[kept]) - centre, now.in_frame(np.asarray(moved[kept], np.float32)) - centre
    fit, agreeing = cv2.estimateAffinePartial2D(*points, ransacReprojThreshold=AGREEMENT * diameter, maxIters=40)
    if fit is None or agreeing.sum() < LEAST_AGREEING_POINTS:
        return None
    (cosine, _, dx), (sine, _, dy) = fit.tolist()
    return CameraMotion(dx, dy, math.hypot(cosine, sine), math.atan2(sine, cosine))


class Watcher:
    def __init__(self) -> None:
        self._before: Glimpse | None = None
        self._doubt_until_ms = self._doubted_samples = 0

    def describe(self, sample: Sample, picture: Pixels) -> Sample:
        before, self._before = self._before, None
        self._doubted_samples = max(self._doubted_samples - 1, 0)
        if sample.state != State.SURGERY:
            return sample
        state, tissue = state_of(picture)
        in_doubt = self._doubted_samples and sample.time_ms < self._doubt_until_ms
        if state == State.OUT_OF_BODY:
            self._doubt_until_ms, self._doubted_samples = sample.time_ms + DOUBT_MS, MEMORY_SAMPLES - 1
        elif state == State.SURGERY and in_doubt and tissue < CLEAR_TISSUE_SHARE:
            state = State.OUT_OF_BODY
        if state != State.SURGERY:
            return sample._replace(state=state)
        grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (2 * SMALL.width, 2 * SMALL.height))
        self._before = now = Glimpse(sample, np.asarray(cv2.resize(grey, SMALL), np.uint8))
        diameter = diameter_of(now)
        same_size = before and diameter and before.sample.size == sample.size
        return sample._replace(
            diameter=diameter, camera=camera_motion(before, now, diameter) if before and same_size else None
        )
