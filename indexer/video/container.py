"""Opens a file with PyAV, and tells what it is."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import BinaryIO

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from indexer.errors import UnreadableVideoError
from indexer.records.frames import VideoInfo

# Only formats that hold their own pictures: a playlist could point FFmpeg at other files or at the network.
FORMATS = "mov,matroska,avi,asf,flv,mpeg,mpegts,mpegvideo,mxf,dv"
MOST_PIXELS_A_SIDE = 8192
MOST_HOURS = 48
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
    if time_ms > MOST_HOURS * 3_600_000:
        raise UnreadableVideoError(f"longer than the limit of {MOST_HOURS} hours")


@contextmanager
def open_video(file: BinaryIO) -> Iterator[tuple[InputContainer, VideoStream]]:
    if not size_of(file):
        raise UnreadableVideoError("empty file")
    options = {"format_whitelist": FORMATS, "protocol_whitelist": "file"}
    try:
        container = av.open(anonymous_path(file), container_options=options)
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
        if max(stream.codec_context.width, stream.codec_context.height) > MOST_PIXELS_A_SIDE:
            raise UnreadableVideoError(f"its pictures exceed the limit of {MOST_PIXELS_A_SIDE} pixels a side")
        entries = stream.index_entries
        if len(entries) and entries[-1].pos + entries[-1].size > size_of(file):
            raise UnreadableVideoError("cut off: the file ends before its last frame")
        yield container, stream


def creation_time(container: InputContainer) -> datetime | None:
    try:
        created = datetime.fromisoformat(container.metadata.get("creation_time", "")).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    return created if EARLIEST_RECORDING < created < datetime.now(UTC) + timedelta(days=1) else None


def probe(file: BinaryIO) -> VideoInfo:
    with open_video(file) as (container, _):
        duration_ms = min(max(container.duration or 0, 0) // 1000, MOST_HOURS * 3_600_000)
        return VideoInfo(fingerprint(file), duration_ms, creation_time(container))
