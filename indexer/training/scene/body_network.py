"""The network that tells inside from outside, and its training."""

import timm
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from indexer.scene.body import INPUT_SIZE
from indexer.structures.geometry import Floats, Pixels
from indexer.training.scene.body_batches import BatchSampler
from indexer.training.scene.body_data import Pictures
from indexer.training.scene.small_learner import SmallLearner

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
LAST_STAGE_BLOCKS = 2  # of six; the rest would cost more time than a sample has
FEATURES = 128
DARK_LEVEL = 12  # limits the gain for a black picture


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


class BodyLearner(SmallLearner):
    learning_rate = 1e-3
    network: BodyNetwork

    def __init__(self, network: BodyNetwork, pictures: Pictures, steps: int, batch_images: int) -> None:
        super().__init__(network, INPUT_SIZE, steps, batch_images)
        network.train().frozen.eval()
        self._sampler = BatchSampler(pictures)

    def draw(self, step: int, random: Generator) -> tuple[Pixels, Floats]:
        return self._sampler.draw(self.batch_images, random)

    def loss(self, batch: tuple[Tensor, Tensor], step: int, random: Generator, device: torch.device) -> Tensor:
        images, targets = batch
        return functional.binary_cross_entropy_with_logits(self.network.logits(images)[:, 0], targets)
