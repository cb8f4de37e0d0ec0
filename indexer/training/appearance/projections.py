"""Calculates the weights that follow from a trained network: its balances, two projections, and the devices."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn

from indexer.appearance.embeddings import unit
from indexer.appearance.layout import DIMENSIONS, WIDTH, Engine
from indexer.appearance.model_folder import BALANCE_SUFFIX, Weights
from indexer.appearance.network import Network
from indexer.appearance.scenes import scene_features, scene_image
from indexer.structures.geometry import Floats
from indexer.training.appearance.batches import Batches
from indexer.training.appearance.views import Views

BALANCE_VIEWS = 16
MAX_VIEWS = 30  # of each device
MAX_SCENES = 300
COLOUR_WEIGHT = 1.0  # how much a scene's colours vary in its embedding, as a multiple of how much its tokens do


@dataclass(frozen=True)
class Features:
    """Gives the features that indexing would give. Instruments and stills are given by their indices."""

    engine: Engine
    views: Views

    def close_ups(self, rows: Iterable[int]) -> Floats:
        images = np.stack([np.dstack(self.views.instruments[row].close_up()) for row in rows])
        return self.engine.features("close_up", images)

    def scenes(self, rows: Iterable[int]) -> Floats:
        images = np.stack([scene_image(self.views.stills[row].picture) for row in rows])
        return scene_features(self.engine.features("scene", images), images)

    def embeddings(self, rows: Iterable[int], weights: Weights) -> Floats:
        """Returns the close-ups' embeddings, before they are rounded."""
        return (self.close_ups(rows) - weights["projections.close_up.mean"]) @ weights["projections.close_up.matrix"]


@torch.no_grad()
def balanced_weights(network: Network, views: Views, batches: Batches) -> Weights:
    """Returns the weights of a network on the CPU, with a balance for each matrix, as in SmoothQuant.

    Some input channels are far larger than the others. The balance shares that between the input and the matrix,
    which halves the error of rounding them.
    """
    weights = {name: values.numpy() for name, values in network.state_dict().items()}

    def measure(name: str, layer: nn.Linear, inputs: tuple[Tensor]) -> None:
        of_inputs = inputs[0].square().mean(dim=(0, 1)).sqrt().clamp(min=1e-3)
        of_matrix = layer.weight.square().mean(dim=0).sqrt().clamp(min=1e-4)
        weights[f"{name}.weight{BALANCE_SUFFIX}"] = (of_inputs / of_matrix).sqrt().numpy()

    layers = {name: layer for name, layer in network.named_modules() if isinstance(layer, nn.Linear)}
    hooks = [layer.register_forward_pre_hook(partial(measure, name)) for name, layer in layers.items()]
    rows = np.random.default_rng(0).choice(batches.instruments, BALANCE_VIEWS)
    images = np.stack([np.dstack(views.instruments[row].close_up()) for row in rows])
    network("close_up", torch.from_numpy(images).permute(0, 3, 1, 2))
    for hook in hooks:
        hook.remove()
    return weights


def principal_axes(features: Floats) -> Floats:
    """Returns (feature, DIMENSIONS): the directions in which the rows differ most."""
    return np.linalg.eigh(np.cov(features.T)).eigenvectors[:, ::-1][:, :DIMENSIONS]


def scene_projection(scenes: Floats) -> Floats:
    """Returns the principal axes of scenes' features, after giving their tokens and their colours a fixed share."""
    tokens, colours = np.split(scenes.std(axis=0), [WIDTH])
    of_tokens = np.full(WIDTH, 1 / np.linalg.norm(tokens))
    # A colour statistic that never varies, such as the median less itself, counts for nothing.
    of_colours = COLOUR_WEIGHT * unit(colours > 0) / colours.clip(min=1e-6)
    scales = np.concatenate([of_tokens, of_colours], dtype=np.float32)
    return scales[:, None] * principal_axes(scenes * scales)


def finishing_weights(features: Features, batches: Batches) -> Weights:
    """Returns the two projections, and the typical embedding of each device."""
    random = np.random.default_rng(0)
    by_device = [features.close_ups(random.permutation(rows)[:MAX_VIEWS]) for rows in batches.members.values()]
    close_ups = np.concatenate(by_device)
    scenes = features.scenes(random.permutation(batches.stills)[:MAX_SCENES])
    mean, matrix = close_ups.mean(axis=0), principal_axes(close_ups)
    return {
        "projections.close_up.mean": mean,
        "projections.close_up.matrix": matrix,
        "projections.scene.mean": scenes.mean(axis=0),
        "projections.scene.matrix": scene_projection(scenes),
        "devices": unit(np.array([unit((rows - mean) @ matrix).mean(axis=0) for rows in by_device])),
    }
