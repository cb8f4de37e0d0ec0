"""Completes a run: names its tracks and scenes, sums it up, and makes it live."""

from sqlalchemy import Connection

from indexer.db import encoders, examples, recipes
from indexer.db.connection import execute
from indexer.db.joins import settle_across_joins
from indexer.db.runs import Run, require_run
from indexer.db.states import settle_states
from indexer.db.summaries import sum_up
from indexer.db.teaching import name_runs
from indexer.db.track_names import name_by_models
from indexer.structures.frames import Ending

SHOW = """
    UPDATE store.run SET damage = format('%s: %s s could not be read and are not analysed; the rest is indexed', :cause,
                                         round(coalesce(store.length_of(unreadable_ms), 0) / 1000.0, 1))
     WHERE run_id = :run AND (unreadable_ms IS NOT NULL OR :cause = 'cut off');
    UPDATE store.video SET live_run_id = :run, duration_ms = :end_ms
     WHERE video_id = :video AND NOT withdrawn AND (
           live_run_id IS NULL OR (coalesce(fps, :fps) = :fps AND (:wanted OR live_run_id IN (
           SELECT run_id FROM store.replaced_run WHERE video_id = :video))));
    SELECT operation_id, parts FROM store.video JOIN store.operation USING (operation_id) WHERE video_id = :video"""


def complete(connection: Connection, run: Run, ending: Ending, *, go_live: bool) -> None:
    """Completes the run.

    It goes live if asked, if its recipe is the promoted one, or if the video has no rows or only outdated ones.
    A video that was given another rate meanwhile keeps the rows that it shows.
    """
    execute(connection, "SELECT FROM store.promotion FOR SHARE")
    execute(connection, "UPDATE store.video SET fault = NULL WHERE video_id = :id", id=run.video_id)
    finish = """UPDATE store.run SET completed_at = now(), saved_state = NULL, end_ms = :end_ms, clock_origin = :origin
                 WHERE run_id = :run AND completed_at IS NULL RETURNING recipe_id"""
    values = {"run": run.run_id, "end_ms": ending.end_ms}
    recipe_id = execute(connection, finish, origin=ending.clock_origin, **values).scalar() or 0
    require_run(recipe_id)
    name_by_models(connection, run.run_id, encoders.naming_of(connection, recipes.by_id(connection, recipe_id).recipe))
    sum_up(connection, run.run_id)
    examples.match_in_run(connection, run.run_id, run.video_id)
    name_runs(connection, [run.run_id])
    cause = "cut off" if ending.is_cut_off else "damaged"
    wanted = go_live or recipes.is_promoted(connection, recipe_id)
    shown = execute(connection, SHOW, video=run.video_id, fps=run.fps, wanted=wanted, cause=cause, **values)
    operation_id, parts = shown.one()
    settle_states(connection, operation_id)
    if parts > 1:
        settle_across_joins(connection, operation_id)
