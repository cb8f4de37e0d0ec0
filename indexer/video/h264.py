"""Tells from H.264's headers whether a stream's B-frames can all be left undecoded.

An encoder may mark a B-frame as a reference and then use it only for other B-frames, as x264's faster presets do.
The decoder cannot know that, and spends a third of its time on them. The fields are those of ITU-T H.264, 7.3.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, cast

from av.packet import Packet
from av.video.stream import VideoStream

SLICE, IDR_SLICE, SEQUENCE_SET, PICTURE_SET = 1, 5, 7, 8  # kinds of unit
P_TYPE, I_TYPE = 0, 2  # of slices
PROFILES_WITHOUT_CHROMA_FIELDS = 66, 77, 88
END_OF_LIST = 3
HEADER_BYTES = 32
MAX_FRAME_NUMBERS_APART = 2  # with more left out, the decoder could drop the frame that is needed to make room


class UnclearError(Exception):
    """The stream is damaged, or uses a feature that is not followed here."""


def require(condition: object) -> None:
    if not condition:
        raise UnclearError


class Bits:
    """What follows a unit's first byte."""

    def __init__(self, unit: memoryview) -> None:
        payload = bytes(unit[1:HEADER_BYTES]).replace(b"\0\0\3", b"\0\0")
        self._value, self._left = int.from_bytes(payload), 8 * len(payload)

    def take(self, count: int) -> int:
        require(count <= self._left)
        self._left -= count
        taken, self._value = divmod(self._value, 1 << self._left)
        return taken

    def number(self) -> int:
        """An Exp-Golomb code."""
        return self.take(2 * (self._left - self._value.bit_length()) + 1) - 1

    def numbers(self, count: int) -> list[int]:
        return [self.number() for _ in range(count)]


class Parameters(NamedTuple):
    units: tuple[bytes, bytes]
    frame_number_bits: int
    order_bits: int
    references: int  # of a slice that does not say

    @classmethod
    def read(cls, record: bytes) -> "Parameters":
        """From an MP4's or MKV's record that has one set of each kind, and four bytes for each unit's length."""
        require(len(record) > 8 and (record[0], record[4] & 3, record[5] & 31) == (1, 3, 1))
        end = 8 + int.from_bytes(record[6:8])
        require(record[end : end + 1] == b"\1")
        units = record[8:end], record[end + 3 :][: int.from_bytes(record[end + 1 : end + 3])]
        sequence, picture = (Bits(memoryview(unit)) for unit in units)

        profile, _id = sequence.take(24) >> 16, sequence.number()
        if profile not in PROFILES_WITHOUT_CHROMA_FIELDS:
            chroma_format, *_depths = sequence.numbers(3)
            require(chroma_format < 3 and not sequence.take(2) & 1)  # no separate planes, no scaling matrices
        frame_number_bits, order_type, order_bits, _references = sequence.numbers(4)
        _gaps, _size, frames_only = sequence.take(1), sequence.numbers(2), sequence.take(1)
        require(order_type == 0 and frames_only)

        _ids, has_field_order = picture.numbers(2), picture.take(2) & 1
        slice_groups, references, _later_references = picture.numbers(3)
        _weighting, _quantisers, has_redundant_slices = picture.take(3), picture.numbers(3), picture.take(3) & 1
        require(not (has_field_order or slice_groups or has_redundant_slices))
        return cls(units, frame_number_bits + 4, order_bits + 4, references + 1)


def units_of(packet: memoryview) -> Iterator[memoryview]:
    while packet:
        end = 4 + int.from_bytes(packet[:4])
        require(4 < end <= len(packet))
        yield packet[4:end]
        packet = packet[end:]


class AnchorCheck:
    """Is given every packet. An anchor is a frame that is shown after all those before it in the file."""

    def __init__(self, record: bytes | None) -> None:
        self._anchor_number, self._newest_pts = 0, -math.inf
        try:
            self._parameters: Parameters | None = Parameters.read(record or b"")
        except UnclearError:
            self._parameters = None

    @property
    def need_no_b_frame(self) -> bool:
        return self._parameters is not None

    def see(self, packet: "Packet[VideoStream]") -> None:
        if self._parameters and packet.pts is not None and packet.pts >= self._newest_pts:
            self._newest_pts = packet.pts
            try:
                self._see_anchor(memoryview(cast("bytes", packet)), self._parameters)
            except UnclearError:
                self._parameters = None

    def _see_anchor(self, packet: memoryview, parameters: Parameters) -> None:
        before, numbers = self._anchor_number, 1 << parameters.frame_number_bits
        for unit in units_of(packet):
            kind = unit[0] & 31
            require(kind not in (SEQUENCE_SET, PICTURE_SET) or bytes(unit) in parameters.units)
            require(not SLICE < kind < IDR_SLICE)  # a slice in partitions
            if kind not in (SLICE, IDR_SLICE):
                continue
            bits = Bits(unit)
            _first_block, slice_type, _set = bits.numbers(3)
            require(slice_type % 5 in (P_TYPE, I_TYPE) and unit[0] >> 5)  # and others may refer to it
            self._anchor_number = bits.take(parameters.frame_number_bits)
            if slice_type % 5 == P_TYPE:
                bits.take(parameters.order_bits)
                distance = (self._anchor_number - before) % numbers
                require(distance <= MAX_FRAME_NUMBERS_APART)
                require(all(back % numbers == distance for back in distances_back(bits, parameters.references)))


def distances_back(bits: Bits, references: int) -> list[int]:
    """For each frame that a P-slice refers to, how far its number lies before the slice's own."""
    references, back, listed = bits.number() + 1 if bits.take(1) else references, 0, []
    if bits.take(1):
        while (direction := bits.number()) != END_OF_LIST:
            require(direction in (0, 1))  # not a long-term reference
            back += (bits.number() + 1) * (-1 if direction else 1)
            listed.append(back)
    require(len(listed) == references or references == 1)
    return listed or [1]
