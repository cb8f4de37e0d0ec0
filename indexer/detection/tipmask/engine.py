"""The network behind one interface, on whichever device there is."""

from typing import Any, NamedTuple, Protocol

from indexer.structures.geometry import Floats, Pixels


class Cells(NamedTuple):
    """The detector's answer for each image and cell. Boxes are in shares of the image."""

    tip_scores: Floats  # (image, cell, type)
    tip_boxes: Floats  # (image, cell, 4)
    tool_scores: Floats  # (image, cell)
    tool_boxes: Floats
    name_logits: Floats  # (image, cell, Other and each type)
    sutures: Floats  # (image,): about how many feature cells show a thread or a needle
    features: Any  # for `masks`, left on the device


class Engine(Protocol):
    """Any thread may call it. An image's result does not depend on what else is in its batch."""

    description: str

    def detect(self, images: Pixels) -> Cells:
        """The result is valid until this thread's next `detect`."""

    def masks(self, features: Any, regions: Floats) -> Floats:
        """Logits for rows of: image number, box in input pixels."""
