"""A model on disk: `model.json` beside `weights.safetensors`."""

import hashlib
from pathlib import Path

from pydantic import ValidationError

from indexer.errors import IndexerError
from indexer.structures.recipe import ModelSpec

SPEC, WEIGHTS, PLAN = "model.json", "weights.safetensors", "training.toml"


def read_spec(folder: Path) -> ModelSpec:
    try:
        return ModelSpec.model_validate_json((folder / SPEC).read_bytes())
    except (OSError, ValidationError) as error:
        raise IndexerError(f"{folder} is not a model folder: {error}") from error


def read_weights(folder: Path) -> bytes:
    try:
        weights = (folder / WEIGHTS).read_bytes()
    except OSError as error:
        raise IndexerError(f"Cannot read {folder / WEIGHTS}: {error.strerror}.") from error
    if hashlib.sha256(weights).hexdigest() != read_spec(folder).sha256:
        raise IndexerError(f"{folder / WEIGHTS} is not the file that {SPEC} describes.")
    return weights


def write_model(folder: Path, spec: ModelSpec, weights: bytes) -> None:
    (folder / WEIGHTS).write_bytes(weights)
    (folder / SPEC).write_text(spec.model_dump_json(indent=2) + "\n")
