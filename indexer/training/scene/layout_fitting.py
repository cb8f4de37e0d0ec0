"""Fits a layout network to composed examples."""

import math
import time
from collections.abc import Iterator
from typing import NamedTuple, Protocol

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from indexer.scene.regions import REGION_INPUT
from indexer.scene.text import CELL
from indexer.structures.geometry import Pixels
from indexer.training.scene.layout_region_examples import RegionExamples
from indexer.training.scene.layout_sources import UNKNOWN, Sources
from indexer.training.scene.layout_text_examples import TextExamples

LEARNING_RATE, WEIGHT_DECAY, WARM_UP_SHARE = 3e-3, 0.05, 0.03
POOL_BATCHES = 64
REPORT_STEPS = 250
HARD_CELL_SHARE = 0.02  # the cells with the largest loss count again, because nearly all cells are easy
MINED_FRAMES, MAX_HARD_PLACES, MIN_HARD_LOGIT = 128, 1500, -2.5


class Schedule(NamedTuple):
    """Training ends after these steps or these seconds, whichever comes first."""

    steps: int
    seconds: float
    batch: int


class Task(Protocol):
    uses: int  # how often an example is used, on average

    def draw(self) -> tuple[Pixels, Pixels]:
        """Returns a new image and its labels."""

    def loss(self, logits: Tensor, labels: Tensor) -> Tensor: ...

    def adapt(self, network: nn.Module, device: torch.device) -> None:
        """Lets the next examples depend on the network's mistakes."""


class TextTask:
    uses = 3

    def __init__(self, sources: Sources, random: np.random.Generator) -> None:
        self._frames = sources.frames
        self._examples = TextExamples(sources, random)

    def draw(self) -> tuple[Pixels, Pixels]:
        image, mask = self._examples.draw()
        cells = cv2.resize(mask, None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA)
        return image, np.asarray(cells, np.uint8)

    def loss(self, logits: Tensor, labels: Tensor) -> Tensor:
        # A cell that is half covered counts as text, so that the thinnest lines still give confident cells.
        targets = (labels / 127).clamp(max=1)
        losses = functional.binary_cross_entropy_with_logits(logits[:, 0], targets, reduction="none").flatten()
        hardest = losses.topk(round(HARD_CELL_SHARE * len(losses)), sorted=False).values
        return losses.mean() + 0.1 * hardest.mean()

    def adapt(self, network: nn.Module, device: torch.device) -> None:
        """Finds the places in real frames that look most like text, such as glints and the names on shafts."""
        numbers = self._examples.random.integers(len(self._frames), size=MINED_FRAMES).tolist()
        frames = np.stack([cv2.resize(self._frames[number].pixels, (576, 336)) for number in numbers])
        logits = torch.cat([network(part) for part in torch.from_numpy(frames).to(device).split(32)])[:, 0].cpu()
        rows, columns = logits.shape[1:]
        for number, cells in zip(numbers, logits, strict=True):
            if cells.max() > MIN_HARD_LOGIT:
                row, column = divmod(int(cells.argmax()), columns)
                self._examples.hard_places.append((number, column / columns, row / rows))
        del self._examples.hard_places[:-MAX_HARD_PLACES]


class RegionTask:
    uses = 5

    def __init__(self, sources: Sources, random: np.random.Generator) -> None:
        self._examples = RegionExamples(sources, random)

    def draw(self) -> tuple[Pixels, Pixels]:
        image, labels = self._examples.draw()
        return image, np.asarray(cv2.resize(labels, REGION_INPUT, interpolation=cv2.INTER_NEAREST_EXACT), np.uint8)

    def loss(self, logits: Tensor, labels: Tensor) -> Tensor:
        fine = functional.interpolate(logits.contiguous(), labels.shape[1:], mode="bilinear")
        return functional.cross_entropy(fine, labels.long(), ignore_index=UNKNOWN)

    def adapt(self, network: nn.Module, device: torch.device) -> None:
        pass


class ExamplePool:
    """Keeps the latest examples on the device, because one core cannot compose them as fast as a GPU uses them."""

    def __init__(self, task: Task, batch: int, device: torch.device) -> None:
        self._task = task
        self._batch = batch
        self._device = device
        self._fresh = batch // task.uses
        self._capacity = POOL_BATCHES * task.uses * self._fresh
        self._drawn = 0
        self._stores = [
            torch.empty(self._capacity, *part.shape, dtype=torch.uint8, device=device) for part in task.draw()
        ]

    def next_batch(self) -> list[Tensor]:
        """Adds some new examples, and returns the images and the labels of a random batch."""
        examples = [self._task.draw() for _ in range(self._fresh)]
        first = self._drawn % self._capacity
        for store, parts in zip(self._stores, zip(*examples, strict=True), strict=True):
            store[first : first + self._fresh] = torch.from_numpy(np.stack(parts)).to(self._device)
        self._drawn += self._fresh
        chosen = torch.randint(min(self._drawn, self._capacity), (self._batch,), device=self._device)
        return [store[chosen] for store in self._stores]


def rate_at(progress: float) -> float:
    """Returns the learning rate for a progress from 0 to 1."""
    return LEARNING_RATE * min(progress / WARM_UP_SHARE, 1) * (1 + math.cos(math.pi * progress)) / 2


def fit(network: nn.Module, task: Task, schedule: Schedule) -> Iterator[str]:
    """Trains the network in place. It yields a line about its progress from time to time, and at the end."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    started = time.monotonic()
    network.to(device=device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY)
    pool = ExamplePool(task, schedule.batch, device)
    losses = []
    for step in range(1, schedule.steps + 1):
        seconds = time.monotonic() - started
        progress = min(max(step / schedule.steps, seconds / schedule.seconds), 1)
        optimiser.param_groups[0]["lr"] = rate_at(progress)
        images, labels = pool.next_batch()
        with torch.autocast(device.type, torch.bfloat16):
            logits = network(images)
        loss = task.loss(logits.float(), labels)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        losses.append(loss.detach())
        if step % REPORT_STEPS == 0 or progress == 1:
            yield f"step {step}: loss {torch.stack(losses).mean():.4f} after {seconds:.0f} s"
            losses.clear()
            with torch.no_grad():
                task.adapt(network.eval(), device)
            network.train()
        if progress == 1:
            return
