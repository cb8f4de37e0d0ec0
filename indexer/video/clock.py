"""Turns a file's timestamps into times that start at 0 and always run forward."""

import heapq
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from av.video.frame import VideoFrame

from indexer.video.container import Video
from indexer.video.packets import MAX_REORDERED_FRAMES, VideoPacket

MIN_LEAP_SECONDS = 10  # as in FFmpeg's own tools; a shorter gap is a pause, and keeps its length
MIN_LEAP_PERIODS = 10  # for time-lapse recordings
MARK_REACH_PACKETS = 4  # the demuxer marks a packet this close to the place where it lost some
MIN_LOST_SHARE = 0.25  # of the bytes that a gap would have taken, if they lie unread in the file


class Leap(NamedTuple):
    """A jump of the clock forward, in which nothing was recorded."""

    middle: int  # a timestamp between the frames before it and the frames after it
    ticks: int  # how much time to leave out


class LeapFinder:
    """Finds the leaps in an MPEG stream, whose clock may be set at any time. It is given the packets in order."""

    def __init__(self, video: Video) -> None:
        self._period = max(round(video.period), 1)
        self.min_ticks = max(int(MIN_LEAP_SECONDS / video.time_base), MIN_LEAP_PERIODS * self._period)
        self._dts: int | None = None
        self._newest_pts: int | None = None
        self._offset: int | None = None
        self._packets_since_mark = MARK_REACH_PACKETS
        self._packets = 0
        self._bytes = 0

    def see(self, packet: VideoPacket) -> Leap | None:
        """Returns the leap before this packet, if there is one."""
        self._packets_since_mark = 0 if packet.is_corrupt else self._packets_since_mark + 1
        leap = None
        if packet.dts is not None:
            step = 0 if self._dts is None else packet.dts - self._dts
            if step > self.min_ticks and not self._has_lost_packets(packet, step):
                leap = Leap(packet.dts - step // 2, self._gap(packet, step) - self._period)
            if step < 0:
                self._newest_pts = None
            self._dts = packet.dts
        if packet.pts is not None and (self._newest_pts is None or packet.pts > self._newest_pts):
            self._newest_pts = packet.pts
        if packet.pos is not None:
            self._offset = packet.pos
        self._packets += 1
        self._bytes += packet.size
        return leap

    def _has_lost_packets(self, packet: VideoPacket, step: int) -> bool:
        """Returns whether the gap is damage: the video breaks off inside a GOP, or unreadable bytes fill the gap."""
        if self._packets_since_mark < MARK_REACH_PACKETS and not packet.is_keyframe:
            return True
        if packet.pos is None or self._offset is None:
            return False
        expected_bytes = self._bytes / self._packets * step / self._period
        return packet.pos - self._offset > MIN_LOST_SHARE * expected_bytes

    def _gap(self, packet: VideoPacket, step: int) -> int:
        """Returns the gap between displayed frames. Two recordings can differ in how far they decode ahead."""
        is_join = packet.is_keyframe and self._packets_since_mark < MARK_REACH_PACKETS
        if is_join and packet.pts is not None and self._newest_pts is not None:
            return packet.pts - self._newest_pts
        return step


class Clock:
    """Gives each frame its ticks since the first frame.

    Frames leave the decoder in display order, but an AVI stamps them in decoding order, so the timestamps are sorted.
    Where a timestamp is missing, or the clock starts again or leaps forward, time goes on by one period.
    """

    def __init__(self, video: Video, origin: int | None) -> None:
        self.origin = origin  # the timestamp of the first frame
        self.is_steady = True  # the timestamps alone give the times, so a seek can rely on them
        self.leaps: deque[Leap] = deque()  # found in the packets, and not yet reached by the frames
        self.frames_to_hold = MAX_REORDERED_FRAMES  # until their timestamps are sorted
        self._period = max(round(video.period), 1)
        self._held: deque[VideoFrame] = deque()
        self._stamps: list[int] = []
        self._newest: int | None = None
        self._shift = 0
        self._ticks = -self._period

    def timed(self, frames: Iterator[VideoFrame | None]) -> Iterator[tuple[VideoFrame, int] | None]:
        """Yields each frame with its ticks. A None, which stands for damage, keeps its place among them."""
        for frame in frames:
            if frame is None:
                yield from self._release(keep=0)
                yield None
            else:
                self._hold(frame)
                yield from self._release(keep=self.frames_to_hold)
        yield from self._release(keep=0)

    def _hold(self, frame: VideoFrame) -> None:
        expected = 0 if self._newest is None else self._newest + self._period
        stamp = expected
        if frame.pts is not None:
            while self.leaps and frame.pts > self.leaps[0].middle:
                leap = self.leaps.popleft()
                if self._newest is not None:  # otherwise it lies before the first frame
                    self._shift -= leap.ticks
            stamp = frame.pts + self._shift
        if self._newest is not None and stamp < self._newest - MAX_REORDERED_FRAMES * self._period:
            self._shift += expected - stamp
            stamp = expected
        if self._shift:
            self.is_steady = False
        self._newest = stamp if self._newest is None else max(self._newest, stamp)
        self._held.append(frame)
        heapq.heappush(self._stamps, stamp)

    def _release(self, keep: int) -> Iterator[tuple[VideoFrame, int]]:
        while len(self._held) > keep:
            stamp = heapq.heappop(self._stamps)
            if self.origin is None:
                self.origin = stamp
            if stamp - self.origin > self._ticks:
                self._ticks = stamp - self.origin
            else:
                self._ticks += self._period
                self.is_steady = False
            yield self._held.popleft(), self._ticks
