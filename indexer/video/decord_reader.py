"""Decodes with decord, for the files that it reads exactly. On others it returns wrong frames and no error."""

from collections.abc import Iterator
from typing import BinaryIO

from indexer.errors import UnreadableVideoError
from indexer.records.geometry import Pixels, Size
from indexer.video.container import anonymous_path, open_video
from indexer.video.packets import Beat, PacketTable
from indexer.video.sampling import Candidate

# decord puts an earlier frame in the place of one that it cannot decode, up to this share of the file.
NO_SUBSTITUTES = 1e-9


def reads_exactly(table: PacketTable) -> bool:
    closed_h264 = table.codec == "h264" and table.format in ("mov", "matroska") and not table.leading.any()
    return bool(table.shown.all()) and (closed_h264 or table.codec == "mjpeg")


def upright_size(file: BinaryIO) -> Size | None:
    """The size of the frames, unless the file turns them."""
    with open_video(file) as (container, stream):
        frame = next(container.decode(stream), None)
        return None if frame is None or frame.rotation else Size(frame.width, frame.height)


def read_planned(
    file: BinaryIO, table: PacketTable, plan: list[Candidate[int]], picture: Size, threads: int, beat: Beat
) -> Iterator[Candidate[Pixels]]:
    import decord  # slow to load, and has no wheel for ARM

    try:
        reader = decord.VideoReader(
            anonymous_path(file),
            width=picture.width,
            height=picture.height,
            num_threads=threads,
            fault_tol=NO_SUBSTITUTES,
        )
        if len(reader) != len(table.pts):
            raise UnreadableVideoError("decord and PyAV count different frames")
        # Reading straight through, because decord grows in memory with every seek.
        next_index = 0
        for sample in plan:
            while next_index <= sample.frame_index:
                frame = reader.next()
                next_index += 1
                beat()
            yield Candidate(*sample[:-1], frame.asnumpy())
    except (decord.DECORDError, decord.DECORDLimitReachedError, RuntimeError, StopIteration) as error:
        raise UnreadableVideoError("damaged: decord cannot decode it") from error
