"""Trains Mask R-CNN with the settings of the segmentation paper."""

import math
from pathlib import Path

import numpy as np
import timm
import torch
from torch import Tensor
from torchvision.ops import masks_to_boxes

from indexer.detection.mask_rcnn.network import build, set_input_size
from indexer.errors import IndexerError
from indexer.structures.geometry import Pixels
from indexer.structures.recipe import MAX_INPUT_SIDE, InputSpec
from indexer.training.datasets import Example, LabelledSet
from indexer.training.fit import Learner, load_what_fits
from indexer.training.inputs import load_input
from indexer.training.mask_rcnn.augmentation import augmented
from indexer.training.pictures import Pool
from indexer.training.plan import Plan

BATCH_IMAGES = 2
LEARNING_RATE = 0.001
MOMENTUM = 0.9
WEIGHT_DECAY = 0.0001
MIN_MASK_PIXELS = 30


def default_input(height: int) -> InputSpec:
    """Returns an input of that height in which a field of up to 16:9 fits in its true shape."""
    return InputSpec(width=min(round(height * 16 / 9), MAX_INPUT_SIDE), height=height, keep_aspect=True)


class MaskRcnnLearner(Learner):
    """Trains every layer, by SGD at a constant rate."""

    def __init__(self, plan: Plan, sets: list[LabelledSet], start: Path | None) -> None:
        options = plan.mask_rcnn
        pool = Pool(labelled for labelled in sets if labelled.has_masks)
        if not pool:
            raise IndexerError("Mask R-CNN needs a set with masks.")
        model_input = plan.input or default_input(options.height)
        # As usual, a trained detector's normalisation statistics are frozen. ImageNet's do not suit this task, and
        # freezing them would stop the network from learning.
        frozen_norms = start is not None and plan.pretrained
        network = build(options.backbone, len(plan.types), model_input.height, frozen_norms=frozen_norms)
        set_input_size(network, model_input.size)
        network.roi_heads.fg_bg_sampler.batch_size_per_image = options.regions
        if start:
            load_what_fits(network, start)
        elif plan.pretrained:
            imagenet = timm.create_model(f"{options.backbone}.a1_in1k", pretrained=True)
            network.backbone.body.load_state_dict(imagenet.state_dict(), strict=False)

        self.batch_images = plan.batch_images or BATCH_IMAGES
        steps = plan.steps or math.ceil(options.epochs * len(pool) / self.batch_images)
        super().__init__(network, model_input, steps)
        self._plan = plan
        self._pool = pool
        augmentations = ", ".join(options.augment) or "none"
        self.design = f"It is torchvision's Mask R-CNN on {options.backbone}. Augmentations: {augmentations}."

    def make_optimiser(self) -> torch.optim.Optimizer:
        rate = self._plan.learning_rate or LEARNING_RATE
        return torch.optim.SGD(self.parameters(), rate, momentum=MOMENTUM, weight_decay=WEIGHT_DECAY)

    def loss(self, _: object, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        images, targets = [], []
        for _ in range(self.batch_images):
            example, _ = self._pool.draw(random)
            picture = load_input(example, self.input, self.input.size)
            pixels, owners = augmented(picture, self._plan.mask_rcnn.augment, random)
            images.append(torch.from_numpy(pixels).to(device).permute(2, 0, 1) / 255)
            targets.append({key: value.to(device) for key, value in self._target(example, owners).items()})
        return torch.stack([part.float() for part in self.network(images, targets).values()]).sum()

    def _target(self, example: Example, owners: Pixels) -> dict[str, Tensor]:
        """Returns the example's labels in torchvision's form. Class 0 is the background, and the last is Other."""
        types = self._plan.types
        indexes = [types.index(thing.name) if thing.name in types else len(types) for thing in example.things]
        labels = torch.tensor(indexes).long() + 1
        masks = torch.from_numpy(owners) == torch.arange(1, len(example.things) + 1)[:, None, None]
        kept = masks.sum((1, 2)) >= MIN_MASK_PIXELS
        boxes = masks_to_boxes(masks[kept]) + torch.tensor([0, 0, 1, 1])
        return {"masks": masks[kept].byte(), "boxes": boxes, "labels": labels[kept]}
