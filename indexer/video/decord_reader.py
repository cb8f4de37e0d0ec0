"""Decodes with decord, for the files that it reads exactly. On others it returns wrong frames and no error."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, takewhile
from typing import BinaryIO

import av

from indexer.errors import UnreadableVideoError
from indexer.structures.geometry import Pixels
from indexer.video.container import anonymous_path, open_video
from indexer.video.packets import Heartbeat, PacketTable, video_packets
from indexer.video.pixels import Scaler
from indexer.video.sampling import Candidate
from indexer.video.trust import TrustedDecoder

# decord puts an earlier frame in the place of one that it cannot decode, up to this share of the file.
NO_SUBSTITUTES = 1e-9


def reads_exactly(file: BinaryIO, table: PacketTable, threads: int, heartbeat: Heartbeat) -> bool:
    """decord tells of neither damage nor a change of size, so PyAV looks through the whole file first."""
    closed_h264 = table.codec == "h264" and table.format in ("mov", "matroska") and not table.leading.any()
    if not table.shown.all() or not (closed_h264 or table.codec == "mjpeg"):
        return False
    with open_video(file) as video, suppress(av.FFmpegError):
        decoder, scaler = TrustedDecoder(video, threads), Scaler(video)
        stored = decoder.context.width, decoder.context.height
        frames = (
            frame for packet in chain(video_packets(video, heartbeat), [None]) for frame in decoder.decode(packet)
        )
        plain = (
            frame and not frame.rotation and not frame.interlaced_frame and scaler.displayed_size(frame) == stored
            for frame in frames
        )
        return (
            not video.wrapped and bool(video.duration_ms) and sum(1 for _ in takewhile(bool, plain)) == len(table.pts)
        )
    return False


def read_planned(
    file: BinaryIO, plan: list[Candidate[int]], threads: int, heartbeat: Heartbeat
) -> Iterator[Candidate[Pixels]]:
    import decord  # slow to load, and has no wheel for ARM

    try:
        reader = decord.VideoReader(anonymous_path(file), num_threads=threads, fault_tol=NO_SUBSTITUTES)
        # Reading straight through, because decord grows in memory with every seek.
        next_index = 0
        for sample in plan:
            while next_index <= sample.frame_index:
                frame = reader.next()
                next_index += 1
                heartbeat()
            yield Candidate(*sample[:-1], frame.asnumpy())
    except (decord.DECORDError, decord.DECORDLimitReachedError, RuntimeError, StopIteration) as error:
        raise UnreadableVideoError('decord cannot decode it; try runtime.decoder = "pyav"') from error
