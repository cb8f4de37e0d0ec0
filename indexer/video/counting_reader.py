"""Decodes every frame with PyAV, and numbers the frames by counting them."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, pairwise

from av.video.frame import VideoFrame

from indexer.video.clock import Clock, LeapFinder
from indexer.video.container import Video, check_duration
from indexer.video.fast_forward import FORMATS, mark_needed
from indexer.video.packets import (
    FRAMES_LOST_TO_A_CUT,
    STREAM_FORMATS,
    Heartbeat,
    VideoPacket,
    milliseconds,
    video_packets,
)
from indexer.video.parameter_sets import ParameterSets
from indexer.video.sampling import Candidate
from indexer.video.survey import Damage
from indexer.video.trust import TrustedDecoder


class CountingReader:
    """Reads a video's frames in order. Each period that damage has cost comes as None, so the count stays true."""

    def __init__(
        self,
        video: Video,
        threads: int,
        heartbeat: Heartbeat,
        damage: Damage,
        origin: int | None = None,
        skip_until_ms: int = 0,
        wanted_from_ms: int = 0,
    ) -> None:
        """After a seek, pass the `origin` that the clock had when the whole file was read.

        Frames before `skip_until_ms` may be left out. In both cases the times are right, but the numbers are not.
        After a seek, so may frames before `wanted_from_ms`.
        """
        self._video = video
        self._heartbeat = heartbeat
        self._damage = damage
        self._has_sought = origin is not None
        self._skip_until_ticks = int(Fraction(skip_until_ms, 1000) / video.time_base)
        self._wanted_from_pts = (origin or 0) + int(Fraction(wanted_from_ms - 1, 1000) / video.time_base)
        self._decoder = TrustedDecoder(video, threads)
        self._is_stream = video.format in STREAM_FORMATS
        self._packets_since_a_frame = 0
        self._count = 0
        self._last_ticks = -video.period
        self.clock = Clock(video, origin)

    def frames(self) -> Iterator[Candidate[VideoFrame | None]]:
        """Yields every displayed frame, with None as the handle of a frame that cannot be read."""
        period = self._video.period
        follows_damage = False
        depends_on_lost_frame = False
        previous_size = None
        for timed in self.clock.timed(self._decoded()):
            if timed is None:
                follows_damage = True
                continue
            frame, ticks = timed
            check_duration(milliseconds(ticks, self._video.time_base))
            size = (frame.width, frame.height)
            lost = 0
            # Some decoders drop a frame where the size changes.
            if follows_damage or self._damage.has_holes or size != previous_size:
                lost = round((ticks - self._last_ticks) / period) - 1
            if self._count or not self._has_sought:
                yield from self._unreadable(lost)
            depends_on_lost_frame = (depends_on_lost_frame or lost > 0) and not frame.key_frame
            yield self._next_candidate(None if depends_on_lost_frame else frame, Fraction(ticks))
            follows_damage = False
            previous_size = size
        yield from self._unreadable(self._lost_at_the_end(follows_damage))

    def _lost_at_the_end(self, follows_damage: bool) -> int:
        if self._damage.cut_before_ms:
            end_ticks = Fraction(self._damage.cut_before_ms, 1000) / self._video.time_base
            return max(round((end_ticks - self._last_ticks) / self._video.period) - 1, 1)
        if not follows_damage or (self._is_stream and self._packets_since_a_frame <= FRAMES_LOST_TO_A_CUT):
            return 0
        return self._packets_since_a_frame

    def _unreadable(self, count: int) -> Iterator[Candidate[VideoFrame | None]]:
        for _ in range(count):
            yield self._next_candidate(None, self._last_ticks + self._video.period)

    def _next_candidate(self, frame: VideoFrame | None, ticks: Fraction) -> Candidate[VideoFrame | None]:
        time_ms = milliseconds(round(ticks), self._video.time_base)
        end_ms = milliseconds(round(ticks + self._video.period), self._video.time_base)
        check_duration(time_ms)
        self._heartbeat()
        cost = 1 if frame is None else 0  # so that a readable frame is preferred as a sample
        candidate = Candidate(self._count, time_ms, max(end_ms, time_ms + 1), cost, frame)
        self._count += 1
        self._last_ticks = ticks
        return candidate

    def _decoded(self) -> Iterator[VideoFrame | None]:
        """Yields the decoder's frames, and None where damage begins.

        A recording may begin in the middle of a GOP. It then starts at its first keyframe, which is no damage.
        """
        first_key: int | None = None
        decoded = 0
        for packet in self._packets_to_decode():
            if packet is not None:
                self._packets_since_a_frame += 1
                if first_key is None and packet.is_keyframe:
                    first_key = packet.dts if packet.pts is None else packet.pts
            for frame in self._decoder.decode(packet):
                if frame is not None:
                    if frame.pts is None and self._video.frame_times:
                        frame.pts = self._video.frame_times.of(decoded)
                    decoded += 1
                    self._packets_since_a_frame = 0
                elif not decoded and self.clock.origin is None:
                    self.clock.origin = first_key
                yield frame

    def _packets_to_decode(self) -> "Iterator[VideoPacket | None]":
        """Yields the packets, and None wherever the decoder must be emptied: at a join or skip, and at the end."""
        previous: VideoPacket | None = None
        newest_key_pts = None
        parameters = ParameterSets(self._video)
        for (packet, is_needed), (following, _) in pairwise(chain(self._needed_packets(), [(None, False)])):
            assert packet is not None
            has_new_parameters = self._skip_until_ticks > 0 and parameters.see(packet)
            if not is_needed:
                if packet.is_keyframe:
                    yield None
                if has_new_parameters:
                    self._decoder.read_parameter_sets(packet)
                continue
            self._decoder.accepts_incomplete_b_frame = following is None and self._is_stream
            if self._damage.intact_bytes is not None and (packet.pos or 0) >= self._damage.intact_bytes:
                break
            if packet.is_keyframe and packet.pts is not None:
                starts_again = newest_key_pts is not None and packet.pts <= newest_key_pts
                if starts_again or self._starts_after_leap(previous, packet, following):
                    yield None
                newest_key_pts = packet.pts
            if not self._damage.has_holes:
                packet.is_corrupt = False  # a join sets the mark too
            if self._has_sought and self._video.format in FORMATS:
                self._hurry(packet, following)
            previous = packet
            yield packet
        if not self._damage.cut_before_ms:  # otherwise, frames that belong before those in the decoder are missing
            yield None

    def _hurry(self, packet: VideoPacket, following: "VideoPacket | None") -> None:
        """Saves work after a seek, once the timestamps have proved to be those of the display order."""
        if packet.pts is None:
            return
        is_reordered = following is not None and following.pts is not None and following.pts < packet.pts
        if is_reordered or not self._decoder.context.has_b_frames:
            self.clock.frames_to_hold = 0
        # HEVC calls a frame unreferenced even if B-frames of a higher layer refer to it.
        if not self.clock.frames_to_hold and self._video.codec != "hevc":
            self._decoder.context.skip_frame = "NONREF" if packet.pts < self._wanted_from_pts else "DEFAULT"

    def _starts_after_leap(
        self, previous: "VideoPacket | None", keyframe: VideoPacket, following: "VideoPacket | None"
    ) -> bool:
        """Returns whether a keyframe follows a leap of the clock and begins a closed GOP."""
        if not self.clock.leaps or previous is None or following is None:
            return False
        if previous.pts is None or keyframe.pts is None or following.pts is None:
            return False
        return any(previous.pts < leap.middle < keyframe.pts < following.pts for leap in self.clock.leaps)

    def _needed_packets(self) -> Iterator[tuple[VideoPacket, bool]]:
        """Yields each packet, and whether it must be decoded to give the frames from `skip_until_ms` on."""
        if self._skip_until_ticks > 0:
            return mark_needed(self._video, self._packets(), self.clock, self._skip_until_ticks)
        return ((packet, True) for packet in self._packets())

    def _packets(self) -> Iterator[VideoPacket]:
        """Yields the file's packets, and tells the clock of the leaps between them."""
        # A known origin means that the index took the timestamps as they are.
        finder = LeapFinder(self._video) if self._is_stream and not self._has_sought else None
        for packet in video_packets(self._video, self._heartbeat):
            if finder and (leap := finder.see(packet)):
                self.clock.leaps.append(leap)
            yield packet
