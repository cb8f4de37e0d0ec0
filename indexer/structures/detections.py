"""What the model finds in one picture."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from indexer.structures.geometry import Box, Pixels
from indexer.structures.masks import Mask
from indexer.structures.recipe import ModelSpec


@dataclass(frozen=True)
class Detection:
    score: float  # that something is there, of whatever type
    box: Box
    mask: Mask
    tip_box: Box | None
    type_scores: tuple[float, ...]  # one for each of the model's types; what they leave of 1 is the chance of Other

    def out_of(self, crop: Box) -> "Detection":
        """A detection made in a crop, placed in the whole frame."""
        mask = self.mask.out_of(crop)
        return replace(self, box=self.box.out_of(crop), mask=mask, tip_box=self.tip_box and self.tip_box.out_of(crop))


class Detector(Protocol):
    """A loaded model of any architecture. Any thread may call it."""

    spec: ModelSpec
    description: str  # the runtime, device and precision

    def detect(self, pictures: Sequence[Pixels] | Pixels, min_score: float) -> list[list[Detection]]:
        """For each picture or crop, its detections that reach the score, best first."""
