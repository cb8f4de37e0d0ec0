"""Labelled examples at the size and in the shape that a model's input asks for."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

import cv2
import numpy as np

from indexer.detection.inputs import with_bars
from indexer.structures.geometry import PICTURE, Size
from indexer.structures.recipe import InputSpec
from indexer.training.datasets import Example
from indexer.training.pictures import Picture, load, read_picture

CACHE_BYTES = 5 * 10**9
BYTES_PER_PIXEL = 4  # RGB, and the instrument that the pixel belongs to


def pictures_in_cache(size: Size) -> int:
    """Returns how many pictures of that size are kept in memory."""
    return CACHE_BYTES // (BYTES_PER_PIXEL * size.width * size.height)


@cache
def picture_loader(size: Size) -> Callable[[Example], Picture]:
    """Returns a function that reads an example's picture at that size, and keeps the latest ones in memory."""
    if size == PICTURE:
        return load
    return lru_cache(pictures_in_cache(size))(partial(read_picture, size=size))


def load_input(example: Example, model_input: InputSpec, size: Size) -> Picture:
    """Returns the example as the model sees it, with any black bars, and with the labels moved to match.

    `size` is the size of the result. A learner that zooms in asks for more pixels than the input has.
    """
    picture = picture_loader(model_input.picture_size)(example)
    if Size.of(picture.pixels) == size and not model_input.keep_aspect:
        return picture
    place = model_input.field_box(picture.field_size.width / picture.field_size.height).in_pixels(size)
    x0, y0, x1, y1 = place
    field = Size(x1 - x0, y1 - y0)
    owners = np.zeros((size.height, size.width), np.uint8)
    owners[y0:y1, x0:x1] = cv2.resize(picture.owners, field, interpolation=cv2.INTER_NEAREST_EXACT)
    scale = np.divide(field, Size.of(picture.pixels))
    tips = picture.tips * np.tile(scale, 2) + [x0, y0, x0, y0]
    return picture._replace(pixels=with_bars(picture.pixels, size, place), owners=owners, tips=tips.astype(np.float32))
