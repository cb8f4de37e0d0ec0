"""Draws training batches. No public frame has both a tip box and a mask, so half of a batch is of each kind."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from indexer.detection.tipmask.layout import FEATURE_STRIDE, MASK_SIDE
from indexer.training.datasets import LabelledSet
from indexer.training.pictures import Pool
from indexer.training.plan import Plan
from indexer.training.tipmask import targets
from indexer.training.tipmask.views import View, paste_instrument, random_view

PASTE_CHANCE = 0.35


class Batch(NamedTuple):
    images: Tensor  # those in which every instrument has a mask come first
    tips: list[Tensor]  # CellTargets, stacked over all images
    tools: list[Tensor]  # CellTargets, stacked over the first images
    foreground: Tensor  # the share of each of their feature cells that any instrument covers
    regions: Tensor
    masks: Tensor
    named_images: Tensor  # for each instrument of which something is known: its image,
    named_cells: Tensor  # the weight of each cell,
    right_names: Tensor  # and the names that it may have


class Batches:
    def __init__(self, plan: Plan, sets: list[LabelledSet], images: int, tip_types: int) -> None:
        self._plan, self._images, self._tip_types = plan, images, plan.types[:tip_types]
        pools = (Pool(labelled for labelled in sets if labelled.has_masks == kind) for kind in (True, False))
        self._pools = [pool for pool in pools if pool]
        self._outlined = images // len(self._pools) if any(labelled.has_masks for labelled in sets) else 0

    def _view(self, pool: Pool, random: np.random.Generator) -> View:
        return random_view(*pool.draw(random), self._plan.free_standing, random)

    def draw(self, random: np.random.Generator, device: torch.device) -> Batch:
        images, tips, tools, foreground, regions, masks, named = [], [], [], [], [], [], []
        for number in range(self._images):
            view = self._view(self._pools[0 if number < self._outlined else -1], random)
            if random.random() < PASTE_CHANCE:
                paste_instrument(view, self._view(self._pools[random.integers(len(self._pools))], random), random)
            images.append(view.image)
            tips.append(targets.tip_targets(view.sightings, self._tip_types))
            for sighting in view.sightings:
                if sighting.mask is not None or sighting.tip is not None:
                    cells, right = targets.name_target(sighting, self._plan.types)
                    named += [(number, cells, right)] * (not all(right))
            if number < self._outlined:
                outlines = [sighting.mask for sighting in view.sightings if sighting.mask is not None]
                tools.append(targets.tool_targets(outlines))
                covered = np.max([np.zeros_like(view.image[..., 0]), *outlines], axis=0)
                foreground.append(targets.coverage(covered, FEATURE_STRIDE))
                for outline in outlines:
                    region, mask = targets.mask_target(outline, random)
                    regions.append([number, *region])
                    masks.append(mask)

        def tensor(rows: object) -> Tensor:
            return torch.from_numpy(np.array(rows)).to(device)

        return Batch(
            tensor(images),
            [tensor(column) for column in zip(*tips, strict=True)],
            [tensor(column) for column in zip(*tools, strict=True)],
            tensor(foreground),
            tensor(regions).float().reshape(-1, 5),
            tensor(masks).float().reshape(-1, MASK_SIDE, MASK_SIDE),
            *(tensor([row[column] for row in named]) for column in range(3)),
        )
