"""What the decoders deliver."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from indexer.records.geometry import Pixels, Size


class Sample(NamedTuple):
    frame_index: int  # counts displayed frames from 0
    time_ms: int  # from the first displayed frame
    end_ms: int  # when this frame leaves the screen
    size: Size  # of the displayed frame


@dataclass(frozen=True)
class FrameBatch:
    samples: list[Sample]
    pictures: Pixels  # (sample, row, column, RGB); the decoder reuses this memory once the next batch is asked for


@dataclass(frozen=True)
class VideoInfo:
    fingerprint: bytes
    duration_ms: int  # as the header has it, or 0
    created_at: datetime | None
