"""Tells how a player shows a decoded frame: mirrored, turned and stretched."""

import struct
from typing import NamedTuple, cast

from av.sidedata.sidedata import SideDataContainer
from av.video.frame import VideoFrame

from indexer.structures.geometry import Size
from indexer.video.container import Video

MAX_PIXEL_ASPECT = 4


class Display(NamedTuple):
    """The steps from a stored frame to the displayed one, in their order."""

    pixel_aspect: float = 1  # a pixel's width divided by its height
    is_mirrored: bool = False  # left and right change places
    turns: int = 0  # quarter turns counterclockwise

    def size_of(self, frame: VideoFrame) -> Size:
        width = max(round(frame.width * self.pixel_aspect), 1)
        return Size(frame.height, width) if self.turns % 2 else Size(width, frame.height)


def display_of(frame: VideoFrame, video: Video) -> Display:
    """Returns how to show a frame that `TrustedDecoder` has decoded."""
    is_mirrored = _is_mirrored(frame)
    # FFmpeg reports the angle of the x-axis, which mirroring has turned by half a circle.
    turns = round(frame.rotation / 90) + (2 if is_mirrored else 0)
    stated_in_dicom = video.wrapped.pixel_aspect if video.wrapped else None
    aspect = stated_in_dicom or frame.opaque or video.pixel_aspect
    return Display(plausible_aspect(cast("float", aspect)), is_mirrored, turns % 4)


def plausible_aspect(aspect: float) -> float:
    return aspect if 1 / MAX_PIXEL_ASPECT <= aspect <= MAX_PIXEL_ASPECT else 1


def _is_mirrored(frame: VideoFrame) -> bool:
    # `frame.side_data` would make a reference cycle, which keeps the frame's memory until the collector runs.
    matrix = SideDataContainer(frame).get("DISPLAYMATRIX")  # type: ignore[call-arg]
    if matrix is None:
        return False
    a, b, _, c, d = struct.unpack_from("5i", cast("bytes", matrix))
    return bool(a * d - b * c < 0)
