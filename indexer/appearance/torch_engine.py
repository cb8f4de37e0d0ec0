"""Runs the encoder's network with PyTorch."""

from torch import Tensor

from indexer.appearance.layout import Kind
from indexer.appearance.model_folder import Weights
from indexer.appearance.network import Network
from indexer.structures.geometry import Floats, Pixels
from indexer.utils.torch_runner import Runner

BATCH_IMAGES = {"cuda": 16, "cpu": 1}


class TorchEngine:
    """The `Engine` for GPUs. It also runs on a CPU, but more slowly than OpenVINO."""

    def __init__(self, weights: Weights, device: str) -> None:
        self._runner = Runner(device)
        self._network = self._runner.place(Network.of(weights))
        self._batch = BATCH_IMAGES[device]
        self.description = self._runner.description

    def features(self, kind: Kind, images: Pixels) -> Floats:
        def step(batch: Tensor) -> tuple[Tensor]:
            return (self._network(kind, batch.permute(0, 3, 1, 2)),)

        (features,) = self._runner.joined(step, images, self._batch)
        return features.cpu().numpy()
