"""Measures how the camera moves, from the Lucas-Kanade optical flow of corners on the tissue."""

import cmath
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from indexer.motion.frames import Complexes, GreyFrame
from indexer.structures.frames import CameraMotion
from indexer.structures.geometry import Floats, Pixels
from indexer.structures.resizing import BLACK

# Lengths are in pixels of the size HALF.
POINTS, SPACING = 32, 10
MIN_CORNER_QUALITY = 1e-4  # as a fraction of the best corner's, which is usually a glint
MARGIN = np.ones((9, 9), np.uint8)  # around the instruments and the field's edge, which do not move with the tissue
WINDOW, LEVELS = 8, 3  # OpenCV is fastest with a window that is a multiple of 8
CRITERIA = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02
MIN_TEXTURE = 1e-5  # OpenCV's default would give up on dark and hazy pictures
MAX_RETURN_ERROR = 1.0  # when a point is followed forwards and then backwards

MIN_AGREEING_POINTS = 6
AGREEMENT = 0.02  # of the field's diameter; tissue breathes and is pulled, so it never moves as one rigid piece
FITTING_ROUNDS = 3


def tissue_corners(frame: GreyFrame, masks: Iterable[Pixels]) -> Floats | None:
    """Returns corners that are spread over the tissue, or None if there are too few."""
    _, tissue = cv2.threshold(frame.half, BLACK // 2, 255, cv2.THRESH_BINARY)
    for mask in masks:
        tissue = cv2.subtract(tissue, mask[::2, ::2])
    allowed = cv2.erode(tissue, MARGIN, borderValue=(0,))
    corners = cv2.goodFeaturesToTrack(frame.texture, POINTS, MIN_CORNER_QUALITY, SPACING, mask=allowed)
    return None if corners is None or len(corners) < MIN_AGREEING_POINTS else np.asarray(corners, np.float32)


def follow(source: GreyFrame, target: GreyFrame, corners: Floats) -> tuple[Floats, NDArray[np.uint8]]:
    """Returns where the corners have gone, and which of them were found."""
    ends, found, _ = cv2.calcOpticalFlowPyrLK(
        source.texture,
        target.texture,
        corners,
        corners.copy(),
        winSize=(WINDOW, WINDOW),
        maxLevel=LEVELS,
        criteria=CRITERIA,
        flags=cv2.OPTFLOW_LK_GET_MIN_EIGENVALS,  # it saves the calculation of an error that is not used
        minEigThreshold=MIN_TEXTURE,
    )
    return np.asarray(ends, np.float32), np.asarray(found, np.uint8).ravel()


def as_points(corners: Floats) -> Complexes:
    """Converts x and y in pixels of the size HALF to points."""
    return (corners.astype(float) * 2 + 0.5).view(complex).ravel()


def median(values: NDArray[np.float64]) -> float:
    """Returns the upper median. For a few values, this is several times faster than NumPy's function."""
    return float(sorted(values.tolist())[len(values) // 2])


def fit_motion(starts: Complexes, ends: Complexes, tolerance: float) -> CameraMotion | None:
    """Returns the shift, zoom and roll that take most starts to their ends, or None if too few are within tolerance.

    It is a least-squares fit with Cauchy weights. Their scale is the median error and not the tolerance, so that the
    same points count as outliers at every sampling rate.
    """
    shifts = ends - starts
    errors = np.abs(shifts - complex(median(shifts.real), median(shifts.imag)))
    for _ in range(FITTING_ROUNDS):
        weights = 1 / (errors**2 + (median(errors) ** 2 + 1e-6))
        weights /= weights.sum()
        mean_start = weights @ starts
        weighted = (starts - mean_start).conj() * weights
        turn = weighted @ ends / (weighted @ starts)
        shift = weights @ ends - turn * mean_start
        errors = np.abs(ends - turn * starts - shift)
    if np.count_nonzero(errors < tolerance) < MIN_AGREEING_POINTS:
        return None
    return CameraMotion(float(shift.real), float(shift.imag), *cmath.polar(turn))


def camera_motion(before: GreyFrame, now: GreyFrame, masks: Iterable[Pixels]) -> CameraMotion | None:
    """Returns how the tissue has moved, or None if that is unknown. `masks` are the instruments in `before`."""
    corners = tissue_corners(before, masks)
    if corners is None:
        return None
    moved, found = follow(before, now, corners)
    returned, found_again = follow(now, before, moved)
    has_returned = np.abs((returned - corners).view(np.complex64).ravel()) < MAX_RETURN_ERROR
    kept = (found & found_again & has_returned).nonzero()
    if len(kept[0]) < MIN_AGREEING_POINTS:
        return None
    starts = before.place(as_points(corners[kept])) + (before.centre - now.centre)
    return fit_motion(starts, now.place(as_points(moved[kept])), AGREEMENT * now.sample.diameter)


def carried(point: complex, before: GreyFrame, now: GreyFrame, camera: CameraMotion) -> complex:
    """Returns the place in `now` to which the camera's motion alone takes a point of `before`."""
    place = before.place(point) + (before.centre - now.centre)
    return place * cmath.rect(camera.zoom, camera.roll) + complex(camera.dx, camera.dy)
