"""The small grey pictures in which motion is measured. Their size is fixed, so the cost is the same for every video.

Coordinates are complex numbers x + iy. A *point* is in pixels of the grey picture, which is stretched. A *place* is in
pixels of the displayed frame, from the field's centre. So places have the field's true shape.
"""

from functools import cached_property
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from indexer.structures.frames import Sample
from indexer.structures.geometry import Pixels, Size

Complexes = NDArray[np.complex128]
C = TypeVar("C", complex, Complexes)

GREY = Size(240, 168)
HALF = Size(120, 84)
THIRD = Size(80, 56)
NEIGHBOURHOOD = (21, 21)
MIN_BRIGHTNESS = 8  # so that the noise of black areas is not amplified
MID_GREY = 110


class GreyFrame:
    """One sample's picture, at each of the three sizes."""

    def __init__(self, sample: Sample, picture: Pixels) -> None:
        self.sample = sample
        grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), GREY)
        self.grey = np.asarray(cv2.GaussianBlur(grey, (3, 3), 0), np.uint8)
        self.half = np.asarray(cv2.resize(grey, HALF), np.uint8)
        field, size = sample.field, sample.size
        self.centre = complex(size.width * field.centre[0], size.height * field.centre[1])
        self._scale = size.width * field.width / GREY.width, size.height * field.height / GREY.height

    @cached_property
    def texture(self) -> Pixels:
        """`half`, divided by its local brightness. The lamp moves with the camera, and the exposure keeps changing."""
        brightness = cv2.add(cv2.blur(self.half, NEIGHBOURHOOD), np.full_like(self.half, MIN_BRIGHTNESS))
        return np.asarray(cv2.divide(self.half, brightness, scale=MID_GREY), np.uint8)

    @cached_property
    def third(self) -> Pixels:
        return np.asarray(cv2.resize(self.grey, THIRD), np.uint8)

    def place(self, point: C) -> C:
        """Converts one point, or an array of them, to places."""
        x, y = point.real - (GREY.width - 1) / 2, point.imag - (GREY.height - 1) / 2
        return x * self._scale[0] + y * (1j * self._scale[1])

    def point(self, place: complex) -> complex:
        """Converts a place to a point."""
        x, y = place.real / self._scale[0], place.imag / self._scale[1]
        return complex(x + (GREY.width - 1) / 2, y + (GREY.height - 1) / 2)
