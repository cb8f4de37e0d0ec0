"""Decides which recipe a command works with."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import recipes
from indexer.db.connection import Database
from indexer.errors import IndexerError
from indexer.packaged import DEFAULT_MODEL
from indexer.records.recipe import ModelSpec, Recipe
from indexer.settings import RecipeSettings
from indexer.vision.model_folder import read_spec, read_weights


class Choice(NamedTuple):
    recipe: Recipe
    fetch_weights: Callable[[], bytes]


def stored_weights(database: Database, model: ModelSpec) -> bytes:
    with database.transaction() as connection:
        weights = recipes.weights_of(connection, model)
    assert weights, "a stored recipe refers to its weights"
    return weights


def choose_recipe(settings: RecipeSettings, database: Database | None) -> Choice:
    """The promoted recipe, changed by whatever the configuration sets.

    Only a new database takes the package's model and defaults, so an upgrade never starts a re-index.
    """
    promoted, stored = None, []
    if database:
        with database.transaction() as connection:
            promoted, stored = recipes.promoted(connection), recipes.stored(connection)
    kept = {entry.recipe.model.name: entry.recipe.model for entry in stored}

    folder = None
    if settings.model is None and promoted:
        model = promoted.recipe.model
    elif settings.model in kept:
        model = kept[settings.model]
    else:
        folder = Path(settings.model) if settings.model and "/" in settings.model else DEFAULT_MODEL
        model = read_spec(folder)
        if folder == DEFAULT_MODEL and settings.model not in (None, model.name, str(folder)):
            names = ", ".join(sorted({*kept, model.name}))
            raise IndexerError(
                f"recipe.model is {settings.model!r}. It must be a folder (with a / in it) or one of: {names}."
            )

    def fetch_weights() -> bytes:
        return stored_weights(database, model) if database and not folder else read_weights(folder or DEFAULT_MODEL)

    values = promoted.recipe.model_dump() if promoted else {}
    values |= settings.model_dump(exclude_unset=True) | {"model": model}
    return Choice(Recipe.model_validate(values), fetch_weights)


def register(connection: Connection, choice: Choice) -> recipes.StoredRecipe:
    return recipes.find(connection, choice.recipe) or recipes.add(connection, choice.recipe, choice.fetch_weights())
