"""Runs a PyTorch network in batches. On CUDA it uses half precision."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from indexer.errors import IndexerError

T = TypeVar("T")
ModuleT = TypeVar("ModuleT", bound=nn.Module)


class Runner:
    """Runs batches on one device, for one thread at a time."""

    def __init__(self, device: str) -> None:
        self._device = torch.device(device)
        self._cuda = self._device.type == "cuda"
        self._lock = threading.Lock()
        self._halvings = 0
        self.description = f"PyTorch on {device}, {'float16' if self._cuda else 'float32'}"

    def place(self, network: ModuleT) -> ModuleT:
        """Moves the network to the device, ready for inference."""
        return network.eval().to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]

    def run(self, step: Callable[[Tensor], T], rows: NDArray[Any], batch: int) -> list[T]:
        """Returns the step's result for each batch, still on the device.

        If memory runs out, the batches become smaller and stay so. The last batch is padded to the full size, so that
        cuDNN always picks the same kernels, and a resumed run gives the same rows.
        """
        host = torch.from_numpy(rows).pin_memory() if self._cuda else torch.from_numpy(rows)
        with self._lock, torch.inference_mode(), torch.autocast(self._device.type, torch.half, enabled=self._cuda):
            while True:
                size = max(batch >> self._halvings, 1)
                try:
                    inputs = host.to(self._device, non_blocking=True)
                    missing_rows = -len(rows) % size
                    inputs = functional.pad(inputs, (0, 0) * (inputs.ndim - 1) + (0, missing_rows))
                    return [step(part) for part in inputs.split(size)]
                except torch.OutOfMemoryError:
                    if size == 1:
                        raise IndexerError("The GPU has no memory left for even one frame.") from None
                    self._halvings += 1
                torch.cuda.empty_cache()

    def joined(self, step: Callable[[Tensor], tuple[Tensor, ...]], rows: NDArray[Any], batch: int) -> list[Tensor]:
        """Runs a step whose outputs have one row for each input row, and returns each output for all the rows."""
        return [torch.cat(outputs)[: len(rows)] for outputs in zip(*self.run(step, rows, batch), strict=True)]
