"""Measures how the camera moves, from the tissue beside the instruments."""

import cmath
from collections.abc import Iterable

import cv2
import numpy as np

from indexer.motion.flow import GREY, GreyFrame, Matches, Places, corners
from indexer.structures.frames import CameraMotion
from indexer.structures.geometry import Floats, Size
from indexer.structures.masks import Mask
from indexer.structures.resizing import BLACK

COARSE = Size(GREY.width // 2, GREY.height // 2)  # the points are chosen at this size
POINTS, SPACING = 40, 10
MARGIN = np.ones((9, 9), np.uint8)  # around the instruments and the field's edge, which do not move with the tissue
MIN_AGREEING_POINTS = 6
AGREEMENT = 0.02  # of the field's diameter; tissue breathes and is pulled, so it never moves as one rigid piece
FITTING_ROUNDS = 3


def tissue_points(frame: GreyFrame, masks: Iterable[Mask]) -> Floats:
    """Returns points that are spread over the tissue."""
    coarse = np.asarray(cv2.resize(frame.grey, COARSE), np.uint8)
    is_tissue = coarse > BLACK // 2
    for mask in masks:
        is_tissue &= ~mask.on_grid(COARSE)
    allowed = cv2.erode(is_tissue.view(np.uint8), MARGIN, borderValue=(0,))
    return corners(coarse, np.asarray(allowed, np.uint8), POINTS, SPACING) * 2 + np.float32(0.5)


def middle(values: Floats) -> float:
    """Returns the median. It is several times faster than NumPy's for a few values."""
    ordered = sorted(values.tolist())
    return float(ordered[len(ordered) // 2] + ordered[~(len(ordered) // 2)]) / 2


def median_shift(shifts: Places) -> complex:
    return complex(middle(shifts.real), middle(shifts.imag))


def camera_motion(matches: Matches, now: GreyFrame) -> CameraMotion | None:
    """Returns the shift, zoom and roll that fit most of the tissue's points, or None if too few agree.

    It is a least-squares fit with Cauchy weights. Their scale is the median error and not a fixed tolerance, so that
    the same points count as outliers at every sampling rate.
    """
    starts, ends = (places[matches.is_reliable] - now.centre for places in matches[:2])
    if len(starts) < MIN_AGREEING_POINTS:
        return None
    errors = np.abs(ends - starts - median_shift(ends - starts))
    for _ in range(FITTING_ROUNDS):
        weights = 1 / (middle(errors) ** 2 + errors**2 + 1e-6)
        weights /= weights.sum()
        mean_start, mean_end = weights @ starts, weights @ ends
        weighted = (starts - mean_start).conj() * weights
        turn = weighted @ ends / (weighted @ starts)
        shift = mean_end - turn * mean_start
        errors = np.abs(ends - turn * starts - shift)
    if np.count_nonzero(errors < AGREEMENT * now.sample.diameter) < MIN_AGREEING_POINTS:
        return None
    return CameraMotion(float(shift.real), float(shift.imag), *cmath.polar(turn))


def carried(places: Places, camera: CameraMotion, centre: complex) -> Places:
    """Returns where the camera's motion alone takes these places."""
    return (places - centre) * cmath.rect(camera.zoom, camera.roll) + (centre + complex(camera.dx, camera.dy))
