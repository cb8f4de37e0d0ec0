"""Checks a container's own structure, because FFmpeg skips over damage and a missing end without reporting them."""

import struct
from typing import NamedTuple

from indexer.video.source import Source

HEADER_BYTES = 1 << 16
BLOCK_PACKETS = 4096
TS_SYNC = 0x47
TS_PLAIN_BYTES = 188
TS_PACKET_BYTES = (TS_PLAIN_BYTES, 192, 204)
ASF_SYNC = 0x82
ASF_FILE_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")
ASF_PROPERTY_FIELDS = struct.Struct("<56x QQ 8x QII")  # from the start of that object
ASF_IS_BROADCAST = 1  # then the header was written before the sizes were known
MATROSKA_SEGMENT = bytes.fromhex("18538067")
FLV_FILE_SIZE = b"\x00\x08filesize\x00"


class AsfProperties(NamedTuple):
    packets: int
    play_duration: int  # in units of 100 ns, with the preroll
    preroll_ms: int
    flags: int
    packet_bytes: int


def asf_properties(source: Source) -> AsfProperties | None:
    head = source.read_at(0, HEADER_BYTES)
    start = head.find(ASF_FILE_PROPERTIES)
    if start < 0 or start + ASF_PROPERTY_FIELDS.size > len(head):
        return None
    return AsfProperties(*ASF_PROPERTY_FIELDS.unpack_from(head, start))


def keeps_step(source: Source, start: int, end: int, stride: int, sync: int) -> bool:
    """Returns whether every packet of that fixed size begins with the sync byte."""
    for position in range(start, end, stride * BLOCK_PACKETS):
        first_bytes = source.read_at(position, min(stride * BLOCK_PACKETS, end - position))[::stride]
        if first_bytes.count(sync) != len(first_bytes):
            return False
    return True


def has_broken_packets(source: Source, container_format: str, start: int, end: int) -> bool:
    """Returns whether bytes were lost or overwritten between two video packets. Only MPEG-TS and ASF can tell."""
    if container_format == "asf" and (properties := asf_properties(source)):
        stride = properties.packet_bytes
        return not stride or not keeps_step(source, start, end, stride, ASF_SYNC)
    if container_format == "mpegts":
        for stride in TS_PACKET_BYTES:
            # The extra bytes of a longer packet may come before its sync byte.
            for first in (start, start + stride - TS_PLAIN_BYTES):
                if keeps_step(source, first, source.size, stride, TS_SYNC):
                    return False
        return True
    return False


def intact_avi_bytes(source: Source) -> int:
    """Returns how far each chunk leads to the next. Beyond that, an AVI without its index cannot be numbered."""
    previous = position = 0
    while len(header := source.read_at(position, 8)) == 8:
        name, size = header[:4], int.from_bytes(header[4:], "little")
        if not name.replace(b" ", b"").isalnum():
            return previous
        previous = position
        if name in (b"RIFF", b"LIST"):  # step into the list
            position += 12
        else:
            position += 8 + size + size % 2
    return position


def stated_size(source: Source, container_format: str) -> float:
    """Returns how many bytes the header says that the file has at least, or 0 if it does not say."""
    if container_format == "asf":
        return _asf_size(source)
    if container_format == "avi":
        return _avi_size(source)
    if container_format == "matroska":
        return _matroska_size(source)
    if container_format == "flv":
        return _flv_size(source)
    return 0


def _asf_size(source: Source) -> int:
    properties = asf_properties(source)
    if not properties or properties.flags & ASF_IS_BROADCAST:
        return 0
    header_bytes = int.from_bytes(source.read_at(16, 8), "little")
    return header_bytes + properties.packets * properties.packet_bytes


def _avi_size(source: Source) -> int:
    """A large AVI is a chain of RIFF chunks."""
    position = 0
    while (header := source.read_at(position, 8)).startswith(b"RIFF"):
        size = int.from_bytes(header[4:], "little")
        if size in (0, 0xFFFF_FFFF):  # the recorder never filled it in
            return 0
        position += 8 + size
    return position


def _matroska_size(source: Source) -> int:
    head = source.read_at(0, HEADER_BYTES)
    before, _, rest = head.partition(MATROSKA_SEGMENT)
    if not rest:
        return 0
    # The position of the first bit that is set gives the length of the number.
    length = 9 - rest[0].bit_length()
    unknown = (1 << 7 * length) - 1
    size = int.from_bytes(rest[:length]) & unknown
    return 0 if size == unknown else len(before) + len(MATROSKA_SEGMENT) + length + size


def _flv_size(source: Source) -> float:
    _, _, rest = source.read_at(0, HEADER_BYTES).partition(FLV_FILE_SIZE)
    return struct.unpack_from(">d", rest)[0] if len(rest) >= 8 else 0
