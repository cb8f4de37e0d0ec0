"""Scores a compiled model with pycocotools, on the annotations that `predict` would write."""

import io
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any, NamedTuple

import numpy as np
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from indexer.errors import IndexerError
from indexer.records.detections import Detection
from indexer.records.geometry import Box, Size
from indexer.training.datasets import Example, LabelledSet
from indexer.training.plan import Split
from indexer.vision.annotations import Annotation, annotations_of, category_names, corner_and_size
from indexer.vision.detect import Detector
from indexer.vision.stills import detect_in_stills

LEAST_SCORE = 0.02
F1_TOLERANCE = 0.03
Scores = dict[str, Any]


class Answer(NamedTuple):
    example: Example
    size: Size
    detections: list[Detection]


def answers_for(detector: Detector, examples: Sequence[Example]) -> list[Answer]:
    by_path = {example.image: example for example in examples}
    found = detect_in_stills(detector, list(by_path), LEAST_SCORE)
    answers = [Answer(by_path[path], size, detections) for path, size, detections in found]
    if unread := set(by_path) - {answer.example.image for answer in answers}:
        raise IndexerError(f"{min(unread)} is not a readable image.")
    return answers


def ap50(truth: list[list[Annotation]], found: list[list[Annotation]], kind: str) -> dict[int, float]:
    """For each category in the truth. Both lists have a row for each image."""
    categories = sorted({item["category_id"] for row in truth for item in row})

    def document(rows: list[list[Annotation]]) -> COCO:
        items = [{"area": 1, "iscrowd": 0, **item, "image_id": image} for image, row in enumerate(rows) for item in row]
        coco = COCO()
        coco.dataset = {
            "images": [{"id": image, "width": 0, "height": 0} for image in range(len(rows))],
            "categories": [{"id": category} for category in categories],
            "annotations": [item | {"id": number} for number, item in enumerate(items, start=1)],
        }
        coco.createIndex()
        return coco

    with redirect_stdout(io.StringIO()):
        evaluation = COCOeval(document(truth), document(found), kind)
        evaluation.params.iouThrs = np.array([0.5])
        evaluation.params.areaRng, evaluation.params.maxDets = evaluation.params.areaRng[:1], [100]
        evaluation.evaluate()
        evaluation.accumulate()
    return dict(zip(categories, evaluation.eval["precision"][0, :, :, 0, 0].mean(axis=0).tolist(), strict=True))


def ranking_ap(scores: list[float], present: list[bool]) -> float:
    """Equal scores count against us."""
    ranked = np.array(
        [hit for _, hit in sorted(zip(scores, present, strict=True), key=lambda pair: (-pair[0], pair[1]))]
    )
    return float((np.cumsum(ranked) / np.arange(1, len(ranked) + 1))[ranked].mean())


def tip_scores(detector: Detector, answers: list[Answer]) -> Scores:
    names = category_names(detector.spec)
    ids = {name: number for number, name in names.items()}
    truth, found = [], []
    for example, size, detections in answers:
        tips = [tip for tip in example.tips if tip.name in detector.spec.types]
        truth.append(
            [{"category_id": ids[name], "bbox": corner_and_size(Box(*box).in_pixels(size))} for name, box in tips]
        )
        found.append([item for one in detections for item in annotations_of(one, size, detector.spec, LEAST_SCORE)])
    boxes = ap50(
        truth, [[item | {"bbox": item["tip_bbox"]} for item in row if item["tip_bbox"]] for row in found], "bbox"
    )
    presence = {
        category: ranking_ap(
            [max((item["score"] for item in row if item["category_id"] == category), default=0) for row in found],
            [any(item["category_id"] == category for item in row) for row in truth],
        )
        for category in boxes
    }
    return {
        measure: {"mean": float(np.mean(list(values.values())))} | {names[number]: ap for number, ap in values.items()}
        for measure, values in {"tip_ap50": boxes, "presence_ap": presence}.items()
    }


def mask_scores(detector: Detector, answers: list[Answer]) -> Scores:
    """For any instrument: each object counts once, with the score of its best type."""
    truth = [[{"category_id": 1, "segmentation": item.rle} for item in answer.example.outlines] for answer in answers]
    found = []
    for _, size, detections in answers:
        best = (next(annotations_of(one, size, detector.spec, LEAST_SCORE), None) for one in detections)
        found.append([item | {"category_id": 1} for item in best if item])
    return {"mask_ap50": ap50(truth, found, "segm")[1]}


def score_sets(detector: Detector, sets: list[LabelledSet], split: Split) -> dict[str, Scores]:
    scores = {}
    for labelled in sets:
        examples = labelled.split(split)
        if any(example.tips or example.outlines for example in examples):
            score = mask_scores if labelled.has_masks else tip_scores
            scores[labelled.name] = {"frames": len(examples)} | score(detector, answers_for(detector, examples))
    return scores


def best_threshold(hits: list[tuple[float, bool]], wanted: int) -> float:
    """The lowest score whose F1 is near the best, from each find's score and whether it is right.

    It leans to recall because the labels miss some instruments, and because usage drops blips anyway.
    """

    def f1(threshold: float) -> float:
        kept = [right for score, right in hits if score >= threshold]
        return 2 * sum(kept) / max(len(kept) + wanted, 1)

    f1s = {step / 20: f1(step / 20) for step in range(4, 17)}
    return min(threshold for threshold, value in f1s.items() if value >= max(f1s.values()) - F1_TOLERANCE)


def choose_thresholds(detector: Detector, sets: list[LabelledSet]) -> dict[str, float]:
    """On the validation operations: the score that makes an instance, and the tip score that names it."""
    objects: list[tuple[float, bool]] = []
    types: list[tuple[float, bool]] = []
    outlines = tips = 0
    for labelled in sets:
        for example, size, detections in answers_for(detector, labelled.split("val")):
            open_outlines, open_tips = [item.rle for item in example.outlines], [tip.name for tip in example.tips]
            outlines, tips = outlines + len(open_outlines), tips + len(open_tips)
            for detection in detections:
                if labelled.has_masks and (rle := detection.mask.encode(size)):
                    match = [item for item in open_outlines if coco_mask.iou([rle.as_coco()], [item], [0])[0, 0] >= 0.5]
                    objects.append((detection.score, bool(match)))
                    open_outlines = [item for item in open_outlines if item not in match[:1]]
                elif not labelled.has_masks and (kind := detection.best_type(LEAST_SCORE)) is not None:
                    name = detector.spec.types[kind]
                    types.append((detection.type_scores[kind], name in open_tips))
                    if name in open_tips:
                        open_tips.remove(name)
    return {"min_score": best_threshold(objects, outlines), "min_type_score": best_threshold(types, tips)}
