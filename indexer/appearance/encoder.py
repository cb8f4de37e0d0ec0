"""The appearance encoder: it turns close-ups and scenes into embeddings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from indexer.appearance.close_ups import CloseUp
from indexer.appearance.embeddings import Embeddings, quantised
from indexer.appearance.layout import DIMENSIONS, Engine, Kind
from indexer.appearance.model_folder import EncoderSpec, Weights, read_encoder_spec, read_encoder_weights
from indexer.appearance.scenes import scene_features, scene_image
from indexer.settings import RuntimeSettings
from indexer.structures.geometry import Pixels
from indexer.utils.atomic import private_model_folder
from indexer.utils.cuda import device_for


class Encoder:
    """A loaded encoder. Any thread may call it, and an embedding does not depend on the rest of its batch.

    Close-ups and scenes have spaces of their own, so an embedding of one kind is never compared with the other kind.
    """

    def __init__(self, spec: EncoderSpec, weights: Weights, engine: Engine) -> None:
        self.spec = spec
        self.description = engine.description
        self._engine = engine
        self._projections = {name: weights[name] for name in weights if name.startswith("projections.")}

    def embed_close_ups(self, close_ups: Sequence[CloseUp]) -> Embeddings:
        """Returns one row for each close-up. `mean_embedding` joins the rows of one track."""
        return self._embed("close_up", [np.dstack(close_up) for close_up in close_ups])

    def embed_scenes(self, pictures: Sequence[Pixels] | Pixels) -> Embeddings:
        """Returns one row for each picture. A picture may have any size."""
        return self._embed("scene", [scene_image(picture) for picture in pictures])

    def _embed(self, kind: Kind, images: list[Pixels]) -> Embeddings:
        if not images:
            return np.zeros((0, DIMENSIONS), np.int8)
        batch = np.stack(images)
        features = self._engine.features(kind, batch)
        if kind == "scene":
            features = scene_features(features, batch)
        matrix, mean = (self._projections[f"projections.{kind}.{part}"] for part in ("matrix", "mean"))
        # One row at a time, because the rounding of a matrix product depends on the number of its rows.
        return quantised(np.stack([(row - mean) @ matrix for row in features]))


def engine_for(weights: Weights, device: str, cores: int, cache_folder: Path | None = None) -> Engine:
    """Returns the engine that suits the device, which is "cpu" or "cuda". Only that engine is imported."""
    if device == "cuda":
        from indexer.appearance.torch_engine import TorchEngine

        return TorchEngine(weights, device)
    from indexer.appearance.openvino_engine import OpenVinoEngine

    return OpenVinoEngine(weights, cores, cache_folder)


def load_encoder(folder: Path, runtime: RuntimeSettings, home: Path | None = None) -> Encoder:
    """Returns the encoder in that folder. With a home, it is compiled only once."""
    spec, weights = read_encoder_spec(folder), read_encoder_weights(folder)
    cache_folder = private_model_folder(home, spec.sha256) if home else None
    return Encoder(spec, weights, engine_for(weights, device_for(runtime.device), runtime.cores, cache_folder))
