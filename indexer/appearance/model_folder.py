"""An encoder on disk: `model.json` beside `weights.safetensors`, in which the large matrices have 8 bits."""

import hashlib
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError
from safetensors.numpy import load, save

from indexer.errors import IndexerError
from indexer.structures.geometry import Floats
from indexer.structures.recipe import TypeName
from indexer.utils.tomlfile import Section

SPEC, WEIGHTS = "model.json", "weights.safetensors"
SCALE_SUFFIX = ".scale"

Weights = dict[str, Floats]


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
    stored = load(content)
    return {
        name: values.astype(np.float32) * stored.get(name + SCALE_SUFFIX, np.float32(1))
        for name, values in stored.items()
        if not name.endswith(SCALE_SUFFIX)
    }


def write_encoder(folder: Path, name: str, weights: Weights, devices: tuple[Device, ...]) -> EncoderSpec:
    """Writes the weights and model.json. Each row of the transformer's matrices is rounded to 255 steps."""
    stored: dict[str, NDArray[Any]] = {}
    for key, values in weights.items():
        if key.startswith("blocks.") and values.ndim == 2:
            scale = np.abs(values).max(axis=1, keepdims=True).clip(min=1e-12) / 127
            stored[key] = np.round(values / scale).astype(np.int8)
            stored[key + SCALE_SUFFIX] = scale.astype(np.float32)
        else:
            stored[key] = np.ascontiguousarray(values, np.float32)
    content = save(stored)
    digest = hashlib.sha256(content).hexdigest()
    spec = EncoderSpec(name=f"{name}-{digest[:6]}", sha256=digest, devices=devices)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / WEIGHTS).write_bytes(content)
    (folder / SPEC).write_text(spec.model_dump_json(indent=2) + "\n")
    return spec
