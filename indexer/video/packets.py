"""A table of a file's packets, made without decoding. It tells which frames exist and what each one needs."""

from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import BinaryIO

import av
import av.logging
import numpy as np
from av.container import InputContainer
from av.packet import Packet
from av.video.stream import VideoStream
from numpy.typing import NDArray

from indexer.errors import UnreadableVideoError
from indexer.video.container import check_duration, open_video
from indexer.video.sampling import Candidate, slot_of

# Where each packet is one displayed frame and carries that frame's time.
TIMED_FORMATS = {"mov", "matroska", "mpegts"}
FRAME_PER_PACKET_CODECS = {"h264", "hevc", "mpeg1video", "mpeg2video", "vp9", "av1", "prores"}
# These have no stated length, and recorders end them at any byte.
STREAM_FORMATS = {"mpeg", "mpegts", "mpegvideo"}
INTERLACED_FIELD_ORDERS = range(2, 6)
NO_TIME = -(2**63)
KEY_COST, ANCHOR_COST, REORDERED_COST = 0, 1, 2**40

Beat = Callable[[], None]  # called as work goes on, so that slow is not taken for hung


def video_packets(container: InputContainer, stream: VideoStream, beat: Beat) -> Iterator["Packet[VideoStream]"]:
    for packet in container.demux(stream):
        beat()
        if packet.size:
            yield packet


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
    pts: NDArray[np.int64]
    key: NDArray[np.bool_]
    shown: NDArray[np.bool_]  # an edit list can hide frames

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

    def needs(self, wanted: list[int]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """The packets that the decoder must be given, and those of them that it may not skip as unreferenced."""
        positions = np.array(wanted, np.intp)
        keys = latest(self.key)
        entries = np.where(self.leading[positions], keys[np.maximum(keys[positions] - 1, 0)], keys[positions])

        def spanned(starts: NDArray[np.intp]) -> NDArray[np.bool_]:
            length = len(self.pts) + 1
            open_spans = np.bincount(starts, minlength=length) - np.bincount(positions + 1, minlength=length)
            return np.cumsum(open_spans[:-1]) > 0

        # HEVC calls a frame unreferenced even if B-frames of a higher layer refer to it.
        return spanned(entries), spanned(latest(~self.reordered)[positions] if self.codec == "hevc" else positions)


def scan(file: BinaryIO, beat: Beat) -> PacketTable | None:
    """None where packets do not map to frames, so that only decoding them all can number the frames."""
    pts, key, shown = array("q"), array("b"), array("b")
    ends_short, last_duration = False, 0
    av.logging.set_level(av.logging.ERROR)
    av.logging.set_skip_repeated(False)
    with av.logging.Capture() as messages, open_video(file) as (container, stream):
        for packet in video_packets(container, stream, beat):
            pts.append(NO_TIME if packet.pts is None else packet.pts)
            key.append(packet.is_keyframe)
            shown.append(not packet.is_discard)
            ends_short, last_duration = packet.is_corrupt, packet.duration or last_duration
        context = stream.codec_context
        table = PacketTable(
            context.codec.canonical_name,
            container.format.name.partition(",")[0],
            Fraction(stream.time_base.numerator, stream.time_base.denominator),
            last_duration,
            np.array(pts, np.int64),
            np.array(key, bool),
            np.array(shown, bool),
        )
        field_per_packet = table.codec == "h264" and context.field_order in INTERLACED_FIELD_ORDERS
        has_b_frames = bool(context.has_b_frames)
    # Frame threads that log through Python can deadlock, so the log is on for this pass alone.
    av.logging.set_level(None)
    ends_short = ends_short or any("File ended prematurely" in text for _, _, text in messages)
    if ends_short and table.format not in STREAM_FORMATS:
        raise UnreadableVideoError("cut off: the file ends in the middle of its frames")
    if not table.shown.any():
        raise UnreadableVideoError("it has no frames")
    return table if not field_per_packet and maps_to_frames(table, has_b_frames) else None


def maps_to_frames(table: PacketTable, has_b_frames: bool) -> bool:
    if table.codec != "mjpeg" and not (table.format in TIMED_FORMATS and table.codec in FRAME_PER_PACKET_CODECS):
        return False
    shown_pts = table.pts[table.shown]
    return bool(
        table.key[0]
        and shown_pts.min() >= table.pts[0] > NO_TIME
        and len(np.unique(shown_pts)) == len(shown_pts)
        # Recordings that were joined end to end start their clock again.
        and (np.diff(table.pts[table.key]) > 0).all()
        # B-frames with times that never step back: the file was stamped in decoding order.
        and (table.reordered.any() or not has_b_frames)
    )
