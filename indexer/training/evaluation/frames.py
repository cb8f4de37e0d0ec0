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

MIN_SCORE = 0.01  # of a detection. AP needs the unlikely ones too.
MIN_CATEGORY_SCORE = MIN_SCORE / 10
ANY = "any instrument"
ANY_CATEGORY = 1

Curves = dict[str, dict[str, Curve]]  # by measure, then by type


@dataclass
class Prediction:
    """A model's detections in one labelled image, best first."""

    example: Example
    size: Size
    detections: list[Detection]
    spec: ModelSpec

    @cached_property
    def annotations(self) -> list[list[Annotation]]:
        """Returns each detection's annotations, one for each category, best first."""
        return [list(annotations_of(item, self.size, self.spec, MIN_CATEGORY_SCORE)) for item in self.detections]

    def instances(self) -> list[Detection]:
        """Returns the detections that `index` would store."""
        return [item for item in self.detections if item.score >= self.spec.min_score]

    def iou(self, thing: Thing, detection: Detection) -> float:
        """Returns the IoU of their masks if the label has a mask, and otherwise that of their tip boxes."""
        if thing.rle:
            rle = detection.mask.encode(self.size)
            return float(coco_mask.iou([rle.as_coco()], [thing.rle], [0])[0, 0]) if rle else 0
        if thing.tip and detection.tip_box:
            return thing.tip.iou(detection.tip_box)
        return 0

    def matches(self, detections: list[Detection], min_iou: float) -> list[tuple[Detection, Thing | None]]:
        """Returns each detection with the labelled instrument that it matches, if any. Earlier ones choose first."""
        unmatched = list(self.example.things)
        matches: list[tuple[Detection, Thing | None]] = []
        for detection in detections:
            ious = [self.iou(thing, detection) for thing in unmatched]
            if ious and max(ious) >= min_iou:
                matches.append((detection, unmatched.pop(int(np.argmax(ious)))))
            else:
                matches.append((detection, None))
        return matches


def predict_examples(detector: Detector, examples: Sequence[Example]) -> list[Prediction]:
    """Runs the detector on each example. An image that cannot be read is an error."""
    by_path = {example.image: example for example in examples}
    predictions = [
        Prediction(by_path[path], size, detections, detector.spec)
        for path, size, detections in detect_in_stills(detector, list(by_path), MIN_SCORE)
    ]
    if unread := set(by_path) - {prediction.example.image for prediction in predictions}:
        raise IndexerError(f"{min(unread)} is not a readable image.")
    return predictions


def truth_of(thing: Thing, size: Size, category: int) -> Annotation:
    """Returns a labelled instrument as a COCO annotation."""
    if thing.rle:
        return {"category_id": category, "segmentation": thing.rle, "bbox": coco_mask.toBbox(thing.rle).tolist()}
    assert thing.tip
    return {"category_id": category, "bbox": corner_and_size(thing.tip.in_pixels(size))}


def presence_curve(truth: list[list[Annotation]], detected: list[list[Annotation]], category: int) -> Curve:
    """Returns the curve of one type when the frames are ranked by its best score in each."""
    scores = []
    for frame in detected:
        scores.append(max((item["score"] for item in frame if item["category_id"] == category), default=0))
    present = [any(item["category_id"] == category for item in frame) for frame in truth]
    return ranking_curve(scores, present)


def typed_curves(predictions: list[Prediction], has_masks: bool) -> Curves:
    """Returns the curves of each type that the labels show."""
    spec = predictions[0].spec
    names = category_names(spec)
    ids = {name: number for number, name in names.items() if name in spec.types}
    truth, detected = [], []
    for prediction in predictions:
        things = prediction.example.things
        if any(thing.name == UNTYPED for thing in things):
            continue  # an untyped instrument could be of any type, so its frame cannot be scored
        truth.append([truth_of(thing, prediction.size, ids[thing.name]) for thing in things if thing.name in ids])
        detected.append([item for of_detection in prediction.annotations for item in of_detection])

    if has_masks:
        curves = {"mask_ap50": coco_curves(truth, detected, "segm"), "box_ap50": coco_curves(truth, detected, "bbox")}
    else:
        tips = [[item | {"bbox": item["tip_bbox"]} for item in frame if item["tip_bbox"]] for frame in detected]
        curves = {"tip_ap50": coco_curves(truth, tips, "bbox")}
    shown = sorted({item["category_id"] for frame in truth for item in frame})
    if not shown:
        return {}
    curves["presence_ap"] = {category: presence_curve(truth, detected, category) for category in shown}
    return {measure: {names[number]: row[number] for number in shown} for measure, row in curves.items()}


def untyped_curves(predictions: list[Prediction]) -> Curves:
    """Returns the curves for instruments of any type. Each detection counts once, with the score of its best type."""
    truth, detected = [], []
    for prediction in predictions:
        truth.append([truth_of(thing, prediction.size, ANY_CATEGORY) for thing in prediction.example.things])
        best = [of_detection[0] for of_detection in prediction.annotations if of_detection]
        detected.append([item | {"category_id": ANY_CATEGORY} for item in best])
    curves = {
        "any_mask_ap50": coco_curves(truth, detected, "segm"),
        "any_mask_ap": coco_curves(truth, detected, "segm", strict=True),
        "any_box_ap50": coco_curves(truth, detected, "bbox"),
    }
    return {measure: {ANY: row[ANY_CATEGORY]} for measure, row in curves.items() if row}
