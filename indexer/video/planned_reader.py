"""Decodes with PyAV only what the samples need, where the packets tell what that is."""

from collections import deque
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import pairwise

from av.packet import Packet
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from indexer.video.container import Video, open_video
from indexer.video.packets import STREAM_FORMATS, Heartbeat, PacketTable, video_packets
from indexer.video.sampling import Candidate
from indexer.video.trust import TrustedDecoder

FRAMES_LOST_TO_A_CUT = 8
# The loop filter takes a tenth of H.264's time. From this rate on, the blocks that it hides vanish in the picture.
MIN_BITS_WITHOUT_LOOP_FILTER = 0.1


def read_planned(
    video: Video,
    table: PacketTable,
    plan: list[Candidate[int]],
    threads: int,
    heartbeat: Heartbeat,
    *,
    roughly: bool = False,
) -> Iterator[Candidate[VideoFrame | None]]:
    """Every sample of the plan, with None for a frame that cannot be read. Frames for people are not read `roughly`."""
    waiting = deque(plan)
    # With intra refresh, what the file calls a keyframe is no place to start, and the frames do not come.
    for skipping in (True, False):
        if not waiting:
            return
        damage_seen = False
        with nullcontext(video) if skipping else open_video(video.file) as opened:
            decoder = TrustedDecoder(opened, threads)
            if roughly and table.codec == "h264" and table.bits_per_pixel >= MIN_BITS_WITHOUT_LOOP_FILTER:
                decoder.context.options["skip_loop_filter"] = "all"
            wanted = [sample.handle for sample in waiting]
            for frame in decode_needed(video_packets(opened, heartbeat), decoder, table, wanted if skipping else None):
                if frame is None or frame.pts is None:
                    damage_seen = True
                    continue
                if skipping and not damage_seen and frame.pts > table.pts[waiting[0].handle]:
                    break
                while waiting and (due := table.pts[waiting[0].handle]) <= frame.pts:
                    yield Candidate(*waiting.popleft()[:-1], frame if due == frame.pts else None)
                if not waiting:
                    return
        if damage_seen:
            break
    # A recorder ends a stream at any byte, and that is no damage.
    if table.format not in STREAM_FORMATS or waiting[0].handle < len(table.pts) - FRAMES_LOST_TO_A_CUT:
        yield from (Candidate(*sample[:-1], None) for sample in waiting)


def decode_needed(
    packets: "Iterator[Packet[VideoStream]]", decoder: TrustedDecoder, table: PacketTable, wanted: list[int] | None
) -> Iterator[VideoFrame | None]:
    """With nothing in particular wanted, it decodes everything."""
    skips = table.needs(wanted) if wanted else ["DEFAULT"] * len(table.pts)
    for (skip, following), packet in zip(pairwise([*skips, None]), packets, strict=False):
        if skip:
            decoder.context.skip_frame = skip
            yield from decoder.decode(packet)
            if not following:
                yield from decoder.decode(None)
