"""Gives each instrument a probability for each type, from the cells on its mask, its tip, and any suture in view."""

import math

import cv2
import numpy as np

from indexer.detection.merging import ScoredBox
from indexer.detection.tipmask.layout import DEFAULT_INPUT, HEAD_STRIDE, grid_size, input_size
from indexer.structures.geometry import Floats
from indexer.structures.masks import Mask
from indexer.structures.recipe import ModelSpec

# The log-odds of a suturing type rise with the log of how much suture is in view, and fall where there is none.
NEUTRAL_SUTURES = 1.0  # the number of cells with a suture, at the default input size, that changes nothing
SUTURE_SLOPE = 3.0
MIN_SUTURE_ODDS, MAX_SUTURE_ODDS = -4.0, 7.0
# Only the likeliest instrument gets the whole rise. The others get this fraction, because they are mostly graspers.
ASSISTANT_FRACTION = 0.4


class TypeClassifier:
    """Combines the network's outputs into type probabilities."""

    def __init__(self, spec: ModelSpec) -> None:
        size = input_size(spec)
        self._grid = grid_size(size, HEAD_STRIDE)
        # A thread is a line, so the number of cells on it grows with the side of the input.
        self._neutral_sutures = NEUTRAL_SUTURES * math.sqrt(math.prod(size) / math.prod(DEFAULT_INPUT))
        self._has_tip = np.array([name not in spec.tipless for name in spec.types], np.float32)
        self._is_free_standing = [name in spec.free_standing for name in spec.types]
        self._is_suturing = np.array([False, *(name in spec.suturing for name in spec.types)])  # Other comes first

    def probabilities(
        self, cell_logits: Floats, sutures: float, masks: list[Mask], tips: list[ScoredBox | None], sure: int
    ) -> list[tuple[float, ...]]:
        """Returns the probability of each type for each instrument of one image.

        The first `sure` instruments reach the model's threshold. The weaker ones do not change their probabilities.
        """
        sketches = (mask.sketch.astype(np.float32) for mask in masks)
        covered = np.array([cv2.resize(item, self._grid, interpolation=cv2.INTER_AREA).ravel() for item in sketches])
        logits = covered @ cell_logits / (covered.sum(axis=1, keepdims=True) + 1e-6)
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        suture_odds = SUTURE_SLOPE * math.log(sutures / self._neutral_sutures + 1e-9)
        suture_odds = min(max(suture_odds, MIN_SUTURE_ODDS), MAX_SUTURE_ODDS)
        likeliest = (weights @ self._is_suturing / weights.sum(axis=1))[: sure or None].argmax()
        results = []
        for index, (row, tip) in enumerate(zip(weights, tips, strict=True)):
            fraction = 1.0 if index == likeliest else ASSISTANT_FRACTION
            if tip:  # vessels and a bag's string can look like thread, so a clear tip of another type weakens the rise
                fraction *= 1 - tip.score**2
            row[self._is_suturing] *= math.exp(min(suture_odds, fraction * suture_odds))
            probabilities = row[1:] / row.sum()
            if tip:
                probabilities = self._with_tip(probabilities, tip)
            results.append(tuple(probabilities.tolist()))
        return results

    def _with_tip(self, probabilities: Floats, tip: ScoredBox) -> Floats:
        """Returns the probabilities with the tip's scores mixed in.

        The tip only moves probability between the types whose tips the model knows. Types of further heads come
        after those, and keep their probabilities.
        """
        votes = np.zeros_like(probabilities)
        votes[: len(tip.type_scores)] = tip.type_scores
        if self._is_free_standing[votes.argmax()]:  # the cells on a bag mostly show what holds it or lies in it
            return votes / votes.sum()
        known = probabilities * self._has_tip
        votes = known + votes * self._has_tip
        return probabilities - known + votes * (known.sum() / (votes.sum() + 1e-9))
