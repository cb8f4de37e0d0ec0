"""Decides which recipe a command works with."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection

from indexer.context import open_database, private_cluster
from indexer.db import recipes
from indexer.db.connection import Database
from indexer.detection.model_folder import read_spec, read_weights
from indexer.errors import IndexerError
from indexer.jobs.encoder_choice import cached_folder, choose_encoder, store_encoder
from indexer.pipeline.stages import STAGE_VERSIONS
from indexer.settings import RecipeSettings, RuntimeSettings, database_url, home_folder, load_settings
from indexer.structures.recipe import ModelSpec, Recipe, Tuning
from indexer.utils.packaged import DEFAULT_MODEL

if TYPE_CHECKING:
    from indexer.pipeline.stage import Models
    from indexer.structures.detections import Detector


class Choice(NamedTuple):
    """A recipe, and where to get the weights of its models."""

    recipe: Recipe
    fetch_weights: Callable[[ModelSpec], bytes]
    database: Database | None
    encoder_folder: Path | None = None  # None if the database has the encoder, or the recipe has none

    def load_detector(self, home: Path, runtime: RuntimeSettings, model: ModelSpec | None = None) -> "Detector":
        """Returns one of the recipe's detectors, by default its first."""
        from indexer.detection.loading import load_detector  # a command with nothing to analyse does not need it

        return load_detector(model or self.recipe.model, self.fetch_weights, home, runtime)

    def load(self, home: Path, runtime: RuntimeSettings) -> "Models":
        """Returns all the recipe's models, ready to run."""
        from indexer.appearance.encoder import load_encoder

        models: Models = {"model": self.load_detector(home, runtime)}
        if self.recipe.segmenter:
            models["segmenter"] = self.load_detector(home, runtime, self.recipe.segmenter)
        if self.encoder_folder:
            models["encoder"] = load_encoder(self.encoder_folder, runtime, home)
        elif self.recipe.encoder and self.database:
            models["encoder"] = load_encoder(cached_folder(self.database, self.recipe.encoder, home), runtime, home)
        return models


def stored_weights(database: Database, model: ModelSpec) -> bytes:
    with database.transaction() as connection:
        weights = recipes.weights_of(connection, model)
    assert weights, "a stored recipe refers to its weights"
    return weights


def stored_choice(database: Database, recipe: Recipe) -> Choice:
    """Returns the choice of a recipe whose models are all in the database."""
    return Choice(recipe, partial(stored_weights, database), database)


def with_current_methods(choice: Choice, stored: list[recipes.StoredRecipe], encoder: str | None = None) -> Choice:
    """Returns the choice with the versions of this program's stages, and with the encoder that goes with them."""
    recipe = choice.recipe
    if any(version > STAGE_VERSIONS.get(stage, 0) for stage, version in recipe.methods.items()):
        raise IndexerError("The index has rows from a newer release of the indexer. Upgrade the indexer here too.")
    chosen = choose_encoder(encoder, recipe, [entry.recipe for entry in stored])
    recipe = recipe.model_copy(update={"methods": STAGE_VERSIONS, "encoder": chosen.encoder})
    return choice._replace(recipe=recipe, encoder_folder=chosen.folder)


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
    configured = settings.model_dump(exclude_unset=True, exclude={"encoder"})
    if not preferred and not settings.model:
        configured["model"] = str(DEFAULT_MODEL)
    for key, value in configured.items():
        if key in Tuning.model_fields:
            values[key] = value
        elif value:  # every other setting names a model
            values[key] = named(key, value)
        elif not Recipe.model_fields[key].is_required():
            values[key] = None
    choice = Choice(Recipe.model_validate(values), fetch_weights, database)
    return with_current_methods(choice, stored, settings.encoder)


def register(connection: Connection, choice: Choice) -> recipes.StoredRecipe:
    """Returns the stored form of the recipe, and stores it first if it is new."""
    if found := recipes.find(connection, choice.recipe):
        return found
    if choice.encoder_folder:
        store_encoder(connection, choice.encoder_folder)
    return recipes.add(connection, choice.recipe, list(map(choice.fetch_weights, choice.recipe.models.values())))


def recipe_in_use() -> Choice:
    """Returns the recipe that `index` would use. It creates no database where there is none."""
    home, url = home_folder(), database_url()
    database = open_database(home, url) if url or private_cluster(home).exists else None
    return choose_recipe(load_settings().recipe, database)
