"""Trains the default architecture: its detector, and its suture finder."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from indexer.detection.model_folder import WEIGHTS, read_spec
from indexer.detection.tipmask.int8 import calibrate, round_weights
from indexer.detection.tipmask.network import BACKBONE, MASK_CHANNELS, Design, Network, SutureFinder
from indexer.errors import IndexerError
from indexer.structures.recipe import InputSpec
from indexer.training.datasets import LabelledSet
from indexer.training.fit import Learner, Resources, warm_cosine
from indexer.training.pictures import Pool
from indexer.training.plan import Plan
from indexer.training.tipmask import losses
from indexer.training.tipmask.batches import Batch, Batches
from indexer.training.tipmask.conditions import change_conditions
from indexer.training.tipmask.sutures import suture_example
from indexer.training.tipmask.views import DEFAULT_INPUT_SPEC, random_view

STEPS = 20_000
BATCH_IMAGES = 24
LEARNING_RATE = 2e-3
WEIGHT_DECAY = 0.05
CALIBRATION_BATCHES = 6
# The fraction of the learning rate for the pretrained parts, by their names.
PRETRAINED_RATES = {".dinov2.": 0.04, ".stem.": 0.5, ".to_stride_": 0.5}
SUTURE_LEARNING_RATE = 8e-3


def speed_up_on_cpu(network: Network) -> None:
    """Runs strided and wide depthwise convolutions in single precision, where their gradients are much faster."""

    def in_single_precision(forward: Callable[[Tensor], Tensor], features: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            return forward(features.float()).to(features.dtype)

    for layer in network.modules():
        if isinstance(layer, nn.Conv2d) and layer.groups > 1 and layer.kernel_size[0] * layer.stride[0] > 3:
            layer.forward = partial(in_single_precision, layer.forward)  # type: ignore[method-assign]


def input_of(plan: Plan, start: Path | None) -> InputSpec:
    """Returns the plan's input, or else that of the model that training starts from, or else the default."""
    if plan.input:
        return plan.input
    if start:
        return read_spec(start).input or DEFAULT_INPUT_SPEC
    return DEFAULT_INPUT_SPEC


def continued(start: Path, plan: Plan) -> Network:
    """Returns a network for the plan's types with the weights of `start`. A type that it knows keeps its outputs.

    The network has the optional parts of `start`, and also those that the plan asks for. The suture finder learns only
    from drawings, so it is kept as it is.
    """
    old = Network.load(start / WEIGHTS)
    types, old_types = plan.types, read_spec(start).types
    adds_transformer = plan.tip_mask.transformer and not old.design.transformer
    design = Design(old.design.levels or plan.tip_mask.levels, old.design.transformer or adds_transformer)
    network = Network([len(types)], design, pretrained=adds_transformer and plan.pretrained)
    state = network.state_dict()
    for name, value in old.state_dict().items():
        if name.startswith(("detector.tips.logits", "detector.namers.0.logits")):
            others = len(value) - old.type_counts[0]  # the classifier head has a row for Other before the types
            state[name][:others] = value[:others]
            for row, kind in zip(value[others:], old_types, strict=False):
                if kind in types:
                    state[name][others + types.index(kind)] = row
        elif name in state:
            state[name].copy_(value)
    if plan.sutures.types:
        network.sutures = old.sutures
    return network


class WholeLearner(Learner):
    """Trains the backbone, the heads and the mask branch."""

    network: Network
    average_decay = 0.998
    design = (
        f"One backbone (timm's `{BACKBONE}`) feeds a tip head, a whole-instrument head, a classifier head and a "
        "Mask R-CNN mask branch."
    )

    def __init__(self, plan: Plan, sets: list[LabelledSet], start: Path | None) -> None:
        if not plan.types or not any(labelled.has_masks and labelled.split("train") for labelled in sets):
            raise IndexerError("A whole model needs `types`, and a set with masks.")
        if start:
            network = continued(start, plan)
        else:
            design = Design(levels=True, transformer=plan.tip_mask.transformer)
            network = Network([len(plan.types)], design, pretrained=plan.pretrained)
        super().__init__(network, input_of(plan, start), plan.steps or STEPS)
        self._rate = plan.learning_rate or LEARNING_RATE
        self.batch_images = plan.batch_images or BATCH_IMAGES
        self._batches = Batches(plan, sets, self.batch_images, self.input)
        # "Any instrument" is a side output that helps new features to learn. Untrained, it would disturb trained ones.
        self.foreground = None if start else nn.Conv2d(MASK_CHANNELS, 1, 1)
        if not plan.tip_mask.train_stem:
            network.detector.stem.requires_grad_(False).eval()
        self._int8_backbone = plan.tip_mask.int8_backbone
        if self._int8_backbone:
            round_weights(network)
        images = min(self.batch_images, BATCH_IMAGES)
        self._calibration_batches = Batches(plan, sets, images, self.input)

    def prepare(self, resources: Resources) -> None:
        if resources.device.type == "cpu":
            speed_up_on_cpu(self.network)
        if resources.workers:
            self._batches.read_ahead(resources.cores)

    def make_optimiser(self) -> torch.optim.Optimizer:
        """Returns AdamW. The pretrained parts learn more slowly, and only kernels have weight decay."""
        groups: dict[tuple[float, bool], list[Tensor]] = {}
        for name, parameter in self.named_parameters():
            fraction = next((value for part, value in PRETRAINED_RATES.items() if part in name), 1)
            groups.setdefault((fraction, parameter.ndim > 1), []).append(parameter)
        settings = [
            {"params": parameters, "lr": self._rate * fraction, "weight_decay": WEIGHT_DECAY if is_kernel else 0.0}
            for (fraction, is_kernel), parameters in groups.items()
        ]
        return torch.optim.AdamW(settings, fused=True)

    def draw(self, step: int, random: np.random.Generator) -> Batch:
        return self._batches.draw(random)

    def rate_factor(self, step: int) -> float:
        return warm_cosine(step, self.steps)

    def calibrate(self) -> None:
        """Measures the ranges that the network needs to run in 8-bit integers."""
        random = np.random.default_rng(0)
        batches = (self._calibration_batches.draw(random).images for _ in range(CALIBRATION_BATCHES))
        calibrate(self.network, batches, backbone=self._int8_backbone)

    def loss(self, batch: Batch, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        heads = self.network.detector(batch.images)
        total = losses.tip_loss(heads, batch) + losses.tool_loss(heads, batch) + 0.5 * losses.type_loss(heads, batch)
        if self.foreground is not None:
            total += 3 * losses.foreground_loss(self.foreground(heads.features)[:, 0], batch)
        if len(batch.regions):
            total += losses.mask_loss(self.network.masks(heads.features, batch.regions).float(), batch.masks)
        return total


class MaskLearner(WholeLearner):
    """Trains only the layers that draw the masks. The boxes and scores of the model to start from are kept."""

    def __init__(self, plan: Plan, sets: list[LabelledSet], start: Path | None) -> None:
        if start is None or plan.types != read_spec(start).types:
            raise IndexerError("tip_mask.masks_only needs --start, with a model that has the plan's types.")
        super().__init__(plan, sets, start)
        self.network = Network.load(start / WEIGHTS).requires_grad_(False)
        for part in (self.network.detector.fuse_8, self.network.masks):
            part.requires_grad_(True).train()

    def calibrate(self) -> None:
        """Keeps the measured ranges, because no layer that runs in 8-bit integers has another input than before."""

    def loss(self, batch: Batch, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        features = self.network.detector(batch.images).features
        if not len(batch.regions):
            return 0 * features.mean()
        return losses.mask_loss(self.network.masks(features, batch.regions).float(), batch.masks)


class SutureLearner(Learner):
    """Trains the suture finder on drawn sutures only, over frames that show none of the suturing types."""

    network: SutureFinder
    batch_images = 12

    def __init__(self, plan: Plan, sets: list[LabelledSet], model_input: InputSpec) -> None:
        super().__init__(SutureFinder(), model_input, plan.sutures.steps)

        def without_suturing(labelled: LabelledSet) -> LabelledSet:
            plain = [item for item in labelled.examples if all(t.name not in plan.sutures.types for t in item.things)]
            return replace(labelled, examples=plain)

        self._pool = Pool(without_suturing(labelled) for labelled in sets if labelled.name in plan.sutures.backgrounds)
        if not self._pool:
            raise IndexerError("sutures.backgrounds must name a set with frames that show no suturing.")

    def make_optimiser(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), SUTURE_LEARNING_RATE, fused=True)

    def rate_factor(self, step: int) -> float:
        return warm_cosine(step, self.steps)

    def loss(self, _: object, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        images, cells = [], []
        for number in range(self.batch_images):
            example, source = self._pool.draw(random)
            view = random_view(example, source, (), random, self.input)
            change_conditions(view, random)
            image, targets = suture_example(view.image, with_sutures=number % 2 == 0, random=random)
            images.append(image)
            cells.append(targets)
        logits = self.network(torch.from_numpy(np.array(images)).to(device))
        return functional.binary_cross_entropy_with_logits(logits, torch.from_numpy(np.array(cells)).to(device))
