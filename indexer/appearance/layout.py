"""The shapes and constants that the PyTorch network and the OpenVINO graph share."""

from collections.abc import Iterable
from typing import Literal, Protocol

import numpy as np

from indexer.appearance.close_ups import CLOSE_UP
from indexer.structures.geometry import Floats, Pixels, Size

Kind = Literal["close_up", "scene"]

SCENE = Size(154, 98)
SIZES = {"close_up": CLOSE_UP, "scene": SCENE}
PATCH = 14  # the side of the square of pixels that becomes one token
WIDTH = 384  # the number of values in a token
HEADS = 6
PREFIX_TOKENS = 5  # the class token and four registers
NORM_EPSILON = 1e-6
PIXEL_MEAN, PIXEL_DEVIATION = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)  # ImageNet's
DIMENSIONS = 128  # of an embedding

# The network looks at only about half of a close-up's patches. That halves its time, and leaves out most of the tissue.
# A patch's worth counts the mask's pixels in it and in its eight neighbours, and rises towards the tip.
# Worths are whole numbers that all differ, so every engine chooses the same patches.
PATCHES = SCENE.width * SCENE.height // PATCH**2  # as many as a scene has, so that one fixed graph serves both
OWN_WEIGHT = 9  # how many more times a patch's own pixels count
TIP_X = 0.8  # of the close-up's length
TIP_PULL = 1000  # what a patch loses for a distance of one close-up's length from there, in pixels of the mask


# A close-up's tokens are pooled in three overlapping parts: the shaft, the joint and the jaws.
PART_CENTRES, PART_SPREAD = (0.2, 0.5, 0.8), 0.18  # of the close-up's length
MIN_COVER = 1e-4  # so that an empty mask gives the mean of all patches
FEATURES = (1 + len(PART_CENTRES)) * WIDTH


def part_shares(kind: Kind) -> Floats:
    """Returns (part, patch): how much each patch belongs to each part. In a scene, every part is the whole."""
    rows, columns = SIZES[kind].height // PATCH, SIZES[kind].width // PATCH
    x = (np.arange(rows * columns) % columns + 0.5) / columns
    shares = np.exp(-(((x - np.array(PART_CENTRES)[:, None]) / PART_SPREAD) ** 2) / 2).astype(np.float32)
    return shares if kind == "close_up" else np.ones_like(shares)


def tip_bonus() -> Floats:
    """Returns the part of each patch's worth that depends only on its place. It keeps jaws that the mask has missed."""
    rows, columns = CLOSE_UP.height // PATCH, CLOSE_UP.width // PATCH
    y, x = (np.indices((rows, columns)).reshape(2, -1) + 0.5) / columns
    distances = np.hypot(x - TIP_X, 2 * (y - rows / columns / 2))
    count = rows * columns
    return (np.arange(count) - count * np.round(TIP_PULL * distances)).astype(np.float32)


def depth_of(weight_names: Iterable[str]) -> int:
    """Returns the number of transformer blocks in a set of weights."""
    return len({name.split(".")[1] for name in weight_names if name.startswith("blocks.")})


class Engine(Protocol):
    """Runs the network. Any thread may call it. An image's result does not depend on the rest of its batch."""

    description: str

    def features(self, kind: Kind, images: Pixels) -> Floats:
        """Returns (image, FEATURES): the class token, and each part's mean of the patch tokens under the mask.

        The images are (image, row, column, 4), with the mask after red, green and blue.
        """
