"""Trains the default architecture: its detector, its suture finder, or one more namer for a lesson."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from indexer.detection.model_folder import WEIGHTS, read_spec
from indexer.detection.tipmask.int8 import calibrate
from indexer.detection.tipmask.network import MASK_CHANNELS, Namer, Network, SutureFinder
from indexer.errors import IndexerError
from indexer.training.datasets import LabelledSet
from indexer.training.fit import Learner, warm_cosine
from indexer.training.pictures import Pool
from indexer.training.plan import Plan
from indexer.training.tipmask import losses
from indexer.training.tipmask.batches import Batches
from indexer.training.tipmask.sutures import suture_example
from indexer.training.tipmask.views import random_view

STEPS, BATCH_IMAGES, LEARNING_RATE = 20_000, 24, 2e-3
LESSON_STEPS = 600
CALIBRATION_BATCHES = 6
SUTURE_LEARNING_RATE = 8e-3


def speed_up_on_cpu(network: Network) -> None:
    """PyTorch differentiates strided and wide depthwise convolutions several times faster in single precision."""

    def in_single_precision(forward: Callable[[Tensor], Tensor], features: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=False):
            return forward(features.float()).to(features.dtype)

    for layer in network.modules():
        if isinstance(layer, nn.Conv2d) and layer.groups > 1 and layer.kernel_size[0] * layer.stride[0] > 3:
            layer.forward = partial(in_single_precision, layer.forward)  # type: ignore[method-assign]


def continued(start: Path, types: tuple[str, ...]) -> Network:
    """The model's weights, with each type's outputs moved to its place among these types."""
    old, old_types, network = Network.load(start / WEIGHTS), read_spec(start).types, Network([len(types)])
    state = network.state_dict()
    for name, value in old.state_dict().items():
        if name.startswith(("detector.tips.logits", "detector.namers.0.logits")):
            others = len(value) - old.lessons[0]
            state[name][:others] = value[:others]
            for row, kind in zip(value[others:], old_types, strict=False):
                if kind in types:
                    state[name][others + types.index(kind)] = row
        elif name in state:
            state[name].copy_(value)
    return network


class TipMaskLearner(Learner):
    network: Network
    average_decay = 0.998

    def __init__(self, plan: Plan, sets: list[LabelledSet], network: Network, steps: int) -> None:
        super().__init__(network, plan.steps or steps)
        self._rate = plan.learning_rate or LEARNING_RATE
        self.batch_images = plan.batch_images or BATCH_IMAGES
        self._batches = Batches(plan, sets, self.batch_images, network.lessons[0])
        if not torch.cuda.is_available():
            speed_up_on_cpu(network)

    def make_optimiser(self) -> torch.optim.Optimizer:
        """The pretrained backbone learns at half the rate, and only kernels decay."""
        groups: dict[tuple[bool, bool], list[Tensor]] = {}
        for name, parameter in self.named_parameters():
            groups.setdefault((".to_stride_" in name, parameter.ndim > 1), []).append(parameter)
        settings = [
            {"params": parameters, "lr": self._rate / 2 if backbone else self._rate, "weight_decay": 0.05 * kernel}
            for (backbone, kernel), parameters in groups.items()
        ]
        return torch.optim.AdamW(settings, fused=True)

    def rate_share(self, step: int) -> float:
        return warm_cosine(step, self.steps)

    def calibrate(self) -> None:
        random, cpu = np.random.default_rng(0), torch.device("cpu")
        calibrate(self.network, (self._batches.draw(random, cpu).images for _ in range(CALIBRATION_BATCHES)))


class WholeLearner(TipMaskLearner):
    def __init__(self, plan: Plan, sets: list[LabelledSet], start: Path | None) -> None:
        if not plan.types or {labelled.has_masks for labelled in sets if labelled.split("train")} != {True, False}:
            raise IndexerError("A whole model needs `types`, a set with tip boxes and a set with masks. See --teach.")
        network = continued(start, plan.types) if start else Network([len(plan.types)], pretrained=plan.pretrained)
        super().__init__(plan, sets, network, STEPS)
        self.foreground = nn.Conv2d(MASK_CHANNELS, 1, 1)  # "any instrument", a side output that only training uses
        # The first layers find edges and colours as they are, and training them would take a third of the time.
        network.detector.stem.requires_grad_(False).eval()

    def loss(self, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        batch = self._batches.draw(random, device)
        heads = self.network.detector(batch.images)
        features = heads.features[: len(batch.foreground)]
        side = functional.binary_cross_entropy_with_logits(self.foreground(features)[:, 0].float(), batch.foreground)
        total = losses.tip_loss(heads, batch) + losses.tool_loss(heads, batch) + 3 * side
        total += 0.5 * losses.name_loss(heads, batch)
        if len(batch.regions):
            total += losses.mask_loss(self.network.masks(features, batch.regions).float(), batch.masks)
        return total


class LessonLearner(TipMaskLearner):
    """Only the new types' namer learns. All else stays exactly as it was, so the old data is not needed."""

    average_decay = 0.98

    def __init__(self, plan: Plan, sets: list[LabelledSet], start: Path) -> None:
        network = Network.load(start / WEIGHTS).requires_grad_(False)
        namer = Namer(len(plan.types) - sum(network.lessons))
        known = {name: value for name, value in network.detector.namers[0].state_dict().items() if "logits" not in name}
        namer.load_state_dict(known, strict=False)
        network.detector.namers.append(namer.train())
        super().__init__(plan, sets, network, LESSON_STEPS)

    def loss(self, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        batch = self._batches.draw(random, device)
        return losses.name_loss(self.network.detector(batch.images), batch)


class SutureLearner(Learner):
    """It learns from drawn sutures alone, over frames that show none of the suturing types."""

    network: SutureFinder
    batch_images = 12

    def __init__(self, plan: Plan, sets: list[LabelledSet]) -> None:
        super().__init__(SutureFinder(), plan.sutures.steps)

        def without_suturing(labelled: LabelledSet) -> LabelledSet:
            plain = [item for item in labelled.examples if all(t.name not in plan.sutures.types for t in item.things)]
            return replace(labelled, examples=plain)

        self._pool = Pool(without_suturing(labelled) for labelled in sets if labelled.name in plan.sutures.backgrounds)
        if not self._pool:
            raise IndexerError("sutures.backgrounds must name a set with frames that show no suturing.")

    def make_optimiser(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self.parameters(), SUTURE_LEARNING_RATE, fused=True)

    def rate_share(self, step: int) -> float:
        return warm_cosine(step, self.steps)

    def loss(self, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        views = (random_view(*self._pool.draw(random), (), random).image for _ in range(self.batch_images))
        images, cells = zip(
            *(suture_example(view, number % 2 == 0, random) for number, view in enumerate(views)), strict=True
        )
        logits = self.network(torch.from_numpy(np.array(images)).to(device))
        return functional.binary_cross_entropy_with_logits(logits, torch.from_numpy(np.array(cells)).to(device))
