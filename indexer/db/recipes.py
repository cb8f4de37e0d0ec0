"""Stored recipes and their weights, and which recipe is the promoted one."""

from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute, take_turn
from indexer.errors import IndexerError
from indexer.structures.recipe import ModelSpec, Recipe, RecipeEncoder, rate_text


class StoredRecipe(NamedTuple):
    recipe_id: int
    recipe: Recipe


def stored(connection: Connection) -> list[StoredRecipe]:
    """Returns all recipes, oldest first."""
    rows = execute(connection, "SELECT recipe_id, spec FROM store.recipe ORDER BY recipe_id")
    return [StoredRecipe(recipe_id, Recipe.model_validate(spec)) for recipe_id, spec in rows]


def by_id(connection: Connection, recipe_id: int) -> StoredRecipe:
    for entry in stored(connection):
        if entry.recipe_id == recipe_id:
            return entry
    raise IndexerError(f"There is no recipe {recipe_id}; `indexer status` lists them.")


def preferred(connection: Connection) -> StoredRecipe | None:
    """Returns the recipe that indexing starts from: the one that `upgrade` has begun, or else the promoted one."""
    recipe_id = execute(connection, "SELECT coalesce(upcoming_recipe_id, recipe_id) FROM store.promotion").scalar()
    return by_id(connection, recipe_id) if recipe_id else None


def is_promoted(connection: Connection, recipe_id: int) -> bool:
    """Tells whether it is the promoted recipe, or differs from that one only in its methods."""
    sql = "SELECT EXISTS (SELECT FROM store.promoted_recipe WHERE recipe_id = :id)"
    return bool(execute(connection, sql, id=recipe_id).scalar())


def find(connection: Connection, recipe: Recipe) -> StoredRecipe | None:
    return next((entry for entry in stored(connection) if entry.recipe == recipe), None)


def with_any_methods(connection: Connection, recipe: Recipe) -> list[StoredRecipe]:
    """Returns the stored recipes that equal this one apart from their methods, oldest first."""

    def updated(other: Recipe) -> Recipe:
        encoder = recipe.encoder if other.predates_embedding else other.encoder
        return other.model_copy(update={"methods": recipe.methods, "encoder": encoder})

    return [entry for entry in stored(connection) if updated(entry.recipe) == recipe]


def weights_of(connection: Connection, model: ModelSpec | RecipeEncoder) -> bytes | None:
    content = execute(connection, "SELECT content FROM store.weights WHERE sha256 = :sha", sha=model.sha256).scalar()
    return content and bytes(content)


def add_weights(connection: Connection, sha256: str, content: bytes) -> None:
    sql = "INSERT INTO store.weights VALUES (:sha, :content) ON CONFLICT DO NOTHING"
    execute(connection, sql, sha=sha256, content=content)


def add(connection: Connection, recipe: Recipe, weights: list[bytes]) -> StoredRecipe:
    """Stores a recipe with the weights of its models.

    A database's first recipe is promoted. So is the promoted recipe with newer methods, because the old methods are
    no longer in the program. The runs of the earlier recipe count as done for it, so nothing is indexed again.
    """
    take_turn(connection, "recipes")
    if existing := find(connection, recipe):
        return existing
    for model, content in zip(recipe.models.values(), weights, strict=True):
        add_weights(connection, model.sha256, content)
    earlier = [entry.recipe_id for entry in with_any_methods(connection, recipe)]
    sql = """
        INSERT INTO store.instrument (name)
        SELECT name FROM unnest(CAST(:types AS text[])) name
         WHERE name NOT IN (SELECT n.name FROM store.instrument n);
        INSERT INTO store.recipe (spec, sha256, fps, earlier_recipe_ids)
        VALUES (:spec, :sha, :fps, :earlier) RETURNING recipe_id"""
    values = {"sha": recipe.model.sha256, "types": list(recipe.model.types), "fps": rate_text(recipe.fps)}
    recipe_id = execute(connection, sql, spec=recipe.model_dump_json(), earlier=earlier, **values).scalar_one()
    sql = "UPDATE store.promotion SET recipe_id = :id WHERE recipe_id IS NULL OR recipe_id = ANY(:earlier)"
    execute(connection, sql, id=recipe_id, earlier=earlier)
    return StoredRecipe(recipe_id, recipe)


def set_upcoming(connection: Connection, recipe_id: int | None) -> None:
    """Makes indexing work towards that recipe beside the live rows, until the next promotion."""
    execute(connection, "UPDATE store.promotion SET upcoming_recipe_id = :id", id=recipe_id)


def promote(connection: Connection, recipe_id: int) -> tuple[int, int]:
    """Returns how many videos now show that recipe's rows, and how many have none of it yet and keep theirs."""
    by_id(connection, recipe_id)
    take_turn(connection, "catalog")
    execute(connection, "UPDATE store.promotion SET recipe_id = :id, upcoming_recipe_id = NULL", id=recipe_id)
    sql = """
        UPDATE store.video v SET live_run_id = n.complete_run_id FROM store.needed_run n
         WHERE n.video_id = v.video_id AND n.recipe_id = :id AND v.live_run_id <> n.complete_run_id;
        SELECT count(p.recipe_id), count(*) - count(p.recipe_id)
          FROM store.video v JOIN store.run r ON r.run_id = v.live_run_id
          LEFT JOIN store.promoted_recipe p USING (recipe_id)"""
    switched, behind = execute(connection, sql, id=recipe_id).one()
    return switched, behind
