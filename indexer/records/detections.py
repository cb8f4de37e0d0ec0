"""What the model finds in one picture."""

from dataclasses import dataclass, replace

from indexer.records.geometry import Box
from indexer.records.masks import Mask


@dataclass(frozen=True)
class Detection:
    score: float  # that something is there, of whatever type
    box: Box
    mask: Mask
    tip_box: Box | None
    type_scores: tuple[float, ...]  # the tip's, one for each of the model's types

    def best_type(self, min_score: float) -> int | None:
        best = max(self.type_scores)
        return self.type_scores.index(best) if best >= min_score else None

    def out_of(self, crop: Box) -> "Detection":
        """A detection made in a crop, placed in the whole frame."""
        mask = Mask(self.mask.region.out_of(crop), self.mask.logits)
        return replace(self, box=self.box.out_of(crop), mask=mask, tip_box=self.tip_box and self.tip_box.out_of(crop))
