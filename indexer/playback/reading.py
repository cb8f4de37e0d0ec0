"""Reads the frames of an indexed video from its file."""

from collections.abc import Iterator

from indexer.context import Context
from indexer.db import footage
from indexer.db.footage import Part
from indexer.errors import IndexerError
from indexer.playback.seeking import Anchor, Frame, frames_from
from indexer.structures.files import first_current


def read_part(context: Context, part: Part, start_ms: int) -> Iterator[Frame]:
    """Yields the frames from the last sample up to that time of the video. They are unredacted, so show none."""
    with context.database.transaction() as connection:
        file = first_current(context.files_of(connection, part.video_id))
        samples = footage.samples(connection, part, start_ms, start_ms + 1)
    if not file:
        raise IndexerError(f"The file of video {part.video_id} has changed or gone since it was indexed.")
    frame_index, time_ms = (samples[0].frame_index, samples[0].time_ms) if samples else (0, 0)
    with open(file.path, "rb") as opened:
        yield from frames_from(opened, Anchor(frame_index, time_ms, part.clock_origin))
