"""Draws training batches. No frame has both a tip box and a mask, so half of a batch is of each kind."""

from collections import Counter
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor

from indexer.errors import IndexerError
from indexer.records.geometry import Floats, Pixels
from indexer.training.augment import View, paste_instruments, random_view, recolour
from indexer.training.datasets import UNTYPED, Example, LabelledSet
from indexer.training.plan import Plan
from indexer.vision.layout import FEATURE_STRIDE, HEAD_STRIDE, INPUT, MASK_MARGIN, MASK_SIDE
from indexer.vision.network import cell_centres

CENTRES = cell_centres().numpy()
PASTE_CHANCE = 0.25


class CellTargets(NamedTuple):
    """What one head should say at each cell of one image."""

    scores: Floats  # (cell, class)
    known: Floats  # (cell, class): 0 where the labels do not tell
    boxes: Floats  # (cell, 4)
    box_weights: Floats  # (cell,): sums to about 1 over each object

    @classmethod
    def background(cls, classes: int) -> "CellTargets":
        scores = np.zeros((len(CENTRES), classes), np.float32)
        return cls(scores, np.ones_like(scores), np.hstack([CENTRES - 1, CENTRES + 1]), np.zeros_like(scores[:, 0]))


class Batch(NamedTuple):
    images: Tensor  # the images with masks come first
    tips: list[Tensor]  # CellTargets, stacked over all images
    tools: list[Tensor]  # CellTargets, stacked over the images with masks
    foreground: Tensor  # the share of each feature cell that any instrument covers
    regions: Tensor
    masks: Tensor


def coverage(mask: Pixels, stride: int) -> Floats:
    cells = INPUT.width // stride, INPUT.height // stride
    return np.asarray(cv2.resize(mask.astype(np.float32), cells, interpolation=cv2.INTER_AREA), np.float32)


def tip_targets(view: View, types: tuple[str, ...], box_weight: float) -> CellTargets:
    targets = CellTargets.background(len(types))
    strongest = np.zeros(len(CENTRES), np.float32)
    for name, box in zip(view.tip_names, view.tip_boxes, strict=True):
        if name not in types:
            continue
        spread = np.maximum((box[2:] - box[:2]) / 5, HEAD_STRIDE / 3)
        nearness = np.exp(-0.5 * (((CENTRES - (box[:2] + box[2:]) / 2) / spread) ** 2).sum(axis=1))
        nearness /= nearness.max()
        scores = targets.scores[:, types.index(name)]
        np.maximum(scores, np.minimum(nearness / 0.8, 1), out=scores)
        owned = nearness > np.maximum(strongest, 0.15)
        strongest[owned] = nearness[owned]
        targets.boxes[owned] = box
        targets.box_weights[owned] = box_weight * nearness[owned] / nearness[owned].sum()
    return targets


def absent_tip_targets(masks: list[tuple[str, Pixels]], types: tuple[str, ...]) -> CellTargets:
    """Masks do not say where a tip is, but do say where none is: on tissue, and on other types."""
    targets = CellTargets.background(len(types))
    for name, mask in masks:
        near = cv2.dilate(coverage(mask, HEAD_STRIDE), np.ones((3, 3), np.uint8)).ravel() > 0
        targets.known[np.ix_(near, np.array([name in (UNTYPED, other) for other in types]))] = 0
    return targets


def mask_box(mask: Pixels) -> Floats:
    x, y, width, height = cv2.boundingRect(mask)
    return np.array([x, y, x + width, y + height], np.float32)


def tool_targets(masks: list[tuple[str, Pixels]]) -> CellTargets:
    """The positives are the cells on the mask, since the centre of a slanted instrument's box often is not."""
    targets = CellTargets.background(1)
    for _, mask in sorted(masks, key=lambda item: -cv2.countNonZero(item[1])):
        covered = coverage(mask, HEAD_STRIDE).ravel()
        owned = covered >= covered.max() * 0.5
        targets.scores[owned] = 1
        targets.boxes[owned] = mask_box(mask)
        targets.box_weights[owned] = covered[owned] / covered[owned].sum()
    return targets


def mask_target(mask: Pixels, random: np.random.Generator) -> tuple[Floats, Floats]:
    """A region as inexact as a detected box, and the mask within it."""
    box = mask_box(mask)
    margins = (MASK_MARGIN + random.normal(0, 0.07, 4).clip(-0.2, 0.2)) * np.tile(box[2:] - box[:2], 2)
    region = (box + margins * [-1, -1, 1, 1]).astype(np.float32)
    step = (region[2:] - region[:2]) / MASK_SIDE
    to_input = np.column_stack([np.diag(step), region[:2] + step / 2 - 0.5])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    target = cv2.warpAffine(mask.astype(np.float32), to_input, (MASK_SIDE, MASK_SIDE), flags=flags)
    return region, np.asarray(target, np.float32)


class Pool:
    """The training examples of one kind. Rare types and small operations are drawn more often."""

    def __init__(self, sets: list[LabelledSet]) -> None:
        self._entries: list[tuple[Example, LabelledSet]] = []
        chances: list[float] = []
        for labelled in sets:
            examples = labelled.split("train")
            types = Counter(tip.name for example in examples for tip in example.tips)
            operations = Counter(example.operation for example in examples)
            rarity = [
                min((types[tip.name] for tip in example.tips), default=len(examples)) ** -0.5
                * operations[example.operation] ** -0.3
                for example in examples
            ]
            self._entries += [(example, labelled) for example in examples]
            chances.extend(np.divide(rarity, sum(rarity)) * labelled.plan.share)
        if not chances:
            raise IndexerError("Training needs both a set with tip boxes and a set with masks.")
        self._limits = np.cumsum(chances)

    def draw(self, random: np.random.Generator) -> tuple[View, LabelledSet]:
        example, labelled = self._entries[np.searchsorted(self._limits, random.uniform(0, self._limits[-1]))]
        return random_view(example, random), labelled


class Batches:
    def __init__(self, plan: Plan, sets: list[LabelledSet]) -> None:
        self._plan = plan
        self._with_masks = Pool([labelled for labelled in sets if labelled.has_masks])
        self._with_tips = Pool([labelled for labelled in sets if not labelled.has_masks])

    def draw(self, step: int, device: torch.device) -> Batch:
        """The batch depends on the step alone, so a resumed training sees what an unbroken one would."""
        plan = self._plan
        random = np.random.default_rng([plan.seed, step])
        images, tips, tools, foreground, regions, targets = [], [], [], [], [], []
        for number in range(plan.images_per_kind):
            view, _ = self._with_masks.draw(random)
            if random.random() < PASTE_CHANCE:
                paste_instruments(view, self._with_masks.draw(random)[0])
            masks = view.masks()
            images.append(recolour(view.image, random))
            tips.append(absent_tip_targets(masks, plan.types))
            tools.append(tool_targets(masks))
            foreground.append(coverage((view.owners > 0).view(np.uint8), FEATURE_STRIDE))
            for _, mask in masks:
                region, target = mask_target(mask, random)
                regions.append([number, *region])
                targets.append(target)
        for _ in range(plan.images_per_kind):
            view, labelled = self._with_tips.draw(random)
            images.append(recolour(view.image, random))
            tips.append(tip_targets(view, plan.types, labelled.plan.box_weight))

        def tensor(rows: object) -> Tensor:
            return torch.from_numpy(np.array(rows)).to(device)

        return Batch(
            tensor(images),
            [tensor(column) for column in zip(*tips, strict=True)],
            [tensor(column) for column in zip(*tools, strict=True)],
            tensor(foreground),
            tensor(regions).float().reshape(-1, 5),
            tensor(targets).float().reshape(-1, MASK_SIDE, MASK_SIDE),
        )
