"""From a decoded frame to pixels as a player shows them: upright, square and without the comb of interlacing."""

from typing import cast

import cv2
import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import ColorRange, VideoReformatter

from indexer.structures.geometry import WHOLE, Box, Pixels, Size
from indexer.structures.resizing import BLACK, cut_out
from indexer.video.container import Video

PLANAR = {f"yuv{j}{layout}p" for j in ("", "j") for layout in (420, 422, 444)}
BLACK_IN_VIDEO_RANGE = 16 + BLACK * 219 // 255
MAX_PIXEL_ASPECT = 4


def planes_of(frame: VideoFrame) -> list[Pixels]:
    return [
        np.frombuffer(cast("bytes", plane), np.uint8).reshape(-1, plane.line_size)[: plane.height, : plane.width]
        for plane in frame.planes
    ]


def turned(box: Box, turns: int) -> Box:
    """Quarter turns counterclockwise, of a box in shares of the frame."""
    for _ in range(turns):
        box = Box(box.y0, 1 - box.x1, box.y1, 1 - box.x0)
    return box


def turns_of(frame: VideoFrame) -> int:
    return round(frame.rotation / 90) % 4


class Scaler:
    def __init__(self, video: Video) -> None:
        self._stream_aspect = float(video.stream.sample_aspect_ratio or 1)
        self._planar, self._converting = VideoReformatter(), VideoReformatter()
        self._scaled: VideoFrame | None = None

    def displayed_size(self, frame: VideoFrame) -> Size:
        aspect = self._stream_aspect if 1 / MAX_PIXEL_ASPECT <= self._stream_aspect <= MAX_PIXEL_ASPECT else 1
        size = Size(max(round(frame.width * aspect), 1), frame.height)
        return Size(*reversed(size)) if turns_of(frame) % 2 else size

    def whole(self, frame: VideoFrame, max_height: int | None = None) -> Pixels:
        width, height = self.displayed_size(frame)
        if max_height and height > max_height:
            width, height = max(round(width * max_height / height), 1), max_height
        even = np.empty((height + height % 2, width + width % 2, 3), np.uint8)
        YuvFrame(frame, self).draw(WHOLE, even)
        return even if Size.of(even) == (width, height) else np.asarray(cv2.resize(even, (width, height)), np.uint8)

    def planar(self, frame: VideoFrame) -> VideoFrame:
        """Returns the frame with three planes of 8 bits."""
        return frame if frame.format.name in PLANAR else self._planar.reformat(frame, format="yuv420p", threads=1)

    def convert(self, planes: list[Pixels], part: Box, colorspace: int, full_range: bool, into: Pixels) -> None:
        """Draws a part of the planes as RGB. Scaling them first takes a third of the time of FFmpeg's one step."""
        if self._scaled is None or (self._scaled.width, self._scaled.height) != Size.of(into):
            self._scaled = VideoFrame(*Size.of(into), "yuv420p")
        for plane, target in zip(planes, planes_of(self._scaled), strict=True):
            cut_out(plane, part, Size.of(target), target)
        self._scaled.colorspace = colorspace
        self._scaled.color_range = ColorRange.JPEG if full_range else ColorRange.MPEG
        into[...] = self._converting.reformat(self._scaled, format="rgb24", threads=1).to_ndarray()


class YuvFrame:
    """The `FramePixels` of a frame that FFmpeg has decoded."""

    def __init__(self, frame: VideoFrame, scaler: Scaler) -> None:
        self.size = scaler.displayed_size(frame)
        self._scaler, self._turns = scaler, turns_of(frame)
        is_interlaced = frame.interlaced_frame and frame.height > 8
        planar = scaler.planar(frame)
        self._colorspace = planar.colorspace
        self._full_range = planar.color_range == ColorRange.JPEG or "j" in planar.format.name
        self._planes = [plane[::2] if is_interlaced else plane for plane in planes_of(planar)]

    def luma(self) -> tuple[Pixels, int]:
        return np.rot90(self._planes[0], self._turns), BLACK if self._full_range else BLACK_IN_VIDEO_RANGE

    def draw(self, part: Box, into: Pixels) -> None:
        stored_part, stored = turned(part, -self._turns % 4), np.rot90(into, -self._turns)
        self._scaler.convert(self._planes, stored_part, self._colorspace, self._full_range, stored)
