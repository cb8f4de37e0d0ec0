"""Loads a model of any architecture onto the best available device."""

from collections.abc import Callable
from pathlib import Path

import cv2

from indexer.detection.architectures import Model, find_loader
from indexer.detection.model_folder import WEIGHTS, read_spec, read_weights
from indexer.settings import RuntimeSettings
from indexer.structures.detections import Detector
from indexer.structures.recipe import ModelSpec
from indexer.utils.atomic import private_model_folder, replacing
from indexer.utils.cuda import device_for

Fetch = Callable[[ModelSpec], bytes]


def cached_weights(spec: ModelSpec, fetch: Fetch, home: Path) -> Path:
    """Returns the path of the weights in the home folder, and fetches them first if they are not there."""
    weights = private_model_folder(home, spec.sha256) / WEIGHTS
    if not weights.exists():
        with replacing(weights) as unfinished:
            unfinished.write_bytes(fetch(spec))
    return weights


def load_detector(spec: ModelSpec, fetch: Fetch, home: Path, runtime: RuntimeSettings) -> Detector:
    """Returns the model, ready to run. `fetch` is asked for the weights only if the home folder lacks them."""
    cv2.setNumThreads(0)  # OpenCV has little work here, and its threads would take the decoders' cores
    load = find_loader(spec.architecture)
    return load(Model(spec, cached_weights(spec, fetch, home), device_for(runtime.device), runtime.cores))


def load_folder(folder: Path, home: Path, runtime: RuntimeSettings) -> Detector:
    """Returns the model in that folder, ready to run."""
    return load_detector(read_spec(folder), lambda _: read_weights(folder), home, runtime)
