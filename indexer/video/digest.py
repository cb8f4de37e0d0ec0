"""Hashes a video's coded pictures, so that the same footage is recognised after a remux into another container."""

import hashlib
from collections.abc import Iterator
from typing import BinaryIO

from av.bitstream import BitStreamFilterContext

from indexer.structures.files import FootageDigest
from indexer.video.container import open_video
from indexer.video.packets import Heartbeat, milliseconds, video_packets

START_CODE = b"\0\0\1"
# For each codec, the first bytes of the NAL units that hold pictures. Muxers add, move and drop the other units.
PICTURE_UNITS = {
    "h264": {first for first in range(128) if 1 <= first & 0x1F <= 5},
    "hevc": {first for first in range(128) if first >> 1 < 32},
}


def picture_units(annex_b: bytes, codec: str) -> Iterator[bytes]:
    for unit in annex_b.split(START_CODE):
        unit = unit.rstrip(b"\0")  # padding, or the first byte of a longer start code
        if unit and unit[0] in PICTURE_UNITS[codec]:
            yield unit


def footage_digest(file: BinaryIO, heartbeat: Heartbeat) -> FootageDigest:
    """Returns the digest of all coded pictures in the file. Nothing is decoded."""
    digest = hashlib.sha256()
    times = []
    with open_video(file) as video:
        codec = video.stream.codec_context.codec.canonical_name
        to_annex_b = BitStreamFilterContext(f"{codec}_mp4toannexb", video.stream) if codec in PICTURE_UNITS else None
        for packet in video_packets(video, heartbeat):
            time = packet.dts if packet.pts is None else packet.pts
            if packet.is_discard:  # a remux that shows the frames that an edit list hid has other times
                digest.update(b"hidden")
            elif time is not None:
                times.append(time)
            if to_annex_b is None:
                digest.update(packet)
                continue
            for converted in to_annex_b.filter(packet):
                for unit in picture_units(bytes(converted), codec):
                    digest.update(unit)
        if not times:
            return FootageDigest(b"", 0)
        return FootageDigest(digest.digest(), milliseconds(max(times) - min(times), video.time_base))
