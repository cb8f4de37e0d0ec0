"""What a model detects in one image, and the interface of a loaded model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from indexer.structures.geometry import Box, Pixels
from indexer.structures.masks import Mask
from indexer.structures.recipe import ModelSpec


@dataclass(frozen=True)
class Detection:
    """One instrument in one image. Its boxes and its mask are in fractions of that image."""

    score: float  # the probability that an instrument of any type is there
    box: Box
    mask: Mask
    tip_box: Box | None
    type_scores: tuple[float, ...]  # the probability of each of the model's types; the rest up to 1 belongs to Other

    def out_of(self, crop: Box) -> "Detection":
        """Converts a detection that was made in a crop to the coordinates of the whole image."""
        tip_box = self.tip_box.out_of(crop) if self.tip_box else None
        return replace(self, box=self.box.out_of(crop), mask=self.mask.out_of(crop), tip_box=tip_box)


class Detector(Protocol):
    """A loaded model of any architecture. Any thread may call it."""

    spec: ModelSpec
    description: str  # the runtime, device and precision

    def detect(self, pictures: Sequence[Pixels] | Pixels, min_score: float) -> list[list[Detection]]:
        """Returns, for each RGB image, the detections that reach `min_score`, best first.

        An image of another size than the model's input is stretched to it. `indexer.detection.inputs` prepares
        pictures in the way that the model's spec asks for.
        """
