"""All of a model's scores on one split."""

from dataclasses import dataclass
from statistics import fmean
from typing import Any

from indexer.structures.detections import Detector
from indexer.training.datasets import LabelledSet
from indexer.training.evaluation.frames import Curves, Prediction, predict_examples, typed_curves, untyped_curves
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


def is_for_any_instrument(measure: str) -> bool:
    """Tells whether a measure ignores the instruments' types."""
    return measure.startswith("any_")


@dataclass(frozen=True)
class SetScores:
    """The scores on one labelled set."""

    name: str
    predictions: list[Prediction]
    curves: Curves
    sequence_frames: int
    sequences: dict[str, Rates]  # with recovery, without it, and with a lower threshold

    def mean(self, measure: str) -> float:
        """Returns a measure's AP, averaged over the types."""
        return fmean(curve.ap for curve in self.curves[measure].values())

    @property
    def empty_frames(self) -> tuple[int, int]:
        """Returns how many frames without an instrument got a detection, and how many such frames there are."""
        empty = [prediction for prediction in self.predictions if not prediction.example.things]
        with_detection = [prediction for prediction in empty if prediction.instances()]
        return len(with_detection), len(empty)

    def as_json(self) -> dict[str, Any]:
        """Returns the scores as `evaluate` prints them."""
        with_detection, empty = self.empty_frames
        figures: dict[str, Any] = {
            "frames": len(self.predictions),
            "empty_frames_with_a_find": with_detection,
            "empty_frames": empty,
        }
        for measure, curves in self.curves.items():
            if is_for_any_instrument(measure):
                figures[measure] = self.mean(measure)
            else:
                figures[measure] = {"mean": self.mean(measure)} | {name: curve.ap for name, curve in curves.items()}
        if self.sequences:
            figures |= {"sequence_frames": self.sequence_frames, **self.sequences}
        return figures


def score_sets(detector: Detector, sets: list[LabelledSet], split: Split) -> list[SetScores]:
    """Scores the detector on each set that has frames in the split."""
    scores = []
    for labelled in sets:
        predictions = predict_examples(detector, labelled.split(split))
        if not predictions:
            continue
        curves = typed_curves(predictions, labelled.has_masks)
        if labelled.has_masks:
            curves |= untyped_curves(predictions)
        runs = runs_of(labelled, split) if detector.spec.types else []
        sequences = recovery_scores(detector, runs) if runs else {}
        sequence_frames = sum(len(run) for run in runs)
        scores.append(SetScores(labelled.name, predictions, curves, sequence_frames, sequences))
    return scores
