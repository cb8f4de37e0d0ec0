"""The shapes and constants that the PyTorch network and the OpenVINO graph share."""

from collections.abc import Iterable
from typing import Literal, Protocol

from indexer.structures.geometry import Floats, Pixels

Kind = Literal["close_up", "scene"]

PATCH = 14  # the side of the square of pixels that becomes one token
WIDTH = 384  # the number of values in a token
HEADS = 6
PREFIX_TOKENS = 5  # the class token and four registers
NORM_EPSILON = 1e-6
PIXEL_MEAN, PIXEL_DEVIATION = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)  # ImageNet's
DIMENSIONS = 128  # of an embedding


def depth_of(weight_names: Iterable[str]) -> int:
    """Returns the number of transformer blocks in a set of weights."""
    return len({name.split(".")[1] for name in weight_names if name.startswith("blocks.")})


class Engine(Protocol):
    """Runs the network. Any thread may call it. An image's result does not depend on the rest of its batch."""

    description: str

    def features(self, kind: Kind, images: Pixels) -> Floats:
        """Returns (image, 2 * WIDTH): the class token, and the mean of the patch tokens under the mask.

        The images are (image, row, column, 4), with the mask after red, green and blue.
        """
