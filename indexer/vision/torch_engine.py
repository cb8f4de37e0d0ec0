"""Runs the network with PyTorch: on CUDA, in half precision."""

import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from indexer.records.geometry import Floats, Pixels
from indexer.vision.engine import Cells
from indexer.vision.network import Network, ScoredDetector

# Batches are padded to one shape, so that cuDNN picks the same kernels and a resume gives the same rows.
PADDED_IMAGES, PADDED_REGIONS = 16, 64


def cuda_is_usable() -> bool:
    return torch.cuda.is_available()


class TorchEngine:
    def __init__(self, weights: Path, device: str) -> None:
        self._device = torch.device(device)
        network = Network.load(weights).to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._detector, self._masks = ScoredDetector(network.detector), network.masks
        self._half = self._device.type == "cuda"
        self._turn = threading.Lock()
        self.description = f"PyTorch on {device}, {'float16' if self._half else 'float32'}"

    def detect(self, images: Pixels) -> Cells:
        *cells, features = self._run(self._detector, images, PADDED_IMAGES)
        return Cells._make([*(output.cpu().numpy() for output in cells), features])

    def masks(self, features: Tensor, regions: Floats) -> Floats:
        (logits,) = self._run(lambda part: (self._masks(features, part),), regions, PADDED_REGIONS)
        return np.asarray(logits.float().cpu())

    def _run(self, step: Callable[[Tensor], tuple[Tensor, ...]], rows: Pixels | Floats, padded: int) -> list[Tensor]:
        with self._turn, torch.inference_mode(), torch.autocast(self._device.type, torch.half, enabled=self._half):
            inputs = torch.from_numpy(rows).to(self._device)
            inputs = functional.pad(inputs, (0, 0) * (inputs.ndim - 1) + (0, -len(rows) % padded))
            results = [step(part) for part in inputs.split(padded)]
            return [torch.cat(outputs)[: len(rows)] for outputs in zip(*results, strict=True)]
