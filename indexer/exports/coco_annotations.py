"""Detections as COCO annotations. `predict` and `label` write these, and `evaluate` scores them."""

from collections.abc import Iterator
from typing import Any

from indexer.exports import coco
from indexer.structures.detections import Detection
from indexer.structures.geometry import Size
from indexer.structures.names import OTHER
from indexer.structures.recipe import ModelSpec

Annotation = dict[str, Any]


def category_names(spec: ModelSpec) -> dict[int, str]:
    return dict(enumerate((*spec.types, OTHER), start=1))


def category_scores(detection: Detection, spec: ModelSpec) -> list[float]:
    """A score for each type, then for Other. The name that `index` would give has the score that it would give."""
    probabilities = [*detection.type_scores, max(1 - sum(detection.type_scores), 0)]
    kind = spec.type_of(detection.type_scores)
    if kind is None:
        probabilities[-1] = max(probabilities) + 1e-3
    return [detection.score * (chance / max(probabilities)) for chance in probabilities]


def annotations_of(detection: Detection, size: Size, spec: ModelSpec, min_score: float) -> Iterator[Annotation]:
    """One for each category that reaches the score, best first."""
    rle = detection.mask.encode(size)
    ranked = sorted(enumerate(category_scores(detection, spec), start=1), key=lambda item: -item[1])
    for category_id, score in ranked:
        if rle and score > 0 and score >= min_score:
            tip_box = detection.tip_box and detection.tip_box.in_pixels(size)
            yield {"category_id": category_id, "score": score, **coco.geometry(rle, tip_box)}
