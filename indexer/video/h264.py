"""Tells from H.264's headers whether all of a stream's B-frames can be left undecoded.

An encoder may mark a B-frame as a reference and then use it only for other B-frames, as x264's faster presets do.
The decoder cannot know that, and spends a third of its time on them. The fields are read in the order of
ITU-T H.264, section 7.3, and the comments give their names there.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, cast

from indexer.video.packets import VideoPacket

# The types of NAL unit, and of slice.
SLICE, IDR_SLICE, SEQUENCE_SET, PICTURE_SET = 1, 5, 7, 8
PARTITIONED_SLICES = (2, 3, 4)
P_SLICE, I_SLICE = 0, 2

PROFILES_WITHOUT_CHROMA_FIELDS = (66, 77, 88)
CHROMA_444 = 3
SUBTRACT, ADD, END_OF_LIST = 0, 1, 3  # the operations that reorder a list of reference frames
LENGTH_BYTES = 4
HEADER_BYTES = 32  # all the fields that are read here lie within these
MAX_FRAME_NUMBERS_APART = 2  # with more left out, the decoder could drop a frame that it still needs


class UnclearError(Exception):
    """The stream is damaged, or uses a feature that this module does not follow."""


def require(condition: object) -> None:
    if not condition:
        raise UnclearError


class BitReader:
    """Reads the fields that follow the first byte of a NAL unit."""

    def __init__(self, unit: memoryview | bytes) -> None:
        # An encoder inserts the byte 3 after two zeros, so that the content never looks like a start code.
        payload = bytes(unit[1:HEADER_BYTES]).replace(b"\0\0\3", b"\0\0")
        self._unread = int.from_bytes(payload)
        self._bits_left = 8 * len(payload)

    def bits(self, count: int) -> int:
        """Reads a number that has that many bits."""
        require(count <= self._bits_left)
        self._bits_left -= count
        value, self._unread = divmod(self._unread, 1 << self._bits_left)
        return value

    def flag(self) -> bool:
        return self.bits(1) == 1

    def number(self) -> int:
        """Reads an Exp-Golomb code: some zeros, a one, and then as many bits as there were zeros."""
        zeros = self._bits_left - self._unread.bit_length()
        return self.bits(2 * zeros + 1) - 1

    def skip_numbers(self, count: int) -> None:
        for _ in range(count):
            self.number()


class Parameters(NamedTuple):
    """What is needed from the parameter sets to read a slice's header."""

    units: tuple[bytes, bytes]  # the sequence and picture parameter sets themselves
    frame_number_bits: int
    order_bits: int
    default_references: int  # how many frames a slice refers to, unless it says otherwise

    @classmethod
    def read(cls, record: bytes) -> "Parameters":
        """Reads the configuration record of an MP4 or MKV file."""
        sequence_set, picture_set = parameter_sets_in(record)
        frame_number_bits, order_bits = read_sequence_set(BitReader(sequence_set))
        default_references = read_picture_set(BitReader(picture_set))
        return cls((sequence_set, picture_set), frame_number_bits, order_bits, default_references)


def parameter_sets_in(record: bytes) -> tuple[bytes, bytes]:
    """Returns the sequence and picture parameter sets of a record that has one of each (ISO/IEC 14496-15)."""
    require(len(record) > 8)
    version = record[0]
    length_bytes = (record[4] & 3) + 1
    sequence_sets = record[5] & 31
    require(version == 1 and length_bytes == LENGTH_BYTES and sequence_sets == 1)
    sequence_end = 8 + int.from_bytes(record[6:8])
    rest = record[sequence_end:]
    require(rest[:1] == b"\1")  # the number of picture parameter sets
    picture_end = 3 + int.from_bytes(rest[1:3])
    return record[8:sequence_end], rest[3:picture_end]


def read_sequence_set(reader: BitReader) -> tuple[int, int]:
    """Returns how many bits a slice's frame number has, and how many its display order has."""
    profile = reader.bits(8)
    reader.bits(16)  # constraint flags, level_idc
    reader.skip_numbers(1)  # seq_parameter_set_id
    if profile not in PROFILES_WITHOUT_CHROMA_FIELDS:
        require(reader.number() < CHROMA_444)  # chroma_format_idc
        reader.skip_numbers(2)  # bit depths
        reader.flag()  # qpprime_y_zero_transform_bypass_flag
        require(not reader.flag())  # seq_scaling_matrix_present_flag
    frame_number_bits = reader.number() + 4
    require(reader.number() == 0)  # pic_order_cnt_type
    order_bits = reader.number() + 4
    reader.skip_numbers(1)  # max_num_ref_frames
    reader.flag()  # gaps_in_frame_num_value_allowed_flag
    reader.skip_numbers(2)  # width, height
    require(reader.flag())  # frame_mbs_only_flag
    return frame_number_bits, order_bits


def read_picture_set(reader: BitReader) -> int:
    """Returns how many frames a P-slice refers to by default."""
    reader.skip_numbers(2)  # pic_parameter_set_id, seq_parameter_set_id
    reader.flag()  # entropy_coding_mode_flag
    require(not reader.flag())  # bottom_field_pic_order_in_frame_present_flag
    require(reader.number() == 0)  # num_slice_groups_minus1
    default_references = reader.number() + 1
    reader.skip_numbers(1)  # the same for a B-slice's second list
    reader.bits(3)  # weighted prediction
    reader.skip_numbers(3)  # quantisers
    reader.bits(2)  # deblocking_filter_control_present_flag, constrained_intra_pred_flag
    require(not reader.flag())  # redundant_pic_cnt_present_flag
    return default_references


def units_of(packet: memoryview) -> Iterator[memoryview]:
    """Yields the NAL units of a packet in which each unit follows its length."""
    while packet:
        end = LENGTH_BYTES + int.from_bytes(packet[:LENGTH_BYTES])
        require(LENGTH_BYTES < end <= len(packet))
        yield packet[LENGTH_BYTES:end]
        packet = packet[end:]


def reference_distances(reader: BitReader, default_references: int) -> list[int]:
    """Returns, for each frame that a P-slice refers to, how far its number lies before the slice's own."""
    references = default_references
    if reader.flag():  # num_ref_idx_active_override_flag
        references = reader.number() + 1
    distances = []
    if reader.flag():  # ref_pic_list_modification_flag_l0
        distance = 0
        while (operation := reader.number()) != END_OF_LIST:
            require(operation in (SUBTRACT, ADD))  # any other names a long-term reference
            step = reader.number() + 1
            distance += step if operation == SUBTRACT else -step
            distances.append(distance)
    # Unless the slice lists all of its references, only the first is known: the latest reference frame.
    require(len(distances) == references or references == 1)
    return distances or [1]


class AnchorCheck:
    """Checks that each anchor refers only to the anchor before it. It must be given every packet, in order.

    An anchor is a frame that is shown after all the frames before it in the file: an I-frame or a P-frame.
    """

    def __init__(self, record: bytes | None) -> None:
        self._anchor_number = 0
        self._newest_pts = -math.inf
        try:
            self._parameters: Parameters | None = Parameters.read(record or b"")
        except UnclearError:
            self._parameters = None

    @property
    def need_no_b_frame(self) -> bool:
        """Whether all anchors so far can be decoded without any B-frame."""
        return self._parameters is not None

    def see(self, packet: VideoPacket) -> None:
        """Checks the packet if it is an anchor."""
        if self._parameters is None or packet.pts is None or packet.pts < self._newest_pts:
            return
        self._newest_pts = packet.pts
        try:
            self._check_anchor(memoryview(cast("bytes", packet)), self._parameters)
        except UnclearError:
            self._parameters = None

    def _check_anchor(self, packet: memoryview, parameters: Parameters) -> None:
        previous_number = self._anchor_number
        for unit in units_of(packet):
            unit_type = unit[0] & 31
            require(unit_type not in PARTITIONED_SLICES)
            if unit_type in (SEQUENCE_SET, PICTURE_SET):
                require(bytes(unit) in parameters.units)
            elif unit_type in (SLICE, IDR_SLICE):
                self._anchor_number = check_slice(unit, parameters, previous_number)


def check_slice(unit: memoryview, parameters: Parameters, previous_number: int) -> int:
    """Checks that a slice refers to no frame except the one with `previous_number`, and returns its own number."""
    require(unit[0] >> 5)  # nal_ref_idc: later frames may refer to this one
    reader = BitReader(unit)
    reader.number()  # first_mb_in_slice
    slice_type = reader.number() % 5
    require(slice_type in (P_SLICE, I_SLICE))
    reader.number()  # pic_parameter_set_id
    frame_number = reader.bits(parameters.frame_number_bits)
    if slice_type == P_SLICE:
        reader.bits(parameters.order_bits)
        modulus = 1 << parameters.frame_number_bits
        distance_to_anchor = (frame_number - previous_number) % modulus
        require(distance_to_anchor <= MAX_FRAME_NUMBERS_APART)
        for distance in reference_distances(reader, parameters.default_references):
            require(distance % modulus == distance_to_anchor)
    return frame_number
