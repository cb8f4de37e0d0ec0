"""From images to detections: merges the cells' answers, masks them, and gives each instrument its tip."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from indexer.records.detections import Detection
from indexer.records.geometry import Box, Floats, Pixels, box_ious
from indexer.records.masks import Mask
from indexer.records.recipe import ModelSpec
from indexer.settings import RuntimeSettings
from indexer.vision.engine import Engine, load_engine
from indexer.vision.layout import INPUT, MASK_MARGIN

WEAK_SCORE = 0.1  # enough for a tip to name its instrument, or for an instrument to give its tip a mask
MOST_PER_HEAD = 12
SAME_TOOL_IOU, SAME_TIP_IOU, VOTING_IOU = 0.55, 0.4, 0.6
SAME_MASK_SHARE = 0.6
TIP_ON_MASK_SHARE = 0.05
LEAST_CONTRAST = 2


class Found(NamedTuple):
    score: float
    box: Box
    type_scores: tuple[float, ...]


def merge_cells(scores: Floats, boxes: Floats, floor: float, same_iou: float) -> list[Found]:
    """Non-maximum suppression, best first, in which the cells that agree on a box average it."""
    best = scores.max(axis=1)
    cells = np.flatnonzero(best >= floor)
    if not len(cells):
        return []
    cells = cells[np.argsort(-best[cells], kind="stable")]
    best, boxes, scores = best[cells], boxes[cells], scores[cells]
    ious = box_ious(boxes, boxes)
    free = np.ones(len(cells), bool)
    found: list[Found] = []
    while len(found) < MOST_PER_HEAD and free[top := free.argmax()]:
        voters = free & (ious[top] > VOTING_IOU)
        voters[top] = True
        weights = best[voters] ** 2
        box = Box(*(weights @ boxes[voters] / weights.sum()).tolist())
        if box.width > 0 and box.height > 0:
            found.append(Found(float(best[top]), box, tuple(scores[voters].max(axis=0).tolist())))
        free &= ious[top] <= same_iou
        free[top] = False
    return found


def either(first: float, second: float) -> float:
    return 1 - (1 - first) * (1 - second)


def shrink(pictures: Sequence[Pixels] | Pixels) -> Pixels:
    images = np.empty((len(pictures), INPUT.height, INPUT.width, 3), np.uint8)
    for picture, image in zip(pictures, images, strict=True):
        cv2.resize(picture, INPUT, dst=image)
    return images


def is_one_colour(image: Pixels) -> bool:
    """The network has never seen such a picture, and takes a white one for a bag."""
    return bool(cv2.meanStdDev(image[::16])[1].max() < LEAST_CONTRAST)


class Detector:
    def __init__(self, engine: Engine, spec: ModelSpec) -> None:
        self.engine = engine
        self.spec = spec
        self._untyped = (0.0,) * len(spec.types)

    def detect(self, pictures: Sequence[Pixels] | Pixels, min_score: float) -> list[list[Detection]]:
        """For each picture or crop, its detections that reach the score, best first."""
        images = shrink(pictures)
        cells = self.engine.detect(images)
        tips, tools = [], []
        for number, image in enumerate(images):
            floor = math.inf if is_one_colour(image) else min(min_score, WEAK_SCORE)
            tips.append(merge_cells(cells.tip_scores[number], cells.tip_boxes[number], floor, SAME_TIP_IOU))
            found = merge_cells(cells.tool_scores[number, :, None], cells.tool_boxes[number], floor, SAME_TOOL_IOU)
            tools.append([tool for tool in found if self._could_reach(min_score, tool, tips[-1])])

        def masks(boxes: list[list[Found]]) -> list[list[Mask]]:
            regions = [[item.box.grown(MASK_MARGIN) for item in row] for row in boxes]
            rows = np.array([(number, *region) for number, row in enumerate(regions) for region in row], np.float32)
            scale = np.array([1, *INPUT, *INPUT], np.float32)
            logits = iter(self.engine.masks(cells.features, rows * scale) if len(rows) else ())
            return [[Mask(region, next(logits)) for region in row] for row in regions]

        detections, lone_tips = [], []
        for row_tools, row_masks, row_tips in zip(tools, masks(tools), tips, strict=True):
            instruments, unused = self._join(row_tools, row_masks, row_tips)
            detections.append([item for item in instruments if item.score >= min_score])
            lone_tips.append([tip for tip in unused if self._lone_score(tip) >= min_score])
        for row, row_tips, row_masks in zip(detections, lone_tips, masks(lone_tips), strict=True):
            for tip, mask in zip(row_tips, row_masks, strict=True):
                row.append(self._from_lone_tip(tip, mask))
            row.sort(key=lambda item: -item.score)
        return detections

    @staticmethod
    def _could_reach(min_score: float, tool: Found, tips: list[Found]) -> bool:
        best_tip = max((tip.score for tip in tips if tip.box.overlap(tool.box)), default=0)
        return either(tool.score, best_tip) >= min_score

    def _stands_free(self, tip: Found) -> bool:
        return self.spec.types[tip.type_scores.index(max(tip.type_scores))] in self.spec.free_standing

    def _join(self, tools: list[Found], masks: list[Mask], tips: list[Found]) -> tuple[list[Detection], list[Found]]:
        """The instruments, each with the best tip on its mask; and the tips that lie on none."""
        distinct: list[tuple[Found, Mask]] = []
        for tool, mask in zip(tools, masks, strict=True):
            if mask.sketch_area and all(mask.shared_with(other) < SAME_MASK_SHARE for _, other in distinct):
                distinct.append((tool, mask))

        tip_of: dict[int, Found] = {}
        unused = []
        for tip in tips:
            if self._stands_free(tip):  # a grasper that holds a bag lies in the bag's box without being the bag
                fits = [float(tool.box.iou(tip.box) > 0.5) for tool, _ in distinct]
            else:
                fits = [mask.covers(tip.box) for _, mask in distinct]
            bearers = [number for number, fit in enumerate(fits) if fit >= TIP_ON_MASK_SHARE]
            if open_bearers := [number for number in bearers if number not in tip_of]:
                tip_of[max(open_bearers, key=lambda number: fits[number] * distinct[number][0].score)] = tip
            elif all(not tip.box.overlap(tip_of[number].box) for number in bearers):
                unused.append(tip)  # two instruments that touch can share one mask

        instruments = []
        for number, (tool, mask) in enumerate(distinct):
            if own := tip_of.get(number):
                instruments.append(Detection(either(tool.score, own.score), tool.box, mask, own.box, own.type_scores))
            else:
                instruments.append(Detection(tool.score, tool.box, mask, None, self._untyped))
        return instruments, unused

    def _lone_score(self, tip: Found) -> float:
        """The instrument head cannot add its word for a bag, so the tip speaks for both."""
        return either(tip.score, tip.score) if self._stands_free(tip) else tip.score

    def _from_lone_tip(self, tip: Found, mask: Mask) -> Detection:
        # No training mask shows a bag, so the mask branch cannot outline one.
        if self._stands_free(tip) or mask.covers(tip.box) < TIP_ON_MASK_SHARE:
            mask = Mask.ellipse(tip.box)
        return Detection(self._lone_score(tip), tip.box, mask, tip.box, tip.type_scores)


def load_detector(spec: ModelSpec, fetch: Callable[[], bytes], home: Path, runtime: RuntimeSettings) -> Detector:
    cv2.setNumThreads(0)  # its work here is small, and its pool would take the decoders' cores
    return Detector(load_engine(spec, fetch, home, runtime), spec)
