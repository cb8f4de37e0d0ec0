"""Finds the code that runs a model: one of the built-in architectures, or one that another package registers."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from indexer.errors import IndexerError
from indexer.structures.detections import Detector
from indexer.structures.recipe import InputSpec, ModelSpec

ENTRY_POINT_GROUP = "indexer.detectors"
# Each is written like an entry point, and is imported only when a model needs it.
BUILT_IN = {
    "tip-mask": "indexer.detection.tipmask.detector:load",
    "yolo9000": "indexer.detection.yolo9000.detector:YoloDetector",
    "mask-rcnn": "indexer.detection.mask_rcnn.detector:MaskRcnnDetector",
}
# These networks halve their input five times, and then join feature maps of different sizes.
SIDE_MULTIPLES = {"tip-mask": 32, "yolo9000": 32}


@dataclass(frozen=True)
class Model:
    """Everything that an architecture needs to load one model."""

    spec: ModelSpec  # the content of model.json
    weights: Path  # a local copy of the weights
    device: str  # "cpu" or "cuda"
    cores: int = 1  # the number of processor cores that indexing may use


Loader = Callable[[Model], Detector]


def reference_of(architecture: str) -> str:
    """Returns the "module:name" of the architecture's loader. Installed packages are searched only for a plug-in."""
    if architecture in BUILT_IN:
        return BUILT_IN[architecture]
    from importlib.metadata import entry_points

    installed = entry_points(group=ENTRY_POINT_GROUP)
    references = {f"{entry.module}:{entry.attr or ''}" for entry in installed.select(name=architecture)}
    if not references:
        known = ", ".join(sorted({*BUILT_IN, *installed.names}))
        raise IndexerError(
            f"The architecture {architecture!r} is not installed. Install the package that registers it under the "
            f"entry point group {ENTRY_POINT_GROUP}. The installed architectures are: {known}."
        )
    if len(references) > 1:
        raise IndexerError(
            f"Several packages register the architecture {architecture!r}: {', '.join(sorted(references))}. "
            "Uninstall all but one of them."
        )
    return references.pop()


def find_loader(architecture: str) -> Loader:
    """Imports and returns the class or function that makes a detector of this architecture."""
    reference = reference_of(architecture)
    try:
        loader = pkgutil.resolve_name(reference)
    except (ImportError, AttributeError) as error:
        raise IndexerError(f"The architecture {architecture!r} cannot be imported from {reference}: {error}") from error
    if not callable(loader):
        raise IndexerError(f"The entry point of the architecture {architecture!r} must name a class or a function.")
    return loader


def check_input(architecture: str, stated: InputSpec | None) -> None:
    """Raises an error if the architecture cannot work with this input size."""
    if stated is None:
        if architecture not in BUILT_IN:
            raise IndexerError(f"A model of the architecture {architecture!r} must state its `input` in model.json.")
        return
    multiple = SIDE_MULTIPLES.get(architecture, 1)
    if stated.width % multiple or stated.height % multiple:
        raise IndexerError(
            f"The input of a {architecture} model must have sides that are multiples of {multiple}, "
            f"but it is {stated.width}x{stated.height}."
        )
