"""Boxes and sizes.

A box is x0, y0, x1, y1 on pixel edges: the top left pixel is (0, 0, 1, 1), and x1 and y1 are exclusive.
A box "in fractions" of an image is (0, 0, 1, 1) when it covers the whole image.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Pixels = NDArray[np.uint8]
PixelBox = tuple[int, int, int, int]


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def of(cls, pixels: Pixels) -> "Size":
        """Returns the size of an array of (row, column, ...)."""
        return cls(pixels.shape[1], pixels.shape[0])


def box_areas(boxes: Floats) -> Floats:
    """Returns the area of each box in an array of (..., 4). An inverted box has none."""
    return np.maximum(boxes[..., 2:] - boxes[..., :2], 0).prod(axis=-1)


def box_ious(first: Floats, second: Floats) -> Floats:
    """Returns the intersection over union of each box of `first` (rows) with each box of `second` (columns)."""
    top_left = np.maximum(first[:, None, :2], second[None, :, :2])
    bottom_right = np.minimum(first[:, None, 2:], second[None, :, 2:])
    shared = box_areas(np.concatenate([top_left, bottom_right], axis=-1))
    union = box_areas(first)[:, None] + box_areas(second)[None] - shared
    return shared / union.clip(min=1e-9)


class Box(NamedTuple):
    """One box. Between the model and the database, it is in fractions of the picture or of the frame."""

    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    def overlap(self, other: "Box") -> float:
        """Returns the area that lies in both boxes."""
        width = min(self.x1, other.x1) - max(self.x0, other.x0)
        height = min(self.y1, other.y1) - max(self.y0, other.y0)
        return width * height if width > 0 and height > 0 else 0.0

    def iou(self, other: "Box") -> float:
        """Returns the intersection over union."""
        shared = self.overlap(other)
        if not shared:
            return 0.0
        return shared / (self.width * self.height + other.width * other.height - shared)

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.x0 + x, self.y0 + y, self.x1 + x, self.y1 + y)

    def clipped(self, bounds: "Box") -> "Box":
        """Returns the part of this box that lies in `bounds`. The two must overlap."""
        return Box(max(self.x0, bounds.x0), max(self.y0, bounds.y0), min(self.x1, bounds.x1), min(self.y1, bounds.y1))

    def grown(self, fraction: float) -> "Box":
        """Returns this box with a margin on each side of that fraction of its width or height."""
        x, y = self.width * fraction, self.height * fraction
        return Box(self.x0 - x, self.y0 - y, self.x1 + x, self.y1 + y)

    def out_of(self, crop: "Box") -> "Box":
        """Converts this box from fractions of `crop` to the units in which `crop` is given."""
        x, y = crop.width, crop.height
        return Box(self.x0 * x, self.y0 * y, self.x1 * x, self.y1 * y).moved(crop.x0, crop.y0)

    def within(self, crop: "Box") -> "Box":
        """Returns this box in fractions of `crop`. It is the inverse of `out_of`."""
        return self.moved(-crop.x0, -crop.y0).out_of(Box(0, 0, 1 / crop.width, 1 / crop.height))

    def in_pixels(self, size: Size) -> PixelBox:
        """Converts from fractions to whole pixels. The result has at least one pixel, and lies inside the image."""
        x0 = min(max(round(self.x0 * size.width), 0), size.width - 1)
        y0 = min(max(round(self.y0 * size.height), 0), size.height - 1)
        x1 = min(max(round(self.x1 * size.width), x0 + 1), size.width)
        y1 = min(max(round(self.y1 * size.height), y0 + 1), size.height)
        return x0, y0, x1, y1


WHOLE = Box(0.0, 0.0, 1.0, 1.0)
# A "picture" is the endoscope's field, stretched to a fixed size. This is that size, unless a model needs more pixels.
PICTURE = Size(480, 336)
