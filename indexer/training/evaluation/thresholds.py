"""Chooses a model's thresholds on the validation operations."""

from indexer.structures.detections import Detector
from indexer.structures.recipe import ModelSpec, Recipe
from indexer.training.datasets import LabelledSet
from indexer.training.evaluation.frames import answers_for
from indexer.training.evaluation.measures import rates
from indexer.training.evaluation.sequences import runs_of, sequence_rates

SCORES = [step / 20 for step in range(2, 18)]
SAME_MASK_IOU, SAME_TIP_IOU = 0.5, 0.2
F1_TOLERANCE = 0.01
NAME_PRECISION = 0.97
# Labelled sequences rarely show an instrument leave. Below this, recovery finds one in the place that it has left.
MIN_RECOVERY_SCORE = 0.5


def near_the_best(f1s: dict[float, float]) -> list[float]:
    return [score for score, f1 in f1s.items() if f1 >= max(f1s.values()) - F1_TOLERANCE]


def choose_thresholds(detector: Detector, sets: list[LabelledSet]) -> ModelSpec:
    spec = detector.spec
    objects: list[tuple[float, bool]] = []
    names: list[tuple[float, float, bool]] = []  # the score, the best type's chance, and whether that type is right
    wanted = 0
    # Tip boxes leave out an instrument whose tip is hidden, so masks judge the score better where there are any.
    by_masks = spec.architecture != "yolo9000" and any(item.has_masks and item.plan.val for item in sets)
    for labelled in sets:
        judges = labelled.has_masks == by_masks
        for answer in answers_for(detector, labelled.split("val")):
            wanted += len(answer.example.things) * judges
            for found, thing in answer.pairs(answer.detections, SAME_MASK_IOU if labelled.has_masks else SAME_TIP_IOU):
                objects += [(found.score, thing is not None)] * judges
                if thing and thing.name in spec.types:
                    chance = max(found.type_scores)
                    names.append((found.score, chance, found.type_scores[spec.types.index(thing.name)] == chance))

    def f1_at(threshold: float) -> float:
        kept = [right for score, right in objects if score >= threshold]
        return rates(sum(kept), len(kept), wanted)["f1"]

    def names_are_right(threshold: float) -> bool:
        kept = [right for score, chance, right in names if score >= min_score and chance >= threshold]
        return sum(kept) >= NAME_PRECISION * len(kept)

    # The strictest, since other hospitals' video brings more false finds. Recovery then takes the most lenient.
    good = near_the_best({score: f1_at(score) for score in SCORES})
    min_score = max(good) if any(right for _, right in objects) else spec.min_score
    min_type_score = next(filter(names_are_right, (score for score in SCORES if score >= 0.5)), 0.5)
    spec = spec.model_copy(update={"min_score": min_score, "min_type_score": min_type_score})

    def recovering(score: float) -> ModelSpec:
        return spec.model_copy(update={"min_recovery_score": score})

    runs = [run for labelled in sets for run in runs_of(labelled, "val")]
    f1s = {
        score: sequence_rates(detector, Recipe(model=recovering(score)), runs)["all"]["f1"]
        for score in SCORES
        if min(MIN_RECOVERY_SCORE, min_score) <= score <= min_score
    }
    return recovering(min(near_the_best(f1s)) if runs else min_score)
