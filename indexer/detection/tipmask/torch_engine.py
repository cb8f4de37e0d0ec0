"""Runs the network with PyTorch. It waits for the device once for each batch, not for each frame."""

from pathlib import Path

import numpy as np
from torch import Tensor

from indexer.detection.tipmask.engine import Cells
from indexer.detection.tipmask.network import Network, ScoredDetector
from indexer.structures.geometry import Floats, Pixels
from indexer.utils.torch_runner import Runner

BATCH_IMAGES, BATCH_REGIONS = 16, 64


class TorchEngine:
    """The `Engine` for GPUs. It also runs on a CPU, but more slowly than OpenVINO."""

    def __init__(self, weights: Path, device: str) -> None:
        self._runner = Runner(device)
        network = self._runner.place(Network.load(weights))
        self._detector = ScoredDetector(network)
        self._masks = network.masks
        self.description = self._runner.description

    def detect(self, images: Pixels) -> Cells:
        *cells, features = self._runner.joined(self._detector, images, BATCH_IMAGES)
        return Cells._make([*(output.cpu().numpy() for output in cells), features])

    def masks(self, features: Tensor, regions: Floats) -> Floats:
        (logits,) = self._runner.joined(lambda part: (self._masks(features, part),), regions, BATCH_REGIONS)
        return np.asarray(logits.float().cpu())
