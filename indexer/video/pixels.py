"""From a decoded frame to pixels as a player shows them: upright, square and without the comb of interlacing."""

from typing import cast

import cv2
import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import ColorRange, VideoReformatter

from indexer.records.geometry import WHOLE, Box, Pixels, Size
from indexer.records.picture import BLACK, cut_out, find_field
from indexer.video.container import Video

PLANAR = {f"yuv{j}{layout}p" for j in ("", "j") for layout in (420, 422, 444)}
BLACK_IN_VIDEO_RANGE = 16 + BLACK * 219 // 255
MOST_PIXEL_ASPECT = 4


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
        aspect = self._stream_aspect if 1 / MOST_PIXEL_ASPECT <= self._stream_aspect <= MOST_PIXEL_ASPECT else 1
        size = Size(max(round(frame.width * aspect), 1), frame.height)
        return Size(*reversed(size)) if turns_of(frame) % 2 else size

    def picture(self, frame: VideoFrame, into: Pixels) -> Box:
        """Draws the endoscope's field, and returns where it lies in the displayed frame."""
        return self._draw(frame, into, None)

    def whole(self, frame: VideoFrame, most_height: int | None = None) -> Pixels:
        width, height = self.displayed_size(frame)
        if most_height and height > most_height:
            width, height = max(round(width * most_height / height), 1), most_height
        even = np.empty((height + height % 2, width + width % 2, 3), np.uint8)
        self._draw(frame, even, WHOLE)
        return even if Size.of(even) == (width, height) else np.asarray(cv2.resize(even, (width, height)), np.uint8)

    def _draw(self, frame: VideoFrame, into: Pixels, part: Box | None) -> Box:
        """Scaling the planes and converting the result takes a third of the time of FFmpeg's one step."""
        turns, interlaced = turns_of(frame), frame.interlaced_frame and frame.height > 8
        if frame.format.name not in PLANAR:
            frame = self._planar.reformat(frame, format="yuv420p", threads=1)
        full_range = frame.color_range == ColorRange.JPEG or "j" in frame.format.name
        planes = [plane[::2] if interlaced else plane for plane in planes_of(frame)]
        part = part or find_field(planes[0], BLACK if full_range else BLACK_IN_VIDEO_RANGE)
        stored = np.rot90(into, -turns)
        if self._scaled is None or (self._scaled.width, self._scaled.height) != Size.of(stored):
            self._scaled = VideoFrame(*Size.of(stored), "yuv420p")
        for plane, target in zip(planes, planes_of(self._scaled), strict=True):
            cut_out(plane, part, Size.of(target), target)
        self._scaled.colorspace = frame.colorspace
        self._scaled.color_range = ColorRange.JPEG if full_range else ColorRange.MPEG
        stored[...] = self._converting.reformat(self._scaled, format="rgb24", threads=1).to_ndarray()
        return turned(part, turns)
