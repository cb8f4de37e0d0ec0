"""Draws training batches. No public frame has both a tip box and a mask, so each kind fills a part of a batch."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from indexer.detection.exposure import correct_exposure
from indexer.detection.tipmask.layout import FEATURE_STRIDE, MASK_SIDE
from indexer.structures.recipe import InputSpec
from indexer.training.datasets import LabelledSet
from indexer.training.inputs import picture_loader, pictures_in_cache
from indexer.training.pictures import Pool
from indexer.training.plan import Plan
from indexer.training.scene.body_views import compressed
from indexer.training.tipmask import targets
from indexer.training.tipmask.conditions import change_conditions
from indexer.training.tipmask.views import (
    DEFAULT_INPUT_SPEC,
    Sighting,
    View,
    paste_instrument,
    paste_tissue,
    random_view,
)

MASK_SETS_SHARE = 0.55  # of a batch
PASTE_PROBABILITY = 0.45
PASTE_TISSUE_PROBABILITY = 0.15
COMPRESSION_PROBABILITY = 0.3
# A fixed number, because a GPU plans its convolutions again for each new shape.
REGIONS_PER_IMAGE = 1.25


class Batch(NamedTuple):
    """Images and their targets."""

    images: Tensor
    tips: list[Tensor]  # CellTargets, stacked over the images
    tools: list[Tensor]  # the same; nothing is known in an image where some instrument has no mask
    foreground: Tensor  # the fraction of each feature cell that any instrument covers
    regions: Tensor
    masks: Tensor
    # The rest have a row for each instrument whose labels say something about its type.
    typed_images: Tensor  # the index of its image
    typed_cells: Tensor  # the weight of each cell
    allowed_types: Tensor  # the classes that it may have


def tensor(rows: object) -> Tensor:
    return torch.from_numpy(np.array(rows))


class Batches:
    """Draws batches of `images` views."""

    def __init__(
        self,
        plan: Plan,
        sets: list[LabelledSet],
        images: int,
        model_input: InputSpec = DEFAULT_INPUT_SPEC,
    ) -> None:
        self._plan = plan
        self._images = images
        self._input = model_input
        self._examples = [example for labelled in sets for example in labelled.split("train")]
        with_masks = [labelled for labelled in sets if labelled.has_masks]
        with_tips = [labelled for labelled in sets if not labelled.has_masks]
        self._pools = [pool for pool in (Pool(with_masks), Pool(with_tips)) if pool]

    def read_ahead(self, threads: int) -> None:
        """Reads as many pictures as the cache holds. Worker processes that start later share them."""
        size = self._input.picture_size
        with ThreadPoolExecutor(threads) as executor:
            list(executor.map(picture_loader(size), self._examples[: pictures_in_cache(size)]))

    def _plain_view(self, pool: Pool, random: np.random.Generator) -> View:
        example, source = pool.draw(random)
        return random_view(example, source, self._plan.free_standing, random, self._input)

    def _views(self, count: int, random: np.random.Generator) -> list[View]:
        """Returns augmented views. They give each other the instruments that are pasted."""
        first_pool_count = int(count * MASK_SETS_SHARE)
        donors = [self._plain_view(self._pools[0 if n < first_pool_count else -1], random) for n in range(count)]
        views = []
        for number, plain in enumerate(donors):
            view = View(plain.image.copy(), list(plain.sightings), plain.has_all_masks)
            others = donors[:number] + donors[number + 1 :]
            if random.random() < PASTE_TISSUE_PROBABILITY:
                paste_tissue(view, others[random.integers(len(others))])
            if random.random() < PASTE_PROBABILITY:
                paste_instrument(view, others[random.integers(len(others))], random)
            change_conditions(view, random)
            # Compression takes most from dark and hazy pictures, and the detector's correction then enlarges the loss.
            if random.random() < COMPRESSION_PROBABILITY:
                view.image = compressed(view.image, int(random.integers(40, 90)))
            correct_exposure(view.image)
            views.append(view)
        return views

    def _regions(self, sightings: list[tuple[int, Sighting]], random: np.random.Generator) -> tuple[Tensor, Tensor]:
        """Returns the regions and the targets of the mask branch. Each sighting comes with its image's index."""
        masked = [(number, sighting) for number, sighting in sightings if sighting.mask is not None]
        regions, masks = [], []
        count = round(self._images * REGIONS_PER_IMAGE) if masked else 0
        for index in np.resize(random.permutation(len(masked)), count):
            number, sighting = masked[index]
            region, mask = targets.mask_target(sighting, random)
            regions.append([number, *region])
            masks.append(mask)
        return tensor(regions).float().reshape(-1, 5), tensor(masks).float().reshape(-1, MASK_SIDE, MASK_SIDE)

    def draw(self, random: np.random.Generator) -> Batch:
        """Returns one batch, on the CPU."""
        size = self._input.size
        views = self._views(self._images, random)
        tips, tools, foreground = [], [], []
        for view in views:
            tips.append(targets.tip_targets(view.sightings, self._plan.types, size))
            masks = view.instrument_masks() if view.has_all_masks else []
            tools.append(targets.tool_targets(masks, size))
            tools[-1].known[:] = view.has_all_masks
            covered = np.zeros((size.height, size.width), np.uint8)
            for mask in masks:
                covered |= mask
            foreground.append(targets.coverage(covered, FEATURE_STRIDE))

        sightings = [(number, sighting) for number, view in enumerate(views) for sighting in view.sightings]
        typed = []
        for number, sighting in sightings:
            if sighting.mask is not None or sighting.tip is not None:
                cells, allowed = targets.type_target(sighting, self._plan.types, size)
                if not all(allowed):
                    typed.append((number, cells, allowed))
        return Batch(
            tensor([view.image for view in views]),
            [tensor(column) for column in zip(*tips, strict=True)],
            [tensor(column) for column in zip(*tools, strict=True)],
            tensor(foreground),
            *self._regions(sightings, random),
            *(tensor([row[column] for row in typed]) for column in range(3)),
        )
