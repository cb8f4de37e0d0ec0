"""Labelled examples as the pictures that a model is given, and drawing them at random."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.pipeline.stills import read_image
from indexer.scene.field import picture_of
from indexer.structures.geometry import PICTURE, Floats, Pixels, Size
from indexer.training.datasets import Example, LabelledSet


class Picture(NamedTuple):
    pixels: Pixels
    owners: Pixels  # for each pixel, 0 for tissue or 1 + the position of its thing
    tips: Floats  # (thing, 4) in pixels, NaN where the labels give none
    field_size: Size  # in pixels of the image, before the field was stretched


@lru_cache(maxsize=8000)  # about 5 GB
def load(example: Example) -> Picture:
    """Returns the example's picture at the standard size, from memory if it was read before."""
    return read_picture(example, PICTURE)


def read_picture(example: Example, size: Size) -> Picture:
    """Returns the example's field and its labels, stretched to that size."""
    image = read_image(example.image)
    pixels, field = picture_of(image, size)
    owners = np.zeros(pixels.shape[:2], np.uint8)
    tips = np.full((len(example.things), 4), np.nan, np.float32)
    for number, thing in enumerate(example.things):
        if thing.tip:
            tips[number] = np.clip(thing.tip.within(field), 0, 1) * (size * 2)
        if thing.rle:
            mask = coco_mask.decode(thing.rle)
            x0, y0, x1, y1 = field.in_pixels(Size.of(mask))
            owners[cv2.resize(mask[y0:y1, x0:x1] * 255, size) > 127] = number + 1
    x0, y0, x1, y1 = field.in_pixels(Size.of(image))
    return Picture(pixels, owners, tips, Size(x1 - x0, y1 - y0))


def warp(pixels: Pixels, transform: Floats, size: Size, method: int, fill: Iterable[float] = (0, 0, 0)) -> Pixels:
    # OpenCV counts from the centre of the first pixel, and we from its corner.
    centred = transform.copy()
    centred[:, 2] += transform[:, :2].sum(axis=1) / 2 - 0.5
    return np.asarray(cv2.warpAffine(pixels, centred, size, flags=method, borderValue=tuple(fill)), np.uint8)


def rotation(degrees: float) -> Floats:
    angle = np.radians(degrees)
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]], np.float32)


class Pool:
    """The training examples of some sets. Rare types and small operations are drawn more often."""

    def __init__(self, sets: Iterable[LabelledSet]) -> None:
        self._entries: list[tuple[Example, LabelledSet]] = []
        probabilities: list[float] = []
        for labelled in sets:
            examples = labelled.split("train")
            types = Counter(thing.name for example in examples for thing in example.things if thing.tip)
            operations = Counter(example.operation for example in examples)
            rarity = [
                min((types[thing.name] for thing in example.things if thing.tip), default=len(examples)) ** -0.5
                * operations[example.operation] ** -0.6
                for example in examples
            ]
            self._entries += [(example, labelled) for example in examples]
            probabilities.extend(np.divide(rarity, sum(rarity)) * labelled.plan.share)
        self._limits = np.cumsum(probabilities)

    def __len__(self) -> int:
        return len(self._entries)

    def draw(self, random: np.random.Generator) -> tuple[Example, LabelledSet]:
        return self._entries[np.searchsorted(self._limits, random.uniform(0, self._limits[-1]))]
