"""Checks a container's own structure, where FFmpeg skips over damage without a word."""

import os
from typing import BinaryIO

TS_SYNC, TS_PACKET_BYTES = 0x47, (188, 192, 204)
ASF_SYNC, ASF_PACKET_SIZE_AT = 0x82, 92
ASF_FILE_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")
BLOCK_PACKETS = 4096


def keeps_step(source: BinaryIO, start: int, end: int, stride: int, sync: int) -> bool:
    """Whether every packet of that fixed size begins with that byte."""
    for position in range(start, end, stride * BLOCK_PACKETS):
        source.seek(position)
        firsts = source.read(min(stride * BLOCK_PACKETS, end - position))[::stride]
        if firsts.count(sync) != len(firsts):
            return False
    return True


def has_broken_packets(source: BinaryIO, container_format: str, start: int, end: int) -> bool:
    """From the first video packet to the last. Only MPEG-TS and ASF have packets that can tell."""
    source.seek(0)
    head = source.read(1 << 16)
    if container_format == "asf" and (properties := head.find(ASF_FILE_PROPERTIES)) >= 0:
        stride = int.from_bytes(head[properties + ASF_PACKET_SIZE_AT :][:4], "little")
        return not stride or not keeps_step(source, start, end, stride, ASF_SYNC)
    if container_format == "mpegts":  # the sync byte of a longer packet may follow a timestamp
        end = source.seek(0, os.SEEK_END)
        ways = ((start + skip, stride) for stride in TS_PACKET_BYTES for skip in (0, stride - 188))
        return not any(keeps_step(source, first, end, stride, TS_SYNC) for first, stride in ways)
    return False


def intact_avi_bytes(file: BinaryIO) -> int:
    """How far each chunk leads to the next. Beyond that, an AVI without its index cannot be numbered."""
    before = position = 0
    while len(header := os.pread(file.fileno(), 8, position)) == 8:
        if not header[:4].replace(b" ", b"").isalnum():
            return before
        size = int.from_bytes(header[4:], "little")
        before, position = position, position + (12 if header[:4] in (b"RIFF", b"LIST") else 8 + size + size % 2)
    return position
