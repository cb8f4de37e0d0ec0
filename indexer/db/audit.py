"""The audit: frames drawn at random, what a reviewer saw in them, and whether that validates the model."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import Connection

from indexer.db import footage, queries
from indexer.db.audit_sampling import Sampler
from indexer.db.connection import execute
from indexer.db.footage import Part
from indexer.errors import IndexerError
from indexer.settings import AuditSettings

MAX_DRAWS = 1000
MIN_FRAMES_TO_FAIL = 10  # a rate from fewer frames is not called too low
COUNT_BEHIND = {"precision": "found", "recall": "visible"}
# A sample stands for the time until the next one, and the first also for the time before it.
FRESH_SAMPLE = """
    SELECT frame_index, time_ms
      FROM (SELECT frame_index, time_ms, state FROM store.sample
             WHERE run_id = :run AND (time_ms <= :time_ms OR sample = 0)
               AND chunk_first_ms = (SELECT coalesce(max(first_ms) FILTER (WHERE first_ms <= :time_ms), min(first_ms))
                                       FROM store.chunk WHERE run_id = :run)
             ORDER BY sample DESC LIMIT 1) s
     WHERE state = store.state_surgery()
       AND NOT EXISTS (SELECT FROM store.audit a WHERE video_id = :video AND a.frame_index = s.frame_index)"""


class Drawn(NamedTuple):
    video_id: int
    frame_index: int


def draw(connection: Connection, rng: random.Random, is_hidden: Callable[[Part, int], bool]) -> Drawn | None:
    """Returns a frame that may be shown and has not been reviewed, or None if it finds none."""
    sampler = Sampler(connection)
    for _ in range(0 if sampler.is_empty else MAX_DRAWS):
        video_id, time_ms = sampler.draw(rng)
        part = footage.part_of(connection, video_id)
        frame = execute(connection, FRESH_SAMPLE, run=part.run_id, time_ms=time_ms, video=video_id).first()
        if frame and not is_hidden(part, frame.time_ms):
            return Drawn(video_id, frame.frame_index)
    return None


def record(connection: Connection, frame: Drawn, visible: list[str], reviewer: str) -> None:
    """Stores which instruments a reviewer saw in a frame. A correction keeps the first answer's weight and time."""
    if unknown := set(visible) - set(queries.instruments(connection)):
        raise IndexerError(f"There is no instrument called {min(unknown)!r}.")
    sql = """SELECT time_ms FROM archive.frames
              WHERE video_id = :video_id AND frame_index = :frame_index AND state = 'surgery'"""
    time_ms = execute(connection, sql, **frame._asdict()).scalar()
    if time_ms is None:
        raise IndexerError("That frame was not analysed.")
    sql = """INSERT INTO store.audit (video_id, frame_index, visible, relative_chance, reviewer)
             VALUES (:video_id, :frame_index, CAST(:visible AS text[]), :chance, :reviewer)
                 ON CONFLICT (video_id, frame_index) DO UPDATE SET visible = excluded.visible, reviewer = :reviewer"""
    chance = Sampler(connection).relative_chance(frame.video_id, time_ms)
    execute(connection, sql, visible=sorted(set(visible)), chance=chance, reviewer=reviewer, **frame._asdict())


def earlier_answer(connection: Connection, reviewer: str, back: int) -> tuple[Drawn, list[str]] | None:
    """Returns one of the reviewer's frames with its ticks: the last for `back` 1, and the one before that for 2.

    The first release did not store who answered, so its answers count as everyone's.
    """
    sql = """SELECT video_id, frame_index, a.visible FROM store.audit a JOIN archive.audit USING (video_id, frame_index)
              WHERE coalesce(reviewer, :reviewer) = :reviewer
              ORDER BY a.reviewed_at DESC, video_id, frame_index OFFSET :back - 1 LIMIT 1"""
    row = execute(connection, sql, reviewer=reviewer, back=back).first()
    return None if row is None else (Drawn(row.video_id, row.frame_index), row.visible)


def accuracy(connection: Connection, limits: AuditSettings) -> dict[str, Any]:
    """Returns the number of reviewed frames, the limits, and the rows of `archive.accuracy`.

    Each row also has `validated`, a `verdict` in words, and its precision and recall in words with their counts.
    """
    rows = [dict(row) for row in execute(connection, "TABLE archive.accuracy").mappings()]
    frames = rows[0]["frames"] if rows else execute(connection, "SELECT count(*) FROM archive.audit").scalar_one()
    for row in rows:
        row |= judged(row, limits)
        row |= {f"{rate}_text": rate_in_words(row, rate) for rate in COUNT_BEHIND}
    return {"frames": frames, "instruments": rows, **limits.model_dump()}


def judged(row: dict[str, Any], limits: AuditSettings) -> dict[str, Any]:
    """Decides whether the model is validated for an instrument: both lower confidence limits must be high enough."""
    needed = {"precision": limits.min_precision, "recall": limits.min_recall}
    if all(row[rate] is not None and row[f"{rate}_low"] >= limit for rate, limit in needed.items()):
        return {"validated": True, "verdict": "Validated"}
    well_counted = [rate for rate in needed if row[COUNT_BEHIND[rate]] >= MIN_FRAMES_TO_FAIL]
    too_low = [rate for rate in well_counted if row[f"{rate}_high"] < needed[rate]]
    reason = f"{' and '.join(too_low)} too low" if too_low else "needs more frames"
    return {"validated": False, "verdict": f"Not validated: {reason}"}


def rate_in_words(row: dict[str, Any], rate: str) -> str:
    """Returns a rate with its confidence interval and the counts behind it."""
    if row[rate] is None:
        return "unknown: no frames"
    interval = f"{row[f'{rate}_low']:.0%} to {row[f'{rate}_high']:.0%}"
    return f"{row[rate]:.0%} ({interval}), from {row['agreed']:,} of {row[COUNT_BEHIND[rate]]:,}"
