"""Decodes only the packets that the samples need, for files whose packet table tells which those are."""

from collections import deque
from collections.abc import Generator, Iterator
from itertools import pairwise

from av.video.frame import VideoFrame

from indexer.video.container import Video, open_video
from indexer.video.packets import FRAMES_LOST_TO_A_CUT, STREAM_FORMATS, Heartbeat, PacketTable, video_packets
from indexer.video.sampling import Candidate
from indexer.video.trust import TrustedDecoder

# The loop filter takes a tenth of H.264's time. From this bit rate on, scaling hides the blocks that it would hide.
MIN_BITS_WITHOUT_LOOP_FILTER = 0.1

Decoded = Candidate[VideoFrame | None]


def read_planned(
    video: Video,
    table: PacketTable,
    plan: list[Candidate[int]],
    threads: int,
    heartbeat: Heartbeat,
    *,
    roughly: bool = False,
) -> Iterator[Decoded]:
    """Yields every sample of the plan, with None for a frame that cannot be read.

    `roughly` lets the decoder leave out H.264's loop filter. That is for the model, and never for people.
    """
    if not plan:
        return
    waiting = deque(plan)
    omits_loop_filter = roughly and table.codec == "h264" and table.bits_per_pixel >= MIN_BITS_WITHOUT_LOOP_FILTER

    def decode(opened: Video, skips: list[str | None]) -> Iterator[VideoFrame | None]:
        decoder = TrustedDecoder(opened, threads)
        if omits_loop_filter:
            decoder.context.options["skip_loop_filter"] = "all"
        return _decode_needed(opened, decoder, table, skips, heartbeat)

    frames = decode(video, table.needs([sample.handle for sample in plan]))
    saw_damage = yield from _match_samples(frames, waiting, table, stop_if_missing=True)
    if waiting and not saw_damage:
        # With intra refresh, what the file calls a keyframe is no place to start, so everything must be decoded.
        with open_video(video.file) as reopened:
            frames = decode(reopened, ["DEFAULT"] * len(table.pts))
            yield from _match_samples(frames, waiting, table, stop_if_missing=False)
    if not waiting:
        return
    # A recorder ends a stream at any byte, and that is no damage.
    is_end_of_stream = table.format in STREAM_FORMATS and waiting[0].handle >= len(table.pts) - FRAMES_LOST_TO_A_CUT
    if not is_end_of_stream:
        for sample in waiting:
            yield sample.with_handle(None)


def _match_samples(
    frames: Iterator[VideoFrame | None], waiting: deque[Candidate[int]], table: PacketTable, *, stop_if_missing: bool
) -> Generator[Decoded, None, bool]:
    """Takes each sample from `waiting` and yields it with its frame. Returns whether the decoder reported damage."""
    saw_damage = False
    for frame in frames:
        if frame is None or frame.pts is None:
            saw_damage = True
            continue
        if stop_if_missing and not saw_damage and frame.pts > table.pts[waiting[0].handle]:
            break
        while waiting and (due := table.pts[waiting[0].handle]) <= frame.pts:
            yield waiting.popleft().with_handle(frame if due == frame.pts else None)
        if not waiting:
            break
    return saw_damage


def _decode_needed(
    video: Video, decoder: TrustedDecoder, table: PacketTable, skips: list[str | None], heartbeat: Heartbeat
) -> Iterator[VideoFrame | None]:
    """Decodes each packet with its setting from `PacketTable.needs`."""
    packets = enumerate(video_packets(video, heartbeat))
    for (skip, next_skip), (position, packet) in zip(pairwise([*skips, None]), packets, strict=False):
        if skip:
            decoder.context.skip_frame = skip  # type: ignore[assignment]
            yield from decoder.decode(packet)
            if not next_skip:
                yield from decoder.decode(None)
        elif position in table.new_parameters:
            decoder.read_parameter_sets(packet)
