"""Whole frames, for people and for labelling. They are numbered as the index numbers them."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile
from typing import BinaryIO, NamedTuple

from av.video.frame import VideoFrame

from indexer.structures.geometry import Pixels
from indexer.video.container import Video, open_video
from indexer.video.counting_reader import CountingReader
from indexer.video.packets import Heartbeat, milliseconds, no_heartbeat, video_packets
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


def frames_from(file: BinaryIO, anchor: Anchor, heartbeat: Heartbeat = no_heartbeat) -> Iterator[Frame]:
    """Yields the anchor's frame and all after it. It tries the fast ways to get there first."""
    for seek_ms, skip_until_ms in _approaches(anchor):
        with open_video(file) as video:
            origin = None
            if seek_ms and anchor.clock_origin is not None:
                origin = anchor.clock_origin
                _seek(video, origin, seek_ms)
            reader = CountingReader(video, ALL_THREADS, heartbeat, Damage(), origin, skip_until_ms, anchor.time_ms)
            frames = dropwhile(lambda frame: frame.time_ms < anchor.time_ms, reader.frames())
            first = next(frames, None)
            has_landed = first is not None and first.handle is not None and first.time_ms == anchor.time_ms
            has_read_everything = not seek_ms and not skip_until_ms
            if first and (has_landed or has_read_everything):
                scaler = Scaler(video)
                for number, frame in enumerate(chain([first], frames), anchor.frame_index):
                    yield Frame(number, frame.time_ms, frame.end_ms, frame.handle, scaler)
                return


def _seek(video: Video, origin: int, time_ms: int) -> None:
    video.seek(origin + int((time_ms + 0.5) / 1000 / video.time_base))


def keyframes_before(file: BinaryIO, origin: int, times_ms: Iterable[int]) -> list[int]:
    """Returns the times of the keyframes at which seeks to those times land. It decodes nothing."""
    found = set()
    with open_video(file) as video:
        for time_ms in times_ms:
            _seek(video, origin, time_ms)
            packet = next(video_packets(video, no_heartbeat), None)
            if packet is not None and packet.is_keyframe and packet.pts is not None:
                found.add(milliseconds(packet.pts - origin, video.time_base))
    return sorted(found)


def _approaches(anchor: Anchor) -> Iterator[tuple[int, int]]:
    """Yields a time to seek to and a time up to which decoding is skipped, from the fastest way to the surest."""
    if anchor.clock_origin is not None:
        yield from ((anchor.time_ms - run_up, 0) for run_up in RUN_UPS_MS if run_up < anchor.time_ms)
    elif anchor.time_ms:
        yield 0, anchor.time_ms
    yield 0, 0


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
    table, damage, *_ = scan(file, no_heartbeat)
    with open_video(file) as video:
        scaler = Scaler(video)
        if table:
            frames = read_planned(
                video, table, list(nearest(table.candidates(None), times_ms)), ALL_THREADS, no_heartbeat
            )
        else:
            frames = nearest(CountingReader(video, ALL_THREADS, no_heartbeat, damage).frames(), times_ms)
        yield from (frame.with_handle(scaler.whole(frame.handle)) for frame in frames if frame.handle)
