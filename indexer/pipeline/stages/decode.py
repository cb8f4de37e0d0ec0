"""The decode stage: chooses the frames to sample, and decodes them with PyAV or decord."""

from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from av.video.frame import VideoFrame

from indexer.errors import UnreadableVideoError
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.structures.frames import FramePixels, Sample, State
from indexer.structures.geometry import Pixels, Size
from indexer.structures.resizing import RgbFrame
from indexer.video import decord_reader
from indexer.video.container import Video, open_video
from indexer.video.counting_reader import CountingReader
from indexer.video.packets import Heartbeat
from indexer.video.pixels import Scaler, YuvFrame
from indexer.video.planned_reader import read_planned
from indexer.video.sampling import Candidate, T, choose
from indexer.video.survey import scan

Frames = Iterator[Candidate[VideoFrame | Pixels | None]]


class DecodeStage:
    """Its attributes hold once `samples` has ended."""

    def __init__(self, file: BinaryIO, request: ReadRequest, heartbeat: Heartbeat) -> None:
        self._file, self._request, self._heartbeat = file, request, heartbeat
        self._survey = scan(file, heartbeat)
        self.decoder = "pyav"
        self.clock_origin: int | None = None
        self.end_ms = 0
        self.is_cut_off = bool(self._survey.damage.cut_before_ms)

    def samples(self, start: int) -> Iterator[tuple[Sample, FramePixels | None]]:
        """Yields the samples from that number on, each with its pixels unless it is unreadable."""
        any_readable = self._request.first_sample > 0
        with open_video(self._file) as video:
            scaler = Scaler(video)
            for frame_index, time_ms, end_ms, _, frame in self._frames(video, start):
                timing = frame_index, time_ms, end_ms
                if frame is None:
                    yield Sample(*timing, Size(0, 0), state=State.UNREADABLE), None
                    continue
                any_readable = True
                pixels = YuvFrame(frame, scaler) if isinstance(frame, VideoFrame) else RgbFrame(frame)
                is_incomplete = isinstance(frame, VideoFrame) and frame.is_corrupt
                yield Sample(*timing, pixels.size, state=State.INCOMPLETE if is_incomplete else State.SURGERY), pixels
        if not any_readable:
            raise UnreadableVideoError("cut off" if self.is_cut_off else "damaged: none of its frames can be decoded")

    def _frames(self, video: Video, start: int) -> Frames:
        request, table = self._request, self._survey.table
        if table is None:
            reader = CountingReader(video, request.threads, self._heartbeat, self._survey.damage)
            yield from islice(choose(self._to_the_end(reader.frames()), request.fps), start, None)
            if reader.clock.is_steady and self._survey.allows_seeking:
                self.clock_origin = reader.clock.origin
            return
        if self._survey.allows_seeking:
            self.clock_origin = int(table.pts[table.shown].min())
        plan = list(choose(self._to_the_end(table.candidates(request.fps)), request.fps))[start:]
        if request.decoder == "decord" and decord_reader.reads_exactly(
            self._file, table, request.threads, self._heartbeat
        ):
            self.decoder = "decord"
            yield from decord_reader.read_planned(self._file, plan, request.threads, self._heartbeat)
        else:
            yield from read_planned(video, table, plan, request.threads, self._heartbeat, roughly=True)

    def _to_the_end(self, frames: Iterator[Candidate[T]]) -> Iterator[Candidate[T]]:
        """The last sample is rarely the last frame, and the next part of an operation begins where that one ends."""
        for frame in frames:
            self.end_ms = frame.end_ms
            yield frame
