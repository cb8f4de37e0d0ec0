"""What the index knows about a video's frames: where they are, which must not be shown, and what is in them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.errors import IndexerError
from indexer.structures.geometry import PixelBox

# The frames between two samples are unseen, and the last moments before the scope leaves the body can fool the eye.
HIDDEN_MARGIN_MS = 1000
MAX_MS = 2**31 - 1


class Part(NamedTuple):
    """An indexed video."""

    video_id: int
    run_id: int
    recipe: int
    operation: str
    offset_ms: int
    duration_ms: int
    clock_origin: int | None
    hidden_ms: list[list[int]]

    def hides(self, time_ms: int) -> bool:
        return any(start <= time_ms < end for start, end in self.hidden_ms)


class SampledFrame(NamedTuple):
    frame_index: int
    time_ms: int
    state: str
    width: int
    height: int


class Outline(NamedTuple):
    track_id: int
    instrument: str
    score: float
    recovered: bool
    box: PixelBox
    tip_box: PixelBox | None
    area: int
    rle: dict[str, Any]


def parts(connection: Connection, *, operation: str | None = None, video_id: int | None = None) -> list[Part]:
    sql = """
        SELECT p.video_id, run_id, r.recipe_id, pseudonym, offset_ms, p.duration_ms, clock_origin,
               ARRAY(SELECT ARRAY[lower(span) - margin, upper(span) + :margin] FROM unnest(outside_ms) span)
          FROM store.part p JOIN store.operation USING (operation_id) JOIN store.run r USING (run_id),
       LATERAL (SELECT greatest(:margin, end_ms / next_sample * 2) AS margin) m
         WHERE (:operation IS NULL OR pseudonym = :operation) AND (:video IS NULL OR p.video_id = :video)
           ORDER BY part"""
    rows = execute(connection, sql, operation=operation, video=video_id, margin=HIDDEN_MARGIN_MS)
    return [Part(*row) for row in rows]


def parts_between(parts: list[Part], start_ms: int, end_ms: int) -> Iterator[tuple[Part, int, int]]:
    """From a range of an operation's time to those of its videos' own."""
    for part in parts:
        if part.offset_ms < end_ms and start_ms < part.offset_ms + part.duration_ms:
            yield part, max(start_ms - part.offset_ms, 0), min(end_ms - part.offset_ms, MAX_MS)


def part_of(connection: Connection, video_id: int) -> Part:
    for part in parts(connection, video_id=video_id):
        return part
    raise IndexerError(f"There is no indexed video {video_id}.")


def samples(connection: Connection, part: Part, start_ms: int = 0, end_ms: int = MAX_MS) -> list[SampledFrame]:
    """Those in that range of the video's own time, and the last one before it."""
    sql = """
        WITH near AS (
            SELECT frame_index, time_ms, store.state_name(state), width, height FROM store.sample
             WHERE run_id = :run AND state <> store.state_unreadable()
               AND chunk_first_ms < :end AND time_ms < :end AND chunk_last_ms >=
               coalesce(
                   (SELECT max(first_ms) FROM store.chunk WHERE run_id = :run AND first_ms <= :start), 0))
        SELECT * FROM near WHERE time_ms >= coalesce((SELECT max(time_ms) FROM near WHERE time_ms <= :start), 0)
          ORDER BY 1"""
    return [SampledFrame(*row) for row in execute(connection, sql, run=part.run_id, start=start_ms, end=end_ms)]


def sample_before(connection: Connection, part: Part, frame_index: int) -> SampledFrame | None:
    """The frame itself, if it is a sample."""
    sql = """SELECT frame_index, time_ms, store.state_name(state), width, height FROM store.sample
              WHERE run_id = :run AND state <> store.state_unreadable()
               AND frame_index <= :frame AND chunk_first_ms = coalesce(
                    (SELECT max(first_ms) FROM store.chunk WHERE run_id = :run AND frame_indexes[1] <= :frame), 0)
              ORDER BY frame_index DESC LIMIT 1"""
    row = execute(connection, sql, run=part.run_id, frame=frame_index).first()
    return SampledFrame(*row) if row else None


def outlines(connection: Connection, part: Part, frames: list[SampledFrame]) -> dict[int, list[Outline]]:
    """By frame index, from the first of these frames to the last."""
    sql = """
        SELECT frame_index, track_id,
               (SELECT name FROM store.track t JOIN store.instrument USING (instrument_id)
                 WHERE t.run_id = :run AND t.track_id = i.track_id),
               score, recovered, ARRAY[x0, y0, x1, y1],
                 nullif(ARRAY[tip_x0, tip_y0, tip_x1, tip_y1], '{NULL,NULL,NULL,NULL}'), m.*
          FROM store.instance i,
       LATERAL (SELECT area, height, width, counts FROM store.mask m
                 WHERE (m.run_id, m.frame_index, m.track_id) = (:run, i.frame_index, i.track_id) OFFSET 0) m
         WHERE run_id = :run AND frame_index BETWEEN :first AND :last ORDER BY 1, 2"""
    found = defaultdict(list)
    if frames:
        rows = execute(connection, sql, run=part.run_id, first=frames[0].frame_index, last=frames[-1].frame_index)
        for frame_index, *columns, height, width, counts in rows:
            found[frame_index].append(Outline._make([*columns, {"size": [height, width], "counts": counts}]))
    return found
