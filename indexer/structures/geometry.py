"""Boxes.

A box is x0, y0, x1, y1 on pixel edges: the top left pixel is (0, 0, 1, 1), and x1 and y1 are exclusive.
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
        return cls(pixels.shape[1], pixels.shape[0])


def box_areas(boxes: Floats) -> Floats:
    return np.maximum(boxes[..., 2:] - boxes[..., :2], 0).prod(axis=-1)


def box_ious(first: Floats, second: Floats) -> Floats:
    """Intersection over union of every box of `first` (rows) with every box of `second` (columns)."""
    corners = np.maximum(first[:, None, :2], second[None, :, :2]), np.minimum(first[:, None, 2:], second[None, :, 2:])
    shared = box_areas(np.concatenate(corners, axis=-1))
    union = box_areas(first)[:, None] + box_areas(second)[None] - shared
    return shared / union.clip(min=1e-9)


class Box(NamedTuple):
    """One box. Between the model and the database, its unit is the frame's width and height."""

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
        width = min(self.x1, other.x1) - max(self.x0, other.x0)
        height = min(self.y1, other.y1) - max(self.y0, other.y0)
        return width * height if width > 0 and height > 0 else 0.0

    def iou(self, other: "Box") -> float:
        shared = self.overlap(other)
        return shared and shared / (self.width * self.height + other.width * other.height - shared)

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.x0 + x, self.y0 + y, self.x1 + x, self.y1 + y)

    def grown(self, share: float) -> "Box":
        x, y = self.width * share, self.height * share
        return Box(self.x0 - x, self.y0 - y, self.x1 + x, self.y1 + y)

    def out_of(self, crop: "Box") -> "Box":
        """This box, given in shares of `crop`, in the units of `crop`."""
        x, y = crop.width, crop.height
        return Box(self.x0 * x, self.y0 * y, self.x1 * x, self.y1 * y).moved(crop.x0, crop.y0)

    def within(self, crop: "Box") -> "Box":
        """This box in shares of `crop`: the inverse of `out_of`."""
        return self.moved(-crop.x0, -crop.y0).out_of(Box(0, 0, 1 / crop.width, 1 / crop.height))

    def in_pixels(self, size: Size) -> PixelBox:
        """At least one whole pixel, inside the frame."""
        x0 = min(max(round(self.x0 * size.width), 0), size.width - 1)
        y0 = min(max(round(self.y0 * size.height), 0), size.height - 1)
        x1 = min(max(round(self.x1 * size.width), x0 + 1), size.width)
        y1 = min(max(round(self.y1 * size.height), y0 + 1), size.height)
        return x0, y0, x1, y1


WHOLE = Box(0.0, 0.0, 1.0, 1.0)
PICTURE = Size(480, 336)  # what the endoscope's field is stretched to, for every model
CROP = Size(320, 224)  # the part of a picture in which recovery looks again
