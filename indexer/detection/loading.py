"""Loads a model of any architecture onto whichever device there is."""

import ctypes
from collections.abc import Callable
from pathlib import Path

import cv2

from indexer.detection.model_folder import WEIGHTS, read_spec, read_weights
from indexer.detection.tipmask.detector import TipMaskDetector
from indexer.errors import IndexerError
from indexer.settings import RuntimeSettings
from indexer.structures.detections import Detector
from indexer.structures.recipe import ModelSpec
from indexer.utils.atomic import make_private_folder, replacing

Fetch = Callable[[ModelSpec], bytes]


def has_cuda() -> bool:
    """Asks the driver first, to spare machines without a GPU the seconds that importing torch takes."""
    try:
        if ctypes.CDLL("libcuda.so.1").cuInit(0):
            return False
    except OSError:
        return False
    from indexer.utils.devices import best_device

    return best_device().type == "cuda"


def cached_weights(spec: ModelSpec, fetch: Fetch, home: Path) -> Path:
    weights = home / "models" / spec.sha256[:16] / WEIGHTS
    if not weights.exists():
        make_private_folder(home / "models")
        make_private_folder(weights.parent)
        with replacing(weights) as unfinished:
            unfinished.write_bytes(fetch(spec))
    return weights


def load_detector(spec: ModelSpec, fetch: Fetch, home: Path, runtime: RuntimeSettings) -> Detector:
    """`fetch` gives the weights, if this home has not seen them yet."""
    cv2.setNumThreads(0)  # its work here is small, and its pool would take the decoders' cores
    weights = cached_weights(spec, fetch, home)
    device = "cuda" if runtime.device != "cpu" and has_cuda() else "cpu"
    if runtime.device == "cuda" != device:
        raise IndexerError('runtime.device is "cuda", but PyTorch finds no GPU.')
    if spec.architecture == "yolo9000":
        from indexer.detection.yolo9000.network import YoloDetector

        return YoloDetector(spec, weights, device)
    if spec.architecture == "mask-rcnn":
        from indexer.detection.mask_rcnn.network import MaskRcnnDetector

        return MaskRcnnDetector(spec, weights, device)
    if device == "cuda":
        from indexer.detection.tipmask.torch_engine import TorchEngine

        return TipMaskDetector(TorchEngine(weights, device), spec)
    from indexer.detection.tipmask.openvino_engine import OpenVinoEngine

    return TipMaskDetector(OpenVinoEngine(weights, runtime.cores), spec)


def load_folder(folder: Path, home: Path, runtime: RuntimeSettings) -> Detector:
    return load_detector(read_spec(folder), lambda _: read_weights(folder), home, runtime)
