"""What every format is read into, and the geometry that the formats share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import yaml
from pycocotools import mask as coco_mask

from indexer.errors import IndexerError
from indexer.structures.geometry import Box, Size

CocoRle = dict[str, Any]  # a mask as pycocotools takes it
Polygon = tuple[float, ...]  # x, y, x, y, ... in shares of the image's width and height

MIN_POLYGON_VALUES = 6  # three corners


class Shape(NamedTuple):
    """One rectangle, polygon or mask, as a person drew it."""

    label: str
    box: Box  # in shares of the image
    polygons: tuple[Polygon, ...] = ()
    rle: CocoRle | None = None

    @property
    def is_outline(self) -> bool:
        return bool(self.polygons or self.rle)


class LabelledImage(NamedTuple):
    image: Path
    shapes: list[Shape]
    source: Path  # the file that holds its labels
    operation: str | None = None  # only if the labels state it


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns any fault in a file of labels into an error that names the file."""
    try:
        yield
    except KeyError as error:
        raise IndexerError(f"Cannot read the labels in {path}: it lacks {error}") from error
    except (OSError, ValueError, IndexError, TypeError, SyntaxError, RecursionError, yaml.YAMLError) as error:
        raise IndexerError(f"Cannot read the labels in {path}: {error}") from error


def box_around(points: Sequence[float]) -> Box:
    """Returns the box around x, y, x, y, ..., which are shares of the image. It is cut off at the image's edges."""
    if not math.isfinite(sum(points)):
        raise ValueError("a coordinate is not a number")
    xs, ys = points[0::2], points[1::2]
    whole = Box(min(xs), min(ys), max(xs), max(ys))
    visible = Box._make(min(max(edge, 0.0), 1.0) for edge in whole)
    if has_area(whole) and not has_area(visible):
        raise ValueError("a shape lies wholly outside the image")
    return visible


def has_area(box: Box) -> bool:
    return box.width > 0 and box.height > 0


def in_shares(points: Sequence[float], size: Size) -> Polygon:
    """Converts x, y, x, y, ... from pixels to shares of the image."""
    if len(points) % 2:
        raise ValueError("a polygon has an odd number of coordinates")
    if 0 < max(points) <= 1 and any(value % 1 for value in points):
        raise ValueError("a shape is given in shares of the image, where this format has pixels")
    return tuple(value / size[index % 2] for index, value in enumerate(points))


def rectangle(label: str, corners: Box, size: Size, degrees: float = 0) -> Shape:
    """Returns the shape of a box in pixels. A box rotated about its centre becomes the upright box around it."""
    points = list(corners)
    if degrees % 180:
        cosine, sine = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
        half_width = (corners.width * cosine + corners.height * sine) / 2
        half_height = (corners.width * sine + corners.height * cosine) / 2
        x, y = corners.centre
        points = [x - half_width, y - half_height, x + half_width, y + half_height]
    return Shape(label, box_around(in_shares(points, size)))


def outline(label: str, polygons: Sequence[Polygon]) -> Shape:
    """Returns the shape that these polygons make together."""
    return Shape(label, box_around([value for polygon in polygons for value in polygon]), tuple(polygons))


def mask_of(shape: Shape, size: Size) -> CocoRle:
    """Returns an outline's mask at the image's own size, so that it can be compared with a detection's mask."""
    if shape.rle is None:
        in_pixels = [(np.reshape(polygon, (-1, 2)) * size).ravel().tolist() for polygon in shape.polygons]
        return coco_mask.merge(coco_mask.frPyObjects(in_pixels, size.height, size.width))
    if list(shape.rle["size"]) == [size.height, size.width]:
        return shape.rle
    resized = cv2.resize(coco_mask.decode(shape.rle), size, interpolation=cv2.INTER_NEAREST_EXACT)
    return coco_mask.encode(np.asfortranarray(resized))
