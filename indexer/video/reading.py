"""One interface to both decoders."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

from av.video.frame import VideoFrame

from indexer.records.frames import Sample
from indexer.records.geometry import Pixels, Size
from indexer.video import decord_reader, pyav_reader
from indexer.video.messages import ReadRequest
from indexer.video.packets import Beat, scan
from indexer.video.sampling import Candidate, choose


@dataclass(frozen=True)
class Reading:
    decoder: str
    samples: Iterator[Sample]  # each one is drawn into the picture that `next_picture` gave


def read_samples(file: BinaryIO, request: ReadRequest, next_picture: Callable[[], Pixels], beat: Beat) -> Reading:
    table = scan(file, beat)
    frames: Iterator[Candidate[VideoFrame]]
    if table is None:
        chosen = choose(pyav_reader.read_all(file, request.threads, beat), request.fps)
        frames = islice(chosen, request.first_sample, None)
    else:
        plan = list(choose(table.candidates(request.fps), request.fps))[request.first_sample :]
        use_decord = request.decoder == "decord" and decord_reader.reads_exactly(table)
        if use_decord and (size := decord_reader.upright_size(file)):

            def from_decord(size: Size) -> Iterator[Sample]:
                for frame in decord_reader.read_planned(file, table, plan, request.picture, request.threads, beat):
                    next_picture()[...] = frame.handle
                    yield Sample(frame.frame_index, frame.time_ms, frame.end_ms, size)

            return Reading("decord", from_decord(size))
        frames = pyav_reader.read_planned(file, table, plan, request.threads, beat)

    def from_pyav() -> Iterator[Sample]:
        scaler = pyav_reader.Scaler()
        for frame in frames:
            yield Sample(frame.frame_index, frame.time_ms, frame.end_ms, scaler.draw(frame.handle, next_picture()))

    return Reading("pyav", from_pyav())
