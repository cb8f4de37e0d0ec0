"""Writes a run, one video under one recipe, chunk by chunk."""

import io
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.errors import PassingFaultError
from indexer.records.chunks import Chunk
from indexer.records.recipe import Recipe
from indexer.timeline.spans import usage_spans

VIDEO_LOCKS = 0x56494445  # the first half of each video's advisory lock
NO_TIP = (r"\N",) * 4


class Pending(NamedTuple):
    video_id: int
    duration_ms: int
    recorded_at: datetime


class Run(NamedTuple):
    run_id: int
    video_id: int
    fps: str
    next_sample: int
    carry: str | None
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
    """Makes this connection the video's only writer, until it closes."""
    return bool(execute(connection, "SELECT pg_try_advisory_lock(:kind, :id)", kind=VIDEO_LOCKS, id=video_id).scalar())


def begin(connection: Connection, video_id: int, recipe_id: int) -> Run | None:
    """The run to go on with. None if the video has been erased or set aside meanwhile."""
    sql = """
        SELECT FROM store.video WHERE video_id = :video FOR KEY SHARE;
        INSERT INTO store.run (video_id, recipe_id, fps)
        SELECT video_id, recipe_id, fps FROM store.needed_run
         WHERE video_id = :video AND recipe_id = :recipe AND run_id IS NULL;
        SELECT run_id, video_id, r.fps, next_sample, carry, completed_at IS NOT NULL
          FROM store.needed_run n JOIN store.run r USING (run_id, video_id) JOIN store.video v USING (video_id)
         WHERE video_id = :video AND n.recipe_id = :recipe AND v.problem IS NULL"""
    row = execute(connection, sql, video=video_id, recipe=recipe_id).first()
    if row:
        execute(connection, "SELECT store.ensure_partitions(:run)", run=row.run_id)
    return Run(*row) if row else None


def copy(connection: Connection, table: str, rows: Iterable[tuple[object, ...]]) -> None:
    lines = io.StringIO("".join("\t".join(map(str, row)) + "\n" for row in rows))
    cursor: Any = connection.connection.cursor()
    cursor.copy_expert(f"COPY {table} FROM STDIN", lines, size=1 << 20)


def require_run(updated: object) -> None:
    if not updated:
        raise PassingFaultError("its run was changed or deleted by another command meanwhile")


def write_chunk(connection: Connection, run: Run, chunk: Chunk) -> None:
    # A crash may lose the last chunks, but only together with the resume point, so they need not wait for the disk.
    advance = """
        SET LOCAL synchronous_commit = off;
        UPDATE store.run SET next_sample = :next, end_ms = :end_ms, carry = :carry
         WHERE run_id = :run AND next_sample = :first AND completed_at IS NULL RETURNING 1"""
    where = {"run": run.run_id, "first": chunk.first_sample}
    end_ms = chunk.samples[-1].end_ms
    require_run(execute(connection, advance, next=chunk.next_sample, end_ms=end_ms, carry=chunk.carry, **where).first())

    frames: dict[int, list[int]] = {track_id: [] for track_id in chunk.track_types}
    instances, masks = [], []
    for sample, track_id, score, recovered, tip_box, rle in chunk.instances:
        frames[track_id].append(sample.frame_index)
        key = run.run_id, sample.frame_index, track_id
        instances.append((*key, sample.time_ms, f"{score:.4f}", *rle.box, *(tip_box or NO_TIP), recovered))
        masks.append((*key, rle.area, rle.size.height, rle.size.width, rle.counts.replace("\\", "\\\\")))
    copy(connection, "store.instance", instances)
    copy(connection, "store.mask", masks)
    execute(
        connection,
        """INSERT INTO store.chunk VALUES (:run, :first, :indexes, :times);
           INSERT INTO store.track
           SELECT :run, track_id, first_frame, last_frame, instrument_id
             FROM unnest(CAST(:tracks AS int[]), CAST(:firsts AS int[]), CAST(:lasts AS int[]), CAST(:names AS text[]))
                  AS t (track_id, first_frame, last_frame, name)
             JOIN store.instrument USING (name)
               ON CONFLICT (run_id, track_id)
               DO UPDATE SET last_frame = excluded.last_frame, instrument_id = excluded.instrument_id""",
        indexes=[sample.frame_index for sample in chunk.samples],
        times=[sample.time_ms for sample in chunk.samples],
        tracks=list(frames),
        firsts=list(map(min, frames.values())),
        lasts=list(map(max, frames.values())),
        names=list(chunk.track_types.values()),
        **where,
    )


def write_usage(connection: Connection, run: Run, end_ms: int, recipe: Recipe) -> None:
    """A sample stands for the time until the next one."""
    # An aggregate and not a join: a new run has no statistics, and a nested loop over its frames is quadratic.
    seen = """
        WITH frame AS (
            SELECT time_ms, lead(time_ms, 1, :end_ms) OVER (ORDER BY time_ms) AS until_ms, instrument_ids
              FROM (SELECT time_ms, array_agg(instrument_id) AS instrument_ids
                      FROM (SELECT unnest(times_ms), NULL::smallint FROM store.chunk WHERE run_id = :run
                            UNION ALL
                            SELECT time_ms, (SELECT instrument_id FROM store.track t
                                              WHERE t.run_id = :run AND t.track_id = i.track_id)
                              FROM store.instance i WHERE run_id = :run) AS sighting (time_ms, instrument_id)
                     GROUP BY time_ms) grouped),
        seen AS (
            SELECT instrument_id, range_agg(int4range(time_ms, until_ms)) AS spans
              FROM frame, unnest(instrument_ids) instrument_id WHERE instrument_id IS NOT NULL GROUP BY 1)
        SELECT instrument_id, ARRAY(SELECT ARRAY[lower(s), upper(s)] FROM unnest(spans) s) FROM seen"""
    for instrument_id, spans in execute(connection, seen, run=run.run_id, end_ms=end_ms).all():
        used = usage_spans(spans, round(recipe.bridge_seconds * 1000), round(recipe.blip_seconds * 1000))
        multirange = "{" + ",".join(f"[{start},{end})" for start, end in used) + "}"
        sql = "INSERT INTO store.presence VALUES (:instrument, :run, :used)"
        execute(connection, sql, instrument=instrument_id, run=run.run_id, used=multirange)


def complete(connection: Connection, run: Run, recipe: Recipe, *, go_live: bool) -> None:
    """The run goes live if asked, if it is the video's first, or if its recipe is the promoted one.

    A video that was given another rate meanwhile keeps the rows that it shows.
    """
    promoted = execute(connection, "SELECT recipe_id FROM store.promotion FOR SHARE").scalar()
    execute(connection, "UPDATE store.video SET fault = NULL WHERE video_id = :id", id=run.video_id)
    finish = """UPDATE store.run SET completed_at = now(), carry = NULL
                 WHERE run_id = :run AND completed_at IS NULL RETURNING end_ms, recipe_id"""
    row = execute(connection, finish, run=run.run_id).first()
    require_run(row)
    assert row
    write_usage(connection, run, row.end_ms, recipe)
    show = """
        UPDATE store.video v SET live_run_id = :run, duration_ms = coalesce(nullif(duration_ms, 0), :end_ms)
         WHERE video_id = :video AND (live_run_id IS NULL OR (:wanted AND coalesce(fps, :fps) = :fps))
           AND EXISTS (SELECT FROM store.file f WHERE f.video_id = v.video_id)"""
    wanted = go_live or row.recipe_id == promoted
    execute(connection, show, run=run.run_id, video=run.video_id, end_ms=row.end_ms, fps=run.fps, wanted=wanted)


def discard(connection: Connection, run: Run) -> None:
    execute(connection, "DELETE FROM store.run WHERE run_id = :run AND completed_at IS NULL", run=run.run_id)


def database_bytes(connection: Connection) -> int:
    return int(execute(connection, "SELECT pg_database_size(current_database())").scalar_one())
