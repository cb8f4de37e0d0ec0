"""Trains Mask R-CNN. By default it has the settings of the segmentation paper."""

import math
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torchvision.models.detection import MaskRCNN

from indexer.detection.mask_rcnn.network import build
from indexer.detection.model_folder import WEIGHTS
from indexer.errors import IndexerError
from indexer.structures.names import UNTYPED
from indexer.structures.recipe import MAX_INPUT_SIDE, InputSpec
from indexer.training.datasets import LabelledSet
from indexer.training.fit import Learner, load_what_fits, warm_cosine
from indexer.training.inputs import load_input
from indexer.training.mask_rcnn.augmentation import augmented
from indexer.training.mask_rcnn.loss import Batch, batch_loss
from indexer.training.pictures import Pool
from indexer.training.plan import Plan
from indexer.training.resnets import adamw, freeze_stages, load_imagenet
from indexer.training.tipmask.conditions import change_conditions
from indexer.training.tipmask.views import MIN_MASK_PIXELS, Sighting, View, mask_box, paste_instrument, random_view

BATCH_IMAGES = 2
SGD_RATE, ADAMW_RATE = 0.001, 0.0004
MOMENTUM = 0.9
WEIGHT_DECAY = 0.0001
PASTE_PROBABILITY = 0.3
BINARY_CLASSES = 2  # the background, and any instrument


def default_input(height: int) -> InputSpec:
    """Returns an input of that height in which a field of up to 16:9 fits in its true shape."""
    return InputSpec(width=min(round(height * 16 / 9), MAX_INPUT_SIDE), height=height, keep_aspect=True)


def inherit_binary_outputs(network: MaskRCNN, binary: dict[str, Tensor]) -> None:
    """Starts every class of a typed network from the binary network's one class, so that it finds what that found."""
    heads = network.roi_heads
    count = heads.box_predictor.cls_score.out_features - 1
    sources = [0] + [1] * count
    for layer in ("box_predictor.cls_score", "box_predictor.bbox_pred", "mask_predictor.mask_fcn_logits"):
        for name, parameter in heads.get_submodule(layer).named_parameters():
            by_class = binary[f"roi_heads.{layer}.{name}"].unflatten(0, (BINARY_CLASSES, -1))
            parameter.data.copy_(by_class[sources].flatten(0, 1))
    heads.box_predictor.cls_score.bias.data[1:] -= math.log(count)  # the classes share the instrument's probability


def load_start(network: MaskRCNN, start: Path) -> None:
    """Loads the weights that training starts from."""
    load_what_fits(network, start)
    if start.is_dir():
        state = load_file(start / WEIGHTS)
        if len(state["roi_heads.box_predictor.cls_score.bias"]) == BINARY_CLASSES:
            inherit_binary_outputs(network, state)


class MaskRcnnLearner(Learner):
    """Trains the network on the sets that have masks."""

    network: MaskRCNN

    def __init__(self, plan: Plan, sets: list[LabelledSet], start: Path | None) -> None:
        options = plan.mask_rcnn
        pool = Pool(labelled for labelled in sets if labelled.has_masks)
        if not pool:
            raise IndexerError("Mask R-CNN needs a set with masks.")
        model_input = plan.input or default_input(options.height)
        network = build(
            options.backbone, len(plan.types), model_input.height, channels=options.channels, frozen_norms=False
        )
        network.roi_heads.fg_bg_sampler.batch_size_per_image = options.regions
        if start:
            load_start(network, start)
        elif plan.pretrained:
            load_imagenet(network.backbone.body, options.backbone)
        if plan.pretrained:
            freeze_stages(network.backbone.body, options.frozen_stages)
        if start and plan.pretrained:
            # As usual, a trained detector keeps its normalisation statistics. ImageNet's do not suit this task.
            for module in network.modules():
                if isinstance(module, nn.BatchNorm2d):
                    module.eval().requires_grad_(False)

        self.batch_images = plan.batch_images or BATCH_IMAGES
        steps = plan.steps or math.ceil(options.epochs * len(pool) / self.batch_images)
        super().__init__(network, model_input, steps)
        self._plan = plan
        self._pool = pool
        augmentations = ", ".join(options.augment) or "none"
        self.design = (
            f"It is torchvision's Mask R-CNN on {options.backbone}, with {options.channels} channels in its pyramid "
            f"and heads. Augmentations: {augmentations}."
        )

    def make_optimiser(self) -> torch.optim.Optimizer:
        rate = self._plan.learning_rate
        if self._plan.mask_rcnn.optimiser == "adamw":
            pretrained = self.network.backbone.body if self._plan.pretrained else None
            return adamw(self.network, pretrained, rate or ADAMW_RATE)
        return torch.optim.SGD(self.parameters(), rate or SGD_RATE, momentum=MOMENTUM, weight_decay=WEIGHT_DECAY)

    def rate_factor(self, step: int) -> float:
        return warm_cosine(step, self.steps) if self._plan.mask_rcnn.optimiser == "adamw" else 1

    def draw(self, step: int, random: np.random.Generator) -> Batch:
        views = [self._draw_view(random) for _ in range(self.batch_images)]
        chosen = self._plan.mask_rcnn.augment
        for view in views:
            if "paste" in chosen and random.random() < PASTE_PROBABILITY:
                paste_instrument(view, self._draw_view(random), random)
            if "distort" in chosen:
                change_conditions(view, random)

        shape = len(views), max(1, *(len(view.sightings) for view in views))
        images = np.array([view.image for view in views])
        owners = np.zeros(images.shape[:3], np.uint8)
        boxes = np.zeros((*shape, 4), np.float32)
        classes = np.zeros((*shape, len(self._plan.types) + BINARY_CLASSES), bool)
        for image, view in enumerate(views):
            for index, sighting in enumerate(view.sightings):
                if sighting.mask is not None and np.count_nonzero(sighting.mask) >= MIN_MASK_PIXELS:
                    owners[image][sighting.mask.view(bool)] = index + 1
                    boxes[image, index] = mask_box(sighting.mask)
                    classes[image, index] = self._right_classes(sighting)
        return Batch(*map(torch.from_numpy, (images, owners, boxes, classes)))

    def loss(self, batch: Batch, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        return batch_loss(self.network, batch)

    def _draw_view(self, random: np.random.Generator) -> View:
        """Returns an augmented example."""
        example, source = self._pool.draw(random)
        chosen = self._plan.mask_rcnn.augment
        if "distort" in chosen:
            return random_view(example, source, (), random, self.input)
        pixels, owners = augmented(load_input(example, self.input, self.input.size), chosen, random)
        sightings = [
            Sighting(thing.name, None, (owners == number).view(np.uint8), source)
            for number, thing in enumerate(example.things, start=1)
        ]
        return View(pixels, [sighting for sighting in sightings if np.any(sighting.mask)], has_all_masks=True)

    def _right_classes(self, sighting: Sighting) -> list[bool]:
        """Tells whether the background, each type and Other are right. For an untyped instrument, several are."""
        types = self._plan.types
        if sighting.name == UNTYPED:
            return [False, *(name not in sighting.source.plan.lacks for name in types), True]
        return [False, *(name == sighting.name for name in types), sighting.name not in types]
