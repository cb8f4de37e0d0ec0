"""Stored encoders. Naming and teaching read what they need from here, and so need no file."""

from safetensors.numpy import load, save
from sqlalchemy import Connection

from indexer.appearance.naming import Calibration, Naming
from indexer.db.connection import execute
from indexer.db.recipes import add_weights
from indexer.structures.geometry import Floats
from indexer.structures.recipe import Recipe


def add(connection: Connection, sha256: str, weights: bytes, spec: str, devices: dict[str, Floats]) -> None:
    """Stores an encoder. `spec` is the text of its model.json."""
    add_weights(connection, sha256, weights)
    sql = "INSERT INTO store.encoder VALUES (:sha, :spec, :devices) ON CONFLICT DO NOTHING"
    execute(connection, sql, sha=sha256, spec=spec, devices=save(devices))


def spec_of(connection: Connection, sha256: str) -> str:
    return execute(connection, "SELECT spec FROM store.encoder WHERE sha256 = :sha", sha=sha256).scalar_one()


def devices_of(connection: Connection, sha256: str) -> dict[str, Floats]:
    """Returns, by name, the typical embeddings of the instruments that the encoder learnt from."""
    content = execute(connection, "SELECT devices FROM store.encoder WHERE sha256 = :sha", sha=sha256).scalar_one()
    return dict(sorted(load(bytes(content)).items()))


def naming_of(connection: Connection, recipe: Recipe) -> Naming:
    """Returns what names the recipe's tracks before any teaching."""
    if not recipe.encoder or not recipe.encoder.calibration:
        return Naming(recipe.model, {}, None)
    calibration = Calibration.model_validate(recipe.encoder.calibration)
    return Naming(recipe.model, devices_of(connection, recipe.encoder.sha256), calibration)
