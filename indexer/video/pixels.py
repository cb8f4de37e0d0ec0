"""Turns a decoded frame into pixels as a player shows them: upright, square, in standard range and not interlaced."""

from typing import cast

import cv2
import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import ColorPrimaries, ColorRange, ColorTrc, VideoReformatter

from indexer.structures.geometry import WHOLE, Box, Pixels, Size
from indexer.structures.resizing import BLACK, cut_out
from indexer.video.container import Video
from indexer.video.display import display_of
from indexer.video.tone_mapping import HDR_TRANSFERS, grey_table, tone_map

PLANAR = {"yuv420p", "yuv422p", "yuv444p", "yuvj420p", "yuvj422p", "yuvj444p"}
BLACK_IN_VIDEO_RANGE = 16 + BLACK * 219 // 255
# Colour matrices, by their numbers in ITU-T H.273. FFmpeg refuses to convert from any others.
UNSPECIFIED_MATRIX, BT2020_MATRIX = 2, 9
SUPPORTED_MATRICES = {1, UNSPECIFIED_MATRIX, 4, 5, 6, 7, BT2020_MATRIX}
BT2020_LIKE_MATRICES = {10, 14}


def planes_of(frame: VideoFrame) -> list[Pixels]:
    return [
        np.frombuffer(cast("bytes", plane), np.uint8).reshape(-1, plane.line_size)[: plane.height, : plane.width]
        for plane in frame.planes
    ]


def turned(box: Box, turns: int) -> Box:
    """Turns a box, given in shares of the frame, by quarter turns counterclockwise."""
    for _ in range(turns):
        box = Box(box.y0, 1 - box.x1, box.y1, 1 - box.x0)
    return box


def has_usual_matrix(frame: VideoFrame) -> bool:
    return frame.colorspace in SUPPORTED_MATRICES or frame.format.is_rgb or frame.format.has_palette


def has_rgb_planes(frame: VideoFrame, video: Video) -> bool:
    """Returns whether only a DICOM header knows that the planes are RGB. RGB planes all have the full size."""
    return bool(video.wrapped and video.wrapped.planes_are_rgb) and frame.format.name in ("yuv444p", "yuvj444p")


def _replace_unusual_tags(frame: VideoFrame) -> None:
    """Replaces the colour tags that FFmpeg cannot convert from by the nearest that it can, as players do."""
    if not has_usual_matrix(frame):
        frame.colorspace = BT2020_MATRIX if frame.colorspace in BT2020_LIKE_MATRICES else UNSPECIFIED_MATRIX
    if frame.color_trc not in HDR_TRANSFERS:
        frame.color_trc = ColorTrc.UNSPECIFIED
        frame.color_primaries = ColorPrimaries.UNSPECIFIED
    elif frame.color_primaries != ColorPrimaries.BT709:
        frame.color_primaries = ColorPrimaries.BT2020


class Scaler:
    """Converts one video's frames. It keeps FFmpeg's converters, which are slow to set up."""

    def __init__(self, video: Video) -> None:
        self.video = video
        self._to_planar = VideoReformatter()
        self._to_rgb = VideoReformatter()
        self._scaled: VideoFrame | None = None

    def whole(self, frame: VideoFrame, max_height: int | None = None) -> Pixels:
        """Returns the displayed frame as RGB, made smaller if it is higher than `max_height`."""
        pixels = YuvFrame(frame, self)
        width, height = pixels.size
        if max_height and height > max_height:
            width, height = max(round(width * max_height / height), 1), max_height
        even = np.empty((height + height % 2, width + width % 2, 3), np.uint8)
        pixels.draw(WHOLE, even)
        if Size.of(even) == (width, height):
            return even
        return np.asarray(cv2.resize(even, (width, height)), np.uint8)

    def planar(self, frame: VideoFrame) -> VideoFrame:
        """Returns the frame as three YCbCr planes of 8 bits."""
        _replace_unusual_tags(frame)
        if has_rgb_planes(frame, self.video):
            frame = VideoFrame.from_ndarray(np.dstack(planes_of(frame)), "rgb24")
        elif self.video.wrapped and self.video.wrapped.is_inverted:
            frame = VideoFrame.from_ndarray(255 - frame.to_ndarray(format="rgb24"), "rgb24")
        if frame.format.name in PLANAR:
            return frame
        return self._to_planar.reformat(frame, format="yuv420p", threads=1)

    def convert(self, planes: list[Pixels], part: Box, colorspace: int, full_range: bool, size: Size) -> Pixels:
        """Returns a part of the planes as RGB. Scaling them first takes a third of the time of FFmpeg's one step."""
        if self._scaled is None or (self._scaled.width, self._scaled.height) != size:
            self._scaled = VideoFrame(*size, "yuv420p")
        for plane, target in zip(planes, planes_of(self._scaled), strict=True):
            cut_out(plane, part, Size.of(target), target)
        self._scaled.colorspace = colorspace
        self._scaled.color_range = ColorRange.JPEG if full_range else ColorRange.MPEG
        return np.asarray(self._to_rgb.reformat(self._scaled, format="rgb24", threads=1).to_ndarray(), np.uint8)


class YuvFrame:
    """The `FramePixels` of a frame that FFmpeg has decoded. Indexing, playback and exports all draw through it."""

    def __init__(self, frame: VideoFrame, scaler: Scaler) -> None:
        display = display_of(frame, scaler.video)
        self.size = display.size_of(frame)
        self._scaler = scaler
        self._turns = display.turns
        planar = scaler.planar(frame)
        self._transfer = frame.color_trc
        self._is_wide_gamut = frame.color_primaries == ColorPrimaries.BT2020
        self._colorspace = planar.colorspace
        self._full_range = planar.color_range == ColorRange.JPEG or "j" in planar.format.name
        self._planes = planes_of(planar)
        if frame.interlaced_frame and frame.height > 8:
            self._planes = [plane[::2] for plane in self._planes]  # one field
        if display.is_mirrored:
            self._planes = [np.asarray(cv2.flip(plane, 1), np.uint8) for plane in self._planes]

    def luma(self) -> tuple[Pixels, int]:
        luma = self._planes[0]
        black = BLACK if self._full_range else BLACK_IN_VIDEO_RANGE
        if self._transfer in HDR_TRANSFERS:
            luma = np.asarray(cv2.LUT(luma, grey_table(self._transfer, is_full_range=self._full_range)), np.uint8)
            black = BLACK
        return np.rot90(luma, self._turns), black

    def draw(self, part: Box, into: Pixels) -> None:
        stored_part = turned(part, -self._turns % 4)
        target = np.rot90(into, -self._turns)
        pixels = self._scaler.convert(self._planes, stored_part, self._colorspace, self._full_range, Size.of(target))
        if self._transfer in HDR_TRANSFERS:
            pixels = tone_map(pixels, self._transfer, is_wide_gamut=self._is_wide_gamut)
        target[...] = pixels
