"""Reads the frames of an indexed video from its file."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from indexer.context import Context
from indexer.db import footage
from indexer.db.footage import Part
from indexer.errors import IndexerError
from indexer.playback.seeking import Anchor, Frame, frames_from, keyframes_before
from indexer.structures.files import first_current


def open_part(context: Context, part: Part) -> BinaryIO:
    with context.database.transaction() as connection:
        file = first_current(context.files_of(connection, part.video_id))
    if not file:
        raise IndexerError(f"The file of video {part.video_id} has changed or gone since it was indexed.")
    return open(file.path, "rb")


def read_part(context: Context, part: Part, start_ms: int) -> Iterator[Frame]:
    """Yields the frames from the last sample up to that time of the video. They are unredacted, so show none."""
    with context.database.transaction() as connection:
        samples = footage.samples(connection, part, start_ms, start_ms + 1)
    frame_index, time_ms = (samples[0].frame_index, samples[0].time_ms) if samples else (0, 0)
    with open_part(context, part) as file:
        yield from frames_from(file, Anchor(frame_index, time_ms, part.clock_origin), context.heartbeat)


def keyframes_of_part(context: Context, part: Part, times_ms: Iterable[int]) -> list[int]:
    """Returns the times of the last keyframes up to those times, or none if the file allows no seek."""
    if part.clock_origin is None:
        return []
    with open_part(context, part) as file:
        return keyframes_before(file, part.clock_origin, times_ms)
