"""The batches and the losses of the two layout networks."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from indexer.scene.regions import REGION_INPUT
from indexer.scene.text import CELL
from indexer.structures.geometry import Pixels, Size
from indexer.training.fit import Resources
from indexer.training.scene.layout_region_examples import RegionExamples
from indexer.training.scene.layout_sources import UNKNOWN, Sources
from indexer.training.scene.layout_text_examples import CROP, HardPlace, TextExamples
from indexer.training.scene.small_learner import SmallLearner

HARD_CELL_SHARE = 0.02  # the cells with the largest loss count again, because nearly all cells are easy
MINING_SIZE = Size(576, 336)
MIN_HARD_LOGIT = -2.5


def with_hard_cells(losses: Tensor) -> Tensor:
    """Returns the mean of the cells' losses, with extra weight on the largest."""
    hardest = losses.flatten().topk(round(HARD_CELL_SHARE * losses.numel()), sorted=False).values
    return losses.mean() + 0.1 * hardest.mean()


class TextLearner(SmallLearner):
    learning_rate = 3e-3

    def __init__(self, network: nn.Module, sources: Sources, steps: int, batch_images: int) -> None:
        super().__init__(network, CROP, steps, batch_images)
        self._sources = sources
        self._hard_places: list[HardPlace] = []

    @torch.no_grad()
    def prepare(self, resources: Resources) -> None:
        """Finds the places in real frames that the starting weights take for text, such as glints."""
        self.network.to(resources.device).eval()
        for number, frame in enumerate(self._sources.frames):
            image = torch.from_numpy(cv2.resize(frame.pixels, MINING_SIZE)).to(resources.device)
            cells = self.network(image[None])[0, 0]
            if cells.max() > MIN_HARD_LOGIT:
                rows, columns = cells.shape
                row, column = divmod(int(cells.argmax()), columns)
                self._hard_places.append(HardPlace(number, column / columns, row / rows))
        self.network.train()

    def draw(self, step: int, random: Generator) -> tuple[Pixels, Pixels]:
        examples = TextExamples(self._sources, random, self._hard_places)
        images, masks = zip(*(examples.draw() for _ in range(self.batch_images)), strict=True)
        cells = [cv2.resize(mask, None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA) for mask in masks]
        return np.stack(images), np.array(cells, np.uint8)

    def loss(self, batch: tuple[Tensor, Tensor], step: int, random: Generator, device: torch.device) -> Tensor:
        images, cells = batch
        # A cell that is half covered counts as text, so that the thinnest lines still give confident cells.
        targets = (cells / 127).clamp(max=1)
        logits = self.network(images)[:, 0].float()
        return with_hard_cells(functional.binary_cross_entropy_with_logits(logits, targets, reduction="none"))


class RegionLearner(SmallLearner):
    learning_rate = 1e-3

    def __init__(self, network: nn.Module, sources: Sources, steps: int, batch_images: int) -> None:
        super().__init__(network, REGION_INPUT, steps, batch_images)
        self._sources = sources

    def draw(self, step: int, random: Generator) -> tuple[Pixels, Pixels]:
        examples = RegionExamples(self._sources, random)
        images, labels = zip(*(examples.draw() for _ in range(self.batch_images)), strict=True)
        resized = [cv2.resize(regions, REGION_INPUT, interpolation=cv2.INTER_NEAREST_EXACT) for regions in labels]
        return np.stack(images), np.array(resized, np.uint8)

    def loss(self, batch: tuple[Tensor, Tensor], step: int, random: Generator, device: torch.device) -> Tensor:
        images, labels = batch
        logits = functional.interpolate(self.network(images).float().contiguous(), labels.shape[1:], mode="bilinear")
        return with_hard_cells(functional.cross_entropy(logits, labels.long(), ignore_index=UNKNOWN, reduction="none"))
