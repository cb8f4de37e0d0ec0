"""Reduces the trained network's features to embeddings, and finds the typical embedding of each device."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from indexer.appearance.embeddings import unit
from indexer.appearance.layout import DIMENSIONS, Kind
from indexer.appearance.model_folder import Weights
from indexer.appearance.network import Network
from indexer.structures.geometry import Floats
from indexer.training.appearance.batches import Batches
from indexer.training.appearance.views import Views
from indexer.utils.devices import has_bfloat16

Rows = Sequence[int] | NDArray[np.int64]

BATCH_IMAGES = 128
MAX_VIEWS = 30  # of each device
MAX_SCENES = 250


@dataclass(frozen=True)
class Features:
    """Runs a network on unaltered close-ups and scenes, which are given by their indices."""

    network: Network
    views: Views
    device: torch.device

    def close_ups(self, rows: Rows) -> Floats:
        return self._run("close_up", rows, self.views.close_ups)

    def scenes(self, rows: Rows) -> Floats:
        return self._run("scene", rows, self.views.scenes)

    def embeddings(self, rows: Rows, weights: Weights) -> Floats:
        """Returns the close-ups' embeddings, before they are rounded."""
        return (self.close_ups(rows) - weights["projections.close_up.mean"]) @ weights["projections.close_up.matrix"]

    @torch.no_grad()
    def _run(self, kind: Kind, rows: Rows, images_of: Callable[[Tensor], Tensor]) -> Floats:
        results = []
        for part in torch.as_tensor(rows, device=self.device).split(BATCH_IMAGES):
            images = images_of(part)
            with torch.autocast(self.device.type, torch.bfloat16, enabled=has_bfloat16(self.device)):
                results.append(self.network(kind, images))
        return torch.cat(results).cpu().numpy()


def principal_axes(features: Floats) -> Floats:
    """Returns (feature, DIMENSIONS): the directions in which the rows differ most. Whitening them did not help."""
    return np.linalg.eigh(np.cov(features.T)).eigenvectors[:, ::-1][:, :DIMENSIONS]


def finishing_weights(features: Features, batches: Batches) -> Weights:
    """Returns the weights that are calculated after training: the two projections, and the devices."""
    random = np.random.default_rng(0)
    by_device = [features.close_ups(random.permutation(rows)[:MAX_VIEWS]) for rows in batches.members.values()]
    close_ups = np.concatenate(by_device)
    scenes = features.scenes(random.permutation(batches.stills)[:MAX_SCENES])
    mean, matrix = close_ups.mean(axis=0), principal_axes(close_ups)
    return {
        "projections.close_up.mean": mean,
        "projections.close_up.matrix": matrix,
        "projections.scene.mean": scenes.mean(axis=0),
        "projections.scene.matrix": principal_axes(scenes),
        "devices": unit(np.array([unit((rows - mean) @ matrix).mean(axis=0) for rows in by_device])),
    }
