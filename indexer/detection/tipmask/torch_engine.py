"""Runs the network with PyTorch. Each call waits for the device once."""

import math
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from indexer.detection.tipmask.engine import Cells
from indexer.detection.tipmask.network import Network, ScoredDetector, pool_regions
from indexer.structures.geometry import Floats, Pixels, Size
from indexer.utils.batched_step import BatchedStep, Outputs, fuse_batch_norms

BATCH_IMAGES, BATCH_REGIONS = 16, 64


class TorchEngine:
    """The `Engine` for GPUs. It also runs on a CPU, but more slowly than OpenVINO."""

    def __init__(self, weights: Path, size: Size, device: str) -> None:
        network = Network.load(weights)
        fuse_batch_norms(network)
        precision = torch.float16 if device == "cuda" else torch.float32
        network.to(device, precision, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.description = f"PyTorch on {device}, {str(precision).removeprefix('torch.')}"
        self._detector = ScoredDetector(network)
        self._mask_branch = network.masks
        self._cell_shapes: list[torch.Size] = []  # of each output for one image

        image = torch.zeros(size.height, size.width, 3, dtype=torch.uint8, device=device)
        self._detect = BatchedStep(self._detect_step, image, BATCH_IMAGES)
        _, features = self._detect(image[None])
        pooled = pool_regions(features, torch.zeros(1, 5, device=device))
        self._outline = BatchedStep(self._outline_step, pooled[0], BATCH_REGIONS)

    def detect(self, images: Pixels) -> Cells:
        packed, features = self._detect(torch.from_numpy(images))
        columns = packed.split([math.prod(shape) for shape in self._cell_shapes], dim=1)
        cells = [part.reshape(len(images), *shape) for part, shape in zip(columns, self._cell_shapes, strict=True)]
        return Cells._make([*(output.numpy() for output in cells), features])

    def masks(self, features: Tensor, regions: Floats) -> Floats:
        pooled = pool_regions(features, torch.from_numpy(regions).to(features.device, non_blocking=True))
        logits, _ = self._outline(pooled)
        return np.asarray(logits)

    def _detect_step(self, images: Tensor) -> Outputs:
        """Returns each image's outputs for the cells as one row, so that one copy fetches them, and its features."""
        *cells, features = self._detector(images)
        self._cell_shapes = [output.shape[1:] for output in cells]
        return torch.cat([output.reshape(len(images), -1) for output in cells], dim=1), features

    def _outline_step(self, pooled: Tensor) -> Outputs:
        return self._mask_branch.outline(pooled).float(), pooled.new_empty(len(pooled), 0)
