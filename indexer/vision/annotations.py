"""The model's answer for still images, as COCO annotations. `predict` writes these, and `evaluate` scores them."""

from collections.abc import Iterator
from typing import Any

from indexer.records.detections import Detection
from indexer.records.geometry import Size
from indexer.records.names import OTHER
from indexer.records.recipe import ModelSpec

Annotation = dict[str, Any]


def category_names(spec: ModelSpec) -> dict[int, str]:
    return dict(enumerate((*spec.types, OTHER), start=1))


def corner_and_size(box: tuple[int, int, int, int]) -> list[int]:
    return [box[0], box[1], box[2] - box[0], box[3] - box[1]]


def category_scores(detection: Detection, spec: ModelSpec) -> list[float]:
    """A score for each type, then for Other. The name that `index` would give has the score that it would give."""
    best = max(detection.type_scores)
    named = detection.best_type(spec.min_type_score) is not None
    lift = detection.score / best if named else 1
    return [*(score * lift for score in detection.type_scores), 0 if named else detection.score]


def annotations_of(detection: Detection, size: Size, spec: ModelSpec, min_score: float) -> Iterator[Annotation]:
    """One for each category that reaches the score, best first."""
    rle = detection.mask.encode(size)
    ranked = sorted(enumerate(category_scores(detection, spec), start=1), key=lambda item: -item[1])
    for category_id, score in ranked:
        if rle and score > 0 and score >= min_score:
            yield {
                "category_id": category_id,
                "score": score,
                "bbox": corner_and_size(rle.box),
                "tip_bbox": detection.tip_box and corner_and_size(detection.tip_box.in_pixels(size)),
                "segmentation": rle.as_coco(),
                "area": rle.area,
                "iscrowd": 0,
            }
