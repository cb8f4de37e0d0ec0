"""Each instrument's chance of being each type: from the cells on its mask, its tip, and any suture in view."""

import math

import cv2
import numpy as np

from indexer.detection.merging import Found
from indexer.detection.tipmask.layout import HEAD_STRIDE, INPUT
from indexer.structures.geometry import Floats
from indexer.structures.masks import Mask
from indexer.structures.recipe import ModelSpec

CELLS = INPUT.width // HEAD_STRIDE, INPUT.height // HEAD_STRIDE
# The log-odds of a suturing type rise with the log of how much suture is in view, and fall where there is none.
NEUTRAL_SUTURES, SUTURE_SLOPE = 1.0, 3.0
MIN_SUTURE_ODDS, MAX_SUTURE_ODDS = -4.0, 7.0
ASSISTANT_SHARE = 0.4  # of that rise, for all but the likeliest instrument: the other hand mostly holds a grasper


class Naming:
    def __init__(self, spec: ModelSpec) -> None:
        self._tipped = np.array([name not in spec.tipless for name in spec.types], np.float32)
        self._free = [name in spec.free_standing for name in spec.types]
        self._suturing = np.array([False, *(name in spec.suturing for name in spec.types)])

    def probabilities(
        self, cell_logits: Floats, sutures: float, masks: list[Mask], tips: list[Found | None]
    ) -> list[tuple[float, ...]]:
        """For all the instruments of one picture."""
        sketches = (mask.sketch.astype(np.float32) for mask in masks)
        covered = np.array([cv2.resize(sketch, CELLS, interpolation=cv2.INTER_AREA).ravel() for sketch in sketches])
        logits = covered @ cell_logits / (covered.sum(axis=1, keepdims=True) + 1e-6)
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        odds = min(max(SUTURE_SLOPE * math.log(sutures / NEUTRAL_SUTURES + 1e-9), MIN_SUTURE_ODDS), MAX_SUTURE_ODDS)
        likeliest = (weights @ self._suturing / weights.sum(axis=1)).argmax()
        rows = []
        for number, (row, tip) in enumerate(zip(weights, tips, strict=True)):
            # Vessels and a bag's string can pass for thread, so a tip that is clearly another type's resists it.
            share = (1 if number == likeliest else ASSISTANT_SHARE) * (1 - tip.score**2 if tip else 1)
            row[self._suturing] *= math.exp(min(odds, share * odds))
            probabilities = row[1:] / row.sum()
            rows.append(tuple((self._with_tip(probabilities, tip) if tip else probabilities).tolist()))
        return rows

    def _with_tip(self, probabilities: Floats, tip: Found) -> Floats:
        """The tip has a say only among the types whose tips the model knows. Later lessons' types follow those."""
        votes = np.zeros_like(probabilities)
        votes[: len(tip.type_scores)] = tip.type_scores
        if self._free[votes.argmax()]:  # the cells on a bag are mostly those of what holds it or lies in it
            return votes / votes.sum()
        known = probabilities * self._tipped
        votes = known + votes * self._tipped
        return probabilities - known + votes * (known.sum() / (votes.sum() + 1e-9))
