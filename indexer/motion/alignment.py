"""Finds a patch of one picture in the next, to a fraction of a pixel.

It is Lucas-Kanade optical flow over all pixels of a mask. OpenCV's version takes square windows around corners, but a
dark, smooth instrument has hardly any corners, and the windows on it also hold the tissue beside it.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from indexer.structures.geometry import Floats, Pixels

RADIUS = 20  # of the patch, in pixels
SIDES = (2 * RADIUS + 1, 2 * RADIUS + 1)
EROSION = np.ones((3, 3), np.uint8)  # a mask's edge is often on the tissue
MIN_PIXELS = 12
MAX_ROUNDS = 6
PRECISION = 0.1  # in pixels; the search stops after a smaller correction
MIN_GAIN = 0.2  # with less of the patch's contrast, the other picture shows something else there
# It keeps the equations solvable for a patch without texture.
DAMPING = np.diag([1, 1, 0, 1]).astype(np.float32)


class Match(NamedTuple):
    point: complex  # where the patch's centre is
    correlation: float  # of its pixels with those at that place; 0 if it was not found


def cut(image: Pixels, centre: complex) -> Floats:
    return np.asarray(cv2.getRectSubPix(image, SIDES, (centre.real, centre.imag), patchType=cv2.CV_32F), np.float32)


class Patch:
    """The pixels of a mask around one point of a picture."""

    def __init__(self, picture: Pixels, mask: Pixels, centre: complex) -> None:
        """`centre` must be a whole pixel."""
        own_mask = cv2.erode(cv2.getRectSubPix(mask, SIDES, (centre.real, centre.imag)), EROSION)
        self._pixels = np.flatnonzero(own_mask > 0)
        if len(self._pixels) < MIN_PIXELS:
            return
        image = cut(picture, centre)
        # The other picture is modelled as a sum of these rows, so a change of brightness or contrast does no harm.
        self._basis = basis = np.ones((4, len(self._pixels)), np.float32)
        basis[0] = cv2.Sobel(image, -1, 1, 0, scale=1 / 8).take(self._pixels)
        basis[1] = cv2.Sobel(image, -1, 0, 1, scale=1 / 8).take(self._pixels)
        basis[3] = image.take(self._pixels)
        basis[3] -= basis[3].sum() / len(self._pixels)
        products = basis @ basis.T + DAMPING
        self._energy = float(products[3, 3])
        self._solver = cv2.invert(products)[1] @ basis

    def find(self, picture: Pixels, guess: complex) -> Match:
        """Returns the best match that is near to the guess."""
        if len(self._pixels) < MIN_PIXELS:
            return Match(guess, 0)
        point = guess
        for _ in range(MAX_ROUNDS):
            values = cut(picture, point).take(self._pixels)
            x, y, _, gain = (self._solver @ values).tolist()
            correction = complex(x, y) / max(gain, MIN_GAIN)
            if gain < MIN_GAIN or abs(correction) > RADIUS:
                return Match(guess, 0)
            point -= correction
            if abs(correction) < PRECISION:
                break
        values -= values.sum() / len(values)
        return Match(point, float(values @ self._basis[3]) / math.sqrt(float(values @ values) * self._energy + 1))
