"""Decodes with PyAV: only what the samples need where the packets allow it, and otherwise every frame."""

import heapq
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from typing import BinaryIO

import av
import numpy as np
from av.video.codeccontext import VideoCodecContext
from av.video.frame import VideoFrame
from av.video.reformatter import Interpolation, VideoReformatter
from av.video.stream import VideoStream

from indexer.errors import UnreadableVideoError
from indexer.records.geometry import Pixels, Size
from indexer.video.container import check_duration, open_video
from indexer.video.packets import Beat, PacketTable, milliseconds, video_packets
from indexer.video.sampling import Candidate

MOST_REORDERED_FRAMES = 16
BAD_DATA = av.InvalidDataError, av.error.PermissionError  # the MPEG decoders answer bad data with -1


def damaged(time_ms: int) -> UnreadableVideoError:
    return UnreadableVideoError(f"damaged or cut off: the picture near {time_ms / 1000:.1f} s cannot be decoded")


def decoder_of(stream: VideoStream, threads: int) -> VideoCodecContext:
    context = stream.codec_context
    context.thread_count, context.thread_type = threads, "AUTO"
    return context


class Scaler:
    """Turns, scales and converts a frame."""

    def __init__(self) -> None:
        self._scaling, self._converting = VideoReformatter(), VideoReformatter()

    def draw(self, frame: VideoFrame, picture: Pixels) -> Size:
        """Fills the picture, and returns the size of the displayed frame."""
        turns = round(frame.rotation / 90) % 4
        stored = np.rot90(picture, -turns)
        height, width, _ = stored.shape
        # FFmpeg does these two steps in half the time that it takes to do them as one.
        between = frame.format if frame.format.name.startswith("yuv") else "rgb24"
        scaled = self._scaling.reformat(frame, width, height, between, interpolation=Interpolation.AREA, threads=1)
        stored[...] = self._converting.reformat(scaled, format="rgb24", threads=1).to_ndarray()
        return Size(frame.height, frame.width) if turns % 2 else Size(frame.width, frame.height)


def read_planned(
    file: BinaryIO, table: PacketTable, plan: list[Candidate[int]], threads: int, beat: Beat
) -> Iterator[Candidate[VideoFrame]]:
    waiting = deque(plan)
    # With intra refresh, what the file calls a keyframe is no place to start, and the frames do not come.
    for skipping in (True, False):
        if not waiting:
            return
        for frame in decode_needed(file, table, [sample.handle for sample in waiting], skipping, threads, beat):
            sample = waiting[0]
            due = table.pts[sample.handle]
            if frame is None or frame.pts is None or frame.pts > due:
                break
            if frame.is_corrupt and frame.pts != table.pts[-1]:  # a stream may end within its last frame
                break
            if frame.pts == due:
                yield Candidate(*sample[:-1], frame)
                waiting.popleft()
                if not waiting:
                    return
    if [sample.handle for sample in waiting] != [len(table.pts) - 1]:
        raise damaged(waiting[0].time_ms)


def decode_needed(
    file: BinaryIO, table: PacketTable, wanted: list[int], skipping: bool, threads: int, beat: Beat
) -> Iterator[VideoFrame | None]:
    """Ends with None if the decoder refuses a packet."""
    given, whole = table.needs(wanted) if skipping else np.ones((2, len(table.pts)), bool)
    with open_video(file) as (container, stream):
        decoder = decoder_of(stream, threads)
        ends_stretch = given & ~np.append(given[1:], False)
        try:
            for position, packet in zip(range(len(given)), video_packets(container, stream, beat), strict=False):
                if given[position]:
                    decoder.skip_frame = "DEFAULT" if whole[position] else "NONREF"
                    yield from decoder.decode(packet)
                if ends_stretch[position]:
                    yield from decoder.decode(None)
                    decoder.flush_buffers()
        except BAD_DATA:
            yield None


def read_all(file: BinaryIO, threads: int, beat: Beat) -> Iterator[Candidate[VideoFrame]]:
    """Every displayed frame, numbered by counting."""
    with open_video(file) as (container, stream):
        decoder = decoder_of(stream, threads)
        time_base = Fraction(stream.time_base.numerator, stream.time_base.denominator)
        rate = stream.guessed_rate or stream.average_rate
        period = max(round(1 / ((float(rate) if rate else 25) * time_base)), 1)
        time_ms, count, ended = 0, 0, False

        def frames() -> Iterator[VideoFrame]:
            """A recording may begin in the middle of a GOP, and end in the middle of a frame."""
            nonlocal ended
            started = refused = False
            for packet in chain(video_packets(container, stream, beat), [None]):
                if refused and packet is not None:
                    raise damaged(time_ms)
                ended = packet is None
                try:
                    decoded = decoder.decode(packet)
                except BAD_DATA:
                    refused, decoded = started, []
                started = started or bool(decoded)
                yield from decoded

        for frame, ticks in in_time_order(frames(), period):
            time_ms = milliseconds(ticks, time_base)
            check_duration(time_ms)
            if frame.is_corrupt and not ended:
                raise damaged(time_ms)
            yield Candidate(count, time_ms, max(milliseconds(ticks + period, time_base), time_ms + 1), 0, frame)
            count += 1
        if not count:
            raise UnreadableVideoError("none of its frames can be decoded")


def in_time_order(frames: Iterator[VideoFrame], period: int) -> Iterator[tuple[VideoFrame, int]]:
    """Each frame with its ticks since the first.

    Frames leave the decoder in display order, but an AVI stamps them in decoding order, so the stamps are sorted.
    Where a stamp is missing or the clock starts again, time goes on by one period.
    """
    held: deque[VideoFrame] = deque()
    stamps: list[int] = []
    origin: int | None = None
    newest, shift, ticks = 0, 0, -period

    def release() -> tuple[VideoFrame, int]:
        nonlocal origin, ticks
        stamp = heapq.heappop(stamps)
        origin = stamp if origin is None else origin
        ticks = stamp - origin if stamp - origin > ticks else ticks + period
        return held.popleft(), ticks

    for frame in frames:
        stamp = newest + period if frame.pts is None else frame.pts + shift
        if held and stamp < newest - MOST_REORDERED_FRAMES * period:
            shift += newest + period - stamp
            stamp = newest + period
        newest = max(newest, stamp) if held else stamp
        held.append(frame)
        heapq.heappush(stamps, stamp)
        if len(held) > MOST_REORDERED_FRAMES:
            yield release()
    while held:
        yield release()
