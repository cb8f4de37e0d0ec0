"""What the index knows about a video's frames: where they are, what they show, and what is in them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.errors import IndexerError
from indexer.structures.geometry import PixelBox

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
    operation_id: int


class SampledFrame(NamedTuple):
    frame_index: int
    time_ms: int
    state: str
    width: int
    height: int
    eye: int  # see indexer.structures.frames.Eye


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
    """Returns the indexed parts of an operation in order, or one video's part. A hidden operation has none.

    All pictures are found through this function.
    """
    sql = """
        SELECT p.video_id, run_id, r.recipe_id, pseudonym, offset_ms, p.duration_ms, clock_origin, operation_id
          FROM store.part p JOIN store.shown_operation USING (operation_id) JOIN store.run r USING (run_id)
         WHERE (:operation IS NULL OR pseudonym = :operation) AND (:video IS NULL OR p.video_id = :video)
         ORDER BY part"""
    rows = execute(connection, sql, operation=operation, video=video_id)
    return [Part(*row) for row in rows]


def parts_between(parts: list[Part], start_ms: int, end_ms: int) -> Iterator[tuple[Part, int, int]]:
    """Yields each part that a range of the operation's time touches, with the range in the part's own time."""
    for part in parts:
        if part.offset_ms < end_ms and start_ms < part.offset_ms + part.duration_ms:
            yield part, max(start_ms - part.offset_ms, 0), min(end_ms - part.offset_ms, MAX_MS)


def part_of(connection: Connection, video_id: int) -> Part:
    for part in parts(connection, video_id=video_id):
        return part
    raise IndexerError(f"There is no indexed video {video_id}.")


def samples(connection: Connection, part: Part, start_ms: int = 0, end_ms: int = MAX_MS) -> list[SampledFrame]:
    """Returns the samples in that range of the video's own time, and the last one before it."""
    sql = """
        WITH near AS (
            SELECT frame_index, time_ms, store.state_name(state), width, height, coalesce(eye, 0)
              FROM store.sample
             WHERE run_id = :run AND state <> store.state_unreadable()
               AND chunk_first_ms < :end AND time_ms < :end AND chunk_last_ms >=
               coalesce(
                   (SELECT max(first_ms) FROM store.chunk WHERE run_id = :run AND first_ms <= :start), 0))
        SELECT * FROM near WHERE time_ms >= coalesce((SELECT max(time_ms) FROM near WHERE time_ms <= :start), 0)
          ORDER BY 1"""
    return [SampledFrame(*row) for row in execute(connection, sql, run=part.run_id, start=start_ms, end=end_ms)]


def outside_probabilities(
    connection: Connection, operation_id: int, start_ms: int, end_ms: int
) -> list[tuple[int, float | None]]:
    """Returns the time in the operation and the probability of each sample in that range that the learned test saw."""
    sql = """
        SELECT offset_ms + time_ms, outside_probability FROM store.part p,
       LATERAL (SELECT time_ms, outside_probability FROM store.sample s
                 WHERE s.run_id = p.run_id AND has_learned_state AND state <> store.state_unreadable()
                   AND chunk_last_ms >= :start - offset_ms AND chunk_first_ms < :end - offset_ms OFFSET 0) s
         WHERE operation_id = :operation AND offset_ms < :end AND offset_ms + duration_ms > :start
           AND offset_ms + time_ms >= :start AND offset_ms + time_ms < :end
         ORDER BY 1"""
    rows = execute(connection, sql, operation=operation_id, start=start_ms, end=end_ms)
    return [(time_ms, probability) for time_ms, probability in rows]


def duration_of(connection: Connection, operation_id: int) -> int:
    sql = "SELECT duration_ms FROM store.operation WHERE operation_id = :id"
    return int(execute(connection, sql, id=operation_id).scalar() or 0)


def sample_before(connection: Connection, part: Part, frame_index: int) -> SampledFrame | None:
    """Returns the last sample up to that frame, which may be the frame itself."""
    sql = """SELECT frame_index, time_ms, store.state_name(state), width, height, coalesce(eye, 0) FROM store.sample
              WHERE run_id = :run AND state <> store.state_unreadable()
               AND frame_index <= :frame AND chunk_first_ms = coalesce(
                    (SELECT max(first_ms) FROM store.chunk WHERE run_id = :run AND frame_indexes[1] <= :frame), 0)
              ORDER BY frame_index DESC LIMIT 1"""
    row = execute(connection, sql, run=part.run_id, frame=frame_index).first()
    return SampledFrame(*row) if row else None


def outlines(connection: Connection, part: Part, frames: list[SampledFrame]) -> dict[int, list[Outline]]:
    """Returns the instruments by frame index, from the first of these frames to the last."""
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
