"""Opens a file with PyAV, and tells what it is."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import BinaryIO, NamedTuple

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from indexer.errors import UnreadableVideoError
from indexer.structures.files import VideoInfo
from indexer.video import dicom

# Only formats that hold their own pictures: a playlist could point FFmpeg at other files or at the network.
FORMATS = "mov,matroska,avi,asf,flv,mpeg,mpegts,mpegvideo,mxf,dv,h264,hevc,m4v,ogg,nut"
MAX_PIXELS_A_SIDE = 8192
MAX_HOURS = 48
FINGERPRINT_BLOCKS, BLOCK_BYTES = 32, 32 * 1024
# A recorder whose clock was never set writes 1904 or 1970.
EARLIEST_RECORDING = datetime(1990, 1, 1, tzinfo=UTC)


def anonymous_path(file: BinaryIO) -> str:
    """A name for an open file that no decoder can misread as a URL or leak into a message."""
    return f"/proc/self/fd/{file.fileno()}"


def size_of(file: BinaryIO) -> int:
    return os.fstat(file.fileno()).st_size


def fingerprint(file: BinaryIO) -> bytes:
    """Hashes the size and a megabyte spread from the first byte to the last."""
    size = size_of(file)
    digest = hashlib.sha256(size.to_bytes(8))
    for block in range(FINGERPRINT_BLOCKS):
        offset = max(size - BLOCK_BYTES, 0) * block // (FINGERPRINT_BLOCKS - 1)
        digest.update(os.pread(file.fileno(), BLOCK_BYTES, offset))
    return digest.digest()


def check_duration(time_ms: int) -> None:
    if time_ms > MAX_HOURS * 3_600_000:
        raise UnreadableVideoError(f"longer than the limit of {MAX_HOURS} hours")


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_PIXELS_A_SIDE:
        raise UnreadableVideoError(f"its pictures exceed the limit of {MAX_PIXELS_A_SIDE} pixels a side")


class Video(NamedTuple):
    file: BinaryIO
    container: InputContainer
    stream: VideoStream
    wrapped: dicom.Wrapped | None

    @property
    def format(self) -> str:
        return self.container.format.name.partition(",")[0]

    @property
    def time_base(self) -> Fraction:
        return Fraction(self.stream.time_base.numerator, self.stream.time_base.denominator)

    @property
    def period(self) -> Fraction:
        """Of one frame in ticks, at the rate that the file states."""
        rate = self.stream.guessed_rate or self.stream.average_rate
        if self.wrapped and self.wrapped.fps and self.container.duration is None:  # a bare stream has no clock
            return 1 / (Fraction(self.wrapped.fps).limit_denominator(1001) * self.time_base)
        return 1 / ((Fraction(rate.numerator, rate.denominator) if rate else 25) * self.time_base)

    @property
    def duration_ms(self) -> int:
        """As the header has it, which may be wrong; or 0."""
        stated = max(self.container.duration or 0, 0) // 1000 or (self.wrapped.duration_ms if self.wrapped else 0)
        return stated if stated <= MAX_HOURS * 3_600_000 else 0


@contextmanager
def open_video(file: BinaryIO) -> Iterator[Video]:
    if not size_of(file):
        raise UnreadableVideoError("empty file")
    wrapped = dicom.unwrap(file) if dicom.is_dicom(file) else None
    stated_format = wrapped.format if wrapped else None
    # An AVI has no timestamps, so only reading by its index keeps them right after a lost frame.
    options = {"format_whitelist": stated_format or FORMATS, "protocol_whitelist": "file", "fflags": "+sortdts"}
    try:
        source = wrapped.stream if wrapped else anonymous_path(file)
        container = av.open(source, "r", stated_format, container_options=options)
    except av.FFmpegError as error:
        fingerprint(file)  # raises if the disk or the share is at fault, and not the file
        if os.pread(file.fileno(), 4, 4) == b"ftyp":
            raise UnreadableVideoError("cut off or never finished: the MP4 has no complete index") from error
        raise UnreadableVideoError("not a video, or its header is damaged") from error
    with container:
        streams = [stream for stream in container.streams.video if Disposition.attached_pic not in stream.disposition]
        if not streams:
            raise UnreadableVideoError("not a video: it has no picture stream")
        stream = streams[0]
        if stream.codec_context is None:
            raise UnreadableVideoError("its codec is not supported")
        check_size(stream.codec_context.width, stream.codec_context.height)
        yield Video(file, container, stream, wrapped)


def creation_time(video: Video) -> datetime | None:
    try:
        if video.wrapped:
            created = video.wrapped.created_at
        else:
            created = datetime.fromisoformat(video.container.metadata.get("creation_time", "")).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    return created if created and EARLIEST_RECORDING < created < datetime.now(UTC) + timedelta(days=1) else None


def probe(file: BinaryIO) -> VideoInfo:
    with open_video(file) as video:
        source = "DICOM header" if video.wrapped else "container"
        return VideoInfo(fingerprint(file), video.duration_ms, creation_time(video), source)
