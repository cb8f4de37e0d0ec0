"""Stored recipes and their weights, and which recipe is the promoted one."""

from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute, take_turn
from indexer.errors import IndexerError
from indexer.structures.recipe import ModelSpec, Recipe, rate_text


class StoredRecipe(NamedTuple):
    recipe_id: int
    recipe: Recipe


def stored(connection: Connection) -> list[StoredRecipe]:
    rows = execute(connection, "SELECT recipe_id, spec FROM store.recipe ORDER BY recipe_id")
    return [StoredRecipe(recipe_id, Recipe.model_validate(spec)) for recipe_id, spec in rows]


def by_id(connection: Connection, recipe_id: int) -> StoredRecipe:
    for entry in stored(connection):
        if entry.recipe_id == recipe_id:
            return entry
    raise IndexerError(f"There is no recipe {recipe_id}; `indexer status` lists them.")


def promoted(connection: Connection) -> StoredRecipe | None:
    recipe_id = execute(connection, "SELECT recipe_id FROM store.promotion").scalar()
    return by_id(connection, recipe_id) if recipe_id else None


def find(connection: Connection, recipe: Recipe) -> StoredRecipe | None:
    return next((entry for entry in stored(connection) if entry.recipe == recipe), None)


def weights_of(connection: Connection, model: ModelSpec) -> bytes | None:
    content = execute(connection, "SELECT content FROM store.weights WHERE sha256 = :sha", sha=model.sha256).scalar()
    return content and bytes(content)


def add(connection: Connection, recipe: Recipe, weights: list[bytes]) -> StoredRecipe:
    """`weights` are those of the recipe's models. A database's first recipe is promoted."""
    take_turn(connection, "recipes")
    if existing := find(connection, recipe):
        return existing
    for model, content in zip(recipe.models.values(), weights, strict=True):
        sql = "INSERT INTO store.weights VALUES (:sha, :content) ON CONFLICT DO NOTHING"
        execute(connection, sql, sha=model.sha256, content=content)
    sql = """
        INSERT INTO store.instrument (name)
        SELECT name FROM unnest(:types) name WHERE name NOT IN (SELECT n.name FROM store.instrument n);
        INSERT INTO store.recipe (spec, sha256, fps) VALUES (:spec, :sha, :fps) RETURNING recipe_id"""
    values = {"sha": recipe.model.sha256, "types": list(recipe.model.types), "fps": rate_text(recipe.fps)}
    recipe_id = execute(connection, sql, spec=recipe.model_dump_json(), **values).scalar_one()
    execute(connection, "UPDATE store.promotion SET recipe_id = :id WHERE recipe_id IS NULL", id=recipe_id)
    return StoredRecipe(recipe_id, recipe)


def promote(connection: Connection, recipe_id: int) -> tuple[int, int]:
    """Returns how many videos now show that recipe's rows, and how many have none of it yet and keep theirs."""
    by_id(connection, recipe_id)
    take_turn(connection, "catalog")
    execute(connection, "UPDATE store.promotion SET recipe_id = :id", id=recipe_id)
    sql = """
        UPDATE store.video v SET live_run_id = n.complete_run_id FROM store.needed_run n
         WHERE n.video_id = v.video_id AND n.recipe_id = :id AND v.live_run_id <> n.complete_run_id;
        SELECT count(*) FILTER (WHERE recipe = :id), count(*) FILTER (WHERE recipe <> :id) FROM archive.videos"""
    switched, behind = execute(connection, sql, id=recipe_id).one()
    return switched, behind
