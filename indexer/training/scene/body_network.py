"""The network that tells inside from outside, and its training."""

import logging
import math
import time
from collections.abc import Sequence
from contextlib import closing

import numpy as np
import timm
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from indexer.structures.geometry import Floats, Pixels
from indexer.training.feeding import batches_from
from indexer.training.scene.body_batches import BatchSampler
from indexer.utils.devices import has_bfloat16

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
LAST_STAGE_BLOCKS = 2  # of six; the rest would cost more time than a sample has
FEATURES = 128
BATCH_SIZE = 256
LEARNING_RATE = 1e-3
WARM_UP_SHARE = 0.05
WEIGHT_DECAY = 0.05
DARK_LEVEL = 12  # limits the gain for a black picture
REPORT_STEPS = 50

log = logging.getLogger(__name__)


class BodyNetwork(nn.Module):
    """Takes bytes of shape (image, row, column, RGB), and returns the probability that each image is outside."""

    def __init__(self, *, pretrained: bool = True) -> None:
        super().__init__()
        backbone = dict(timm.create_model(BACKBONE, pretrained=pretrained).named_children())
        stages = list(backbone["blocks"].children())
        last_blocks = list(stages[3].children())[:LAST_STAGE_BLOCKS]
        # The first layers see the most pixels, so not training them saves much time.
        self.frozen = nn.Sequential(backbone["conv_stem"], backbone["bn1"], stages[0]).requires_grad_(False)
        self.trained = nn.Sequential(stages[1], stages[2], *last_blocks)
        self.expand = nn.Sequential(nn.Conv2d(FEATURES, 2 * FEATURES, 1), nn.BatchNorm2d(2 * FEATURES), nn.ReLU())
        self.head = nn.Linear(2 * FEATURES, 1)

    def logits(self, images: Tensor) -> Tensor:
        """Returns the log odds, in the shape (image, 1)."""
        pixels = images.permute(0, 3, 1, 2).float()
        # Every picture is brought to the same brightness, so that a dark room is still seen as a room.
        gain = 2 / (pixels.mean(dim=(2, 3), keepdim=True).mean(dim=1, keepdim=True) + DARK_LEVEL)
        features = self.expand(self.trained(self.frozen(pixels * gain - 2)))
        return self.head(features.mean(dim=(2, 3))).float()

    def forward(self, images: Tensor) -> Tensor:
        return self.logits(images).sigmoid()


class Learner:
    """One network in training. `is_used` tells for each picture whether this network may learn from it."""

    def __init__(
        self,
        network: BodyNetwork,
        is_used: NDArray[np.bool_],
        device: torch.device,
        learning_rate: float = LEARNING_RATE,
    ) -> None:
        self.network = network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.network.train().frozen.eval()
        self.is_used = is_used
        self._learning_rate = learning_rate
        self._autocast = torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device))
        parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
        self._optimizer = torch.optim.AdamW(parameters, learning_rate, weight_decay=WEIGHT_DECAY)

    def step(self, images: Tensor, targets: Tensor, progress: float) -> Tensor:
        """Learns from one batch, and returns its loss. `progress` runs from 0 to 1 over the training."""
        rate_share = min(progress / WARM_UP_SHARE, (1 + math.cos(math.pi * progress)) / 2)
        self._optimizer.param_groups[0]["lr"] = self._learning_rate * rate_share
        with self._autocast:
            logits = self.network.logits(images)[:, 0]
        loss = functional.binary_cross_entropy_with_logits(logits, targets)
        self._optimizer.zero_grad()
        loss.backward()
        self._optimizer.step()
        return loss.detach()


def fit(
    learners: Sequence[Learner],
    sampler: BatchSampler,
    device: torch.device,
    steps: int,
    seconds: float = math.inf,
    batch_size: int = BATCH_SIZE,
) -> int:
    """Trains for that many steps, or until the time is up. Returns the number of steps.

    Drawing the views takes longer than learning from them, so all networks share them.
    """
    permissions = [learner.is_used for learner in learners]

    def draw(_step: int, random: Generator) -> tuple[Pixels, Floats, NDArray[np.int64]]:
        indices, images, targets = sampler.draw(batch_size, random)
        # Each network repeats some of its own views in place of those that it must not see.
        rows = [np.resize(np.flatnonzero(is_used[indices]), batch_size) for is_used in permissions]
        return images, targets, np.stack(rows)

    start = time.monotonic()
    step = 0
    with closing(batches_from(0, draw, 0, device, workers=1)) as batches:
        while (progress := max(step / steps, (time.monotonic() - start) / seconds)) < 1:
            images, targets, rows = next(batches)
            losses = [
                learner.step(images[own], targets[own], progress) for learner, own in zip(learners, rows, strict=True)
            ]
            step += 1
            if step % REPORT_STEPS == 0:
                log.info("Step %d: losses %s", step, " ".join(f"{loss:.3f}" for loss in losses))
    for learner in learners:
        learner.network.eval()
    return step
