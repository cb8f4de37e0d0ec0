"""Trains the segmentation paper's Mask R-CNN, with its augmentations and its settings."""

import math
from collections.abc import Collection
from pathlib import Path

import cv2
import numpy as np
import timm
import torch
from torch import Tensor
from torchvision.ops import masks_to_boxes

from indexer.detection.mask_rcnn import network as maskrcnn
from indexer.errors import IndexerError
from indexer.structures.geometry import PICTURE, Floats, Pixels
from indexer.training.datasets import LabelledSet
from indexer.training.fit import Learner, load_what_fits
from indexer.training.pictures import Picture, Pool, load, rotation, warp
from indexer.training.plan import Augmentation, Plan

BATCH_IMAGES, LEARNING_RATE, MOMENTUM, WEIGHT_DECAY = 2, 0.001, 0.9, 0.0001
ANGLES, SCALES, SHIFTS, MAX_BLUR = range(0, 360, 45), (1, 1.25, 1.5, 1.75), (-0.1, 0, 0.1), 3.0
MIN_KEPT_AREA = 0.8
TRIES = 10
MIN_MASK_PIXELS = 30


def paper_transform(chosen: Collection[Augmentation], random: np.random.Generator) -> Floats:
    linear = rotation(random.choice(ANGLES) if "rotate" in chosen else 0)
    linear = linear * (random.choice(SCALES) if "scale" in chosen else 1)
    shift = random.choice(SHIFTS, 2) if "translate" in chosen else np.zeros(2)
    return np.column_stack([linear, (0.5 + shift) * PICTURE - linear @ np.divide(PICTURE, 2)]).astype(np.float32)


def augmented(picture: Picture, chosen: Collection[Augmentation], random: np.random.Generator) -> tuple[Pixels, Pixels]:
    """New pixels get the mean colour, and a transform that would cut much of an instrument off is passed over."""
    pixels, owners = picture.pixels, picture.owners
    areas = np.bincount(owners.ravel())
    for _ in range(TRIES):
        transform = paper_transform(chosen, random)
        moved = warp(owners, transform, PICTURE, cv2.INTER_NEAREST)
        kept = np.bincount(moved.ravel(), minlength=len(areas)) / np.linalg.det(transform[:, :2])
        if (kept >= MIN_KEPT_AREA * areas)[1:].all():
            pixels, owners = warp(pixels, transform, PICTURE, cv2.INTER_LINEAR, cv2.mean(pixels)), moved
            break
    for axis in (0, 1):
        if "mirror" in chosen and random.random() < 0.5:
            pixels, owners = np.flip(pixels, axis), np.flip(owners, axis)
    if "blur" in chosen and random.random() < 0.5:
        pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), random.uniform(0.01, MAX_BLUR)), np.uint8)
    return pixels.copy(), owners.copy()


class MaskRcnnLearner(Learner):
    """Every layer learns, by SGD at a constant rate."""

    def __init__(self, plan: Plan, sets: list[LabelledSet], start: Path | None) -> None:
        self._plan, self._pool, options = plan, Pool(item for item in sets if item.has_masks), plan.mask_rcnn
        if not self._pool:
            raise IndexerError("Mask R-CNN needs a set with masks.")
        # A detector's own statistics are kept, as usual. ImageNet's do not suit it, and frozen they kill the features.
        network = maskrcnn.build(
            options.backbone, len(plan.types), options.height, frozen_norms=bool(start) and plan.pretrained
        )
        network.roi_heads.fg_bg_sampler.batch_size_per_image = options.regions
        if start:
            load_what_fits(network, start)
        elif plan.pretrained:
            imagenet = timm.create_model(f"{options.backbone}.a1_in1k", pretrained=True)
            network.backbone.body.load_state_dict(imagenet.state_dict(), strict=False)
        self.batch_images = plan.batch_images or BATCH_IMAGES
        super().__init__(network, plan.steps or math.ceil(options.epochs * len(self._pool) / self.batch_images))

    def make_optimiser(self) -> torch.optim.Optimizer:
        rate = self._plan.learning_rate or LEARNING_RATE
        return torch.optim.SGD(self.parameters(), rate, momentum=MOMENTUM, weight_decay=WEIGHT_DECAY)

    def loss(self, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        images, targets, types = [], [], self._plan.types
        for _ in range(self.batch_images):
            example, _ = self._pool.draw(random)
            pixels, owners = augmented(load(example), self._plan.mask_rcnn.augment, random)
            masks = torch.from_numpy(owners) == torch.arange(1, len(example.things) + 1)[:, None, None]
            labels = [1 + (types.index(name) if name in types else len(types)) for name, *_ in example.things]
            kept = masks.sum((1, 2)) >= MIN_MASK_PIXELS
            boxes = masks_to_boxes(masks[kept]) + torch.tensor([0, 0, 1, 1])
            target = {"masks": masks[kept].byte(), "boxes": boxes, "labels": torch.tensor(labels).long()[kept]}
            images.append(torch.from_numpy(pixels).to(device).permute(2, 0, 1) / 255)
            targets.append({key: value.to(device) for key, value in target.items()})
        return torch.stack([part.float() for part in self.network(images, targets).values()]).sum()
