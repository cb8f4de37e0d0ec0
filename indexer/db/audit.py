"""The audit: frames drawn at random, and what a reviewer saw in them."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import Connection

from indexer.db import footage, queries
from indexer.db.connection import execute
from indexer.db.footage import Part
from indexer.db.queries import Query
from indexer.errors import IndexerError

MIN_FRAMES = 100  # before a report calls the model validated
DRAWS = 200


class Drawn(NamedTuple):
    video_id: int
    frame_index: int


def draw(connection: Connection, rng: random.Random, is_hidden: Callable[[Part, int], bool]) -> Drawn | None:
    """Returns a frame that may be shown and has not been reviewed, or None if it finds none.

    Each analysed second of the archive is as likely as any other, whether or not the model found anything in it.
    """
    sql = """SELECT v.video_id, live_run_id, next_sample, end_ms FROM store.video v JOIN store.run r
               ON run_id = live_run_id
              WHERE v.video_id NOT IN (SELECT video_id FROM store.withheld_video)
                AND EXISTS (SELECT FROM store.readable_file f WHERE f.video_id = v.video_id)"""
    videos = execute(connection, sql).all()
    fresh = """SELECT frame_index, time_ms FROM store.sample s
                WHERE run_id = :run AND sample = :sample AND state = store.state_surgery()
                  AND NOT EXISTS (SELECT FROM store.audit a WHERE video_id = :video
                    AND a.frame_index = s.frame_index)"""
    if not videos:
        return None
    for video_id, run_id, samples, _ in rng.choices(videos, [row.end_ms for row in videos], k=DRAWS):
        frame = execute(connection, fresh, run=run_id, sample=rng.randrange(samples), video=video_id).first()
        if frame and not is_hidden(footage.part_of(connection, video_id), frame.time_ms):
            return Drawn(video_id, frame.frame_index)
    return None


def record(connection: Connection, frame: Drawn, visible: list[str]) -> None:
    """Stores which instruments a reviewer saw in a frame."""
    if unknown := set(visible) - set(queries.instruments(connection)):
        raise IndexerError(f"There is no instrument called {min(unknown)!r}.")
    sql = """INSERT INTO store.audit
             SELECT video_id, frame_index, CAST(:visible AS text[]) FROM archive.frames
              WHERE video_id = :video_id AND frame_index = :frame_index AND state = 'surgery'
                 ON CONFLICT (video_id, frame_index) DO UPDATE SET visible = excluded.visible, reviewed_at = now()
          RETURNING 1"""
    if not execute(connection, sql, visible=sorted(set(visible)), **frame._asdict()).first():
        raise IndexerError("That frame was not analysed.")


def accuracy(connection: Connection) -> dict[str, Any]:
    """Returns the number of reviewed frames, and each instrument's precision and recall."""
    frames = execute(connection, "SELECT count(*) FROM archive.audit").scalar_one()
    rows = queries.records(connection, Query("TABLE archive.accuracy"))
    return {"frames": frames, "min_frames": MIN_FRAMES, "instruments": rows}
