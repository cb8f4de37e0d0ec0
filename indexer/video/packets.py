"""Reads a video's packets, and holds a table of them. The table tells which frames exist and what each one needs."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

import av
import numpy as np
from av.packet import Packet
from av.video.stream import VideoStream
from numpy.typing import NDArray

from indexer.video.container import Video, check_duration
from indexer.video.dicom import IMAGE_FORMATS
from indexer.video.sampling import Candidate, slot_of

# These have no stated length, and recorders end them at any byte.
STREAM_FORMATS = {"mpeg", "mpegts", "mpegvideo"}
FRAMES_LOST_TO_A_CUT = 8  # at most, where a stream ends in the middle of a packet
MAX_REORDERED_FRAMES = 16
KEY_COST, ANCHOR_COST, REORDERED_COST = 0, 1, 2**40

Heartbeat = Callable[[], None]  # called as work goes on, so that a slow decoder is not mistaken for a hung one
VideoPacket: TypeAlias = "Packet[VideoStream]"


def no_heartbeat() -> None:
    """The heartbeat for a caller that nobody watches."""


def video_packets(video: Video, heartbeat: Heartbeat) -> Iterator[VideoPacket]:
    """Yields the stream's packets. It ends early if the container is too damaged to go on, but not if a read fails."""
    with video.source.checked(), suppress(av.FFmpegError):
        for packet in video.container.demux(video.stream):
            video.source.raise_if_failed()
            heartbeat()
            if not packet.size:
                continue
            if video.frame_times:
                _apply_dicom_timing(video, packet)
            yield packet


def _apply_dicom_timing(video: Video, packet: VideoPacket) -> None:
    assert video.frame_times
    if video.format in IMAGE_FORMATS and packet.pts is not None:
        number = video.image_number(packet.pts)
        packet.pts = packet.dts = video.frame_times.of(number)
    else:  # the packets are not in display order, so the frames get their times after decoding
        packet.pts = packet.dts = None
    packet.duration = round(video.period)


def milliseconds(ticks: int, time_base: Fraction) -> int:
    """Converts ticks to the nearest millisecond, in exact arithmetic."""
    return (2000 * ticks * time_base.numerator + time_base.denominator) // (2 * time_base.denominator)


def latest(flags: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Returns, for each position, the last position up to it whose flag is set."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), 0))


@dataclass(frozen=True)
class PacketTable:
    """The packets of a file in which each packet is one timed frame.

    The arrays are in decoding order, and an index into them is called a position.
    """

    codec: str
    format: str
    time_base: Fraction
    last_duration: int
    bits_per_pixel: float
    pts: NDArray[np.int64]
    key: NDArray[np.bool_]
    shown: NDArray[np.bool_]  # an edit list can hide frames
    new_parameters: frozenset[int]  # positions; see parameter_sets.py

    @cached_property
    def reordered(self) -> NDArray[np.bool_]:
        """Marks the B-frames. Few other frames refer to them, so most can be left undecoded."""
        return self.pts < np.maximum.accumulate(self.pts)

    @cached_property
    def leading(self) -> NDArray[np.bool_]:
        """Marks the frames of an open GOP that follow a keyframe in the file but need the GOP before it."""
        return self.pts < self.pts[latest(self.key)]

    def candidates(self, fps: float | None) -> Iterator[Candidate[int]]:
        """Yields the displayed frames in order, each with its position as its handle."""
        positions = np.flatnonzero(self.shown)
        positions = positions[np.argsort(self.pts[positions])]
        ticks = (self.pts[positions] - self.pts[positions[0]]).tolist()
        ticks.append(ticks[-1] + self.last_duration)
        times = [milliseconds(tick, self.time_base) for tick in ticks]
        check_duration(times[-1])
        key_slots = {slot_of(times[index], fps or 0) for index in np.flatnonzero(self.key[positions]).tolist()}
        for index, position in enumerate(positions.tolist()):
            if self.key[position]:
                cost = KEY_COST
            else:
                cost = REORDERED_COST if self.reordered[position] else ANCHOR_COST
                if slot_of(times[index], fps or 0) + 1 in key_slots:
                    cost += position  # decoding of a GOP stops at its last sample, so earlier is cheaper
            end_ms = max(times[index + 1], times[index] + 1)
            yield Candidate(index, times[index], end_ms, cost, position)

    def needs(self, wanted: list[int]) -> list[str | None]:
        """Returns FFmpeg's `skip_frame` setting for each packet, or None where the packet need not be decoded."""
        positions = np.array(wanted, np.intp)
        own_keys = latest(self.key)
        previous_keys = own_keys[np.maximum(own_keys - 1, 0)]
        starts = np.where(self.leading, previous_keys, own_keys)[positions]  # where decoding must begin

        skips = np.full(len(self.pts), "NONREF", object)
        # HEVC calls a frame unreferenced even if B-frames of a higher layer refer to it.
        firsts = latest(~self.reordered)[positions] if self.codec == "hevc" else positions
        skips[self._within(firsts, positions) | ~self.reordered] = "DEFAULT"
        skips[~self._within(starts, positions)] = None
        return skips.tolist()

    def _within(self, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Marks the positions that lie in any of these ranges, ends included."""
        length = len(self.pts) + 1
        changes = np.bincount(starts, minlength=length) - np.bincount(ends + 1, minlength=length)
        return np.cumsum(changes[:-1]) > 0
