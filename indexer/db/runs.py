"""A run is one video under one recipe. This module tells which runs are needed, and begins them."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.errors import TransientError


class Pending(NamedTuple):
    video_id: int
    duration_ms: int
    recorded_at: datetime


class Run(NamedTuple):
    run_id: int
    video_id: int
    fps: str
    next_sample: int
    saved_state: str | None


def pending(connection: Connection, recipe_id: int, among: Iterable[int] | None = None) -> list[Pending]:
    """Returns the videos that can be indexed and are waiting for the recipe, newest first."""
    sql = """
        SELECT video_id, duration_ms, recorded_at FROM store.video v JOIN store.needed_run n USING (video_id)
         WHERE recipe_id = :recipe AND is_due AND problem IS NULL
           AND (:all OR video_id = ANY(:among))
           AND EXISTS (SELECT FROM store.readable_file f WHERE f.video_id = v.video_id)
         ORDER BY recorded_at DESC, video_id"""
    rows = execute(connection, sql, recipe=recipe_id, all=among is None, among=list(among or ()))
    return [Pending(*row) for row in rows]


def completed(connection: Connection, recipe_id: int, fps: str | None) -> list[int]:
    """Returns the videos that are done for the recipe, at that rate or else at their own."""
    sql = """SELECT DISTINCT video_id FROM store.video v JOIN store.run r USING (video_id), store.recipe c
              WHERE c.recipe_id = :recipe AND r.recipe_id = ANY(c.earlier_recipe_ids || c.recipe_id)
                AND r.fps = coalesce(:fps, v.fps, c.fps) AND completed_at IS NOT NULL AND outdated IS NULL"""
    return list(execute(connection, sql, recipe=recipe_id, fps=fps).scalars())


def mark_outdated(connection: Connection, video_ids: Iterable[int], reason: str) -> None:
    """Puts the videos into the backlog again. Their rows stay live until the new ones are whole."""
    sql = """
        DELETE FROM store.run WHERE video_id = ANY(:videos) AND completed_at IS NULL;
        UPDATE store.run SET outdated = :reason WHERE video_id = ANY(:videos)"""
    execute(connection, sql, videos=list(video_ids), reason=reason)


def mark_live_run_outdated(connection: Connection, video_ids: Iterable[int], reason: str) -> None:
    """Does the same as `mark_outdated`, but leaves the videos' runs of other recipes and rates as they are."""
    sql = """UPDATE store.run r SET outdated = :reason FROM store.video v
              WHERE v.video_id = ANY(:videos) AND r.run_id = v.live_run_id AND outdated IS NULL"""
    execute(connection, sql, videos=list(video_ids), reason=reason)


def unmark_outdated(connection: Connection, reason: str) -> None:
    """Takes the videos out of the backlog that are there for this reason alone."""
    sql = """UPDATE store.run old SET outdated = NULL
              WHERE outdated = :reason AND run_id NOT IN (SELECT run_id FROM store.replaced_run)
                AND NOT EXISTS (SELECT FROM store.run new
                     WHERE new.run_id > old.run_id
                       AND (new.video_id, new.recipe_id, new.fps) = (old.video_id, old.recipe_id, old.fps))"""
    execute(connection, sql, reason=reason)


def switch_rate(connection: Connection, video_ids: Iterable[int], recipe_id: int, fps: str) -> None:
    """Gives the videos a rate of their own, and shows at once the runs that they already have at it."""
    sql = """
        SELECT FROM store.promotion FOR SHARE;
        UPDATE store.video SET fps = :fps WHERE video_id = ANY(:videos) AND fps IS DISTINCT FROM :fps;
        UPDATE store.video v SET live_run_id = n.complete_run_id FROM store.needed_run n
         WHERE n.video_id = v.video_id AND v.video_id = ANY(:videos) AND n.recipe_id = :recipe
           AND v.live_run_id <> n.complete_run_id"""
    execute(connection, sql, videos=list(video_ids), recipe=recipe_id, fps=fps)


def begin(connection: Connection, video_id: int, recipe_id: int) -> Run | None:
    """Returns the run to write or resume, or None if the video has been indexed, erased or set aside meanwhile."""
    sql = """
        SELECT FROM store.video WHERE video_id = :video FOR KEY SHARE;
        -- A run that other methods began cannot be resumed.
        DELETE FROM store.run r USING store.recipe c
         WHERE video_id = :video AND completed_at IS NULL
           AND c.recipe_id = :recipe AND r.recipe_id = ANY(c.earlier_recipe_ids);
        INSERT INTO store.run (video_id, recipe_id, fps)
        SELECT video_id, recipe_id, fps FROM store.needed_run
         WHERE video_id = :video AND recipe_id = :recipe AND is_due AND run_id IS NULL;
        SELECT run_id, video_id, r.fps, next_sample, saved_state
          FROM store.needed_run n JOIN store.run r USING (run_id, video_id) JOIN store.video v USING (video_id)
         WHERE video_id = :video AND n.recipe_id = :recipe AND completed_at IS NULL AND v.problem IS NULL"""
    row = execute(connection, sql, video=video_id, recipe=recipe_id).first()
    if row:
        execute(connection, "SELECT store.ensure_partitions(:run)", run=row.run_id)
    return Run(*row) if row else None


def require_run(updated: object) -> None:
    """Raises an error if an UPDATE of a run has found no row."""
    if not updated:
        raise TransientError("its run was changed or deleted by another command meanwhile")


def discard(connection: Connection, run: Run) -> None:
    """Deletes an unfinished run with its rows."""
    execute(connection, "DELETE FROM store.run WHERE run_id = :run AND completed_at IS NULL", run=run.run_id)


def database_bytes(connection: Connection) -> int:
    return int(execute(connection, "SELECT pg_database_size(current_database())").scalar_one())
