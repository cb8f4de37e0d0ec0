"""From images to detections: merges the cells' answers, masks them, and gives each instrument its tip and type."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indexer.detection.merging import Found, merge_cells
from indexer.detection.tipmask.engine import Engine
from indexer.detection.tipmask.layout import INPUT, MASK_MARGIN
from indexer.detection.tipmask.naming import Naming
from indexer.structures.detections import Detection
from indexer.structures.geometry import Box, Floats, Pixels
from indexer.structures.masks import Mask
from indexer.structures.recipe import ModelSpec
from indexer.structures.resizing import resized

WEAK_SCORE = 0.1  # enough for a tip to name its instrument, or for an instrument to give its tip a mask
SAME_TOOL_IOU, SAME_TIP_IOU = 0.55, 0.4
SAME_MASK_SHARE = 0.6
TIP_ON_MASK_SHARE = 0.05


class Unnamed(NamedTuple):
    score: float
    box: Box
    mask: Mask
    tip: Found | None


def either(first: float, second: float) -> float:
    return 1 - (1 - first) * (1 - second)


class TipMaskDetector:
    def __init__(self, engine: Engine, spec: ModelSpec) -> None:
        self.spec = spec
        self.description = engine.description
        self._engine = engine
        self._naming = Naming(spec)

    def detect(self, pictures: Sequence[Pixels] | Pixels, min_score: float) -> list[list[Detection]]:
        cells = self._engine.detect(resized(pictures, INPUT))
        floor = min(min_score, WEAK_SCORE)
        tips, tools = [], []
        for number in range(len(pictures)):
            tips.append(merge_cells(cells.tip_scores[number], cells.tip_boxes[number], floor, SAME_TIP_IOU))
            found = merge_cells(cells.tool_scores[number, :, None], cells.tool_boxes[number], floor, SAME_TOOL_IOU)
            tools.append([tool for tool in found if self._could_reach(min_score, tool, tips[-1])])

        def masks(boxes: list[list[Found]]) -> list[list[Mask]]:
            regions = [[item.box.grown(MASK_MARGIN) for item in row] for row in boxes]
            rows = np.array([(number, *region) for number, row in enumerate(regions) for region in row], np.float32)
            scale = np.array([1, *INPUT, *INPUT], np.float32)
            logits = iter(self._engine.masks(cells.features, rows * scale) if len(rows) else ())
            return [[Mask(region, next(logits)) for region in row] for row in regions]

        unnamed, lone_tips = [], []
        for instruments, unused in map(self._join, tools, masks(tools), tips):
            unnamed.append([item for item in instruments if item.score >= min_score])
            lone_tips.append([tip for tip in unused if self._lone_score(tip) >= min_score])
        for row, row_tips, row_masks in zip(unnamed, lone_tips, masks(lone_tips), strict=True):
            row += map(self._from_lone_tip, row_tips, row_masks)
        return list(map(self._named, unnamed, cells.name_logits, cells.sutures.tolist()))

    @staticmethod
    def _could_reach(min_score: float, tool: Found, tips: list[Found]) -> bool:
        best_tip = max((tip.score for tip in tips if tip.box.overlap(tool.box)), default=0)
        return either(tool.score, best_tip) >= min_score

    def _stands_free(self, tip: Found) -> bool:
        return self.spec.types[tip.type_scores.index(max(tip.type_scores))] in self.spec.free_standing

    def _join(self, tools: list[Found], masks: list[Mask], tips: list[Found]) -> tuple[list[Unnamed], list[Found]]:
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

        instruments = [
            Unnamed(either(tool.score, tip_of[n].score) if n in tip_of else tool.score, tool.box, mask, tip_of.get(n))
            for n, (tool, mask) in enumerate(distinct)
        ]
        return instruments, unused

    def _lone_score(self, tip: Found) -> float:
        """The instrument head cannot add its word for a bag, so the tip speaks for both."""
        return either(tip.score, tip.score) if self._stands_free(tip) else tip.score

    def _from_lone_tip(self, tip: Found, mask: Mask) -> Unnamed:
        # No training mask shows a bag, so the mask branch cannot outline one.
        if self._stands_free(tip) or mask.covers(tip.box) < TIP_ON_MASK_SHARE:
            mask = Mask.ellipse(tip.box)
        return Unnamed(self._lone_score(tip), tip.box, mask, tip)

    def _named(self, row: list[Unnamed], name_logits: Floats, sutures: float) -> list[Detection]:
        if not row:
            return []
        row.sort(key=lambda item: -item.score)
        probabilities = self._naming.probabilities(
            name_logits, sutures, [item.mask for item in row], [item.tip for item in row]
        )
        detections = []
        for (score, box, mask, tip), types in zip(row, probabilities, strict=True):
            is_tipless = self.spec.name_of(types) in self.spec.tipless and mask.sketch_area
            detections.append(Detection(score, box, mask, mask.inner_end() if is_tipless else tip and tip.box, types))
        return detections
