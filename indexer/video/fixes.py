"""Tells whether the rows that an older version of the decode stage stored for a file may be wrong.

It reads the header and a few keyframes. It reads the whole file only if the stored rows disagree with the header.
"""

from collections.abc import Iterator
from typing import BinaryIO

from av.video.frame import VideoFrame

from indexer.structures.files import CheckResult, IndexedFacts
from indexer.video.clock import MIN_LEAP_SECONDS, LeapFinder
from indexer.video.container import Video, describe, open_video, picture_streams
from indexer.video.display import display_of, plausible_aspect
from indexer.video.packets import STREAM_FORMATS, Heartbeat, VideoPacket, milliseconds, video_packets
from indexer.video.pixels import has_rgb_planes
from indexer.video.survey import MIN_SHORTFALL_MS, is_shorter_than_stated, scan
from indexer.video.tone_mapping import HDR_TRANSFERS
from indexer.video.trust import TrustedDecoder

PLACES = 16  # where a keyframe is looked at, spread over the file
MAX_PACKETS_TO_A_KEYFRAME = 600


def check(file: BinaryIO, facts: IndexedFacts, heartbeat: Heartbeat) -> CheckResult:
    """Returns the file's header facts, and the reason to index it again if there is one."""
    with open_video(file) as video:
        info = describe(video)
        if facts.decode_version >= 2:
            return CheckResult(info, None)
        reason = _header_reason(video, facts) or _picture_reason(video, heartbeat)
        needs_scan = _disagrees_with_header(video, facts)
    if needs_scan and not reason:
        reason = _clock_reason(file, heartbeat) or _damage_reason(file, facts, heartbeat)
    return CheckResult(info, reason)


def _header_reason(video: Video, facts: IndexedFacts) -> str | None:
    if video.stream.index != picture_streams(video.container)[0].index:
        return "it was read from another stream than the one that players show"
    if video.frame_times and abs(video.frame_times.of(facts.last_frame_index) / 1000 - facts.last_time_ms) > 1:
        return "the timing in its DICOM header was ignored"
    return None


def _picture_reason(video: Video, heartbeat: Heartbeat) -> str | None:
    decoder = TrustedDecoder(video, threads=1)
    for packet in _some_keyframes(video, heartbeat):
        if packet.has_sidedata("new_extradata"):
            return "its parameter sets change midway"
        for frame in [*decoder.decode(packet), *decoder.decode(None)]:
            if frame and (reason := _frame_reason(frame, video)):
                return reason
    return None


def _frame_reason(frame: VideoFrame, video: Video) -> str | None:
    display = display_of(frame, video)
    if display.is_mirrored:
        return "its mirroring was not applied"
    if display.size_of(frame) != display._replace(pixel_aspect=plausible_aspect(video.pixel_aspect)).size_of(frame):
        return "the shape of its pixels was not applied"
    if frame.color_trc in HDR_TRANSFERS:
        return "its HDR pictures were not tone-mapped"
    if has_rgb_planes(frame, video) or (video.wrapped and video.wrapped.is_inverted):
        return "the colour model in its DICOM header was ignored"
    return None


def _some_keyframes(video: Video, heartbeat: Heartbeat) -> Iterator[VideoPacket]:
    """Yields the first keyframe, and others up to the end. Where seeking does nothing, they follow each other."""
    start = video.stream.start_time or 0
    length = int(video.duration_ms / 1000 / video.time_base)
    seen = set()
    for place in range(PLACES + 1):
        if place and length:
            video.seek(start + length * place // PLACES)
        for count, packet in enumerate(video_packets(video, heartbeat)):
            if packet.is_keyframe and (packet.pos, packet.pts) not in seen:
                seen.add((packet.pos, packet.pts))
                yield packet
            if packet.is_keyframe or count == MAX_PACKETS_TO_A_KEYFRAME:
                break


def _disagrees_with_header(video: Video, facts: IndexedFacts) -> bool:
    """Returns whether the rows' length, damage or times could be wrong."""
    if facts.is_damaged or is_shorter_than_stated(video):
        return True
    if not video.duration_ms or abs(video.duration_ms - facts.end_ms) > MIN_SHORTFALL_MS:
        return True
    time_without_gaps_ms = milliseconds(round(facts.last_frame_index * video.period), video.time_base)
    has_room_for_a_leap = facts.last_time_ms - time_without_gaps_ms > 1000 * MIN_LEAP_SECONDS / 2
    return video.format in STREAM_FORMATS and has_room_for_a_leap


def _clock_reason(file: BinaryIO, heartbeat: Heartbeat) -> str | None:
    with open_video(file) as video:
        finder = LeapFinder(video)
        if video.format in STREAM_FORMATS and any(map(finder.see, video_packets(video, heartbeat))):
            return "a leap of its clock was taken for damage or for a pause"
    return None


def _damage_reason(file: BinaryIO, facts: IndexedFacts, heartbeat: Heartbeat) -> str | None:
    survey = scan(file, heartbeat)
    if survey.damage.cut_before_ms and not facts.is_damaged:
        return "it is cut off, but was taken for whole"
    if facts.is_damaged and not (survey.damage.has_holes and survey.allows_seeking):
        return "its container is sound, so what was taken for damage may be readable"
    if facts.end_ms + MIN_SHORTFALL_MS < survey.shown_ms:
        return "its rows end before the file does"
    return None
