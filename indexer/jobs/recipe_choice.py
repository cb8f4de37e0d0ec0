"""Decides which recipe a command works with."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection

from indexer.context import open_database, private_cluster
from indexer.db import recipes
from indexer.db.connection import Database
from indexer.detection.model_folder import read_spec, read_weights
from indexer.errors import IndexerError
from indexer.settings import RecipeSettings, RuntimeSettings, database_url, home_folder, load_settings
from indexer.structures.recipe import ModelSpec, Recipe, Tuning
from indexer.utils.packaged import DEFAULT_MODEL

if TYPE_CHECKING:
    from indexer.pipeline.stage import Models


class Choice(NamedTuple):
    recipe: Recipe
    fetch_weights: Callable[[ModelSpec], bytes]

    def load(self, home: Path, runtime: RuntimeSettings) -> "Models":
        from indexer.detection.loading import load_detector  # a command with nothing to analyse does not need it

        models = self.recipe.models.items()
        return {field: load_detector(model, self.fetch_weights, home, runtime) for field, model in models}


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
    kept = {model.name: model for entry in stored for model in entry.recipe.models.values()}
    folders: dict[str, Path] = {}

    def named(key: str, name: str) -> ModelSpec:
        if name in kept:
            return kept[name]
        folder = Path(name) if "/" in name else DEFAULT_MODEL
        model = read_spec(folder)
        if name not in (model.name, str(folder)):
            names = ", ".join(sorted({*kept, model.name}))
            raise IndexerError(f"recipe.{key} is {name!r}. It must be a folder (with a / in it) or one of: {names}.")
        folders[model.sha256] = folder
        return model

    def fetch_weights(model: ModelSpec) -> bytes:
        folder = folders.get(model.sha256)
        return stored_weights(database, model) if database and not folder else read_weights(folder or DEFAULT_MODEL)

    values = promoted.recipe.model_dump() if promoted else {}
    configured = settings.model_dump(exclude_unset=True)
    if not promoted and not settings.model:
        configured["model"] = str(DEFAULT_MODEL)
    for key, value in configured.items():
        if key in Tuning.model_fields:
            values[key] = value
        elif value:  # every other setting names a model
            values[key] = named(key, value)
        elif not Recipe.model_fields[key].is_required():
            values[key] = None
    return Choice(Recipe.model_validate(values), fetch_weights)


def register(connection: Connection, choice: Choice) -> recipes.StoredRecipe:
    if found := recipes.find(connection, choice.recipe):
        return found
    return recipes.add(connection, choice.recipe, list(map(choice.fetch_weights, choice.recipe.models.values())))


def recipe_in_use() -> Choice:
    """Returns the recipe that `index` would use. It creates no database where there is none."""
    home, url = home_folder(), database_url()
    database = open_database(home, url) if url or private_cluster(home).exists else None
    return choose_recipe(load_settings().recipe, database)
