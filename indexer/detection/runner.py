"""Runs a PyTorch network in batches: on CUDA in half precision."""

import threading
from collections.abc import Callable
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from indexer.errors import IndexerError
from indexer.structures.geometry import Floats, Pixels

T = TypeVar("T")
ModuleT = TypeVar("ModuleT", bound=nn.Module)


class Runner:
    def __init__(self, device: str) -> None:
        self._device = torch.device(device)
        self._cuda = self._device.type == "cuda"
        self._turn = threading.Lock()
        self._halvings = 0
        self.description = f"PyTorch on {device}, {'float16' if self._cuda else 'float32'}"

    def place(self, network: ModuleT) -> ModuleT:
        return network.eval().to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]

    def run(self, step: Callable[[Tensor], T], rows: Pixels | Floats, batch: int) -> list[T]:
        """The step's result for each batch, still on the device. Out of memory, the batches shrink for good.

        The last one is padded, so that cuDNN picks the same kernels and a resume gives the same rows.
        """
        host = torch.from_numpy(rows).pin_memory() if self._cuda else torch.from_numpy(rows)
        with self._turn, torch.inference_mode(), torch.autocast(self._device.type, torch.half, enabled=self._cuda):
            while True:
                size = max(batch >> self._halvings, 1)
                try:
                    inputs = host.to(self._device, non_blocking=True)
                    inputs = functional.pad(inputs, (0, 0) * (inputs.ndim - 1) + (0, -len(rows) % size))
                    return [step(part) for part in inputs.split(size)]
                except torch.OutOfMemoryError:
                    if size == 1:
                        raise IndexerError("The GPU has no memory left for even one frame.") from None
                    self._halvings += 1
                torch.cuda.empty_cache()

    def joined(self, step: Callable[[Tensor], tuple[Tensor, ...]], rows: Pixels | Floats, batch: int) -> list[Tensor]:
        """For a step whose outputs have a row for each row of its input."""
        return [torch.cat(outputs)[: len(rows)] for outputs in zip(*self.run(step, rows, batch), strict=True)]
