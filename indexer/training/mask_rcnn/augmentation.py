"""The augmentations of the segmentation paper."""

from collections.abc import Collection

import cv2
import numpy as np

from indexer.structures.geometry import Floats, Pixels, Size
from indexer.training.pictures import Picture, rotation, warp
from indexer.training.plan import Augmentation

ANGLES = range(0, 360, 45)
SCALES = 1, 1.25, 1.5, 1.75
SHIFTS = -0.1, 0, 0.1
MAX_BLUR = 3.0
MIN_KEPT_AREA = 0.8
MAX_TRIES = 10


def random_transform(chosen: Collection[Augmentation], size: Size, random: np.random.Generator) -> Floats:
    """Returns an affine transform that rotates and scales about the centre of an image of that size, and shifts it."""
    angle = random.choice(ANGLES) if "rotate" in chosen else 0
    scale = random.choice(SCALES) if "scale" in chosen else 1
    shift = random.choice(SHIFTS, 2) if "translate" in chosen else np.zeros(2)
    linear = rotation(angle) * scale
    return np.column_stack([linear, (0.5 + shift) * size - linear @ np.divide(size, 2)]).astype(np.float32)


def augmented(picture: Picture, chosen: Collection[Augmentation], random: np.random.Generator) -> tuple[Pixels, Pixels]:
    """Returns the picture's pixels and owners after the chosen augmentations.

    New pixels get the mean colour. A transform that would cut off much of an instrument is replaced by another.
    """
    pixels, owners = picture.pixels, picture.owners
    size = Size.of(pixels)
    areas = np.bincount(owners.ravel())
    for _ in range(MAX_TRIES):
        transform = random_transform(chosen, size, random)
        moved = warp(owners, transform, size, cv2.INTER_NEAREST)
        kept = np.bincount(moved.ravel(), minlength=len(areas)) / np.linalg.det(transform[:, :2])
        if (kept >= MIN_KEPT_AREA * areas)[1:].all():
            pixels = warp(pixels, transform, size, cv2.INTER_LINEAR, cv2.mean(pixels))
            owners = moved
            break
    for axis in (0, 1):
        if "mirror" in chosen and random.random() < 0.5:
            pixels, owners = np.flip(pixels, axis), np.flip(owners, axis)
    if "blur" in chosen and random.random() < 0.5:
        pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), random.uniform(0.01, MAX_BLUR)), np.uint8)
    return pixels.copy(), owners.copy()
