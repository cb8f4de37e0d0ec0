"""From images to detections: merges the cells' predictions, masks them, and gives each instrument a tip and a type."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from indexer.detection.architectures import Model
from indexer.detection.exposure import correct_exposure
from indexer.detection.merging import SAME_MASK_SHARE, ScoredBox, merge_cells
from indexer.detection.tipmask.classification import TypeClassifier
from indexer.detection.tipmask.engine import Engine
from indexer.detection.tipmask.layout import MASK_MARGIN, input_size
from indexer.structures.detections import Detection
from indexer.structures.geometry import Box, Floats, Pixels
from indexer.structures.masks import Mask
from indexer.structures.recipe import ModelSpec
from indexer.structures.resizing import resized

WEAK_SCORE = 0.1  # enough for a tip to give its instrument a type, or for an instrument to give its tip a mask
SAME_TOOL_IOU, SAME_TIP_IOU = 0.55, 0.4
TIP_ON_MASK_SHARE = 0.05
SAME_BAG_IOU = 0.5


class Instrument(NamedTuple):
    """A detection that has no type yet."""

    score: float
    box: Box
    mask: Mask
    tip: ScoredBox | None


def either(first: float, second: float) -> float:
    """Returns the probability that at least one of two independent predictions is right."""
    return 1 - (1 - first) * (1 - second)


def could_reach(min_score: float, tool: ScoredBox, tips: list[ScoredBox]) -> bool:
    """Tells whether the instrument would reach the score with the best tip in its box. If not, it needs no mask."""
    best_tip = max((tip.score for tip in tips if tip.box.overlap(tool.box)), default=0)
    return either(tool.score, best_tip) >= min_score


class TipMaskDetector:
    """A `Detector` that gives masks, tips and types. In this file, a "tool" is a box of the whole-instrument head."""

    def __init__(self, engine: Engine, spec: ModelSpec) -> None:
        self.spec = spec
        self.description = engine.description
        self._engine = engine
        self._size = input_size(spec)
        self._classifier = TypeClassifier(spec)

    def detect(self, pictures: Sequence[Pixels] | Pixels, min_score: float) -> list[list[Detection]]:
        images = resized(pictures, self._size)
        for pixels in images:
            correct_exposure(pixels)
        cells = self._engine.detect(images)
        weakest = min(min_score, WEAK_SCORE)
        tips, tools = [], []  # each has one list for each image
        for image in range(len(pictures)):
            tips.append(merge_cells(cells.tip_scores[image], cells.tip_boxes[image], weakest, SAME_TIP_IOU))
            merged = merge_cells(cells.tool_scores[image, :, None], cells.tool_boxes[image], weakest, SAME_TOOL_IOU)
            tools.append([tool for tool in merged if could_reach(min_score, tool, tips[-1])])

        instruments, lone_tips = [], []
        for joined, unused in map(self._join, tools, self._masks(cells.features, tools), tips):
            instruments.append([instrument for instrument in joined if instrument.score >= min_score])
            lone_tips.append([tip for tip in unused if self._lone_score(tip) >= min_score])
        for image, masks in enumerate(self._masks(cells.features, lone_tips)):
            instruments[image] += map(self._from_lone_tip, lone_tips[image], masks)
        return list(map(self._with_types, instruments, cells.type_logits, cells.sutures.tolist()))

    def _masks(self, features: Any, boxes: list[list[ScoredBox]]) -> list[list[Mask]]:
        """Returns a mask for each box of each image. The mask branch runs once for the whole batch."""
        regions = [[item.box.grown(MASK_MARGIN) for item in row] for row in boxes]
        rows = np.array([(image, *region) for image, row in enumerate(regions) for region in row], np.float32)
        to_pixels = np.array([1, *self._size, *self._size], np.float32)
        logits = iter(self._engine.masks(features, rows * to_pixels) if len(rows) else ())
        return [[Mask(region, next(logits)) for region in row] for row in regions]

    def _is_free_standing(self, tip: ScoredBox) -> bool:
        likeliest = tip.type_scores.index(max(tip.type_scores))
        return self.spec.types[likeliest] in self.spec.free_standing

    def _join(
        self, tools: list[ScoredBox], masks: list[Mask], tips: list[ScoredBox]
    ) -> tuple[list[Instrument], list[ScoredBox]]:
        """Returns the instruments, each with the best tip on its mask, and the tips that belong to none of them."""
        distinct: list[Instrument] = []
        for tool, mask in zip(tools, masks, strict=True):
            if mask.sketch_area and all(mask.shared_with(other.mask) < SAME_MASK_SHARE for other in distinct):
                distinct.append(Instrument(tool.score, tool.box, mask, None))

        tip_of: dict[int, ScoredBox] = {}
        unused = []
        for tip in tips:
            if self._is_free_standing(tip):  # a grasper that holds a bag lies in the bag's box, but is not the bag
                fits = [float(instrument.box.iou(tip.box) > SAME_BAG_IOU) for instrument in distinct]
            else:
                fits = [instrument.mask.covers(tip.box) for instrument in distinct]
            under_tip = [index for index, fit in enumerate(fits) if fit >= TIP_ON_MASK_SHARE]
            if without_tip := [index for index in under_tip if index not in tip_of]:
                tip_of[max(without_tip, key=lambda index: fits[index] * distinct[index].score)] = tip
            elif all(not tip.box.overlap(tip_of[index].box) for index in under_tip):
                unused.append(tip)  # two instruments that touch can share one mask

        for index, tip in tip_of.items():
            instrument = distinct[index]
            distinct[index] = instrument._replace(score=either(instrument.score, tip.score), tip=tip)
        return distinct, unused

    def _lone_score(self, tip: ScoredBox) -> float:
        """Returns the score of a tip without an instrument. A bag has no instrument score, so its tip counts twice."""
        return either(tip.score, tip.score) if self._is_free_standing(tip) else tip.score

    def _from_lone_tip(self, tip: ScoredBox, mask: Mask) -> Instrument:
        is_untrained = self._is_free_standing(tip) and not self.spec.outlines_free_standing
        if is_untrained or mask.covers(tip.box) < TIP_ON_MASK_SHARE:
            mask = Mask.ellipse(tip.box)
        return Instrument(self._lone_score(tip), tip.box, mask, tip)

    def _with_types(self, instruments: list[Instrument], type_logits: Floats, sutures: float) -> list[Detection]:
        """Returns the detections of one image, best first."""
        if not instruments:
            return []
        instruments.sort(key=lambda instrument: -instrument.score)
        masks = [instrument.mask for instrument in instruments]
        tips = [instrument.tip for instrument in instruments]
        sure = sum(instrument.score >= self.spec.min_score for instrument in instruments)
        probabilities = self._classifier.probabilities(type_logits, sutures, masks, tips, sure)
        detections = []
        for (score, box, mask, tip), type_scores in zip(instruments, probabilities, strict=True):
            tip_box = tip.box if tip else None
            if self.spec.name_of(type_scores) in self.spec.tipless and mask.sketch_area:
                tip_box = mask.inner_end()
            detections.append(Detection(score, box, mask, tip_box, type_scores))
        return detections


def load(model: Model) -> TipMaskDetector:
    """Returns the detector with the engine that suits the device. Only that engine's library is imported."""
    if model.device == "cuda":
        from indexer.detection.tipmask.torch_engine import TorchEngine

        return TipMaskDetector(TorchEngine(model.weights, input_size(model.spec), model.device), model.spec)
    from indexer.detection.tipmask.openvino_engine import OpenVinoEngine

    return TipMaskDetector(OpenVinoEngine(model.weights, input_size(model.spec), model.cores), model.spec)
