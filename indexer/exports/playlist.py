"""A playlist: the hits of a search, to be played one after another or joined into one clip."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import queries
from indexer.db.marks import MOMENT_MS
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.exports.clip import write_clip
from indexer.playback.shots import Playback, Shot

AROUND_MOMENT_MS = 3000  # this much is played before and after a single moment


class Hit(NamedTuple):
    operation: str
    start_ms: int
    end_ms: int


class Joined(NamedTuple):
    """What a playlist's clip holds."""

    chapters: list[tuple[int, Hit]]  # where in the clip each hit begins; one that is wholly hidden is missing
    written_ms: int
    left_out_ms: int  # because it is hidden or cannot be read


def hits_of(
    connection: Connection, question: Question, limit: int, each_ms: int | None = None
) -> tuple[list[Hit], bool]:
    """Returns the first hits, newest operation first, and whether there are more. `each_ms` cuts each one short."""
    rows = queries.records(connection, question.newest(0, limit + 1))
    hits = []
    for row in rows[:limit]:
        start_ms, end_ms = row["start_ms"], row["end_ms"]
        if row.get("kind") == "mark" and end_ms - start_ms == MOMENT_MS:
            start_ms, end_ms = max(start_ms - AROUND_MOMENT_MS, 0), start_ms + AROUND_MOMENT_MS
        elif each_ms:
            end_ms = min(end_ms, start_ms + each_ms)
        hits.append(Hit(row["operation"], start_ms, end_ms))
    return hits, len(rows) > limit


def write_playlist(
    context: Context,
    hits: Sequence[Hit],
    out: Path,
    *,
    masks: bool = False,
    unredacted: bool = False,
    on_progress: Callable[[int, int], None] = lambda done_ms, total_ms: None,
) -> Joined:
    """Writes the hits as one clip, which is hidden and redacted like any other."""
    if not hits:
        raise IndexerError("The search has no hits, so there is no clip.")
    context.log_export("unredacted playlist" if unredacted else "playlist", (hit.operation for hit in hits))
    total_ms = sum(hit.end_ms - hit.start_ms for hit in hits)
    playbacks = WeakKeyDictionary[Playback, Hit]()  # of the hits that have not reached the clip yet
    chapters, length_ms = [], 0

    def shots() -> Iterator[Shot]:
        for hit in hits:
            playback = Playback(context, hit.operation, unredacted=unredacted)
            playbacks[playback] = hit
            yield from playback.shots(hit.start_ms, hit.end_ms)

    def note(shot: Shot, written_ms: int) -> None:
        nonlocal length_ms
        if hit := playbacks.pop(shot.playback, None):
            chapters.append((length_ms, hit))
        length_ms = written_ms
        on_progress(written_ms, total_ms)

    return Joined(chapters, *write_clip(shots(), out, masks=masks, on_written=note))
