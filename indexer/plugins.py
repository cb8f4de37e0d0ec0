"""Everything that another package needs to add a detector. See docs/plugins.md."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from indexer.detection.architectures import Model, check_input
from indexer.detection.model_folder import identity_of, write_model
from indexer.detection.predictions import PredictionError, Predictions, to_detections
from indexer.errors import IndexerError
from indexer.structures.detections import Detection
from indexer.structures.geometry import Pixels
from indexer.structures.recipe import ModelSpec
from indexer.structures.resizing import resized
from indexer.utils.tomlfile import describe

__all__ = ["BaseDetector", "Model", "Predictions", "write_model_folder"]


class BaseDetector(ABC):
    """The base class of a plug-in. A subclass loads its network in `__init__`, and runs it in `predict`."""

    def __init__(self, model: Model) -> None:
        check_input(model.spec.architecture, model.spec.input)
        assert model.spec.input
        self.spec = model.spec
        self.description = f"{model.spec.architecture} on {model.device}"
        self.__size = model.spec.input.size
        self.__lock = threading.Lock()

    @abstractmethod
    def predict(self, images: Pixels) -> Sequence[Predictions]:
        """Returns the predictions for each image. Only one thread calls it at a time.

        `images` is a uint8 array of (image, row, column, RGB), at the input size that the model states.
        """

    def detect(self, pictures: Sequence[Pixels] | Pixels, min_score: float) -> list[list[Detection]]:
        """Runs `predict`, checks its results, and returns them as detections. The indexer calls this."""
        with self.__lock:
            results = self.predict(resized(pictures, self.__size))
            try:
                if not is_list_of_predictions(results) or len(results) != len(pictures):
                    raise PredictionError("`predict` must return a list with one `Predictions` for each image.")
                return [to_detections(result, self.__size, len(self.spec.types), min_score) for result in results]
            except PredictionError as error:
                raise IndexerError(f"The detector {self.spec.architecture!r} gave a wrong result: {error}") from error


def is_list_of_predictions(results: object) -> bool:
    return isinstance(results, Sequence) and all(isinstance(result, Predictions) for result in results)


def write_model_folder(
    folder: str | Path,
    weights: bytes,
    *,
    architecture: str,
    types: Sequence[str],
    width: int,
    height: int,
    keep_aspect: bool = False,
    **more: Any,
) -> ModelSpec:
    """Writes a model folder that `recipe.model` or `recipe.segmenter` can name, and returns its model.json.

    Args:
        folder: It is created if necessary. The model is named after it, with the start of the weights' SHA-256.
        weights: The content of the weights file, such as the result of `safetensors.torch.save`.
        architecture: The name of the plug-in's entry point.
        types: The names of the instrument types, in the order of the network's labels.
        width, height: The size of the images that the network is given.
        keep_aspect: Whether the field keeps its true shape between black bars. Otherwise it is stretched.
        more: Other keys of model.json, such as `min_score`.
    """
    folder = Path(folder)
    values: dict[str, Any] = {
        "architecture": architecture,
        "types": types,
        "input": {"width": width, "height": height, "keep_aspect": keep_aspect},
    }
    try:
        spec = ModelSpec.model_validate(identity_of(folder.resolve().name, weights) | values | more)
    except ValidationError as error:
        raise IndexerError("\n".join(describe(problem, ModelSpec) for problem in error.errors())) from error
    check_input(spec.architecture, spec.input)
    folder.mkdir(parents=True, exist_ok=True)
    write_model(folder, spec, weights)
    return spec
