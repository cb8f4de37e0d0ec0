"""All of a model's scores on one split."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from indexer.structures.detections import Detector
from indexer.training.datasets import LabelledSet
from indexer.training.evaluation.frames import Answer, Curves, answers_for, typed_curves, untyped_curves
from indexer.training.evaluation.sequences import Rates, recovery_scores, runs_of
from indexer.training.plan import Split

TITLES = {
    "presence_ap": "presence AP",
    "tip_ap50": "tip-box AP50",
    "mask_ap50": "mask AP50",
    "box_ap50": "box AP50",
    "any_mask_ap50": "mask AP50, any instrument",
    "any_mask_ap": "mask AP50:95, any instrument",
    "any_box_ap50": "box AP50, any instrument",
}


@dataclass(frozen=True)
class SetScores:
    name: str
    answers: list[Answer]
    curves: Curves
    sequence_frames: int
    sequences: dict[str, Rates]

    def mean(self, measure: str) -> float:
        return fmean(curve.ap for curve in self.curves[measure].values())

    @property
    def empty_frames(self) -> tuple[int, int]:
        """How many frames without an instrument got one, and of how many."""
        empty = [answer for answer in self.answers if not answer.example.things]
        return sum(bool(answer.instances()) for answer in empty), len(empty)

    def as_json(self) -> dict[str, Any]:
        figures: dict[str, Any] = {"frames": len(self.answers)}
        figures["empty_frames_with_a_find"], figures["empty_frames"] = self.empty_frames
        for measure, row in self.curves.items():
            each = {"mean": self.mean(measure)} | {name: curve.ap for name, curve in row.items()}
            figures[measure] = each["mean"] if measure.startswith("any") else each
        return figures | ({"sequence_frames": self.sequence_frames, **self.sequences} if self.sequences else {})


def score_sets(detector: Detector, sets: list[LabelledSet], split: Split) -> list[SetScores]:
    scores = []
    for labelled in sets:
        if answers := answers_for(detector, labelled.split(split)):
            curves = typed_curves(answers, labelled.has_masks) | (untyped_curves(answers) if labelled.has_masks else {})
            runs = runs_of(labelled, split) if detector.spec.types else []
            sequences = recovery_scores(detector, runs) if runs else {}
            scores.append(SetScores(labelled.name, answers, curves, sum(map(len, runs)), sequences))
    return scores
