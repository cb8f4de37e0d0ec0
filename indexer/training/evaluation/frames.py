"""Scores single frames, on the annotations that `predict` would write."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from pycocotools import mask as coco_mask

from indexer.errors import IndexerError
from indexer.exports.coco import corner_and_size
from indexer.exports.coco_annotations import Annotation, annotations_of, category_names
from indexer.pipeline.stills import detect_in_stills
from indexer.structures.detections import Detection, Detector
from indexer.structures.geometry import Size
from indexer.structures.names import UNTYPED
from indexer.structures.recipe import ModelSpec
from indexer.training.datasets import Example, Thing
from indexer.training.evaluation.measures import Curve, coco_curves, ranking_curve

MIN_SCORE = 0.01
Curves = dict[str, dict[str, Curve]]  # by measure, then by type
ANY = "any instrument"


@dataclass
class Answer:
    example: Example
    size: Size
    detections: list[Detection]
    spec: ModelSpec

    @cached_property
    def annotations(self) -> list[list[Annotation]]:
        """For each detection, best first."""
        return [list(annotations_of(item, self.size, self.spec, MIN_SCORE / 10)) for item in self.detections]

    def instances(self) -> list[Detection]:
        return [item for item in self.detections if item.score >= self.spec.min_score]

    def fit(self, thing: Thing, detection: Detection) -> float:
        """The IoU of their masks, or else of their tip boxes."""
        if thing.rle:
            rle = detection.mask.encode(self.size)
            return float(coco_mask.iou([rle.as_coco()], [thing.rle], [0])[0, 0]) if rle else 0
        return thing.tip.iou(detection.tip_box) if thing.tip and detection.tip_box else 0

    def pairs(self, detections: list[Detection], least_iou: float) -> list[tuple[Detection, Thing | None]]:
        """Each detection, best first, with the labelled instrument that it finds."""
        free, pairs = list(self.example.things), []
        for detection in detections:
            fits = [self.fit(thing, detection) for thing in free]
            pairs.append((detection, free.pop(int(np.argmax(fits))) if max(fits, default=0) >= least_iou else None))
        return pairs


def answers_for(detector: Detector, examples: Sequence[Example]) -> list[Answer]:
    by_path = {example.image: example for example in examples}
    found = detect_in_stills(detector, list(by_path), MIN_SCORE)
    answers = [Answer(by_path[path], size, detections, detector.spec) for path, size, detections in found]
    if unread := set(by_path) - {answer.example.image for answer in answers}:
        raise IndexerError(f"{min(unread)} is not a readable image.")
    return answers


def truth_of(thing: Thing, size: Size, category: int) -> Annotation:
    if thing.rle:
        return {"category_id": category, "segmentation": thing.rle, "bbox": coco_mask.toBbox(thing.rle).tolist()}
    assert thing.tip
    return {"category_id": category, "bbox": corner_and_size(thing.tip.in_pixels(size))}


def typed_curves(answers: list[Answer], has_masks: bool) -> Curves:
    names = category_names(answers[0].spec)
    ids = {name: number for number, name in names.items() if name in answers[0].spec.types}
    # An untyped instrument could be of any type, so its frame can judge none.
    answers = [answer for answer in answers if all(thing.name != UNTYPED for thing in answer.example.things)]
    truth = [[truth_of(t, a.size, ids[t.name]) for t in a.example.things if t.name in ids] for a in answers]
    found = [[item for row in answer.annotations for item in row] for answer in answers]
    if has_masks:
        curves = {"mask_ap50": coco_curves(truth, found, "segm"), "box_ap50": coco_curves(truth, found, "bbox")}
    else:
        tips = [[item | {"bbox": item["tip_bbox"]} for item in row if item["tip_bbox"]] for row in found]
        curves = {"tip_ap50": coco_curves(truth, tips, "bbox")}
    curves["presence_ap"] = {
        category: ranking_curve(
            [max((item["score"] for item in row if item["category_id"] == category), default=0) for row in found],
            [any(item["category_id"] == category for item in row) for row in truth],
        )
        for category in next(iter(curves.values()))
    }
    return {measure: {names[number]: curve for number, curve in row.items()} for measure, row in curves.items() if row}


def untyped_curves(answers: list[Answer]) -> Curves:
    """Each object counts once, with the score of its best type."""
    truth = [[truth_of(thing, answer.size, 1) for thing in answer.example.things] for answer in answers]
    found = [[row[0] | {"category_id": 1} for row in answer.annotations if row] for answer in answers]
    measures = {"any_mask_ap50": ("segm", False), "any_mask_ap": ("segm", True), "any_box_ap50": ("bbox", False)}
    return {
        measure: {ANY: curve}
        for measure, (kind, strict) in measures.items()
        for curve in coco_curves(truth, found, kind, strict=strict).values()
    }
