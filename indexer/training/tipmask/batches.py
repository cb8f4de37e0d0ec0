"""Draws training batches. No public frame has both a tip box and a mask, so each kind fills half of a batch."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from indexer.detection.tipmask.layout import FEATURE_STRIDE, MASK_SIDE
from indexer.structures.recipe import InputSpec
from indexer.training.datasets import LabelledSet
from indexer.training.pictures import Pool
from indexer.training.plan import Plan
from indexer.training.tipmask import targets
from indexer.training.tipmask.views import DEFAULT_INPUT_SPEC, View, paste_instrument, random_view

PASTE_PROBABILITY = 0.35


class Batch(NamedTuple):
    """Images and their targets. The first images are those in which every instrument has a mask."""

    images: Tensor
    tips: list[Tensor]  # CellTargets, stacked over all images
    tools: list[Tensor]  # CellTargets, stacked over the first images
    foreground: Tensor  # for the first images, the fraction of each feature cell that any instrument covers
    regions: Tensor
    masks: Tensor
    # The rest have a row for each instrument whose labels say something about its type.
    typed_images: Tensor  # the index of its image
    typed_cells: Tensor  # the weight of each cell
    allowed_types: Tensor  # the classes that it may have


class Batches:
    """Draws batches of `images` views. The tip head learns only the plan's first `tip_types` types."""

    def __init__(
        self,
        plan: Plan,
        sets: list[LabelledSet],
        images: int,
        tip_types: int,
        model_input: InputSpec = DEFAULT_INPUT_SPEC,
    ) -> None:
        self._plan = plan
        self._images = images
        self._tip_types = plan.types[:tip_types]
        self._input = model_input
        with_masks = [labelled for labelled in sets if labelled.has_masks]
        with_tips = [labelled for labelled in sets if not labelled.has_masks]
        self._pools = [pool for pool in (Pool(with_masks), Pool(with_tips)) if pool]
        self._images_with_masks = images // len(self._pools) if with_masks else 0

    def _view(self, pool: Pool, random: np.random.Generator) -> View:
        example, source = pool.draw(random)
        return random_view(example, source, self._plan.free_standing, random, self._input)

    def draw(self, random: np.random.Generator, device: torch.device) -> Batch:
        """Returns one batch on that device."""
        size = self._input.size
        images, tips, tools, foreground, regions, masks, typed = [], [], [], [], [], [], []
        for number in range(self._images):
            has_masks = number < self._images_with_masks
            view = self._view(self._pools[0 if has_masks else -1], random)
            if random.random() < PASTE_PROBABILITY:
                donor = self._view(self._pools[random.integers(len(self._pools))], random)
                paste_instrument(view, donor, random)
            images.append(view.image)
            tips.append(targets.tip_targets(view.sightings, self._tip_types, size))
            for sighting in view.sightings:
                if sighting.mask is not None or sighting.tip is not None:
                    cells, allowed = targets.type_target(sighting, self._plan.types, size)
                    if not all(allowed):
                        typed.append((number, cells, allowed))
            if has_masks:
                outlines = [sighting.mask for sighting in view.sightings if sighting.mask is not None]
                tools.append(targets.tool_targets(outlines, size))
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
            *(tensor([row[column] for row in typed]) for column in range(3)),
        )
