"""A model on disk: `model.json` beside `weights.safetensors`."""

import hashlib
from pathlib import Path

from pydantic import ValidationError

from indexer.detection.architectures import check_input, reference_of
from indexer.errors import IndexerError
from indexer.structures.recipe import ModelSpec

SPEC, WEIGHTS, PLAN = "model.json", "weights.safetensors", "training.toml"


def read_spec(folder: Path) -> ModelSpec:
    """Returns the folder's model.json. It refuses a model that cannot run here, so that no recipe is made from it."""
    try:
        spec = ModelSpec.model_validate_json((folder / SPEC).read_bytes())
    except (OSError, ValidationError) as error:
        raise IndexerError(f"{folder} is not a model folder: {error}") from error
    reference_of(spec.architecture)
    check_input(spec.architecture, spec.input)
    return spec


def read_weights(folder: Path) -> bytes:
    """Returns the folder's weights, after checking them against the SHA-256 in model.json."""
    try:
        weights = (folder / WEIGHTS).read_bytes()
    except OSError as error:
        raise IndexerError(f"Cannot read {folder / WEIGHTS}: {error.strerror}.") from error
    if hashlib.sha256(weights).hexdigest() != read_spec(folder).sha256:
        raise IndexerError(f"{folder / WEIGHTS} is not the file that {SPEC} describes.")
    return weights


def identity_of(name: str, weights: bytes) -> dict[str, str]:
    """Returns `name` and `sha256` for a model.json. Other weights give another name, so recipes can tell them apart."""
    digest = hashlib.sha256(weights).hexdigest()
    return {"name": f"{name}-{digest[:6]}", "sha256": digest}


def write_model(folder: Path, spec: ModelSpec, weights: bytes) -> None:
    """Writes model.json and the weights into an existing folder."""
    (folder / WEIGHTS).write_bytes(weights)
    (folder / SPEC).write_text(spec.model_dump_json(indent=2) + "\n")
