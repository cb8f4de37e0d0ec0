"""The picture: the endoscope's field, cut out of its black borders and stretched to one size."""

from collections.abc import Sequence

import cv2
import numpy as np

from indexer.records.geometry import PICTURE, WHOLE, Box, Pixels, Size

BLACK = 20  # of 255; recorders' borders are rarely quite 0
SURVEY_WIDTH = 240
LEAST_LIT_SHARE = 0.12  # of the fullest line; a caption in the border fills less
LEAST_FIELD_SHARE = 0.15  # of the frame's side; less is a glint in a dark frame


def find_field(grey: Pixels, black: int = BLACK) -> Box:
    """The bounds of what is lit, in shares of the frame."""
    step = max(grey.shape[1] // SURVEY_WIDTH, 1)
    _, lit = cv2.threshold(
        np.ascontiguousarray(grey[step // 2 :: step, step // 2 :: step]), black, 1, cv2.THRESH_BINARY
    )
    edges = []
    for axis, side in enumerate(reversed(grey.shape)):
        counts = cv2.reduce(lit, axis, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel()
        lines = np.flatnonzero(counts > LEAST_LIT_SHARE * counts.max())
        if len(lines) < LEAST_FIELD_SHARE * len(counts):
            return WHOLE
        first, end = int(lines[0]), int(lines[-1]) + 1
        edges.append((first * step / side, 1.0 if end == len(counts) else end * step / side))
    (x0, x1), (y0, y1) = edges
    return Box(x0, y0, x1, y1)


def cut_out(pixels: Pixels, part: Box, size: Size, into: Pixels | None = None) -> Pixels:
    """That part of the pixels at that size. Halving first is as smooth as averaging areas, and far quicker."""
    x0, y0, x1, y1 = part.in_pixels(Size.of(pixels))
    cut: cv2.typing.MatLike = pixels[y0:y1, x0:x1]
    while cut.shape[1] >= 2 * size.width and cut.shape[0] >= 2 * size.height:
        rows, columns = cut.shape[0] // 2, cut.shape[1] // 2
        cut = cv2.resize(cut[: 2 * rows, : 2 * columns], (columns, rows))
    return np.asarray(cv2.resize(cut, size, dst=into), np.uint8)


def resized(pictures: Sequence[Pixels] | Pixels, size: Size) -> Pixels:
    """One batch, of pictures or crops."""
    images = np.empty((len(pictures), size.height, size.width, 3), np.uint8)
    for picture, image in zip(pictures, images, strict=True):
        cv2.resize(picture, size, dst=image)
    return images


def picture_of(frame: Pixels) -> tuple[Pixels, Box]:
    """The picture in an RGB frame, and where in the frame it lies."""
    field = find_field(np.asarray(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), np.uint8))
    return cut_out(frame, field, PICTURE), field
