"""Average precision, and precision and recall at one threshold."""

import io
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from typing import NamedTuple

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from indexer.exports.coco_annotations import Annotation

SAME_MASK_IOU = 0.5
RECALLS = np.linspace(0, 1, 101)
MAX_DETECTIONS = 100  # in one image, as in COCO


class Curve(NamedTuple):
    """Precision against recall, and its average precision (AP)."""

    ap: float
    precisions: list[float]  # at each of RECALLS


def coco_document(images: list[list[Annotation]], categories: list[int]) -> COCO:
    """Returns the annotations of some images in the form that pycocotools scores."""
    annotations: list[Annotation] = []
    for image_id, of_image in enumerate(images):
        for item in of_image:
            annotations.append({"area": 1, "iscrowd": 0, **item, "image_id": image_id, "id": len(annotations) + 1})
    coco = COCO()
    coco.dataset = {
        "images": [{"id": image_id, "width": 0, "height": 0} for image_id in range(len(images))],
        "categories": [{"id": category} for category in categories],
        "annotations": annotations,
    }
    coco.createIndex()
    return coco


def coco_curves(
    truth: list[list[Annotation]], detected: list[list[Annotation]], kind: str, *, strict: bool = False
) -> dict[int, Curve]:
    """Returns a curve for each category in the truth. Each inner list holds the annotations of one image.

    `kind` is "bbox" or "segm". A match needs an IoU of 0.5. With `strict`, the IoUs from 0.5 to 0.95 are averaged.
    """
    categories = sorted({item["category_id"] for of_image in truth for item in of_image})
    if not categories:
        return {}
    with redirect_stdout(io.StringIO()):
        evaluation = COCOeval(coco_document(truth, categories), coco_document(detected, categories), kind)
        if not strict:
            evaluation.params.iouThrs = evaluation.params.iouThrs[:1]
        evaluation.params.areaRng = evaluation.params.areaRng[:1]  # objects of all sizes together
        evaluation.params.maxDets = [MAX_DETECTIONS]
        evaluation.evaluate()
        evaluation.accumulate()
    # The axes are IoU, recall, category, range of areas and number of detections.
    by_category = evaluation.eval["precision"][..., 0, 0].mean(axis=0).T
    return {
        category: Curve(float(precisions.mean()), precisions.tolist())
        for category, precisions in zip(categories, by_category, strict=True)
    }


def ranking_curve(scores: Sequence[float], present: Sequence[bool]) -> Curve:
    """Returns the curve of items that are ranked by their scores. Among equal scores, the wrong items come first."""
    order = np.lexsort(np.array([present, np.negative(scores)]))
    is_right = np.array(present)[order]
    precision_at_each_rank = np.cumsum(is_right) / np.arange(1, len(is_right) + 1)
    precisions = precision_at_each_rank[is_right]
    right_items_needed = np.ceil(RECALLS * len(precisions)).astype(int).clip(1)
    return Curve(float(precisions.mean()), precisions[right_items_needed - 1].tolist())


def rates(right: int, detected: int, labelled: int) -> dict[str, float]:
    """Returns precision, recall and F1, from the numbers of right detections, all detections and labels."""
    return {
        "precision": right / max(detected, 1),
        "recall": right / max(labelled, 1),
        "f1": 2 * right / max(detected + labelled, 1),
    }


def presence_rates(frames: Iterable[tuple[set[str], set[str]]]) -> dict[str, dict[str, float]]:
    """Returns the rates of all names together and of each name, from each frame's labelled and detected names."""
    right: Counter[str] = Counter()
    detected: Counter[str] = Counter()
    labelled: Counter[str] = Counter()
    for labelled_names, detected_names in frames:
        right.update(labelled_names & detected_names)
        detected.update(detected_names)
        labelled.update(labelled_names)
    by_name = {"all": rates(right.total(), detected.total(), labelled.total())}
    for name in sorted(detected + labelled):
        by_name[name] = rates(right[name], detected[name], labelled[name])
    return by_name
