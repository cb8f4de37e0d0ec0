"""Goes through a file's packets without decoding them, to learn how it can be read and whether it is whole."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

import av
import av.logging
import numpy as np

from indexer.errors import UnreadableVideoError
from indexer.video import framing
from indexer.video.container import MAX_DURATION_MS, Video, check_duration, open_video
from indexer.video.dicom import IMAGE_FORMATS
from indexer.video.packets import STREAM_FORMATS, Heartbeat, PacketTable, milliseconds, video_packets
from indexer.video.parameter_sets import ParameterSets

# With these formats and codecs, each packet is one displayed frame and carries that frame's time.
TIMED_FORMATS = {"mov", "matroska", "mpegts"}
FRAME_PER_PACKET_CODECS = {"h264", "hevc", "mpeg1video", "mpeg2video", "vp9", "av1", "prores"}
INTERLACED_FIELD_ORDERS = range(2, 6)
NO_TIME = -(2**63)
MIN_GAP_PERIODS = 1.5  # two timestamps that lie further apart leave room for a frame between them
MIN_SHORTFALL_MS = 500  # stated durations are not exact, so a smaller difference alone proves no cut


class Damage(NamedTuple):
    """What is wrong with a container."""

    has_holes: bool = False  # frames may be missing, so a gap in time is not just a pause
    cut_before_ms: int = 0  # where the video should end, if it is cut off
    intact_bytes: int | None = None  # packets beyond these cannot be numbered


class Survey(NamedTuple):
    """How a file can be read."""

    table: PacketTable | None  # None where the frames can be numbered only by decoding all of them
    damage: Damage
    allows_seeking: bool  # False if a seek could miss parameter sets
    shown_ms: int  # the length of the video, as far as the packets tell it


class PacketList:
    """Reads all of a video's packets, and keeps what they say about themselves."""

    def __init__(self, video: Video, heartbeat: Heartbeat) -> None:
        context = video.stream.codec_context
        self.has_b_frames = bool(context.has_b_frames)
        self.parameters = ParameterSets(video)
        pts, dts, offsets = array("q"), array("q"), array("q")
        key, shown, corrupt = array("b"), array("b"), array("b")
        new_parameters = set()
        duration = total_bytes = 0
        for position, packet in enumerate(video_packets(video, heartbeat)):
            if self.parameters.see(packet):
                new_parameters.add(position)
            pts.append(NO_TIME if packet.pts is None else packet.pts)
            dts.append(NO_TIME if packet.dts is None else packet.dts)
            offsets.append(packet.pos or 0)
            key.append(packet.is_keyframe)
            shown.append(not packet.is_discard)
            corrupt.append(packet.is_corrupt)
            total_bytes += packet.size
            duration = packet.duration or duration

        self.dts = np.array(dts, np.int64)
        self.offsets = offsets  # in the file
        self.corrupt = corrupt  # the demuxer's mark; in MPEG-TS, a join of two recordings sets it too
        self.table = PacketTable(
            video.codec,
            video.format,
            video.time_base,
            last_duration=duration,
            bits_per_pixel=8 * total_bytes / max(len(pts) * context.width * context.height, 1),
            pts=np.array(pts, np.int64),
            key=np.array(key, bool),
            shown=np.array(shown, bool),
            new_parameters=frozenset(new_parameters),
        )

    @property
    def length_ms(self) -> int:
        """The time from the first frame to the end of the last, or 0 if the packets have no timestamps."""
        stamps = self.table.pts[self.table.pts > NO_TIME]
        if not len(stamps):
            return 0
        return milliseconds(int(stamps.max()) - int(stamps.min()) + self.table.last_duration, self.table.time_base)

    @property
    def shown_ms(self) -> int:
        """The length without the frames that are hidden, or that lie before the first keyframe."""
        table = self.table
        stamps = table.pts[table.shown & np.logical_or.accumulate(table.key)]
        timed = stamps[stamps > NO_TIME]
        ticks = int(np.ptp(timed)) if len(timed) else len(stamps) * table.last_duration
        return milliseconds(ticks, table.time_base)

    @property
    def has_corrupt_marks(self) -> bool:
        """The last two packets do not count, because a stream that ends at any byte has marks there."""
        return any(self.corrupt[:-2])

    def has_gaps(self, period: float) -> bool:
        """Returns whether the timestamps leave room for more frames anywhere."""
        stamps = np.sort(self.table.pts[self.table.pts > NO_TIME])
        return bool(np.diff(stamps).max(initial=0) > MIN_GAP_PERIODS * period)

    def has_gaps_inside_gops(self, period: float) -> bool:
        """Returns whether the clock leaps anywhere except at a keyframe, where a new recording may begin."""
        is_timed = self.dts > NO_TIME
        leaps = np.abs(np.diff(self.dts[is_timed])) > MIN_GAP_PERIODS * period
        return bool((leaps & ~self.table.key[is_timed][1:]).any())


@contextmanager
def captured_errors() -> Iterator[list[tuple[int, str, str]]]:
    """Collects FFmpeg's error messages as (level, source, text). A demuxer reports some damage in no other way."""
    av.logging.set_level(av.logging.ERROR)
    av.logging.set_skip_repeated(False)
    try:
        with av.logging.Capture() as messages:
            yield messages
    finally:
        av.logging.set_level(None)  # frame threads that log through Python can deadlock


def scan(file: BinaryIO, heartbeat: Heartbeat) -> Survey:
    """Reads every packet of a file, and returns how its frames can be read."""
    with captured_errors() as messages, open_video(file) as video:
        index_overruns = _index_overruns(video)  # before reading, which adds to the index
        packets = PacketList(video, heartbeat)
        table = packets.table
        if not table.shown.any():
            is_cut = index_overruns or is_shorter_than_stated(video)
            raise UnreadableVideoError("cut off before its first frame" if is_cut else "it has no frames")
        # Half of the packets, because each may be only one field.
        check_duration(milliseconds(int(table.shown.sum()) * table.last_duration // 2, table.time_base))

        complaints = [text for _, source, text in messages if source == video.container.format.name]
        damage = _find_cut(video, packets, complaints, index_overruns)
        if damage.cut_before_ms or _has_holes(video, packets, complaints):
            damage = damage._replace(has_holes=True)
        can_plan = not damage.has_holes and _packets_are_frames(video, packets)
        return Survey(table if can_plan else None, damage, packets.parameters.allow_seeking, packets.shown_ms)


def _index_overruns(video: Video) -> bool:
    """Returns whether the container's index lists a packet beyond the end of the file."""
    entries = video.stream.index_entries
    return len(entries) > 0 and entries[-1].pos + entries[-1].size > video.source.size


def is_shorter_than_stated(video: Video) -> bool:
    """Returns whether the file has fewer bytes than its header says."""
    if video.wrapped and video.wrapped.is_cut_off:
        return True
    return framing.stated_size(video.source, video.format) > video.source.size


def stated_length_ms(video: Video) -> int:
    """Returns the duration in the header. For a cut-off ASF or AVI file, FFmpeg gives none or only a guess."""
    stated_ms = video.duration_ms
    if video.format == "avi":
        stated_ms = milliseconds(video.stream.frames, video.time_base)
    elif video.format == "asf" and (properties := framing.asf_properties(video.source)):
        stated_ms = properties.play_duration // 10_000 - properties.preroll_ms
    return min(max(stated_ms, 0), MAX_DURATION_MS)


def ends_early(video: Video, length_ms: int) -> bool:
    """Returns whether the header shows that frames are missing after that time.

    This finds a cut that fell between two packets. A file that has lost only its closing index is whole.
    """
    if is_shorter_than_stated(video):
        half_period_ms = milliseconds(round(video.period / 2), video.time_base)
        return length_ms + half_period_ms < stated_length_ms(video)
    if video.format in ("mov", "mxf"):  # these state each stream's own duration, and a fragmented MP4 states no size
        return length_ms + MIN_SHORTFALL_MS < milliseconds(video.stream.duration or 0, video.time_base)
    return False


def _find_cut(video: Video, packets: PacketList, complaints: list[str], index_overruns: bool) -> Damage:
    """Returns the damage at the end of the file."""
    is_cut = index_overruns or bool(packets.corrupt[-1]) or any("ended prematurely" in text for text in complaints)
    if video.format in STREAM_FORMATS:
        is_cut = False
    # An MP4 with a full index has no cut unless the index overruns, whatever duration it states.
    has_full_index = video.format == "mov" and video.stream.frames >= len(packets.dts)
    if not has_full_index and ends_early(video, packets.length_ms):
        is_cut = True

    intact_bytes = None
    if video.format == "avi" and (int(packets.dts[-1]) + 1 < video.stream.frames or complaints):
        intact_bytes = framing.intact_avi_bytes(video.source)
        if intact_bytes < packets.offsets[-1] or intact_bytes != video.source.size:
            is_cut = True
    cut_before_ms = max(stated_length_ms(video), 1) if is_cut else 0
    return Damage(cut_before_ms=cut_before_ms, intact_bytes=intact_bytes)


def _has_holes(video: Video, packets: PacketList, complaints: list[str]) -> bool:
    """Returns whether packets may be missing in the middle of the file."""
    if complaints and video.format != "mov":
        return True
    period = float(video.period)
    has_gaps = packets.has_gaps(period)
    may_be_joined = video.format in STREAM_FORMATS and not packets.has_gaps_inside_gops(period)
    if has_gaps and packets.has_corrupt_marks and not may_be_joined:
        return True
    if has_gaps or packets.has_corrupt_marks:
        return framing.has_broken_packets(video.source, video.format, packets.offsets[0], max(packets.offsets))
    return False


def _packets_are_frames(video: Video, packets: PacketList) -> bool:
    """Returns whether the packets alone give every frame's number and time."""
    are_images = video.codec == "mjpeg" or video.format in IMAGE_FORMATS
    are_timed_frames = video.format in TIMED_FORMATS and video.codec in FRAME_PER_PACKET_CODECS
    if not (are_images or are_timed_frames):
        return False
    if video.codec == "h264" and video.stream.codec_context.field_order in INTERLACED_FIELD_ORDERS:
        return False  # a packet may be one field
    if video.format in STREAM_FORMATS and (packets.has_corrupt_marks or packets.has_gaps(float(video.period))):
        return False

    table = packets.table
    shown_pts = table.pts[table.shown]
    starts_at_keyframe = table.key[0] and shown_pts.min() >= table.pts[0] > NO_TIME
    times_are_unique = len(np.unique(shown_pts)) == len(shown_pts)
    # Recordings that were joined end to end start their clock again.
    clock_runs_forward = (np.diff(table.pts[table.key]) > 0).all()
    # If there are B-frames but the times never step back, the file was stamped in decoding order.
    times_are_for_display = table.reordered.any() or not packets.has_b_frames
    return bool(starts_at_keyframe and times_are_unique and clock_runs_forward and times_are_for_display)
