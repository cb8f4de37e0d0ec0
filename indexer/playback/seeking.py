"""Whole frames, for people and for labelling. They are numbered as the index numbers them."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, dropwhile
from typing import BinaryIO, NamedTuple

import av
from av.video.frame import VideoFrame

from indexer.structures.geometry import Pixels
from indexer.video.container import open_video
from indexer.video.counting_reader import CountingReader
from indexer.video.pixels import Scaler
from indexer.video.planned_reader import read_planned
from indexer.video.sampling import Candidate, T
from indexer.video.survey import Damage, scan

RUN_UPS_MS = 0, 1000, 4000, 20_000  # streams without an index seek roughly, and can land after the keyframe
ALL_THREADS = 0


class Anchor(NamedTuple):
    """A frame whose number and time the index knows."""

    frame_index: int
    time_ms: int
    clock_origin: int | None


class Frame(NamedTuple):
    frame_index: int
    time_ms: int
    end_ms: int
    decoded: VideoFrame | None  # None if it cannot be read
    scaler: Scaler

    def pixels(self, max_height: int | None = None) -> Pixels:
        assert self.decoded
        return self.scaler.whole(self.decoded, max_height)


def no_heartbeat() -> None:
    pass


def frames_from(file: BinaryIO, anchor: Anchor) -> Iterator[Frame]:
    """The anchor's frame and all after it. It seeks where the file's clock allows, or else reads from the start."""
    for run_up in RUN_UPS_MS if anchor.clock_origin is not None else ():
        if anchor.time_ms <= run_up:
            break
        with open_video(file) as video:
            with suppress(av.FFmpegError):
                ticks = int((anchor.time_ms - run_up + 0.5) / 1000 / video.time_base)
                video.container.seek((anchor.clock_origin or 0) + ticks, stream=video.stream)
            frames = CountingReader(video, ALL_THREADS, no_heartbeat, Damage(), anchor.clock_origin).frames()
            frames = dropwhile(lambda frame: frame.time_ms < anchor.time_ms, frames)
            first, scaler = next(frames, None), Scaler(video)
            if first and first.handle and first.time_ms == anchor.time_ms:
                for number, frame in enumerate(chain([first], frames), anchor.frame_index):
                    yield Frame(number, frame.time_ms, frame.end_ms, frame.handle, scaler)
                return
    with open_video(file) as video:
        scaler = Scaler(video)
        frames = CountingReader(video, ALL_THREADS, no_heartbeat, Damage()).frames()
        for number, frame in enumerate(
            dropwhile(lambda frame: frame.time_ms < anchor.time_ms, frames), anchor.frame_index
        ):
            yield Frame(number, frame.time_ms, frame.end_ms, frame.handle, scaler)


def nearest(frames: Iterable[Candidate[T]], times_ms: Iterable[int]) -> Iterator[Candidate[T]]:
    waiting = deque(sorted(times_ms))
    for frame in frames:
        if waiting[0] < (frame.time_ms + frame.end_ms) / 2:
            yield frame
        while waiting[0] < (frame.time_ms + frame.end_ms) / 2:
            waiting.popleft()
            if not waiting:
                return


def frames_at(file: BinaryIO, times_ms: Iterable[int]) -> Iterator[Candidate[Pixels]]:
    """The readable frame nearest to each time, as RGB, in order and once each. The file need not be indexed."""
    table, damage = scan(file, no_heartbeat)
    with open_video(file) as video:
        scaler = Scaler(video)
        if table:
            frames = read_planned(
                video, table, list(nearest(table.candidates(None), times_ms)), ALL_THREADS, no_heartbeat
            )
        else:
            frames = nearest(CountingReader(video, ALL_THREADS, no_heartbeat, damage).frames(), times_ms)
        yield from (Candidate(*frame[:-1], scaler.whole(frame.handle)) for frame in frames if frame.handle)
