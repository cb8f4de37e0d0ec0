"""Cuts an instrument's close-up from a picture, for the encoder.

A picture is the endoscope's field, stretched to a fixed size. Its aspect is the field's true ratio of width to height.
A close-up shows the working end of an instrument in its true shape, turned to point right.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from indexer.structures.detections import Detection
from indexer.structures.geometry import Floats, Pixels, Size
from indexer.structures.masks import SKETCH, Mask
from indexer.structures.resizing import BLACK

CLOSE_UP = Size(252, 126)
MASK_GRID = Size(240, 168)  # over the whole picture

LENGTH_IN_WIDTHS = 5.0  # a close-up is this many times as long as the instrument is wide
MIN_LENGTH, MAX_LENGTH = 0.3, 1.3  # in heights of the picture
TIP_MARGIN = 0.1  # the fraction of the close-up that lies beyond the tip
MIN_MASK_CELLS = 12
EDGE_REACH = 0.04  # an end that is this near to the field's edge, in heights of the picture, is where it comes in

GOOD_AREA = 0.04  # of the picture; a larger instrument shows no more detail
GOOD_SHARPNESS = 12.0  # the standard deviation of the Laplacian, in grey levels


class CloseUp(NamedTuple):
    pixels: Pixels  # (row, column, RGB), of the size CLOSE_UP
    mask: Pixels  # (row, column): 255 on the instrument, and 0 beside it


class Placement(NamedTuple):
    """Where a close-up lies. Distances are in heights of the picture, in the field's true shape."""

    x: float  # of its centre
    y: float
    angle: float  # of the direction towards the tip, in radians clockwise from pointing right
    length: float


def mask_image(mask: Mask | Pixels) -> Pixels:
    """Returns a mask on MASK_GRID, from 0 to 255. An array must cover the whole picture, and may have any size."""
    if not isinstance(mask, Mask):
        filled = np.where(mask, np.uint8(255), np.uint8(0))
        return np.asarray(cv2.resize(filled, MASK_GRID, interpolation=cv2.INTER_AREA), np.uint8)
    return np.where(mask.on_grid(MASK_GRID), np.uint8(255), np.uint8(0))


def is_outside_field(picture: Pixels, point: Floats, aspect: float) -> bool:
    """Tells whether a point is beyond the picture, or on the black around a round field."""
    x, y = point[0] / aspect, point[1]
    if not (0 <= x < 1 and 0 <= y < 1):
        return True
    is_black = picture[int(y * picture.shape[0]), int(x * picture.shape[1])].max() <= BLACK
    return bool(is_black and math.hypot(x - 0.5, y - 0.5) > 0.45)


def place_close_up(picture: Pixels, mask: Pixels, aspect: float) -> Placement | None:
    """Returns where the close-up of a `mask_image` lies, or None if the mask is next to empty."""
    rows, columns = np.nonzero(mask > 127)
    if len(rows) < MIN_MASK_CELLS:
        return None
    points = (np.column_stack([columns, rows]) + 0.5) / MASK_GRID * (aspect, 1)
    variances, axes = np.linalg.eigh(np.cov(points.T))
    width = math.sqrt(12 * max(variances[0], 0))  # of a uniform bar with that variance

    def nearness_to_edge(direction: Floats) -> tuple[float, float]:
        along = points @ direction
        end = points[along >= np.quantile(along, 0.85)]
        probes = end[:: max(len(end) // 24, 1)] + direction * (along.max() - end.mean(axis=0) @ direction + EDGE_REACH)
        outside = np.mean([is_outside_field(picture, probe, aspect) for probe in probes])
        return round(float(outside) * 2), float(np.linalg.norm(end.mean(axis=0) / (aspect, 1) - 0.5))

    direction = min(axes[:, 1], -axes[:, 1], key=nearness_to_edge)
    sideways = np.array([-direction[1], direction[0]])
    length = min(max(LENGTH_IN_WIDTHS * width, MIN_LENGTH), MAX_LENGTH)
    along = points @ direction
    middle = along.max() - (0.5 - TIP_MARGIN) * length
    centre = middle * direction + (points[along >= middle] @ sideways).mean() * sideways
    return Placement(float(centre[0]), float(centre[1]), math.atan2(direction[1], direction[0]), length)


def turned_part(image: Pixels, place: Placement, aspect: float) -> Pixels:
    """Returns the close-up's part of an image that covers the whole picture. What lies beyond the picture is black."""
    step = place.length / CLOSE_UP.width
    cosine, sine = step * math.cos(place.angle), step * math.sin(place.angle)
    turn = np.array([[cosine, -sine], [sine, cosine]])
    first_pixel = (place.x, place.y) - turn @ (np.array(CLOSE_UP) - 1) / 2
    transform = np.column_stack([turn, first_pixel]) * [[image.shape[1] / aspect], [image.shape[0]]]
    transform[:, 2] -= 0.5  # OpenCV counts from the centre of the first pixel
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(image, transform, CLOSE_UP, flags=flags), np.uint8)


def cut_close_up(picture: Pixels, mask: Mask | Pixels, aspect: float) -> CloseUp | None:
    """Returns the close-up of one instrument, or None if its mask is next to empty.

    The mask is in fractions of the picture, or is an array that covers the picture and is not zero on the instrument.
    """
    image = mask_image(mask)
    place = place_close_up(picture, image, aspect)
    if place is None:
        return None
    return CloseUp(turned_part(picture, place, aspect), turned_part(image, place, aspect))


def close_up_quality(picture: Pixels, detection: Detection) -> float:
    """Returns from 0 to 1 how good a close-up of this detection would be. It is cheap enough for every sample.

    A good one is surely an instrument, is large, and has a sharp tip.
    """
    x0, y0, x1, y1 = (detection.tip_box or detection.box).in_pixels(Size.of(picture))
    green = np.ascontiguousarray(picture[y0:y1:2, x0:x1:2, 1])
    sharpness = float(cv2.meanStdDev(cv2.Laplacian(green, cv2.CV_16S))[1][0, 0])
    area = detection.mask.sketch_area / math.prod(SKETCH)
    return detection.score * math.sqrt(min(area / GOOD_AREA, 1)) * sharpness / (sharpness + GOOD_SHARPNESS)
