"""Finds the video inside a DICOM file, and tells FFmpeg how to read it."""

import re
import warnings
from dataclasses import dataclass
from datetime import datetime
from typing import Any, BinaryIO

from indexer.errors import NotVideoError, UnreadableVideoError, UnsupportedVideoError
from indexer.video import dicom_header
from indexer.video.dicom_header import FrameTimes
from indexer.video.source import Source, Span

PREAMBLE_BYTES, ITEM_HEADER_BYTES = 128, 8
PIXEL_DATA_TAG, ITEM_TAG, END_OF_ITEMS_TAG = b"\xe0\x7f\x10\x00", b"\xfe\xff\x00\xe0", b"\xfe\xff\xdd\xe0"
# Without its preamble, a file begins with an element of group 2 or 8: a tag, and then a type or a short length.
FIRST_ELEMENT = re.compile(rb"[\x02\x08]\x00[\x00-\x20]\x00([A-Z]{2}|.\x00\x00\x00)", re.DOTALL)

SYNTAX_ROOT = "1.2.840.10008.1.2.4."
JPEG_BASELINE = f"{SYNTAX_ROOT}50"
# FFmpeg's demuxer for each transfer syntax that stores its frames as separate images.
IMAGE_DEMUXERS = {
    **{f"{SYNTAX_ROOT}{number}": "mjpeg" for number in (50, 51, 57, 70)},
    **{f"{SYNTAX_ROOT}{number}": "jpegls_pipe" for number in (80, 81)},
    **{f"{SYNTAX_ROOT}{number}": "j2k_pipe" for number in (90, 91, 201, 202, 203)},
}
RAW_DEMUXER = "rawvideo"
IMAGE_FORMATS = {*IMAGE_DEMUXERS.values(), RAW_DEMUXER}
IMAGE_RATE = 25  # these demuxers know no timing, and stamp their frames at this rate
# FFmpeg's pixel format for uncompressed frames, by colour model and by whether the colours lie in separate planes.
RAW_PIXEL_FORMATS = {
    ("RGB", False): "rgb24",
    ("RGB", True): "yuvj444p",
    ("YBR_FULL", True): "yuvj444p",
    ("MONOCHROME1", False): "gray",
    ("MONOCHROME2", False): "gray",
}
COLOUR_MARKER = re.compile(rb"\xff\xe0..JFIF|\xff\xee..Adobe", re.DOTALL)
JPEG_HEADER_BYTES = 2048


@dataclass(frozen=True)
class Wrapped:
    """The video in a DICOM file."""

    source: Source
    format: str | None  # of separate images; None for an MPEG stream, whose format FFmpeg can tell
    options: dict[str, str]  # for the demuxer
    frames: int
    frame_times: FrameTimes | None
    is_cut_off: bool
    pixel_aspect: float | None
    planes_are_rgb: bool  # although FFmpeg takes them for YCbCr
    is_inverted: bool  # 0 is white
    created_at: datetime | None


def has_preamble(source: Source) -> bool:
    return source.read_at(PREAMBLE_BYTES, 4) == b"DICM"


def is_dicom(source: Source) -> bool:
    return has_preamble(source) or bool(FIRST_ELEMENT.match(source.read_at(0, ITEM_HEADER_BYTES)))


def unwrap(file: BinaryIO) -> Wrapped:
    """Returns the video in a DICOM file. Raises `NotVideoError` for a still image, a scan or a report."""
    import pydicom  # slow to load

    whole = Source(file)
    with whole.checked(), warnings.catch_warnings(action="ignore"):  # the warnings quote values
        try:
            header = pydicom.dcmread(whole, stop_before_pixels=True, force=True)
            syntax = str(header.file_meta.get("TransferSyntaxUID", ""))
            readable = {element.tag: element for element in _readable_elements(header)}
        except Exception as error:  # pydicom raises many kinds of error for a malformed header
            if has_preamble(whole):  # it may hold video, so it must not be passed over
                raise UnsupportedVideoError("its DICOM header is damaged") from error
            raise UnreadableVideoError("not a video, or its header is damaged") from error
        return _find_video(file, whole, pydicom.Dataset(readable), syntax)


def _readable_elements(header: Any) -> list[Any]:
    """Returns the elements whose values can be converted. One malformed value must not cost the whole video."""
    elements = []
    for tag in list(header.keys()):
        try:
            elements.append(header[tag])
        except Exception:
            continue
    return elements


def _find_video(file: BinaryIO, whole: Source, header: Any, syntax: str) -> Wrapped:
    from pydicom.uid import MPEGTransferSyntaxes

    frames = dicom_header.frame_count(header)
    is_mpeg = syntax in MPEGTransferSyntaxes
    is_jpeg_series = syntax == JPEG_BASELINE and frames > 1
    if not (is_mpeg or is_jpeg_series or dicom_header.is_moving_picture(header)):
        raise NotVideoError("a DICOM file that holds no video")

    colour_model = str(header.get("PhotometricInterpretation") or "")
    pixel_data = _pixel_data(whole)
    is_compressed = pixel_data.length == 0xFFFF_FFFF
    options = {}
    if is_compressed:
        spans, is_cut_off = _fragments(whole, pixel_data.start)
        source = Source(file, spans)
        head = source.read_at(0, JPEG_HEADER_BYTES)
        demuxer = IMAGE_DEMUXERS.get(syntax)
        if not syntax and head.startswith(b"\xff\xd8"):  # the file has lost its first elements with its preamble
            demuxer = "mjpeg"
        if syntax and not is_mpeg and not demuxer:
            raise UnsupportedVideoError("its DICOM frames are neither MPEG-2, H.264, HEVC nor a kind of JPEG")
        # A JPEG that names its own colour model is believed, because many devices write RGB in every header.
        names_own_colours = demuxer is None or bool(COLOUR_MARKER.search(head))
    else:
        length = min(pixel_data.length, whole.size - pixel_data.start)
        source = Source(file, [Span(pixel_data.start, length - _padding(header, pixel_data.length, length))])
        is_cut_off = length < pixel_data.length
        demuxer, names_own_colours = RAW_DEMUXER, False
        options = _raw_options(header, colour_model)
    if colour_model == "PALETTE COLOR":
        raise UnsupportedVideoError("its DICOM frames use a colour palette, which is not supported")
    return Wrapped(
        source,
        demuxer,
        options,
        frames,
        dicom_header.frame_times(header),
        is_cut_off,
        dicom_header.pixel_aspect(header),
        planes_are_rgb=colour_model == "RGB" and not names_own_colours,
        is_inverted=colour_model == "MONOCHROME1",
        created_at=dicom_header.recording_date(header),
    )


def _pixel_data(whole: Source) -> Span:
    """Returns the value of the element at which pydicom has stopped reading."""
    position = whole.tell()
    element = whole.read_at(position, 12)
    if len(element) < 12 or element[:4] != PIXEL_DATA_TAG:
        raise UnsupportedVideoError("its DICOM frames are missing, or are stored in a way that is not supported")
    if element[4:8] in (b"OB\0\0", b"OW\0\0", b"UN\0\0"):
        return Span(position + 12, int.from_bytes(element[8:], "little"))
    return Span(position + 8, int.from_bytes(element[4:8], "little"))


def _fragments(whole: Source, position: int) -> tuple[list[Span], bool]:
    """Returns the fragments of compressed pixel data, and whether they break off before their end."""
    spans = []
    item = whole.read_at(position, ITEM_HEADER_BYTES)
    while len(item) == ITEM_HEADER_BYTES and item[:4] == ITEM_TAG:
        start = position + ITEM_HEADER_BYTES
        length = int.from_bytes(item[4:], "little")
        spans.append(Span(start, min(length, whole.size - start)))
        position = start + length
        item = whole.read_at(position, ITEM_HEADER_BYTES)
    if len(item) == ITEM_HEADER_BYTES and item[:4] != END_OF_ITEMS_TAG:
        raise UnsupportedVideoError("damaged: its DICOM fragments do not follow each other")
    return spans[1:], not item.startswith(END_OF_ITEMS_TAG)  # the first item is a table of offsets


def _padding(header: Any, stated_length: int, length: int) -> int:
    """Returns 1 if the last byte only makes the length even. FFmpeg would take it for a frame."""
    sides = [dicom_header.frame_count(header)]
    for keyword in ("Rows", "Columns"):
        sides += [int(side) for side in dicom_header.numbers(header, keyword)]
    return int(length == stated_length and all(side % 2 for side in sides))


def _raw_options(header: Any, colour_model: str) -> dict[str, str]:
    """Returns the options with which FFmpeg reads uncompressed frames."""
    is_planar = header.get("PlanarConfiguration") == 1 and header.get("SamplesPerPixel") == 3
    pixel_format = RAW_PIXEL_FORMATS.get((colour_model, is_planar))
    if not pixel_format or header.get("BitsAllocated") != 8:
        raise UnsupportedVideoError("its uncompressed DICOM frames have a depth or colour model that is not supported")
    return {"pixel_format": pixel_format, "video_size": f"{header.get('Columns')}x{header.get('Rows')}"}
