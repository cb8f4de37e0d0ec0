"""Fine-tunes DINOv2's last blocks so that views of one device look alike, whatever the tissue and the light."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from indexer.appearance.close_ups import CLOSE_UP
from indexer.appearance.network import Network
from indexer.structures.recipe import InputSpec
from indexer.training.appearance.batches import UNNAMED, Batch, Batches
from indexer.training.appearance.plan import EncoderPlan
from indexer.training.appearance.views import Views
from indexer.training.fit import Learner, warm_cosine

PATCH_SHARE = 0.65  # of a close-up's near patches that one training view shows
LAYER_DECAY = 0.85  # each block learns this much more slowly than the one after it
TEMPERATURE = 0.1
SAME_OPERATION_WEIGHT = 0.3  # of a positive from the same operation, which is the easier kind
VIEW_WEIGHT = 0.5


def same(values: Tensor) -> Tensor:
    """Returns for each pair of rows whether their values are equal."""
    return values[:, None] == values


def contrastive_loss(vectors: Tensor, positives: Tensor, compared: Tensor) -> Tensor:
    """Returns how badly each row picks its positives from the rows that it is compared with.

    `positives` is a weight for each pair, and `compared` a boolean. A row without positives does not count.
    """
    directions = functional.normalize(vectors.float(), dim=1)
    compared = compared & ~torch.eye(len(vectors), dtype=torch.bool, device=vectors.device)
    positives = positives * compared
    log_shares = (directions @ directions.T / TEMPERATURE).masked_fill(~compared, -1e4).log_softmax(dim=1)
    totals = positives.sum(dim=1)
    return -((positives * log_shares).sum(dim=1) / totals.clamp(min=1e-6)).sum() / (totals > 0).sum().clamp(min=1)


def device_loss(features: Tensor, batch: Batch) -> Tensor:
    """Draws the instruments of one device together. Two hospitals' graspers are neither drawn nor pushed."""
    is_named = batch.devices != UNNAMED
    positives = same(batch.devices) * torch.where(same(batch.operations), SAME_OPERATION_WEIGHT, 1.0)
    compared = is_named[:, None] & is_named & (same(batch.devices) | ~same(batch.names))
    return contrastive_loss(features, positives, compared)


def view_loss(features: Tensor, batch: Batch) -> Tensor:
    """Lets each close-up find its other view. That keeps details which only an unknown device needs."""
    pairs = torch.eye(len(features), device=features.device).roll(len(features) // 2, dims=1)
    return contrastive_loss(features, pairs, (pairs > 0) | ~same(batch.tracks))


class EncoderLearner(Learner):
    """Trains on close-ups only. Scenes use the same weights, which stay near to DINOv2's."""

    network: Network

    def __init__(self, plan: EncoderPlan, network: Network, views: Views, batches: Batches) -> None:
        super().__init__(network, InputSpec(width=CLOSE_UP.width, height=CLOSE_UP.height), plan.steps)
        self.batch_images = plan.batch_images
        self.learning_rate = plan.learning_rate
        self.views, self.batches = views, batches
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
            centred = features - features.mean(dim=0)  # as embeddings are
            return device_loss(centred, batch) + VIEW_WEIGHT * view_loss(centred, batch)
