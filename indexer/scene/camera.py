"""Measures the diameter of the field, and how the camera moves from sample to sample."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from indexer.structures.frames import CameraMotion, Sample, State
from indexer.structures.geometry import Box, Floats, Pixels, Size
from indexer.structures.resizing import BLACK

SMALL = Size(120, 84)
# The points that are tracked, in shares of the field. They avoid its edge, which does not move with the scene.
GRID = np.array([(x, y) for x in np.linspace(0.2, 0.8, 6) for y in np.linspace(0.2, 0.8, 4)])
WINDOW = 9  # the side of the patch that is tracked around each point, in pixels of SMALL
MIN_AGREEING_POINTS = 7
AGREEMENT = 0.012  # of the field's diameter; tissue breathes and is pulled, so it never moves as one rigid piece


class GreyFrame(NamedTuple):
    sample: Sample
    grey: Pixels  # the picture, at the size SMALL

    def in_frame(self, points: Floats) -> Floats:
        """Converts points from the small picture's pixels to the frame's."""
        field, size = self.sample.field, self.sample.size
        scale = np.multiply(size, (field.width, field.height)) / SMALL
        return ((points.reshape(-1, 2) + 0.5) * scale + np.multiply(size, field[:2])).astype(np.float32)


def diameter_of(frame: GreyFrame) -> int:
    """Returns the diameter of the smallest circle around what is lit. For a rectangular field, that is its diagonal."""
    _, lit = cv2.threshold(frame.grey, BLACK, 1, cv2.THRESH_BINARY)
    contours, _ = cv2.findContours(lit, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return 0
    outline = cv2.convexHull(max(contours, key=cv2.contourArea))
    _, radius = cv2.minEnclosingCircle(frame.in_frame(np.asarray(outline, np.float32)))
    return round(2 * radius)


def points_clear_of(overlays: Sequence[Box], field: Box) -> Floats:
    """Returns the points of the grid that no overlay hides, in pixels of the small picture."""
    points = GRID
    for overlay in overlays:
        box = overlay.within(field)
        is_hidden = ((points >= box[:2]) & (points <= box[2:])).all(axis=1)
        points = points[~is_hidden]
    return (points * SMALL).astype(np.float32)


def camera_motion(before: GreyFrame, now: GreyFrame, points: Floats) -> CameraMotion | None:
    """Returns the motion that most points agree on, so that instruments that move by themselves do not count."""
    if len(points) < MIN_AGREEING_POINTS:
        return None
    moved, followed, _ = cv2.calcOpticalFlowPyrLK(
        before.grey, now.grey, points, points.copy(), winSize=(WINDOW, WINDOW), maxLevel=2, criteria=(3, 8, 0.02)
    )
    kept = followed.ravel() > 0
    if kept.sum() < MIN_AGREEING_POINTS:
        return None
    centre = np.multiply(now.sample.field.centre, now.sample.size)
    starts = before.in_frame(points[kept]) - centre
    ends = now.in_frame(np.asarray(moved[kept], np.float32)) - centre
    tolerance = AGREEMENT * now.sample.diameter
    fit, agreeing = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=tolerance, maxIters=40)
    if fit is None or agreeing.sum() < MIN_AGREEING_POINTS:
        return None
    (cosine, _, dx), (sine, _, dy) = fit.tolist()
    return CameraMotion(dx, dy, math.hypot(cosine, sine), math.atan2(sine, cosine))


class CameraTracker:
    """Is given one video's samples in order."""

    def __init__(self) -> None:
        self._before: GreyFrame | None = None

    def follow(self, sample: Sample, picture: Pixels, overlays: Sequence[Box] = ()) -> Sample:
        """Returns the sample with its field's diameter, and with the camera's motion since the sample before.

        `overlays` are the parts of the frame that do not show the scene.
        """
        before = self._before
        self._before = None
        if sample.state != State.SURGERY:
            return sample
        double = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (2 * SMALL.width, 2 * SMALL.height))
        grey = np.asarray(cv2.resize(double, SMALL), np.uint8)
        sample = sample._replace(diameter=diameter_of(GreyFrame(sample, grey)))
        self._before = GreyFrame(sample, grey)
        if before is None or not sample.diameter:
            return sample
        if before.sample.size != sample.size or before.sample.eye != sample.eye:
            return sample
        return sample._replace(camera=camera_motion(before, self._before, points_clear_of(overlays, sample.field)))
