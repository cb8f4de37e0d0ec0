"""Chooses a model's thresholds on the validation operations."""

from typing import NamedTuple

from indexer.structures.detections import Detector
from indexer.structures.recipe import ModelSpec, Recipe
from indexer.training.datasets import LabelledSet
from indexer.training.evaluation.frames import predict_examples
from indexer.training.evaluation.measures import SAME_MASK_IOU, rates
from indexer.training.evaluation.sequences import Run, have_masks, runs_of, sequence_rates

SCORES = [step / 20 for step in range(2, 18)]  # the thresholds that are tried
SAME_TIP_IOU = 0.2
F1_TOLERANCE = 0.01
NAME_PRECISION = 0.97
MIN_TYPE_SCORE = 0.5
# Of the first pass's threshold. Below it, recovery detects an instrument in the place that it has left, and labelled
# sequences rarely show that.
MIN_RECOVERY_FRACTION = 0.6


class CheckedDetection(NamedTuple):
    score: float
    is_right: bool  # it matches a labelled instrument


class CheckedName(NamedTuple):
    score: float  # of the detection
    probability: float  # of its likeliest type
    is_right: bool  # the label has that type


class Validation(NamedTuple):
    """A model's detections on the validation operations, checked against the labels."""

    detections: list[CheckedDetection]
    names: list[CheckedName]
    labelled_instruments: int


def validate(detector: Detector, sets: list[LabelledSet]) -> Validation:
    """Runs the detector on the validation operations, and checks each detection and each name."""
    spec = detector.spec
    # Tip boxes leave out an instrument whose tip is hidden, so masks are better for checking detections.
    by_masks = spec.architecture != "yolo9000" and any(item.has_masks and item.plan.val for item in sets)
    detections, names = [], []
    labelled_instruments = 0
    for labelled in sets:
        min_iou = SAME_MASK_IOU if labelled.has_masks else SAME_TIP_IOU
        for prediction in predict_examples(detector, labelled.split("val")):
            matches = prediction.matches(prediction.detections, min_iou)
            if labelled.has_masks == by_masks:
                labelled_instruments += len(prediction.example.things)
                detections += [CheckedDetection(detection.score, thing is not None) for detection, thing in matches]
            for detection, thing in matches:
                if thing and thing.name in spec.types:
                    best = max(detection.type_scores)
                    is_right = detection.type_scores[spec.types.index(thing.name)] == best
                    names.append(CheckedName(detection.score, best, is_right))
    return Validation(detections, names, labelled_instruments)


def near_the_best(f1s: dict[float, float]) -> list[float]:
    """Returns the thresholds whose F1 is about as good as the best."""
    return [score for score, f1 in f1s.items() if f1 >= max(f1s.values()) - F1_TOLERANCE]


def choose_min_score(validation: Validation, default: float) -> float:
    """Returns the highest good threshold for detections, because other hospitals' video brings more false ones."""
    if not any(item.is_right for item in validation.detections):
        return default
    f1s = {}
    for threshold in SCORES:
        kept = [item.is_right for item in validation.detections if item.score >= threshold]
        f1s[threshold] = rates(sum(kept), len(kept), validation.labelled_instruments)["f1"]
    return max(near_the_best(f1s))


def choose_min_type_score(validation: Validation, min_score: float) -> float:
    """Returns the lowest probability from which nearly all names are right."""
    for threshold in SCORES:
        kept = [item.is_right for item in validation.names if item.score >= min_score and item.probability >= threshold]
        if threshold >= MIN_TYPE_SCORE and sum(kept) >= NAME_PRECISION * len(kept):
            return threshold
    return MIN_TYPE_SCORE


def choose_min_recovery_score(detector: Detector, spec: ModelSpec, runs: list[Run]) -> float:
    """Returns the lowest good threshold for recovery."""
    if not runs:
        return spec.min_score
    f1s = {}
    for threshold in SCORES:
        if MIN_RECOVERY_FRACTION * spec.min_score <= threshold <= spec.min_score:
            recipe = Recipe(model=spec.model_copy(update={"min_recovery_score": threshold}))
            f1s[threshold] = sequence_rates(detector, recipe, runs)["all"]["f1"]
    return min(near_the_best(f1s))


def choose_thresholds(detector: Detector, sets: list[LabelledSet]) -> ModelSpec:
    """Returns the detector's spec with the thresholds for detections, for names and for recovery."""
    validation = validate(detector, sets)
    min_score = choose_min_score(validation, default=detector.spec.min_score)
    min_type_score = choose_min_type_score(validation, min_score)
    spec = detector.spec.model_copy(update={"min_score": min_score, "min_type_score": min_type_score})
    runs = [run for labelled in sets for run in runs_of(labelled, "val")]
    runs = [run for run in runs if have_masks([run])] or runs  # masks tell more, and the two kinds do not mix
    return spec.model_copy(update={"min_recovery_score": choose_min_recovery_score(detector, spec, runs)})
