"""Decodes every frame with PyAV, and numbers the frames by counting them."""

import heapq
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, pairwise

from av.packet import Packet
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from indexer.video.container import Video, check_duration
from indexer.video.packets import MAX_REORDERED_FRAMES, STREAM_FORMATS, Heartbeat, milliseconds, video_packets
from indexer.video.planned_reader import FRAMES_LOST_TO_A_CUT
from indexer.video.sampling import Candidate
from indexer.video.survey import Damage
from indexer.video.trust import TrustedDecoder


class Clock:
    """Gives each frame its ticks since the first.

    Frames leave the decoder in display order, but an AVI stamps them in decoding order, so the stamps are sorted.
    Where a stamp is missing or the clock starts again, time goes on by one period.
    """

    def __init__(self, period: Fraction, origin: int | None) -> None:
        self.origin = origin
        self.is_steady = True  # the stamps alone give the times, so a seek can rely on them
        self._period = max(round(period), 1)
        self._held: deque[VideoFrame] = deque()
        self._stamps: list[int] = []
        self._newest: int | None = None
        self._shift, self._ticks = 0, -self._period

    def timed(self, frames: Iterator[VideoFrame | None]) -> Iterator[tuple[VideoFrame, int] | None]:
        for frame in chain(frames, [None]):
            if frame is not None:
                self._hold(frame)
            while len(self._held) > (MAX_REORDERED_FRAMES if frame is not None else 0):
                yield self._release()
            if frame is None:
                yield None

    def _hold(self, frame: VideoFrame) -> None:
        following = 0 if self._newest is None else self._newest + self._period
        stamp = following if frame.pts is None else frame.pts + self._shift
        if self._newest is not None and stamp < self._newest - MAX_REORDERED_FRAMES * self._period:
            self._shift += following - stamp
            stamp = following
        self.is_steady = self.is_steady and not self._shift
        self._newest = stamp if self._newest is None else max(self._newest, stamp)
        self._held.append(frame)
        heapq.heappush(self._stamps, stamp)

    def _release(self) -> tuple[VideoFrame, int]:
        stamp = heapq.heappop(self._stamps)
        self.origin = stamp if self.origin is None else self.origin
        goes_on = stamp - self.origin > self._ticks
        self._ticks = stamp - self.origin if goes_on else self._ticks + self._period
        self.is_steady = self.is_steady and goes_on
        return self._held.popleft(), self._ticks


class CountingReader:
    """Frames that damage has cost come as None, one for each period of the gap, so that the count stays true."""

    def __init__(
        self, video: Video, threads: int, heartbeat: Heartbeat, damage: Damage, origin: int | None = None
    ) -> None:
        """After a seek, give the clock's `origin`. The count then begins where the seek landed."""
        self._has_sought = origin is not None
        self._video, self._heartbeat, self._damage, self._period = video, heartbeat, damage, video.period
        self._decoder = TrustedDecoder(video, threads)
        self.clock = Clock(self._period, origin)
        self._packets_since_a_frame = 0
        self._is_stream = video.format in STREAM_FORMATS

    def frames(self) -> Iterator[Candidate[VideoFrame | None]]:
        period, time_base = self._period, self._video.time_base
        count, last, breaks, tainted = 0, -period, 0, False
        size = None

        def candidate(frame: VideoFrame | None, ticks: Fraction) -> Candidate[VideoFrame | None]:
            nonlocal count, last
            count, last, time_ms = count + 1, ticks, milliseconds(round(ticks), time_base)
            check_duration(time_ms)
            self._heartbeat()
            end_ms = max(milliseconds(round(ticks + period), time_base), time_ms + 1)
            return Candidate(count - 1, time_ms, end_ms, int(frame is None), frame)

        for timed in self.clock.timed(self._decoded()):
            if timed is None:
                breaks += 1
                continue
            frame, ticks = timed
            size_before, size = size, (frame.width, frame.height)  # some decoders drop a frame at such a change
            may_have_lost = breaks or self._damage.has_holes or size != size_before
            lost = round((ticks - last) / period) - 1 if may_have_lost else 0
            check_duration(milliseconds(ticks, time_base))
            for _ in range(0 if self._has_sought and not count else lost):
                yield candidate(None, last + period)
            tainted = (tainted or lost > 0) and not frame.key_frame
            yield candidate(None if tainted else frame, Fraction(ticks))
            breaks = 0
        lost = self._packets_since_a_frame if breaks > 1 else 0  # the last break is only the end
        if self._is_stream and lost <= FRAMES_LOST_TO_A_CUT:
            lost = 0
        if self._damage.cut_before_ms:
            lost = max(round((Fraction(self._damage.cut_before_ms, 1000) / time_base - last) / period) - 1, 1)
        for _ in range(lost):
            yield candidate(None, last + period)

    def _decoded(self) -> Iterator[VideoFrame | None]:
        """A recording may begin in the middle of a GOP. It then starts at its first keyframe, which is no damage."""
        first_key: int | None = None
        started = False
        for packet in self._packets():
            self._packets_since_a_frame += packet is not None
            if first_key is None and packet is not None and packet.is_keyframe:
                first_key = packet.dts if packet.pts is None else packet.pts
            for frame in self._decoder.decode(packet):
                if frame is not None:
                    started, self._packets_since_a_frame = True, 0
                elif not started and self.clock.origin is None:
                    self.clock.origin = first_key
                yield frame

    def _packets(self) -> "Iterator[Packet[VideoStream] | None]":
        """None ends a recording: the last, or one to which another was joined."""
        newest = None
        for packet, following in pairwise(chain(video_packets(self._video, self._heartbeat), [None])):
            assert packet is not None
            self._decoder.forgives_b_frames = following is None and self._is_stream
            if self._damage.intact_bytes is not None and (packet.pos or 0) >= self._damage.intact_bytes:
                break
            if packet.is_keyframe and packet.pts is not None:
                if newest is not None and packet.pts <= newest:
                    yield None
                newest = packet.pts
            packet.is_corrupt = packet.is_corrupt and self._damage.has_holes  # a join sets the mark too
            yield packet
        if not self._damage.cut_before_ms:  # otherwise, frames that belong before those in the decoder are missing
            yield None
