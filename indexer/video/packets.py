"""A table of a file's packets. It tells which frames exist and what each one needs."""

import errno
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import av
import numpy as np
from av.packet import Packet
from av.video.stream import VideoStream
from numpy.typing import NDArray

from indexer.video.container import Video, check_duration
from indexer.video.sampling import Candidate, slot_of

# These have no stated length, and recorders end them at any byte.
STREAM_FORMATS = {"mpeg", "mpegts", "mpegvideo"}
MAX_REORDERED_FRAMES = 16
KEY_COST, ANCHOR_COST, REORDERED_COST = 0, 1, 2**40

Heartbeat = Callable[[], None]  # called as work goes on, so that slow is not taken for hung


def is_the_disks_fault(error: av.FFmpegError) -> bool:
    return error.errno in (errno.EIO, errno.ESTALE)


def video_packets(video: Video, heartbeat: Heartbeat) -> Iterator["Packet[VideoStream]"]:
    """Ends early if the container is too damaged to go on."""
    try:
        for packet in video.container.demux(video.stream):
            heartbeat()
            if packet.size:
                yield packet
    except av.FFmpegError as error:
        if is_the_disks_fault(error):
            raise


def milliseconds(ticks: int, time_base: Fraction) -> int:
    return (2000 * ticks * time_base.numerator + time_base.denominator) // (2 * time_base.denominator)


def latest(flags: NDArray[np.bool_]) -> NDArray[np.intp]:
    """For each position, the last position up to it whose flag is set."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), 0))


@dataclass(frozen=True)
class PacketTable:
    """The arrays are in decoding order; an index into them is a position."""

    codec: str
    format: str
    time_base: Fraction
    last_duration: int
    bits_per_pixel: float
    pts: NDArray[np.int64]
    key: NDArray[np.bool_]
    shown: NDArray[np.bool_]  # an edit list can hide frames
    anchors_need_no_b_frame: bool  # see h264.py

    @cached_property
    def reordered(self) -> NDArray[np.bool_]:
        """B-frames. Few other frames refer to them, so most can be left undecoded."""
        return self.pts < np.maximum.accumulate(self.pts)

    @cached_property
    def leading(self) -> NDArray[np.bool_]:
        """Frames of an open GOP, which follow a keyframe in the file but need the GOP before it."""
        return self.pts < self.pts[latest(self.key)]

    def candidates(self, fps: float | None) -> Iterator[Candidate[int]]:
        """The displayed frames in order, each with its position."""
        positions = np.flatnonzero(self.shown)
        positions = positions[np.argsort(self.pts[positions])]
        ticks = self.pts[positions] - self.pts[positions[0]]
        times = [milliseconds(tick, self.time_base) for tick in (*ticks.tolist(), int(ticks[-1]) + self.last_duration)]
        check_duration(times[-1])
        key_slots = {slot_of(times[index], fps or 0) for index in np.flatnonzero(self.key[positions]).tolist()}
        for index, position in enumerate(positions.tolist()):
            cost = KEY_COST if self.key[position] else REORDERED_COST if self.reordered[position] else ANCHOR_COST
            if cost and slot_of(times[index], fps or 0) + 1 in key_slots:
                cost += position  # decoding of a GOP stops at its last sample, so the earlier the better
            yield Candidate(index, times[index], max(times[index + 1], times[index] + 1), cost, position)

    def needs(self, wanted: list[int]) -> list[str | None]:
        """For each packet, what the decoder may skip, in FFmpeg's terms; or None if it need not be given it at all."""
        positions = np.array(wanted, np.intp)
        keys = latest(self.key)
        entries = np.where(self.leading[positions], keys[np.maximum(keys[positions] - 1, 0)], keys[positions])

        def spanned(starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.bool_]:
            length = len(self.pts) + 1
            open_spans = np.bincount(starts, minlength=length) - np.bincount(ends + 1, minlength=length)
            return np.cumsum(open_spans[:-1]) > 0

        skips = np.full(len(self.pts), "NONREF", object)
        if self.anchors_need_no_b_frame:
            are_b_frames = self.reordered[positions]
            skips[~spanned(entries[are_b_frames], positions[are_b_frames])] = "BIDIR"
        # HEVC calls a frame unreferenced even if B-frames of a higher layer refer to it.
        firsts = latest(~self.reordered)[positions] if self.codec == "hevc" else positions
        skips[spanned(firsts, positions) | ~self.reordered] = "DEFAULT"
        skips[~spanned(entries, positions)] = None
        return skips.tolist()
