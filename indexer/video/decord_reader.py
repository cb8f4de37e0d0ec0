"""Decodes with decord, for the files that it reads exactly. On others it returns wrong frames and no error."""

from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from av.video.frame import VideoFrame

from indexer.errors import TransientError
from indexer.structures.geometry import Pixels, Size
from indexer.video.container import Video, anonymous_path, open_video
from indexer.video.display import display_of
from indexer.video.packets import Heartbeat, PacketTable, video_packets
from indexer.video.parameter_sets import ParameterSets
from indexer.video.pixels import has_usual_matrix
from indexer.video.sampling import Candidate
from indexer.video.tone_mapping import HDR_TRANSFERS
from indexer.video.trust import TrustedDecoder

# decord puts an earlier frame in the place of one that it cannot decode, up to this share of the file.
NO_SUBSTITUTES = 1e-9


def reads_exactly(file: BinaryIO, table: PacketTable, threads: int, heartbeat: Heartbeat) -> bool:
    """Returns whether decord gives the right pixels for every frame. It reports no faults, so PyAV looks first."""
    is_closed_h264 = table.codec == "h264" and table.format in ("mov", "matroska") and not table.leading.any()
    if not table.shown.all() or not (is_closed_h264 or table.codec == "mjpeg"):
        return False
    with open_video(file) as video:
        if video.wrapped or not video.duration_ms or len(video.container.streams.video) > 1:
            return False
        decoder = TrustedDecoder(video, threads)
        size = Size(decoder.context.width, decoder.context.height)
        parameters = ParameterSets(video)
        count = 0
        for packet in chain(video_packets(video, heartbeat), [None]):
            if packet is not None:
                parameters.see(packet)
            for frame in decoder.decode(packet):
                if frame is None or not _is_shown_as_stored(frame, video, size):
                    return False
                count += 1
        return count == len(table.pts) and parameters.allow_seeking


def _is_shown_as_stored(frame: VideoFrame, video: Video, size: Size) -> bool:
    display = display_of(frame, video)
    if display.turns or display.is_mirrored or display.size_of(frame) != size or frame.interlaced_frame:
        return False
    return has_usual_matrix(frame) and frame.color_trc not in HDR_TRANSFERS


def read_planned(
    file: BinaryIO, plan: list[Candidate[int]], threads: int, heartbeat: Heartbeat
) -> Iterator[Candidate[Pixels]]:
    """Yields every sample of the plan with its RGB pixels."""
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
            yield sample.with_handle(frame.asnumpy())
    except (decord.DECORDError, decord.DECORDLimitReachedError, RuntimeError, StopIteration) as error:
        # PyAV has just decoded the whole file, so it is sound. decord does not say whether a read has failed.
        raise TransientError('decord could not read it; if that repeats, set runtime.decoder = "pyav"') from error
