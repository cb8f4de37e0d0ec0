"""One interface to both decoders."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import BinaryIO

from av.video.frame import VideoFrame

from indexer.errors import UnreadableVideoError
from indexer.records.frames import Sample, State
from indexer.records.geometry import Pixels, Size
from indexer.records.picture import picture_of
from indexer.video import decord_reader
from indexer.video.container import Video, open_video
from indexer.video.counting_reader import CountingReader
from indexer.video.messages import ReadRequest
from indexer.video.packets import Beat
from indexer.video.pixels import Scaler
from indexer.video.planned_reader import read_planned
from indexer.video.sampling import Candidate, T, choose
from indexer.video.survey import scan
from indexer.video.watching import MEMORY_SAMPLES, Watcher

Frames = Iterator[Candidate[VideoFrame | Pixels | None]]


class Reading:
    """Its attributes hold once `samples` has ended."""

    def __init__(self, file: BinaryIO, request: ReadRequest, beat: Beat) -> None:
        self._file, self._request, self._beat = file, request, beat
        self._survey = scan(file, beat)
        self.decoder = "pyav"
        self.clock_origin: int | None = None
        self.end_ms = 0
        self.is_cut_off = bool(self._survey.harm.cut_before_ms)

    def samples(self, next_picture: Callable[[], Pixels]) -> Iterator[Sample]:
        """Each one is drawn into the picture that `next_picture` gives."""
        first = self._request.first_sample
        watcher, start, readable = Watcher(), max(first - MEMORY_SAMPLES, 0), first > 0
        with open_video(self._file) as video:
            scaler = Scaler(video)
            for number, (frame_index, time_ms, end_ms, _, frame) in enumerate(self._frames(video, start), start):
                picture, timing = next_picture(), (frame_index, time_ms, end_ms)
                if frame is None:
                    sample = Sample(*timing, Size(0, 0), state=State.UNREADABLE)
                elif isinstance(frame, VideoFrame):
                    state = State.INCOMPLETE if frame.is_corrupt else State.SURGERY
                    sample = Sample(*timing, scaler.displayed_size(frame), scaler.picture(frame, picture), state)
                else:
                    picture[...], field = picture_of(frame)
                    sample = Sample(*timing, Size.of(frame), field)
                sample, readable = watcher.describe(sample, picture), readable or frame is not None
                if number >= first:
                    yield sample
        if not readable:
            raise UnreadableVideoError("cut off" * self.is_cut_off or "damaged: none of its frames can be decoded")

    def _frames(self, video: Video, start: int) -> Frames:
        request, (table, harm) = self._request, self._survey
        if table is None:
            reader = CountingReader(video, request.threads, self._beat, harm)
            yield from islice(choose(self._to_the_end(reader.frames()), request.fps), start, None)
            self.clock_origin = reader.clock.origin if reader.clock.is_steady else None
            return
        self.clock_origin = int(table.pts[table.shown].min())
        plan = list(choose(self._to_the_end(table.candidates(request.fps)), request.fps))[start:]
        if request.decoder == "decord" and decord_reader.reads_exactly(self._file, table, request.threads, self._beat):
            self.decoder = "decord"
            yield from decord_reader.read_planned(self._file, plan, request.threads, self._beat)
        else:
            yield from read_planned(video, table, plan, request.threads, self._beat, roughly=True)

    def _to_the_end(self, frames: Iterator[Candidate[T]]) -> Iterator[Candidate[T]]:
        """The last sample is rarely the last frame, and the next part of an operation begins where that one ends."""
        for frame in frames:
            self.end_ms = frame.end_ms
            yield frame
