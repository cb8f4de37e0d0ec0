"""Opens a file with PyAV, chooses its video stream, and tells what its header says."""

import bisect
import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import BinaryIO

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from indexer.errors import UnreadableVideoError, UnsupportedVideoError
from indexer.structures.files import VideoInfo
from indexer.video import dicom
from indexer.video.dates import date_in_tags
from indexer.video.dicom_header import MICROSECOND, FrameTimes
from indexer.video.source import Source

# Only formats that hold their own pictures: a playlist could point FFmpeg at other files or at the network.
FORMATS = "mov,matroska,avi,asf,flv,mpeg,mpegts,mpegvideo,mxf,dv,h264,hevc,m4v,ogg,nut"
UNTIMED_FORMATS = {"h264", "hevc"}  # bare streams, whose packets have no timestamps
MAX_PIXELS_A_SIDE = 8192
MAX_HOURS = 48
MAX_DURATION_MS = MAX_HOURS * 3_600_000
DEFAULT_RATE = 25
MAX_STILL_SECONDS = 0.2
FINGERPRINT_BLOCKS, BLOCK_BYTES = 32, 32 * 1024
MP4_HEADER = re.compile(rb"....ftyp(iso|mp4|avc|qt|M4V|3g|XAVC|MSNV|dash|f4v)?", re.DOTALL)  # with a brand of video
# How AVI, Matroska, ASF, FLV, MPEG program streams, RealMedia and YUV4MPEG begin.
VIDEO_SIGNATURE = re.compile(
    rb"RIFF....AVI |\x1a\x45\xdf\xa3|\x30\x26\xb2\x75\x8e\x66|FLV\x01|\0\0\x01\xba|\.RMF|YUV4MPEG2", re.DOTALL
)


def anonymous_path(file: BinaryIO) -> str:
    """Returns a name for an open file that no decoder can misread as a URL or leak into a message."""
    return f"/proc/self/fd/{file.fileno()}"


def fingerprint(file: BinaryIO) -> bytes:
    """Hashes the size and a megabyte spread from the first byte to the last."""
    source = Source(file)
    digest = hashlib.sha256(source.size.to_bytes(8))
    for block in range(FINGERPRINT_BLOCKS):
        offset = max(source.size - BLOCK_BYTES, 0) * block // (FINGERPRINT_BLOCKS - 1)
        digest.update(source.read_at(offset, BLOCK_BYTES))
    return digest.digest()


def check_duration(time_ms: int) -> None:
    if time_ms > MAX_DURATION_MS:
        raise UnsupportedVideoError(f"longer than the limit of {MAX_HOURS} hours")


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_PIXELS_A_SIDE:
        raise UnsupportedVideoError(f"its pictures exceed the limit of {MAX_PIXELS_A_SIDE} pixels a side")


@dataclass(frozen=True)
class Video:
    """An open video stream. Its timestamps count ticks, and `time_base` is the length of a tick in seconds."""

    file: BinaryIO
    source: Source  # what FFmpeg reads: the file, or the video inside a DICOM file
    container: InputContainer
    stream: VideoStream
    wrapped: dicom.Wrapped | None
    pixel_aspect: float  # at the start; a pixel's width divided by its height
    follows_coded_aspect: bool  # False if the container states a shape of its own, which overrules the pictures'

    @cached_property
    def format(self) -> str:
        return self.container.format.name.partition(",")[0]

    @cached_property
    def codec(self) -> str:
        return self.stream.codec_context.codec.canonical_name

    @cached_property
    def frame_times(self) -> FrameTimes | None:
        """The timing of a DICOM header, where it replaces FFmpeg's. Timestamps that a container stores are kept."""
        stated = self.wrapped.frame_times if self.wrapped else None
        if not stated or self.format in dicom.IMAGE_FORMATS or self.format in UNTIMED_FORMATS:
            return stated
        if self.format == "mpegvideo":  # FFmpeg makes up timestamps from the stream's rate, and can seek by them
            agrees = abs(stated.period * MICROSECOND * self._stream_rate - 1) < 0.002 and len(stated.listed) == 1
            return None if agrees else stated
        return None

    @cached_property
    def time_base(self) -> Fraction:
        return MICROSECOND if self.frame_times else self._stream_time_base

    @cached_property
    def period(self) -> Fraction:
        """The length of one frame in ticks, at the rate that the file states."""
        if self.frame_times:
            return Fraction(self.frame_times.period)
        return 1 / (self._stream_rate * self.time_base)

    @property
    def duration_ms(self) -> int:
        """The duration that the header states, which may be wrong; or 0."""
        stated = max(self.container.duration or 0, 0) // 1000
        if self.wrapped and (self.frame_times or self.wrapped.is_cut_off or not stated):
            times = self.wrapped.frame_times or FrameTimes(float(1 / self._stream_rate / MICROSECOND))
            stated = round(times.of(self.wrapped.frames) / 1000)
        return stated if stated <= MAX_DURATION_MS else 0

    def image_number(self, stream_pts: int) -> int:
        """Returns which of a DICOM file's separate images FFmpeg has given that timestamp."""
        return round(stream_pts * self._stream_time_base * dicom.IMAGE_RATE)

    def seek(self, ticks: int) -> None:
        """Moves to a keyframe at or before that timestamp, as far as the format allows. Check where it has landed."""
        if self.format in UNTIMED_FORMATS:
            return
        if self.wrapped and self.frame_times:
            if self.format not in dicom.IMAGE_FORMATS:
                return
            number = max(bisect.bisect_right(range(self.wrapped.frames), ticks, key=self.frame_times.of) - 1, 0)
            ticks = round(Fraction(number, dicom.IMAGE_RATE) / self._stream_time_base)
        with suppress(av.FFmpegError):
            self.container.seek(ticks, stream=self.stream)

    @cached_property
    def _stream_time_base(self) -> Fraction:
        return Fraction(self.stream.time_base.numerator, self.stream.time_base.denominator)

    @cached_property
    def _stream_rate(self) -> Fraction:
        rate = self.stream.guessed_rate or self.stream.average_rate
        return Fraction(rate.numerator, rate.denominator) if rate else Fraction(DEFAULT_RATE)


@contextmanager
def open_video(file: BinaryIO, *, header_only: bool = False) -> Iterator[Video]:
    """Opens the stream that a player would show. With `header_only`, it is good only for `describe`.

    Raises `UnreadableVideoError` if the file is at fault, and `TransientError` if any read of it has failed.
    """
    source = Source(file)
    if not source.size:
        raise UnreadableVideoError("empty file")
    wrapped = dicom.unwrap(file) if dicom.is_dicom(source) else None
    if wrapped:
        source = wrapped.source
    with source.checked(), _open_container(source, wrapped, header_only) as container:
        source.raise_if_failed()
        streams = picture_streams(container)
        if not streams and wrapped:
            raise UnsupportedVideoError("its DICOM frames hold no pictures")
        if not streams:
            raise UnreadableVideoError("not a video: it has no picture stream")
        stream = max(streams, key=_preference)
        if stream.codec_context is None:
            raise UnsupportedVideoError("its codec is not supported")
        check_size(stream.codec_context.width, stream.codec_context.height)
        aspect = float(stream.sample_aspect_ratio or 1)
        coded_aspect = float(stream.codec_context.sample_aspect_ratio or 1)
        yield Video(file, source, container, stream, wrapped, aspect, follows_coded_aspect=aspect == coded_aspect)


def _open_container(source: Source, wrapped: dicom.Wrapped | None, header_only: bool) -> InputContainer:
    stated_format = wrapped.format if wrapped else None
    # An AVI has no timestamps, so only reading by its index keeps them right after a lost frame.
    options = {"format_whitelist": stated_format or FORMATS, "protocol_whitelist": "none", "fflags": "+sortdts"}
    if wrapped:
        options |= wrapped.options
    head = source.read_at(0, 12)
    mp4 = MP4_HEADER.match(head)
    decoder_options = {}
    if header_only and mp4 and not wrapped:
        # An MP4's index states all that we ask. FFmpeg would still decode a picture, which takes most of the time.
        options["probesize"], decoder_options["skip_frame"] = "32", "all"
    try:
        return av.open(source, "r", stated_format, decoder_options, container_options=options)
    except av.FFmpegError as error:
        if mp4:
            kind = UnsupportedVideoError if wrapped or mp4[1] else UnreadableVideoError
            raise kind("cut off or never finished: the MP4 has no complete index") from error
        if wrapped:
            raise UnsupportedVideoError("the video inside its DICOM header is damaged or cut off") from error
        if VIDEO_SIGNATURE.match(head):
            raise UnsupportedVideoError("its header is damaged, or its format is not supported") from error
        raise UnreadableVideoError("not a video, or its header is damaged") from error


def picture_streams(container: InputContainer) -> list[VideoStream]:
    """Returns the video streams, except for cover art."""
    return [stream for stream in container.streams.video if Disposition.attached_pic not in stream.disposition]


def _preference(stream: VideoStream) -> tuple[bool, bool, int]:
    """Ranks a stream: moving pictures before a still, then the default stream, and then the largest picture."""
    seconds = float(stream.duration * stream.time_base) if stream.duration else None
    # Matroska gives a stream's duration only in a tag.
    if tag := re.fullmatch(r"00:00:(\d\d\.\d+)", stream.metadata.get("DURATION", "")):
        seconds = float(tag[1])
    is_still = stream.frames == 1 or (seconds is not None and seconds < MAX_STILL_SECONDS)
    context = stream.codec_context
    area = context.width * context.height if context else 0
    return not is_still, Disposition.default in stream.disposition, area


def describe(video: Video) -> VideoInfo:
    """Returns what identifies an open video, with the duration and the date that its header states."""
    if video.wrapped and video.wrapped.created_at:
        return VideoInfo(fingerprint(video.file), video.duration_ms, video.wrapped.created_at, "DICOM header")
    tag_sets = [video.container.metadata, video.stream.metadata]
    tag_sets += [stream.metadata for stream in video.container.streams]
    return VideoInfo(fingerprint(video.file), video.duration_ms, date_in_tags(tag_sets))


def probe(file: BinaryIO) -> VideoInfo:
    """Opens a file and describes it, without reading its frames."""
    with open_video(file, header_only=True) as video:
        return describe(video)
