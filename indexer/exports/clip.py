"""A stretch of an operation as an MP4. It has no sound and no tags, and leaves out what is outside the body."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange, Colorspace

from indexer.context import Context
from indexer.errors import IndexerError
from indexer.playback.shots import Playback, Shot
from indexer.structures.geometry import Pixels
from indexer.utils.atomic import replacing

MAX_HEIGHT = 1080
MILLISECOND = Fraction(1, 1000)
# The fastest preset, with the cheap tools that it lacks. It takes under a third of the time of "veryfast", and gives
# nearly the same picture in a file that is a quarter larger.
X264_OPTIONS = {"preset": "ultrafast", "crf": "21", "x264-params": "cabac=1:deblock=1:8x8dct=1:bframes=2:subme=1"}


def fitted(pixels: Pixels, width: int, height: int) -> Pixels:
    """Returns the picture in that size. One of another shape gets black bars."""
    scale = min(width / pixels.shape[1], height / pixels.shape[0])
    top, left = int((height - scale * pixels.shape[0]) / 4) * 2, int((width - scale * pixels.shape[1]) / 4) * 2
    inner = cv2.resize(pixels, (width - 2 * left, height - 2 * top))
    return np.asarray(np.pad(inner, ((top, top), (left, left), (0, 0))) if top or left else inner, np.uint8)


def write_clip(
    shots: Iterable[Shot], out: Path, *, masks: bool, on_written: Callable[[Shot, int], None] | None = None
) -> tuple[int, int]:
    """Writes the frames that can be shown. Returns the milliseconds written, and those left out.

    The shots of several playbacks follow each other with a cut. The first picture decides the clip's size.
    `on_written` is given each shot that is written, and the clip's length after it.
    """
    written_ms = left_out_ms = 0
    with (
        replacing(out) as unfinished,
        av.open(str(unfinished), "w", "mp4", None, {"movflags": "faststart"}) as container,
    ):
        stream = container.add_stream("libx264", 25, dict(X264_OPTIONS))
        context = stream.codec_context
        before: Shot | None = None
        context.time_base, context.thread_type = MILLISECOND, "AUTO"
        context.colorspace, context.color_range = Colorspace.ITU601, ColorRange.MPEG
        for shot in shots:
            if not shot.can_be_shown:
                left_out_ms += shot.frame.end_ms - shot.frame.time_ms
                before = None
                continue
            pixels = shot.pixels(MAX_HEIGHT, masks=masks)
            if not written_ms:
                context.height, context.width = (max(side // 2 * 2, 2) for side in pixels.shape[:2])
            # At a variable rate, a frame may have stayed longer than it said.
            if before and before.playback is shot.playback and before.part == shot.part:
                written_ms += shot.frame.time_ms - before.frame.end_ms
            planes = cv2.cvtColor(fitted(pixels, context.width, context.height), cv2.COLOR_RGB2YUV_I420)
            frame = av.VideoFrame.from_ndarray(np.asarray(planes, np.uint8), "yuv420p")
            frame.pts, frame.time_base = written_ms, MILLISECOND
            container.mux(stream.encode(frame))
            written_ms += shot.frame.end_ms - shot.frame.time_ms
            before = shot
            if on_written:
                on_written(shot, written_ms)
        if not written_ms:
            raise IndexerError("That stretch has no frame to show: it is not indexed, unreadable, or outside the body.")
        container.mux(stream.encode(None))
    return written_ms, left_out_ms


def write_stretches(
    context: Context, stretches: Sequence[tuple[str, int, int]], out: Path, masks: bool, unredacted: bool
) -> tuple[int, int]:
    """Like `write_clip`, for stretches that are each given as an operation, a start and an end."""
    shots = (Playback(context, name, unredacted=unredacted).shots(start, end) for name, start, end in stretches)
    return write_clip(chain.from_iterable(shots), out, masks=masks)
