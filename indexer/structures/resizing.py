"""Cuts and resizes arrays of pixels."""

from collections.abc import Sequence

import cv2
import numpy as np

from indexer.structures.geometry import Box, Pixels, Size

BLACK = 20  # the highest of 255 levels that counts as black; a recorder's borders are rarely exactly 0


def cut_out(pixels: Pixels, part: Box, size: Size, into: Pixels | None = None) -> Pixels:
    """Returns a part of the pixels, given in fractions, stretched to that size. It is written to `into` if given.

    Halving the part first gives a result as smooth as averaging areas, and is much faster.
    """
    x0, y0, x1, y1 = part.in_pixels(Size.of(pixels))
    cut: cv2.typing.MatLike = pixels[y0:y1, x0:x1]
    while cut.shape[1] >= 2 * size.width and cut.shape[0] >= 2 * size.height:
        rows, columns = cut.shape[0] // 2, cut.shape[1] // 2
        cut = cv2.resize(cut[: 2 * rows, : 2 * columns], (columns, rows))
    return np.asarray(cv2.resize(cut, size, dst=into), np.uint8)


def resized(pictures: Sequence[Pixels] | Pixels, size: Size) -> Pixels:
    """Returns the pictures, each stretched to that size, as one array of (image, row, column, RGB)."""
    images = np.empty((len(pictures), size.height, size.width, 3), np.uint8)
    for picture, image in zip(pictures, images, strict=True):
        cv2.resize(picture, size, dst=image)
    return images


class RgbFrame:
    """The `FramePixels` of an RGB array, such as a still image."""

    def __init__(self, pixels: Pixels) -> None:
        self._pixels = pixels
        self.size = Size.of(pixels)

    def luma(self) -> tuple[Pixels, int]:
        return np.asarray(cv2.cvtColor(self._pixels, cv2.COLOR_RGB2GRAY), np.uint8), BLACK

    def draw(self, part: Box, into: Pixels) -> None:
        cut_out(self._pixels, part, Size.of(into), into)
