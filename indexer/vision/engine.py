"""The network behind one interface, on whichever device there is."""

import ctypes
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from indexer.atomic import make_private_folder, replacing
from indexer.errors import IndexerError
from indexer.records.geometry import Floats, Pixels
from indexer.records.recipe import ModelSpec
from indexer.settings import RuntimeSettings
from indexer.vision.model_folder import WEIGHTS


class Cells(NamedTuple):
    """The detector's answer for each image and cell. Boxes are in shares of the image."""

    tip_scores: Floats  # (image, cell, type)
    tip_boxes: Floats  # (image, cell, 4)
    tool_scores: Floats  # (image, cell)
    tool_boxes: Floats
    features: Any  # for `masks`, left on the device


class Engine(Protocol):
    """Any thread may call it. An image's result does not depend on what else is in its batch."""

    description: str

    def detect(self, images: Pixels) -> Cells:
        """The result is valid until this thread's next `detect`."""

    def masks(self, features: Any, regions: Floats) -> Floats:
        """Logits for rows of: image number, box in input pixels."""


def has_cuda() -> bool:
    """Asks the driver first, to spare machines without a GPU the seconds that importing torch takes."""
    try:
        if ctypes.CDLL("libcuda.so.1").cuInit(0):
            return False
    except OSError:
        return False
    from indexer.vision.torch_engine import cuda_is_usable

    return cuda_is_usable()


def load_engine(spec: ModelSpec, fetch: Callable[[], bytes], home: Path, runtime: RuntimeSettings) -> Engine:
    """`fetch` gives the weights, if this home has not seen them yet."""
    weights = home / "models" / spec.sha256[:16] / WEIGHTS
    if not weights.exists():
        make_private_folder(home / "models")
        make_private_folder(weights.parent)
        with replacing(weights) as unfinished:
            unfinished.write_bytes(fetch())
    if runtime.device != "cpu" and has_cuda():
        from indexer.vision.torch_engine import TorchEngine

        return TorchEngine(weights, "cuda")
    if runtime.device == "cuda":
        raise IndexerError('runtime.device is "cuda", but PyTorch finds no GPU.')
    from indexer.vision.openvino_engine import OpenVinoEngine

    return OpenVinoEngine(weights, runtime.cores)
