"""What a release offers for videos that are already indexed. Indexing again takes long, so the user starts it."""

from typing import NamedTuple

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import queries, recipes, runs, upgrades
from indexer.db.upgrades import Backlog
from indexer.detection.model_folder import read_spec
from indexer.errors import IndexerError
from indexer.jobs.encoder_choice import packaged_name
from indexer.jobs.recipe_choice import choose_recipe, register
from indexer.pipeline.stages import STAGE_VERSIONS
from indexer.utils.packaged import DEFAULT_MODEL
from indexer.utils.wording import counted

ASSUMED_SPEED = 5  # times faster than real time, until this index has a speed of its own: 1080p on two older cores
DEFAULT_MODEL_PREFIX = "default-"  # of the name of each release's packaged detector
NEWER_METHODS = (
    "This release has newer methods, among them the measures of motion and the embeddings that `similar` and "
    "`teach` need."
)
REQUESTED = "`indexer upgrade` asked for the newer methods"


class Offer(NamedTuple):
    summary: str
    command: str
    effort: str

    def __str__(self) -> str:
        return f"{self.summary} `{self.command}` indexes {self.effort}, beside the live rows."


def effort(connection: Connection, backlog: Backlog) -> str:
    """Returns how many videos there are, and how long one worker would need for them."""
    minutes = backlog.duration_ms / 60_000 / (upgrades.measured_speed(connection) or ASSUMED_SPEED)
    time = counted(round(minutes / 60), "hour") if minutes >= 120 else counted(max(round(minutes), 1), "minute")
    return f"{counted(len(backlog.video_ids), 'video')} again in about {time}"


def offers(connection: Connection) -> list[Offer]:
    """Returns what `indexer upgrade` could do now. A reader's role is enough."""
    found = []
    older = upgrades.with_older_methods(connection, STAGE_VERSIONS)
    if older.video_ids:
        found.append(Offer(NEWER_METHODS, "indexer upgrade", effort(connection, older)))
    used = queries.model_names(connection)
    brought = [name for name in (read_spec(DEFAULT_MODEL).name, packaged_name()) if name not in used]
    if not any(row.encoder for row in queries.recipes(connection)):  # the newer methods bring the first encoder
        brought = [name for name in brought if name != packaged_name()]
    if brought and any(name.startswith(DEFAULT_MODEL_PREFIX) for name in used):  # others have chosen their own model
        summary = f"This release brings the model {' and the model '.join(brought)}."
        found.append(Offer(summary, "indexer upgrade --model", effort(connection, upgrades.all_indexed(connection))))
    return found


def start_methods(context: Context) -> str | None:
    """Puts the videos with rows from older methods into the backlog. Returns the effort, or None if there are none."""
    with context.database.transaction() as connection:
        older = upgrades.with_older_methods(connection, STAGE_VERSIONS)
        runs.mark_live_run_outdated(connection, older.video_ids, REQUESTED)
        return effort(connection, older) if older.video_ids else None


def start_model(context: Context) -> tuple[int, str]:
    """Makes indexing work towards the packaged model. Returns the new recipe's number and the effort."""
    settings = context.settings.recipe
    if settings.model:
        raise IndexerError("The configuration sets recipe.model. Remove that line to use this release's model.")
    encoder = packaged_name() if settings.encoder is None else settings.encoder
    update = {"model": str(DEFAULT_MODEL), "encoder": encoder}
    choice = choose_recipe(settings.model_copy(update=update), context.database)
    with context.database.transaction() as connection:
        recipe_id = register(connection, choice).recipe_id
        if recipes.is_promoted(connection, recipe_id):
            raise IndexerError("This release's model is already in use.")
        recipes.set_upcoming(connection, recipe_id)
        return recipe_id, effort(connection, upgrades.all_indexed(connection))


def cancel(context: Context) -> None:
    """Takes back what `start_methods` and `start_model` began. Rows that are already whole stay."""
    with context.database.transaction() as connection:
        recipes.set_upcoming(connection, None)
        runs.unmark_outdated(connection, REQUESTED)
