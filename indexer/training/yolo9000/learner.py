"""Trains YOLO9000 as in the detection paper: from pretrained weights, at several input scales."""

from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor

from indexer.detection.architectures import SIDE_MULTIPLES
from indexer.detection.model_folder import WEIGHTS
from indexer.detection.yolo9000.network import ANCHORS, DARKNET, Yolo, backbone_of
from indexer.errors import IndexerError
from indexer.structures.geometry import Floats, Pixels, Size
from indexer.structures.recipe import InputSpec
from indexer.structures.resizing import resized
from indexer.training.datasets import Example, LabelledSet
from indexer.training.fit import Learner, load_what_fits, warm_cosine
from indexer.training.inputs import load_input
from indexer.training.pictures import Pool
from indexer.training.plan import Plan
from indexer.training.resnets import adamw, freeze_stages, load_imagenet
from indexer.training.tipmask.conditions import change_conditions
from indexer.training.tipmask.views import random_view
from indexer.training.yolo9000.anchors import cluster_anchors
from indexer.training.yolo9000.loss import Targets, Tip, region_loss, targets_for

BACKBONE = "resnet18"
STEPS = 20_000
BATCH_IMAGES = 16
LEARNING_RATE = 5e-4
STEPS_PER_SCALE = 10
STRIDE = SIDE_MULTIPLES["yolo9000"]
RARE_EVENT_LOGIT = -4.0


def tip_sizes(example: Example, model_input: InputSpec, types: tuple[str, ...]) -> list[Floats]:
    """Returns the width and height of each of the example's tips of those types, in fractions of the input."""
    size = model_input.picture_size
    boxes = load_input(example, model_input, size).tips
    sizes = ((boxes[:, 2:] - boxes[:, :2]) / size).astype(np.float32)
    return [row for row, thing in zip(sizes, example.things, strict=True) if thing.name in types and row.min() > 0]


def default_backbone(start: Path | None) -> str:
    """Returns the backbone of the model that training starts from, if there is one."""
    if start and (start / WEIGHTS).is_file():
        return backbone_of(load_file(start / WEIGHTS))
    return BACKBONE


class YoloLearner(Learner):
    """Trains the network on the sets that have tip boxes."""

    network: Yolo

    def __init__(self, plan: Plan, sets: list[LabelledSet], start: Path | None) -> None:
        options = plan.yolo9000
        model_input = plan.input or InputSpec(width=options.side, height=options.side)
        sets = [labelled for labelled in sets if not labelled.has_masks]
        examples = [example for labelled in sets for example in labelled.split("train")]
        sizes = [size for example in examples for size in tip_sizes(example, model_input, plan.types)]
        if not sizes:
            raise IndexerError("YOLO9000 needs `types`, and a set with tip boxes of them.")
        anchors = cluster_anchors(np.array(sizes))
        backbone = options.backbone or default_backbone(start)
        network = Yolo(backbone, len(plan.types), torch.from_numpy(anchors.copy()), options.side)
        assert network.region.bias is not None
        network.region.bias.data.view(ANCHORS, -1)[:, 4] = RARE_EVENT_LOGIT
        self._is_pretrained = backbone != DARKNET and (plan.pretrained or start is not None)
        if start:
            load_what_fits(network, start)
        elif self._is_pretrained:
            load_imagenet(network.resnet, backbone)
        if self._is_pretrained:
            freeze_stages(network.resnet, options.frozen_stages)

        super().__init__(network, model_input, plan.steps or STEPS)
        self.batch_images = plan.batch_images or BATCH_IMAGES
        self.design = f"It is YOLO9000 on {backbone}. It detects tips, and its masks are ellipses."
        self._plan = plan
        self._anchors = anchors
        self._pool = Pool(sets)

    def make_optimiser(self) -> torch.optim.Optimizer:
        """Returns AdamW. The paper names no optimiser."""
        pretrained = self.network.resnet if self._is_pretrained else None
        return adamw(self.network, pretrained, self._plan.learning_rate or LEARNING_RATE)

    def rate_factor(self, step: int) -> float:
        return warm_cosine(step, self.steps)

    def draw(self, step: int, random: np.random.Generator) -> tuple[Tensor, Targets]:
        size = self._size_at(step)
        images, tips = zip(*(self._draw_image(random) for _ in range(self.batch_images)), strict=True)
        grid = Size(size.width // STRIDE, size.height // STRIDE)
        return torch.from_numpy(resized(images, size)), targets_for(list(tips), self._anchors, grid)

    def loss(
        self, batch: tuple[Tensor, Targets], step: int, random: np.random.Generator, device: torch.device
    ) -> Tensor:
        images, targets = batch
        outputs = self.network(images)
        return region_loss(outputs, self.network.boxes(outputs), targets)

    def _size_at(self, step: int) -> Size:
        """Returns the size of this step's images. It changes at random every few steps."""
        options = self._plan.yolo9000
        random = np.random.default_rng([self._plan.seed, 1, step // STEPS_PER_SCALE])
        scale = int(random.choice(options.sides)) / options.side
        width, height = (max(round(side * scale / STRIDE), 1) * STRIDE for side in self.input.size)
        return Size(width, height)

    def _draw_image(self, random: np.random.Generator) -> tuple[Pixels, list[Tip]]:
        """Returns a random view of an example, and its tips."""
        types, size = self._plan.types, self.input.size
        view = random_view(*self._pool.draw(random), (), random, self.input)
        change_conditions(view, random)
        tips = [
            Tip((sighting.tip / [*size, *size]).astype(np.float32), types.index(sighting.name))
            for sighting in view.sightings
            if sighting.tip is not None and sighting.name in types
        ]
        return view.image, tips
