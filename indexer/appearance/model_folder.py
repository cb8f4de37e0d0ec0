"""An encoder on disk: `model.json` beside `weights.safetensors`, in which the large matrices are whole numbers."""

import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError
from safetensors.numpy import load, save

from indexer.errors import IndexerError
from indexer.structures.geometry import Floats
from indexer.structures.recipe import TypeName
from indexer.utils.tomlfile import Section

SPEC, WEIGHTS = "model.json", "weights.safetensors"
SCALE_SUFFIX, BALANCE_SUFFIX = ".scale", ".balance"
WEIGHT_STEPS = 63  # on each side of zero. With 127, the integer sums of processors without VNNI overflow.

Weights = Mapping[str, Floats]


class Device(Section):
    """One look of a type that the encoder learnt from, such as one hospital's grasper."""

    source: str
    name: TypeName


class EncoderSpec(Section):
    """An encoder's `model.json`. Embeddings can be compared only if they come from the same `sha256`."""

    name: str
    architecture: Literal["encoder"] = "encoder"
    sha256: str = Field(pattern="^[0-9a-f]{64}$")  # of the weights
    devices: tuple[Device, ...] = ()  # the weights hold the typical embedding of each


class RoundedMatrix(NamedTuple):
    """A matrix as `steps * scale / balance`. A layer divides its input by the balance, which evens its channels out."""

    steps: NDArray[np.int8]  # (output, input)
    scale: Floats  # (output, 1)
    balance: Floats  # (input,)


class StoredWeights(Mapping[str, Floats]):
    """Converts each array to single precision when it is asked for. A compiled encoder needs only a few of them."""

    def __init__(self, stored: dict[str, NDArray[Any]]) -> None:
        self._stored = stored
        self._names = [name for name in stored if not name.endswith(SCALE_SUFFIX)]

    def __getitem__(self, name: str) -> Floats:
        scale, balance = (self._stored.get(name + suffix, 1) for suffix in (SCALE_SUFFIX, BALANCE_SUFFIX))
        return np.asarray(self._stored[name].astype(np.float32) * scale / balance, np.float32)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def rounded_matrix(weights: Weights, name: str) -> RoundedMatrix:
    """Returns one of the transformer's matrices in whole numbers. One that was read from a folder loses nothing."""
    unbalanced = weights[name]
    balance = weights.get(name + BALANCE_SUFFIX, np.ones(unbalanced.shape[1], np.float32))
    matrix = unbalanced * balance
    scale = np.abs(matrix).max(axis=1, keepdims=True).clip(min=1e-12) / WEIGHT_STEPS
    return RoundedMatrix(np.round(matrix / scale).astype(np.int8), scale.astype(np.float32), balance)


def read_encoder_spec(folder: Path) -> EncoderSpec:
    """Returns the folder's model.json."""
    try:
        return EncoderSpec.model_validate_json((folder / SPEC).read_bytes())
    except (OSError, ValidationError) as error:
        raise IndexerError(f"{folder} is not an encoder's folder: {error}") from error


def read_encoder_weights(folder: Path) -> Weights:
    """Returns the folder's weights in single precision, after checking them against the SHA-256 in model.json."""
    try:
        content = (folder / WEIGHTS).read_bytes()
    except OSError as error:
        raise IndexerError(f"Cannot read {folder / WEIGHTS}: {error.strerror}.") from error
    if hashlib.sha256(content).hexdigest() != read_encoder_spec(folder).sha256:
        raise IndexerError(f"{folder / WEIGHTS} is not the file that {SPEC} describes.")
    return StoredWeights(load(content))


def write_encoder(folder: Path, name: str, weights: Weights, devices: tuple[Device, ...]) -> EncoderSpec:
    """Writes the weights and model.json. The transformer's matrices are rounded."""
    stored: dict[str, NDArray[Any]] = {}
    for key, values in weights.items():
        if key.startswith("blocks.") and values.ndim == 2:
            stored[key], stored[key + SCALE_SUFFIX], _ = rounded_matrix(weights, key)
        else:
            stored[key] = np.ascontiguousarray(values, np.float32)
    content = save(stored)
    digest = hashlib.sha256(content).hexdigest()
    spec = EncoderSpec(name=f"{name}-{digest[:6]}", sha256=digest, devices=devices)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS).write_bytes(content)
    (folder / SPEC).write_text(spec.model_dump_json(indent=2) + "\n")
    return spec
