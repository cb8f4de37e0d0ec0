"""Gets to a late frame quickly in a file that allows no seek, by reading its packets without decoding them."""

from collections import deque
from collections.abc import Iterator

from indexer.video.clock import Clock, Leap
from indexer.video.container import Video
from indexer.video.packets import MAX_REORDERED_FRAMES, VideoPacket

FORMATS = {"mov", "matroska", "mpegts", "flv"}  # these store the time of every frame
MAX_HELD_PACKETS = 1000


def mark_needed(
    video: Video, packets: Iterator[VideoPacket], clock: Clock, until_ticks: int
) -> Iterator[tuple[VideoPacket, bool]]:
    """Yields each packet, and whether it must be decoded to give the frames from `until_ticks` on.

    The first GOPs are needed until they have set the clock. After a timestamp that repeats or steps back, times depend
    on counting frames, so all packets from there on are needed too.
    """
    gop: list[VideoPacket] = []
    recent_pts: deque[int] = deque(maxlen=2 * MAX_REORDERED_FRAMES)
    max_step_back = MAX_REORDERED_FRAMES * round(video.period)
    first_pts = None
    leaps: set[Leap] = set()
    for packet in packets if video.format in FORMATS else ():
        pts = packet.pts
        if pts is None or pts in recent_pts or (recent_pts and pts < recent_pts[-1] - max_step_back):
            gop.append(packet)
            break
        recent_pts.append(pts)
        first_pts = pts if first_pts is None else first_pts
        leaps.update(clock.leaps)
        if pts - first_pts - sum(leap.ticks for leap in leaps) > until_ticks or len(gop) > MAX_HELD_PACKETS:
            gop.append(packet)
            break
        if packet.is_keyframe:
            for earlier in gop:
                yield earlier, clock.origin is None
            gop.clear()
        gop.append(packet)
    for packet in gop:
        yield packet, True
    for packet in packets:
        yield packet, True
