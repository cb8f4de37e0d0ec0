"""Hashes a video's coded pictures, so that the same footage is recognised after a remux into another container."""

import hashlib
from collections.abc import Iterator
from typing import BinaryIO

import av
from av.bitstream import BitStreamFilterContext

from indexer.errors import UnreadableVideoError
from indexer.structures.files import FootageDigest
from indexer.video.container import open_video
from indexer.video.packets import Heartbeat, milliseconds, video_packets
from indexer.video.parameter_sets import SYNTAXES

START_CODE = b"\0\0\1"
NAL_CODECS = ("h264", "hevc")  # only their pictures count, because muxers add, move and drop the other units


def picture_units(annex_b: bytes, codec: str) -> Iterator[bytes]:
    for unit in annex_b.split(START_CODE):
        unit = unit.rstrip(b"\0")  # padding, or the first byte of a longer start code
        if unit and unit[0] in SYNTAXES[codec].pictures:
            yield unit


def footage_digest(file: BinaryIO, heartbeat: Heartbeat) -> FootageDigest:
    """Returns the digest of all coded pictures in the file. Nothing is decoded."""
    try:
        return _hash_packets(file, heartbeat)
    except av.FFmpegError as error:  # the filter has refused a packet
        raise UnreadableVideoError(f"damaged: {error.strerror}") from error


def _hash_packets(file: BinaryIO, heartbeat: Heartbeat) -> FootageDigest:
    digest = hashlib.sha256()
    times = []
    with open_video(file) as video:
        codec = video.codec
        to_annex_b = BitStreamFilterContext(f"{codec}_mp4toannexb", video.stream) if codec in NAL_CODECS else None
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
