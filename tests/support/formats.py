"""One numbered video for each kind of file that hospitals have."""

import io
import subprocess
from fractions import Fraction

import av
from pydicom import uid

from tests.support.needs import program
from tests.support.numbered import FRAMES, write_dicom, write_numbered

GOP = {"g": "25", "bf": "3", "b_strategy": "0", "sc_threshold": "0", "preset": "veryfast"}
MPEG = {"g": "12", "bf": "2", "b": "1M"}
HEVC = {"preset": "ultrafast", "x265-params": "keyint=22:log-level=none"}
UNEVEN = [40 * n + 13 * (n % 3) + 700 * (n > 60) for n in range(FRAMES)]
TIMES = [40 * n for n in range(FRAMES)]


def plain(codec="libx264", options=GOP, **how):
    return lambda path, **more: write_numbered(path, codec, options, **how | more)


def in_memory(container, *arguments, **how):
    write_numbered(buffer := io.BytesIO(), *arguments, container=container, **how)
    return buffer.getvalue()


def late(path):
    write_numbered(path, options=GOP, times_ms=[10_000 + time for time in TIMES])
    return TIMES


def trimmed(path):
    """An edit list hides the frames from the keyframe up to the cut."""
    write_numbered(
        whole := path.with_stem("whole"), options=GOP, numbers=range(-10, FRAMES), times_ms=range(0, 5600, 40)
    )
    subprocess.run([program("ffmpeg"), "-v", "error", "-ss", "0.4", "-i", whole, "-c", "copy", path], check=True)
    return TIMES


def wrong_duration(path):
    write_numbered(path, options=GOP)
    content = path.read_bytes()
    start = content.index(b"\x44\x89\x88") + 3
    path.write_bytes(content[:start] + b"\x40\x8f\x40" + bytes(5) + content[start + 8 :])  # one second
    return TIMES


def joined(codec, options, second_size):
    """Two recordings end to end, so the clock starts again."""

    def write(path):
        first = in_memory("mpegts", codec, options, numbers=range(60))
        second = in_memory("mpegts", codec, options, numbers=range(60, FRAMES), size=second_size)
        path.write_bytes(first + second)
        return TIMES

    return write


def wrapped(syntax, container, codec, options, fragments=1):
    def write(path, **more):
        content = in_memory(container, codec, options, **more)
        step = -(-len(content) // fragments // 2) * 2
        write_dicom(path, syntax, [content[start : start + step] for start in range(0, len(content), step)])
        return TIMES

    return write


def jpeg_frames(path):
    with av.open(io.BytesIO(in_memory("avi", "mjpeg", pixels="yuvj420p"))) as source:
        write_dicom(path, uid.JPEGBaseline8Bit, [bytes(packet) for packet in source.demux() if packet.size])
    return TIMES


FORMATS = {
    "closed.mp4": plain(),
    "closed.MKV": plain(container="matroska"),
    "no-b-frames.mov": plain(options=GOP | {"bf": "0"}),
    "variable-rate.mkv": plain(times_ms=UNEVEN),
    "variable-rate.mp4": plain(times_ms=UNEVEN),
    "late-start.mkv": late,
    "late-start.ts": late,
    "edit-list.mp4": trimmed,
    "no-duration.mkv": plain(muxer={"live": "1"}),
    "wrong-duration.mkv": wrong_duration,
    "mjpeg.avi": plain("mjpeg", {}, pixels="yuvj420p"),
    "ten-bit.mp4": plain(pixels="yuv420p10le"),
    "ten-bit-hevc.mov": plain("libx265", HEVC, pixels="yuv420p10le"),
    "rotated.mp4": plain(size=(96, 160), rotation=90),
    "upside-down.mov": plain(rotation=180),
    "wide-pixels.mp4": plain(aspect=Fraction(3, 2)),
    "interlaced.mts": plain(options=GOP | {"flags": "+ildct+ilme"}),
    "interlaced.vob": plain("mpeg2video", MPEG | {"flags": "+ildct+ilme"}),
    "open-gop.mp4": plain(options=GOP | {"g": "22", "x264-params": "open-gop=1"}),
    "intra-refresh.mkv": plain(options={"g": "20", "x264-params": "intra-refresh=1:bframes=0"}),
    "h264.ts": plain(),
    "h264.avi": plain(),
    "hevc.mp4": plain("libx265", HEVC),
    "mpeg2.mpg": plain("mpeg2video", MPEG),
    "mpeg2.ts": plain("mpeg2video", MPEG),
    "xvid.avi": plain("mpeg4", MPEG),
    "mpeg4.mp4": plain("mpeg4", MPEG),
    "wmv.wmv": plain("wmv2", {"b": "1M"}),
    "mpeg4.asf": plain("msmpeg4", {"b": "1M"}),
    "vp9.webm": plain("libvpx-vp9", {"g": "25", "deadline": "realtime"}),
    "size-changes.ts": joined("libx264", GOP, (320, 240)),
    "size-changes.m2t": joined("mpeg2video", MPEG, (320, 240)),
    "h264-in-mp4.dcm": wrapped(uid.MPEG4HP41, "mp4", "libx264", GOP),
    "h264-in-fragments.dcm": wrapped(uid.MPEG4HP41F, "mpegts", "libx264", GOP, fragments=5),
    "bare-h264.dcm": wrapped(uid.MPEG4HP41, "h264", "libx264", GOP),
    "bare-mpeg2.dcm": wrapped(uid.MPEG2MPML, "mpeg2video", "mpeg2video", MPEG),
    "hevc.dcm": wrapped(uid.HEVCMP51, "mp4", "libx265", HEVC),
    "jpeg.dcm": jpeg_frames,
}
FOR_DECORD = {
    *("closed.mp4", "closed.MKV", "no-b-frames.mov", "variable-rate.mkv", "variable-rate.mp4", "late-start.mkv"),
    *("wrong-duration.mkv", "mjpeg.avi", "ten-bit.mp4", "intra-refresh.mkv"),
}
