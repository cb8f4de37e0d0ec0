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
from indexer.pipeline.stages import STAGE_VERSIONS
from indexer.settings import RecipeSettings, RuntimeSettings, database_url, home_folder, load_settings
from indexer.structures.recipe import ModelSpec, Recipe, Tuning
from indexer.utils.packaged import DEFAULT_MODEL

if TYPE_CHECKING:
    from indexer.pipeline.stage import Models


class Choice(NamedTuple):
    """A recipe, and where to get the weights of its models."""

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


def with_current_methods(recipe: Recipe) -> Recipe:
    """Returns the recipe with the versions of this program's stages."""
    if any(version > STAGE_VERSIONS.get(stage, 0) for stage, version in recipe.methods.items()):
        raise IndexerError("The index has rows from a newer release of the indexer. Upgrade the indexer here too.")
    return recipe.model_copy(update={"methods": STAGE_VERSIONS})


def choose_recipe(settings: RecipeSettings, database: Database | None) -> Choice:
    """Returns the promoted recipe, with this program's methods and with whatever the configuration sets.

    Only a new database takes the package's model and defaults, so an upgrade never starts a re-index.
    """
    preferred, stored = None, []
    if database:
        with database.transaction() as connection:
            preferred, stored = recipes.preferred(connection), recipes.stored(connection)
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

    values = preferred.recipe.model_dump() if preferred else {}
    configured = settings.model_dump(exclude_unset=True)
    if not preferred and not settings.model:
        configured["model"] = str(DEFAULT_MODEL)
    for key, value in configured.items():
        if key in Tuning.model_fields:
            values[key] = value
        elif value:  # every other setting names a model
            values[key] = named(key, value)
        elif not Recipe.model_fields[key].is_required():
            values[key] = None
    return Choice(with_current_methods(Recipe.model_validate(values)), fetch_weights)


def register(connection: Connection, choice: Choice) -> recipes.StoredRecipe:
    """Returns the stored form of the recipe, and stores it first if it is new."""
    if found := recipes.find(connection, choice.recipe):
        return found
    return recipes.add(connection, choice.recipe, list(map(choice.fetch_weights, choice.recipe.models.values())))


def recipe_in_use() -> Choice:
    """Returns the recipe that `index` would use. It creates no database where there is none."""
    home, url = home_folder(), database_url()
    database = open_database(home, url) if url or private_cluster(home).exists else None
    return choose_recipe(load_settings().recipe, database)
