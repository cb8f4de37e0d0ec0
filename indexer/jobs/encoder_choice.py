"""Decides which appearance encoder a recipe has, and moves encoders between folders and the database."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.appearance.model_folder import SPEC, WEIGHTS, read_encoder_spec, read_encoder_weights
from indexer.appearance.naming import read_calibrations, read_devices
from indexer.db import encoders, recipes
from indexer.db.connection import Database
from indexer.errors import IndexerError
from indexer.structures.recipe import ModelSpec, Recipe, RecipeEncoder
from indexer.utils.atomic import private_model_folder, replacing
from indexer.utils.packaged import DEFAULT_ENCODER


class EncoderChoice(NamedTuple):
    encoder: RecipeEncoder | None = None
    folder: Path | None = None  # None if the database has it


def from_folder(folder: Path, detector: ModelSpec) -> EncoderChoice:
    spec, calibration = read_encoder_spec(folder), read_calibrations(folder).get(detector.sha256)
    values = calibration.model_dump(mode="json") if calibration else None
    return EncoderChoice(RecipeEncoder(name=spec.name, sha256=spec.sha256, calibration=values), folder)


def packaged_name() -> str:
    """Returns the name of the encoder that this release brings."""
    return read_encoder_spec(DEFAULT_ENCODER).name


def choose_encoder(configured: str | None, recipe: Recipe, stored: Sequence[Recipe]) -> EncoderChoice:
    """Returns the encoder that the configuration names, or else the recipe's own, calibrated for its detector.

    A new recipe, and one from before embeddings, take the packaged encoder.
    """
    name = configured
    if name is None and recipe.encoder:
        name = recipe.encoder.name
    elif name is None and recipe.predates_embedding:
        name = packaged_name()
    if not name:
        return EncoderChoice()
    if "/" in name:
        return from_folder(Path(name), recipe.model)
    kept = [(other.model.sha256, other.encoder) for other in stored if other.encoder and other.encoder.name == name]
    with_this_detector = [encoder for detector, encoder in kept if detector == recipe.model.sha256]
    if with_this_detector:
        return EncoderChoice(recipe.encoder if recipe.encoder in with_this_detector else with_this_detector[-1])
    if name == packaged_name():
        return from_folder(DEFAULT_ENCODER, recipe.model)
    if kept:
        return EncoderChoice(kept[-1][1].model_copy(update={"calibration": None}))
    names = sorted({packaged_name(), *(other.encoder.name for other in stored if other.encoder)})
    raise IndexerError(
        f"recipe.encoder is {name!r}. It must be a folder (with a / in it) or one of: {', '.join(names)}."
    )


def store_encoder(connection: Connection, folder: Path) -> None:
    read_encoder_weights(folder)  # which checks them
    weights, spec = (folder / WEIGHTS).read_bytes(), (folder / SPEC).read_text("utf-8")
    encoders.add(connection, read_encoder_spec(folder).sha256, weights, spec, read_devices(folder))


def cached_folder(database: Database, encoder: RecipeEncoder, home: Path) -> Path:
    """Returns a folder in the home that holds a stored encoder, and writes it first if it is not there."""
    folder = private_model_folder(home, encoder.sha256)
    if not (folder / SPEC).exists() or not (folder / WEIGHTS).exists():
        with database.transaction() as connection:
            weights, spec = recipes.weights_of(connection, encoder), encoders.spec_of(connection, encoder.sha256)
        assert weights, "a stored encoder refers to its weights"
        for name, content in ((WEIGHTS, weights), (SPEC, spec.encode())):
            with replacing(folder / name) as unfinished:
                unfinished.write_bytes(content)
    return folder
