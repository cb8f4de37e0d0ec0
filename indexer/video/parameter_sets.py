"""Follows a stream's parameter sets: the headers that tell the decoder how to read all the packets after them.

A recording that was joined or edited can bring new ones midway. The decoder must get those even if it needs no
frame from their packet.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, cast

from indexer.video.container import Video
from indexer.video.packets import VideoPacket

START_CODE = re.compile(b"\0\0\1(?=.)", re.DOTALL)
# When it opens a file, FFmpeg reads up to about this many packets and then forgets their side data in a seek.
PROBED_PACKETS = 100


class Syntax(NamedTuple):
    """What the first byte of a unit means in one codec."""

    parameters: frozenset[int]
    pictures: frozenset[int]  # parameter sets come before the first of these in a packet
    length_size_at: int | None = None  # the byte of the container's record that gives the size of a unit's length


H264_TYPES = [byte & 31 for byte in range(256)]
HEVC_TYPES = [byte >> 1 & 63 for byte in range(256)]
MPEG_SYNTAX = Syntax(frozenset({0xB3, 0xB5}), frozenset({0x00}))
SYNTAXES = {
    "h264": Syntax(
        frozenset(byte for byte, kind in enumerate(H264_TYPES) if kind in (7, 8)),
        frozenset(byte for byte, kind in enumerate(H264_TYPES) if 1 <= kind <= 5),
        length_size_at=4,
    ),
    "hevc": Syntax(
        frozenset(byte for byte, kind in enumerate(HEVC_TYPES) if 32 <= kind <= 34),
        frozenset(byte for byte, kind in enumerate(HEVC_TYPES) if kind < 32),
        length_size_at=21,
    ),
    "mpeg1video": MPEG_SYNTAX,
    "mpeg2video": MPEG_SYNTAX,
}


class ParameterSets:
    """Is given a stream's packets in order."""

    def __init__(self, video: Video) -> None:
        self._syntax = SYNTAXES.get(video.codec)
        self._repeats_side_data = video.format == "mov"  # only this demuxer sends it again after a seek
        self._packets = 0
        self._take_record(video.stream.codec_context.extradata or b"")
        self.allow_seeking = True  # False once a keyframe needs parameter sets that a seek to it would miss

    def _take_record(self, record: bytes) -> None:
        """The record holds the parameter sets that the container keeps outside the packets."""
        self._record = record
        self._latest: list[bytes] = []
        self._differ_from_record = False
        self._length_size = 0  # 0 means that units are separated by start codes
        position = self._syntax.length_size_at if self._syntax else None
        if position is not None and len(record) > position and record[0] == 1:
            self._length_size = (record[position] & 3) + 1

    def see(self, packet: VideoPacket) -> bool:
        """Returns whether the packet brings parameter sets that the decoder may not have."""
        self._packets += 1
        is_new = packet.has_sidedata("new_extradata")
        if is_new:
            self._take_record(bytes(cast("bytes", packet.get_sidedata("new_extradata"))))
            if not self._repeats_side_data or self._packets <= PROBED_PACKETS:
                self.allow_seeking = False

        units = self._parameter_units(packet)
        if units and units != self._latest:
            self._latest = units
            is_new = True
            if not all(unit in self._record for unit in units):
                self._differ_from_record = True
        if self._differ_from_record and not units and packet.is_keyframe:
            self.allow_seeking = False
        return is_new

    def _parameter_units(self, packet: VideoPacket) -> list[bytes]:
        if not self._syntax:
            return []
        content = memoryview(cast("bytes", packet))
        found = []
        for start in self._unit_starts(content):
            if content[start] in self._syntax.pictures:
                break
            if content[start] in self._syntax.parameters:
                found.append(bytes(content[start : self._unit_end(content, start)]).rstrip(b"\0"))
        return found

    def _unit_starts(self, content: memoryview) -> Iterator[int]:
        if not self._length_size:
            yield from (match.end() for match in START_CODE.finditer(content))
            return
        start = self._length_size
        while start < len(content):
            yield start
            start = self._unit_end(content, start) + self._length_size

    def _unit_end(self, content: memoryview, start: int) -> int:
        if self._length_size:
            return start + int.from_bytes(content[start - self._length_size : start])
        following = START_CODE.search(content, start)
        return following.start() if following else len(content)
