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

RECALLS = np.linspace(0, 1, 101)


class Curve(NamedTuple):
    ap: float
    precisions: list[float]  # at each of RECALLS


def coco_curves(
    truth: list[list[Annotation]], found: list[list[Annotation]], kind: str, *, strict: bool = False
) -> dict[int, Curve]:
    """For each category in the truth: at an IoU of 0.5, or if strict from 0.5 to 0.95. A row is an image."""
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

    if not categories:
        return {}
    with redirect_stdout(io.StringIO()):
        evaluation = COCOeval(document(truth), document(found), kind)
        evaluation.params.iouThrs = evaluation.params.iouThrs[: None if strict else 1]
        evaluation.params.areaRng, evaluation.params.maxDets = evaluation.params.areaRng[:1], [100]
        evaluation.evaluate()
        evaluation.accumulate()
    precisions = evaluation.eval["precision"][..., 0, 0].mean(axis=0).T
    return {
        category: Curve(float(row.mean()), row.tolist()) for category, row in zip(categories, precisions, strict=True)
    }


def ranking_curve(scores: Sequence[float], present: Sequence[bool]) -> Curve:
    """Equal scores count against us."""
    ranked = np.array(present)[np.lexsort(np.array([present, np.negative(scores)]))]
    precisions = (np.cumsum(ranked) / np.arange(1, len(ranked) + 1))[ranked]
    at = (np.ceil(RECALLS * len(precisions)).astype(int) - 1).clip(0)
    return Curve(float(precisions.mean()), precisions[at].tolist())


def rates(right: int, found: int, wanted: int) -> dict[str, float]:
    return {
        "precision": right / max(found, 1),
        "recall": right / max(wanted, 1),
        "f1": 2 * right / max(found + wanted, 1),
    }


def presence_rates(frames: Iterable[tuple[set[str], set[str]]]) -> dict[str, dict[str, float]]:
    """From each frame's true names and found names: over all names, and for each."""
    counts: list[Counter[str]] = [Counter(), Counter(), Counter()]
    for truth, found in frames:
        for counter, names in zip(counts, (truth & found, found, truth), strict=True):
            counter.update(names)
    each = {name: rates(*(counter[name] for counter in counts)) for name in sorted(counts[1] + counts[2])}
    return {"all": rates(*(counter.total() for counter in counts))} | each
