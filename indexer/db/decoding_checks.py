"""Which videos an older decoder has read, and what a check of each one has found."""

from collections.abc import Iterable

from sqlalchemy import Connection

from indexer.db import runs
from indexer.db.connection import execute
from indexer.structures.files import IndexedFacts, VideoInfo

DECODE_VERSION = "CAST(spec -> 'methods' ->> 'decode' AS int)"


def unchecked(connection: Connection, among: Iterable[int], version: int) -> list[int]:
    """Returns the videos that this version of the decoder has neither read nor checked, newest first."""
    sql = f"""SELECT v.video_id FROM store.video v
                LEFT JOIN store.run r ON r.run_id = v.live_run_id LEFT JOIN store.recipe USING (recipe_id)
               WHERE greatest(checked_decode_version, {DECODE_VERSION}) < :version ORDER BY recorded_at DESC"""
    wanted = set(among)
    return [video_id for video_id in execute(connection, sql, version=version).scalars() if video_id in wanted]


def indexed_facts(connection: Connection, video_id: int) -> IndexedFacts | None:
    """Returns what the video's live rows say of its file, or None if it has none."""
    sql = f"""SELECT {DECODE_VERSION}, end_ms, damage IS NOT NULL,
                     frame_indexes[cardinality(frame_indexes)], times_ms[cardinality(times_ms)]
                FROM store.video v JOIN store.run r ON r.run_id = v.live_run_id JOIN store.recipe USING (recipe_id)
                JOIN store.chunk c USING (run_id)
               WHERE v.video_id = :video ORDER BY c.first_sample DESC LIMIT 1"""
    row = execute(connection, sql, video=video_id).first()
    return IndexedFacts(*row) if row else None


def record_check(
    connection: Connection, video_id: int, version: int, info: VideoInfo | None, reason: str | None
) -> None:
    """Notes a check. With a `reason`, the video joins the backlog. A video that was set aside gets another try."""
    execute(connection, "SET LOCAL synchronous_commit = off")  # a check that a crash loses is simply made again
    sql = "UPDATE store.video SET checked_decode_version = :version, problem = NULL WHERE video_id = :video"
    execute(connection, sql, video=video_id, version=version)
    if info and info.created_at:
        sql = "UPDATE store.video SET own_date = :date, date_source = :source WHERE video_id = :video"
        execute(connection, sql, video=video_id, date=info.created_at, source=info.date_source)
    if reason:
        runs.mark_outdated(connection, [video_id], f"a decoding fix: {reason}")
