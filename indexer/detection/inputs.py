"""Makes a model's input images from pictures, and converts its detections back to the pictures' coordinates.

A picture is the endoscope's field, stretched to a fixed size. Its aspect is the field's true ratio of width to height.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from indexer.structures.detections import Detection, Detector
from indexer.structures.geometry import WHOLE, Box, PixelBox, Pixels, Size
from indexer.structures.recipe import ModelSpec
from indexer.structures.resizing import cut_out


def field_aspect(field: Box, frame: Size) -> float:
    """Returns the ratio of width to height of a field that is given in fractions of the frame."""
    return (field.width * frame.width) / (field.height * frame.height)


def picture_for(spec: ModelSpec, picture: Pixels) -> Pixels:
    """Returns the picture at this model's own picture size. Another model of the recipe may need a larger one."""
    if Size.of(picture) == spec.picture_size:
        return picture
    return np.asarray(cv2.resize(picture, spec.picture_size, interpolation=cv2.INTER_AREA), np.uint8)


def with_bars(picture: Pixels, size: Size, place: PixelBox) -> Pixels:
    """Returns a black image of that size, with the picture stretched over `place`."""
    x0, y0, x1, y1 = place
    image = np.zeros((size.height, size.width, 3), np.uint8)
    image[y0:y1, x0:x1] = cut_out(picture, WHOLE, Size(x1 - x0, y1 - y0))
    return image


def detect_in_pictures(
    detector: Detector, spec: ModelSpec, pictures: Sequence[Pixels], aspects: Sequence[float], min_score: float
) -> list[list[Detection]]:
    """Returns the detections in each picture or crop, in fractions of it. The model sees it as `spec` asks."""
    if spec.input is None:
        return detector.detect(pictures, min_score)
    size = spec.input.size
    places = [spec.input.field_box(aspect).in_pixels(size) for aspect in aspects]
    images = [with_bars(picture, size, place) for picture, place in zip(pictures, places, strict=True)]
    return [
        without_bars(detections, Box(*np.divide(place, [*size, *size]).tolist()))
        for detections, place in zip(detector.detect(images, min_score), places, strict=True)
    ]


def without_bars(detections: list[Detection], place: Box) -> list[Detection]:
    """Converts detections from the input to the picture that lies at `place` in it. What is on the bars is cut off."""
    if place == WHOLE:
        return detections
    kept = []
    for detection in detections:
        if not detection.box.overlap(place) or not detection.mask.region.overlap(place):
            continue
        tip_box = None
        if detection.tip_box and detection.tip_box.overlap(place):
            tip_box = detection.tip_box.clipped(place)
        clipped = replace(
            detection, box=detection.box.clipped(place), mask=detection.mask.clipped(place), tip_box=tip_box
        )
        kept.append(clipped.out_of(WHOLE.within(place)))
    return kept
