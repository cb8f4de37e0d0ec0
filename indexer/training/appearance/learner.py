"""Fine-tunes DINOv2's last blocks so that views of one device look alike, whatever the tissue and the light."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from indexer.appearance.close_ups import CLOSE_UP
from indexer.appearance.layout import FEATURES
from indexer.appearance.model_folder import Device
from indexer.appearance.network import Network
from indexer.structures.recipe import InputSpec
from indexer.training.appearance.batches import UNNAMED, Batch, Batches, numbered
from indexer.training.appearance.plan import EncoderPlan
from indexer.training.appearance.views import Views
from indexer.training.fit import Learner, warm_cosine

PATCH_SHARE = 0.55  # of a close-up's near patches that one training view shows
LAYER_DECAY = 0.85  # each block learns this much more slowly than the one after it
TEMPERATURE = 0.1
NAME_WEIGHT, VIEW_WEIGHT = 0.5, 0.5
REMEMBERED_VIEWS = 1000  # a device's typical features are a running mean over about this many views of all devices
IMPOSSIBLE = -1e4  # a logit


def same(values: Tensor) -> Tensor:
    """Returns for each pair of rows whether their values are equal."""
    return values[:, None] == values


def choice_loss(cosines: Tensor, is_right: Tensor, is_offered: Tensor) -> Tensor:
    """Returns how badly each row picks a right column from those that it is offered.

    A row that is offered no right column does not count.
    """
    logits = (cosines / TEMPERATURE).masked_fill(~is_offered, IMPOSSIBLE)
    losses = logits.logsumexp(dim=1) - logits.masked_fill(~is_right, IMPOSSIBLE).logsumexp(dim=1)
    counts = (is_right & is_offered).any(dim=1)
    return (losses * counts).sum() / counts.sum().clamp(min=1)


class DeviceLoss(nn.Module):
    """Compares each close-up with the typical features of every device, so that even a small batch teaches much."""

    sums: Tensor
    counts: Tensor
    same_name: Tensor
    same_source: Tensor

    def __init__(self, devices: Sequence[Device]) -> None:
        super().__init__()
        self.register_buffer("sums", torch.zeros(len(devices), FEATURES))
        self.register_buffer("counts", torch.zeros(len(devices), 1))
        self.register_buffer("same_name", same(torch.from_numpy(numbered(device.name for device in devices))))
        self.register_buffer("same_source", same(torch.from_numpy(numbered(device.source for device in devices))))

    def forward(self, features: Tensor, devices: Tensor) -> Tensor:
        """Returns the loss of close-ups of these devices, and then adds them to the running means."""
        is_own = devices[:, None] == torch.arange(len(self.sums), device=devices.device)
        is_offered = (devices != UNNAMED)[:, None] & (self.counts.T > 0)
        centre = self.sums.sum(dim=0) / self.counts.sum().clamp(min=1e-6)
        typical = functional.normalize(self.sums - self.counts * centre)
        cosines = functional.normalize(features - centre) @ typical.T
        has_name = self.same_name[devices]
        # A close-up picks its own device. Another hospital's device of the same name is not a wrong answer.
        loss = choice_loss(cosines, is_own, is_offered & (is_own | ~has_name))
        # It also picks its name from the other hospitals' devices, as an instrument of a new hospital must.
        loss = loss + NAME_WEIGHT * choice_loss(cosines, has_name, is_offered & ~self.same_source[devices])

        kept = math.exp(-len(features) / REMEMBERED_VIEWS)
        self.sums = kept * self.sums + is_own.T.float() @ features.detach()
        self.counts = kept * self.counts + is_own.sum(dim=0)[:, None]
        return loss


def view_loss(features: Tensor, tracks: Tensor) -> Tensor:
    """Lets each close-up find its other view. That keeps details which only an unknown device needs."""
    directions = functional.normalize(features - features.mean(dim=0))  # centred, as embeddings are
    is_pair = torch.eye(len(features), dtype=torch.bool, device=features.device).roll(len(features) // 2, dims=1)
    return choice_loss(directions @ directions.T, is_pair, is_pair | ~same(tracks))


class EncoderLearner(Learner):
    """Trains on close-ups only. Scenes use the same weights."""

    network: Network

    def __init__(self, plan: EncoderPlan, network: Network, views: Views, batches: Batches) -> None:
        super().__init__(network, InputSpec(width=CLOSE_UP.width, height=CLOSE_UP.height), plan.steps)
        self.batch_images = plan.batch_images
        self.learning_rate = plan.learning_rate
        self.views, self.batches = views, batches
        self.device_loss = DeviceLoss(list(batches.members))
        for part in network.patches, network.positions, network.prefix, network.blocks[: plan.frozen_blocks]:
            part.requires_grad_(False)

    def make_optimiser(self) -> torch.optim.Optimizer:
        groups = [
            {"params": block.parameters(), "lr": self.learning_rate * LAYER_DECAY**later_blocks}
            for later_blocks, block in enumerate(reversed(list(self.network.blocks)))
        ]
        groups.append({"params": self.network.norm.parameters(), "lr": self.learning_rate})
        return torch.optim.AdamW(groups, weight_decay=0, fused=True)

    def rate_factor(self, step: int) -> float:
        return warm_cosine(step, self.steps)

    def draw(self, step: int, random: np.random.Generator) -> Batch:
        return self.batches.draw(self.batch_images, random)

    def loss(self, batch: Batch, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        with torch.no_grad(), torch.autocast(device.type, enabled=False):
            close_ups = self.views.altered_close_ups(batch.instruments, batch.tissue)
        features = self.network("close_up", close_ups, PATCH_SHARE)
        with torch.autocast(device.type, enabled=False):
            return self.device_loss(features, batch.devices) + VIEW_WEIGHT * view_loss(features, batch.tracks)
