"""Detections as COCO annotations. `predict` writes these, and `evaluate` scores them."""

from collections.abc import Iterator
from typing import Any

from indexer.exports import coco
from indexer.structures.detections import Detection
from indexer.structures.geometry import Size
from indexer.structures.names import OTHER
from indexer.structures.recipe import ModelSpec

Annotation = dict[str, Any]

OTHER_MARGIN = 1e-3  # puts Other just ahead of the best type


def category_names(spec: ModelSpec) -> dict[int, str]:
    """Returns the model's types and then Other, by their category ids."""
    return dict(enumerate((*spec.types, OTHER), start=1))


def category_scores(detection: Detection, spec: ModelSpec) -> list[float]:
    """Returns a score for each type, and then one for Other.

    The name that `index` would give gets the detection's own score. The other names get less.
    """
    other_probability = max(1 - sum(detection.type_scores), 0)
    probabilities = [*detection.type_scores, other_probability]
    if spec.type_of(detection.type_scores) is None:
        probabilities[-1] = max(probabilities) + OTHER_MARGIN
    best = max(probabilities)
    return [detection.score * (probability / best) for probability in probabilities]


def annotations_of(detection: Detection, size: Size, spec: ModelSpec, min_score: float) -> Iterator[Annotation]:
    """Yields an annotation for each category that reaches `min_score`, best first."""
    rle = detection.mask.encode(size)
    if not rle:
        return
    tip_box = detection.tip_box.in_pixels(size) if detection.tip_box else None
    scores = dict(enumerate(category_scores(detection, spec), start=1))
    for category_id, score in sorted(scores.items(), key=lambda item: -item[1]):
        if score > 0 and score >= min_score:
            yield {"category_id": category_id, "score": score, **coco.geometry(rle, tip_box)}
