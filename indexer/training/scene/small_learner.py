"""What the trainings of the three scene networks have in common."""

from pathlib import Path

import click
import torch
from torch import nn

from indexer.settings import load_settings
from indexer.structures.geometry import Size
from indexer.structures.recipe import InputSpec
from indexer.training.fit import Learner, Resources, fit, warm_cosine
from indexer.utils.devices import choose_device

WEIGHT_DECAY = 0.05
REPORT_STEPS = 100


class SmallLearner(Learner):
    """Trains a network that takes bytes of shape (image, row, column, RGB). A subclass gives its batches and loss."""

    average_decay = 0.99
    learning_rate: float

    def __init__(self, network: nn.Module, size: Size, steps: int, batch_images: int) -> None:
        super().__init__(network, InputSpec(width=size.width, height=size.height), steps)
        self.batch_images = batch_images

    def make_optimiser(self) -> torch.optim.Optimizer:
        parameters = [parameter for parameter in self.parameters() if parameter.requires_grad]
        return torch.optim.AdamW(parameters, self.learning_rate, weight_decay=WEIGHT_DECAY)

    def rate_factor(self, step: int) -> float:
        return warm_cosine(step, self.steps)


def train_small(learner: SmallLearner, checkpoint: Path, minutes: float | None, seed: int = 0) -> None:
    """Trains on the configured device. It resumes from `checkpoint`, and deletes that at the end."""

    def report(done: int, steps: int, loss: float) -> None:
        if done % REPORT_STEPS == 0 or done == steps:
            click.echo(f"Step {done} of {steps}: loss {loss:.4f}", err=True)

    runtime = load_settings().runtime
    identity = f"{type(learner).__name__} {learner.batch_images} {seed}"
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    fit(learner, seed, checkpoint, identity, report, Resources(choose_device(runtime.device), runtime.cores, minutes))
    checkpoint.unlink()
