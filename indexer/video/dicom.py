"""Video that is wrapped in DICOM. Of the header, only the date and the frame rate are ever read out."""

import bisect
import io
import os
import warnings
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from struct import error as struct_error
from typing import Any, BinaryIO

from indexer.errors import NotVideoError, UnreadableVideoError

PIXEL_DATA_HEADER_BYTES, ITEM_HEADER_BYTES = 12, 8
JPEG_BASELINE = "1.2.840.10008.1.2.4.50"
HEADER_FAULTS = AttributeError, LookupError, EOFError, NotImplementedError, RecursionError, struct_error
DATES = ("Content", "Acquisition", "Series", "Study")


def is_dicom(file: BinaryIO) -> bool:
    return os.pread(file.fileno(), 4, 128) == b"DICM"


class Fragments(io.RawIOBase):
    """Stretches of a file, read as if they were one."""

    def __init__(self, file: BinaryIO, starts: list[int], lengths: list[int]) -> None:
        self._descriptor, self._starts, self._position = file.fileno(), starts, 0
        self._ends = list(accumulate(lengths, initial=0))

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._ends[-1])[whence]
        return self._position

    def readinto(self, buffer: Any) -> int:
        number = bisect.bisect_right(self._ends, self._position) - 1
        if not 0 <= number < len(self._starts):
            return 0
        part = memoryview(buffer)[: self._ends[number + 1] - self._position]
        count = os.preadv(self._descriptor, [part], self._starts[number] + self._position - self._ends[number])
        self._position += count
        return count


@dataclass(frozen=True)
class Wrapped:
    stream: BinaryIO
    format: str | None  # None where FFmpeg can tell
    fps: float | None
    duration_ms: int
    created_at: datetime | None


def date_in(header: Any) -> datetime | None:
    for kind in DATES:
        day, time = (str(header.get(kind + part) or "") for part in ("Date", "Time"))
        try:
            return datetime.strptime(day + (time or "12").partition(".")[0].ljust(6, "0"), "%Y%m%d%H%M%S").astimezone()
        except ValueError:
            continue
    return None


def unwrap(file: BinaryIO) -> Wrapped:
    import pydicom  # slow to load
    from pydicom.encaps import parse_fragments
    from pydicom.errors import BytesLengthException, InvalidDicomError

    try:
        with warnings.catch_warnings(action="ignore"):  # they quote values
            file.seek(0)
            header = pydicom.dcmread(file, stop_before_pixels=True)
            syntax, frames = header.file_meta.TransferSyntaxUID, int(header.get("NumberOfFrames") or 1)
            if syntax not in pydicom.uid.MPEGTransferSyntaxes and (syntax != JPEG_BASELINE or frames < 2):
                if frames > 1 and header.get("Modality") == "ES":
                    raise UnreadableVideoError("its DICOM frames are neither MPEG-2, H.264, HEVC nor JPEG")
                raise NotVideoError("a DICOM file that holds no video")
            file.seek(PIXEL_DATA_HEADER_BYTES, os.SEEK_CUR)
            items = parse_fragments(file)[1][1:]  # the first is a table of offsets
            frame_ms = float(header.get("FrameTime") or 0) or 1000 / float(header.get("CineRate") or "inf")
            created_at = date_in(header)
    except (InvalidDicomError, BytesLengthException, ValueError, TypeError, ArithmeticError, *HEADER_FAULTS) as error:
        raise UnreadableVideoError("its DICOM header is damaged") from error
    lengths = [int.from_bytes(os.pread(file.fileno(), 4, item + 4), "little") for item in items]
    stream = io.BufferedReader(Fragments(file, [item + ITEM_HEADER_BYTES for item in items], lengths))
    fps, duration_ms = (1000 / frame_ms, round(frames * frame_ms)) if 0 < frame_ms < 1e6 else (None, 0)
    return Wrapped(stream, "mjpeg" if syntax == JPEG_BASELINE else None, fps, duration_ms, created_at)
