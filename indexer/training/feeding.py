"""Draws training batches ahead of their steps, in worker processes, and moves them to the device."""

import itertools
from collections.abc import Callable, Generator
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

Draw = Callable[[int, np.random.Generator], Any]


class StepBatches(Dataset[Any]):
    """The batch of each step. It depends only on the seed and the step, so any process can draw it."""

    def __init__(self, draw: Draw, seed: int) -> None:
        self._draw = draw
        self._seed = seed

    def __getitem__(self, step: int) -> Any:
        return self._draw(step, np.random.default_rng([self._seed, step, 1]))


def use_one_core(worker: int) -> None:
    cv2.setNumThreads(0)


def batches_from(first_step: int, draw: Draw, seed: int, device: torch.device, workers: int) -> Generator[Any]:
    """Yields the batch of each step from `first_step` on, with its arrays as tensors on the device."""
    loader = DataLoader(
        StepBatches(draw, seed),
        batch_size=None,
        sampler=itertools.count(first_step),
        num_workers=workers,
        pin_memory=device.type == "cuda",
        worker_init_fn=use_one_core,
    )
    for batch in loader:
        yield on_device(batch, device)


def on_device(value: Any, device: torch.device) -> Any:
    """Returns the value with its tensors on the device. They may be inside lists, tuples and dictionaries."""
    if isinstance(value, Tensor):
        return value.to(device, non_blocking=True)
    if isinstance(value, dict):
        return {key: on_device(item, device) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = [on_device(item, device) for item in value]
        return getattr(type(value), "_make", type(value))(items)  # a named tuple is built by `_make`
    return value
