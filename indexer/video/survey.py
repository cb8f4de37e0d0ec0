"""Goes through a file's packets without decoding, to learn how it can be read and whether it is whole."""

from array import array
from typing import BinaryIO, NamedTuple

import av
import av.logging
import numpy as np

from indexer.errors import UnreadableVideoError
from indexer.video.container import MAX_HOURS, check_duration, open_video, size_of
from indexer.video.framing import has_broken_packets, intact_avi_bytes
from indexer.video.h264 import AnchorCheck
from indexer.video.packets import STREAM_FORMATS, Heartbeat, PacketTable, milliseconds, video_packets

# Where each packet is one displayed frame and carries that frame's time.
TIMED_FORMATS = {"mov", "matroska", "mpegts"}
FRAME_PER_PACKET_CODECS = {"h264", "hevc", "mpeg1video", "mpeg2video", "vp9", "av1", "prores"}
INTERLACED_FIELD_ORDERS = range(2, 6)
NO_TIME = -(2**63)


class Damage(NamedTuple):
    """What is wrong with a container."""

    has_holes: bool = False  # frames may be missing, so a leap in time is no mere pause
    cut_before_ms: int = 0  # where it should end, if it is cut off
    intact_bytes: int | None = None  # packets beyond these cannot be numbered


class Survey(NamedTuple):
    table: PacketTable | None  # None where only decoding every packet can number the frames
    damage: Damage


def scan(file: BinaryIO, heartbeat: Heartbeat) -> Survey:
    pts, positions, key, shown, corrupt = array("q"), array("q"), array("b"), array("b"), array("b")
    duration = last_dts = total_bytes = 0
    av.logging.set_level(av.logging.ERROR)
    av.logging.set_skip_repeated(False)
    try:
        with av.logging.Capture() as messages, open_video(file) as video:
            context, entries = video.stream.codec_context, video.stream.index_entries
            overruns = not video.wrapped and len(entries) > 0 and entries[-1].pos + entries[-1].size > size_of(file)
            codec, has_b_frames = context.codec.canonical_name, bool(context.has_b_frames)
            anchors = AnchorCheck(context.extradata if codec == "h264" and has_b_frames else None)
            for packet in video_packets(video, heartbeat):
                anchors.see(packet)
                pts.append(NO_TIME if packet.pts is None else packet.pts)
                positions.append(packet.pos or 0)
                total_bytes += packet.size
                key.append(packet.is_keyframe)
                shown.append(not packet.is_discard)
                corrupt.append(packet.is_corrupt)
                duration, last_dts = packet.duration or duration, packet.dts or last_dts
            arrays = np.array(pts, np.int64), np.array(key, bool), np.array(shown, bool)
            bits = 8 * total_bytes / max(len(pts) * context.width * context.height, 1)
            table = PacketTable(codec, video.format, video.time_base, duration, bits, *arrays, anchors.need_no_b_frame)
            field_per_packet = table.codec == "h264" and context.field_order in INTERLACED_FIELD_ORDERS
            stated_ms, stated_frames = video.duration_ms, video.stream.frames
            complaints = [text for _, source, text in messages if source == video.container.format.name]
            period = video.period
    finally:
        av.logging.set_level(None)  # frame threads that log through Python can deadlock
    if not table.shown.any():
        raise UnreadableVideoError("cut off before its first frame" if overruns else "it has no frames")
    check_duration(milliseconds(int(table.shown.sum()) * duration // 2, table.time_base))

    ends_short = overruns or corrupt[-1] or any("ended prematurely" in text for text in complaints)
    intact_bytes = None
    if table.format == "avi" and (last_dts + 1 < stated_frames or complaints):
        intact_bytes = intact_avi_bytes(file)
        ends_short = ends_short or intact_bytes < positions[-1] or intact_bytes != size_of(file)
        stated_ms = milliseconds(stated_frames, table.time_base)  # FFmpeg's own is a guess from the size
    is_cut = bool(ends_short) and table.format not in STREAM_FORMATS
    leaps, is_marked = np.diff(np.sort(table.pts[table.pts > NO_TIME])).max(initial=0) > 1.5 * period, any(corrupt[:-2])
    has_holes = bool(is_cut or (leaps and is_marked) or (complaints and table.format != "mov"))
    if (leaps or is_marked) and not has_holes:
        source = video.wrapped.stream if video.wrapped else file
        has_holes = has_broken_packets(source, table.format, positions[0], max(positions))
    damage = Damage(has_holes, max(min(stated_ms, MAX_HOURS * 3_600_000), 1) * is_cut, intact_bytes)
    must_count = has_holes or field_per_packet or ((leaps or is_marked) and table.format in STREAM_FORMATS)
    return Survey(None if must_count or not maps_to_frames(table, has_b_frames) else table, damage)


def maps_to_frames(table: PacketTable, has_b_frames: bool) -> bool:
    if table.codec != "mjpeg" and not (table.format in TIMED_FORMATS and table.codec in FRAME_PER_PACKET_CODECS):
        return False
    shown_pts = table.pts[table.shown]
    return bool(
        table.key[0]
        and shown_pts.min() >= table.pts[0] > NO_TIME
        and len(np.unique(shown_pts)) == len(shown_pts)
        # Recordings that were joined end to end start their clock again.
        and (np.diff(table.pts[table.key]) > 0).all()
        # B-frames with times that never step back: the file was stamped in decoding order.
        and (table.reordered.any() or not has_b_frames)
    )
