"""The interface that the OpenVINO engine and the PyTorch engine share."""

from typing import Any, NamedTuple, Protocol

from indexer.structures.geometry import Floats, Pixels


class Cells(NamedTuple):
    """The network's outputs for each image and cell. Boxes are in fractions of the image."""

    tip_scores: Floats  # (image, cell, type)
    tip_boxes: Floats  # (image, cell, 4)
    tool_scores: Floats  # (image, cell)
    tool_boxes: Floats
    type_logits: Floats  # (image, cell, class): Other, and then each type
    sutures: Floats  # (image,): about how many feature cells show a thread or a needle
    features: Any  # for `masks`, left on the device


class Engine(Protocol):
    """Runs the network. Any thread may call it. An image's result does not depend on the rest of its batch."""

    description: str

    def detect(self, images: Pixels) -> Cells:
        """Runs the network on (image, row, column, RGB). The result is valid until this thread's next `detect`."""

    def masks(self, features: Any, regions: Floats) -> Floats:
        """Returns the mask logits of each region. A region is an image's index, followed by a box in input pixels."""
