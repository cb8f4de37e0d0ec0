"""Decides which recipe a command works with."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection

from indexer.db import recipes
from indexer.db.connection import Database
from indexer.errors import IndexerError
from indexer.packaged import DEFAULT_MODEL
from indexer.records.recipe import ModelSpec, Recipe
from indexer.settings import RecipeSettings, RuntimeSettings
from indexer.vision.model_folder import read_spec, read_weights

if TYPE_CHECKING:
    from indexer.pipeline.analysis import Models


class Choice(NamedTuple):
    recipe: Recipe
    fetch_weights: Callable[[ModelSpec], bytes]

    def load(self, home: Path, runtime: RuntimeSettings) -> "Models":
        from indexer.pipeline.analysis import Models  # a command with nothing to analyse loads no model's libraries
        from indexer.vision.loading import load_detector

        return Models(*(load_detector(model, self.fetch_weights, home, runtime) for model in self.recipe.models))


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
    kept = {model.name: model for entry in stored for model in entry.recipe.models}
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
    values |= settings.model_dump(exclude_unset=True, exclude={"model", "segmenter"})
    if settings.model or not promoted:
        values["model"] = named("model", settings.model or str(DEFAULT_MODEL))
    if settings.segmenter is not None:
        values["segmenter"] = named("segmenter", settings.segmenter) if settings.segmenter else None
    return Choice(Recipe.model_validate(values), fetch_weights)


def register(connection: Connection, choice: Choice) -> recipes.StoredRecipe:
    if found := recipes.find(connection, choice.recipe):
        return found
    return recipes.add(connection, choice.recipe, list(map(choice.fetch_weights, choice.recipe.models)))
