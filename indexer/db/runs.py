"""Runs, each one video under one recipe: which are needed, and who writes them."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.errors import TransientError

VIDEO_LOCKS = 0x56494445  # the first half of each video's advisory lock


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
    complete: bool


def pending(connection: Connection, recipe_id: int, among: Iterable[int] | None = None) -> list[Pending]:
    """The videos that can be indexed and have no complete run of the recipe, newest first."""
    sql = """
        SELECT video_id, duration_ms, recorded_at FROM store.video v JOIN store.needed_run n USING (video_id)
         WHERE recipe_id = :recipe AND complete_run_id IS NULL AND problem IS NULL
           AND (:all OR video_id = ANY(:among))
           AND EXISTS (SELECT FROM store.readable_file f WHERE f.video_id = v.video_id)
         ORDER BY recorded_at DESC, video_id"""
    rows = execute(connection, sql, recipe=recipe_id, all=among is None, among=list(among or ()))
    return [Pending(*row) for row in rows]


def completed(connection: Connection, recipe_id: int, fps: str | None) -> list[int]:
    """The videos that have a complete run of the recipe, at that rate or else at their own."""
    sql = """SELECT video_id FROM store.needed_run n JOIN store.run r USING (video_id, recipe_id)
              WHERE recipe_id = :recipe AND r.fps = coalesce(:fps, n.fps) AND completed_at IS NOT NULL"""
    return list(execute(connection, sql, recipe=recipe_id, fps=fps).scalars())


def switch_rate(connection: Connection, video_ids: Iterable[int], recipe_id: int, fps: str) -> None:
    """Gives the videos a rate of their own, and shows at once the runs that they already have at it."""
    sql = """
        SELECT FROM store.promotion FOR SHARE;
        UPDATE store.video SET fps = :fps WHERE video_id = ANY(:videos) AND fps IS DISTINCT FROM :fps;
        UPDATE store.video v SET live_run_id = n.complete_run_id FROM store.needed_run n
         WHERE n.video_id = v.video_id AND v.video_id = ANY(:videos) AND n.recipe_id = :recipe
           AND v.live_run_id <> n.complete_run_id"""
    execute(connection, sql, videos=list(video_ids), recipe=recipe_id, fps=fps)


def claim(connection: Connection, video_id: int) -> bool:
    """Makes this connection the video's only writer, until it is given back."""
    return bool(execute(connection, "SELECT pg_try_advisory_lock(:kind, :id)", kind=VIDEO_LOCKS, id=video_id).scalar())


def begin(connection: Connection, video_id: int, recipe_id: int) -> Run | None:
    """The run to go on with. None if the video has been erased or set aside meanwhile."""
    sql = """
        SELECT FROM store.video WHERE video_id = :video FOR KEY SHARE;
        INSERT INTO store.run (video_id, recipe_id, fps)
        SELECT video_id, recipe_id, fps FROM store.needed_run
         WHERE video_id = :video AND recipe_id = :recipe AND run_id IS NULL;
        SELECT run_id, video_id, r.fps, next_sample, saved_state, completed_at IS NOT NULL
          FROM store.needed_run n JOIN store.run r USING (run_id, video_id) JOIN store.video v USING (video_id)
         WHERE video_id = :video AND n.recipe_id = :recipe AND v.problem IS NULL"""
    row = execute(connection, sql, video=video_id, recipe=recipe_id).first()
    if row:
        execute(connection, "SELECT store.ensure_partitions(:run)", run=row.run_id)
    return Run(*row) if row else None


def require_run(updated: object) -> None:
    if not updated:
        raise TransientError("its run was changed or deleted by another command meanwhile")


def discard(connection: Connection, run: Run) -> None:
    execute(connection, "DELETE FROM store.run WHERE run_id = :run AND completed_at IS NULL", run=run.run_id)


def database_bytes(connection: Connection) -> int:
    return int(execute(connection, "SELECT pg_database_size(current_database())").scalar_one())
