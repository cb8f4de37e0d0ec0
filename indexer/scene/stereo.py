"""Recognises 3D video, in which each frame holds the pictures of two eyes, and cuts out one eye."""

import cv2
import numpy as np

from indexer.structures.frames import Eye, FramePixels
from indexer.structures.geometry import WHOLE, Box, Floats, Pixels, Size
from indexer.structures.resizing import cut_out

SIDE_BY_SIDE = Box(0, 0, 0.5, 1), Box(0.5, 0, 1, 1)
TOP_AND_BOTTOM = Box(0, 0, 1, 0.5), Box(0, 0.5, 1, 1)
# The parts of the frame that hold each eye. The first is the one that is displayed.
EYE_PARTS: dict[Eye, tuple[Box, ...]] = {
    Eye.WHOLE: (WHOLE,),
    Eye.LEFT: SIDE_BY_SIDE,
    Eye.LEFT_SQUEEZED: SIDE_BY_SIDE,
    Eye.TOP: TOP_AND_BOTTOM,
    Eye.TOP_SQUEEZED: TOP_AND_BOTTOM,
}
# A camera's picture is between 1 and 2 times as wide as it is high. A frame outside that range holds two whole eyes.
MIN_ASPECT, MAX_ASPECT = 1.0, 1.95

THUMBNAIL = Size(128, 72)
HALF = Size(64, 36)  # each eye is compared at this size
MAX_DISPARITY = 5  # pixels of HALF, which is 8% of an eye's width
TILE = Size(18, 17)
CONTROL_SHIFT = 5  # pixels of HALF
MIN_DETAIL = 1.0  # grey levels; a tile with less says nothing
MIN_TILES = 2
MIN_3D_SCORE, MAX_2D_SCORE = 0.4, 0.15


def eye_size(size: Size, eye: Eye) -> Size:
    """Returns the size at which one eye of a frame of that size is displayed."""
    if eye == Eye.LEFT:
        return Size(max(size.width // 2, 1), size.height)
    if eye == Eye.TOP:
        return Size(size.width, max(size.height // 2, 1))
    return size


def one_eye(frame: Pixels, eye: Eye) -> Pixels:
    """Returns the displayed eye of an RGB frame at its true aspect. A 2D frame is returned itself, not a copy."""
    if eye == Eye.WHOLE:
        return frame
    size = eye_size(Size.of(frame), eye)
    if eye in (Eye.LEFT, Eye.TOP):
        return frame[: size.height, : size.width].copy()
    return cut_out(frame, EYE_PARTS[eye][0], size)


class EyeFrame:
    """The `FramePixels` of the displayed eye of a frame."""

    def __init__(self, pixels: FramePixels, eye: Eye) -> None:
        self._pixels = pixels
        self._part = EYE_PARTS[eye][0]
        self.size = eye_size(pixels.size, eye)

    def luma(self) -> tuple[Pixels, int]:
        luma, black = self._pixels.luma()
        x0, y0, x1, y1 = self._part.in_pixels(Size.of(luma))
        return luma[y0:y1, x0:x1], black

    def draw(self, part: Box, into: Pixels) -> None:
        self._pixels.draw(part.out_of(self._part), into)


def detail_of(grey: Pixels, part: Box) -> Floats:
    """Returns the fine detail of one half. Strong edges are limited, so that a caption cannot outweigh the tissue."""
    half = cut_out(grey, part, HALF).astype(np.float32)
    return np.asarray(cv2.blur(half, (2, 2)) - cv2.blur(half, (6, 6)), np.float32).clip(-6, 6)


def likeness(grey: Pixels, parts: tuple[Box, ...]) -> float | None:
    """Returns how surely two halves show the same scene, up to about 1, or None if they have too little detail.

    Each tile may be shifted sideways, as depth shifts it. Stripes, bars and straight borders match anywhere along
    their length, so a tile scores only by how much better it matches in its place than above, below or beside it.
    """
    first, second = (detail_of(grey, part) for part in parts)
    second = np.pad(second, ((CONTROL_SHIFT, CONTROL_SHIFT), (0, 0)), mode="edge")
    scores = []
    for y in (1, 1 + TILE.height):
        for x in range(MAX_DISPARITY, HALF.width - MAX_DISPARITY, TILE.width):
            tile = first[y : y + TILE.height, x : x + TILE.width]
            if cv2.norm(tile) < MIN_DETAIL * tile.size**0.5:
                continue
            area = second[y : y + TILE.height + 2 * CONTROL_SHIFT, x - MAX_DISPARITY : x + TILE.width + MAX_DISPARITY]
            matches = cv2.matchTemplate(area, tile, cv2.TM_CCOEFF_NORMED)
            level = matches[CONTROL_SHIFT - 1 : CONTROL_SHIFT + 2].max(axis=0)
            column = int(level.argmax())
            beside = level[(column + CONTROL_SHIFT) % len(level)]
            control = max(matches[0, column], matches[-1, column], beside, 0.3)
            scores.append(float(level[column] - control) / 0.7)
    return float(np.median(scores)) if len(scores) >= MIN_TILES else None


def judge_eye(frame: Pixels, size: Size) -> Eye | None:
    """Returns how a frame is packed, or None if this frame cannot tell, as when it is blank.

    `frame` is RGB and may be stretched. `size` is the size at which the whole frame is displayed.
    """
    grey = np.asarray(cv2.cvtColor(cut_out(frame, WHOLE, THUMBNAIL), cv2.COLOR_RGB2GRAY), np.uint8)
    across, down = likeness(grey, SIDE_BY_SIDE), likeness(grey, TOP_AND_BOTTOM)
    if across is None or down is None:
        return None
    best = max(across, down)
    if best < MIN_3D_SCORE:
        return Eye.WHOLE if best < MAX_2D_SCORE else None
    aspect = size.width / size.height
    if across >= down:
        return Eye.LEFT if aspect > MAX_ASPECT else Eye.LEFT_SQUEEZED
    return Eye.TOP if aspect < MIN_ASPECT else Eye.TOP_SQUEEZED


def find_eye(frame: Pixels) -> Eye:
    """Returns how a lone RGB frame is packed. A frame that cannot tell counts as 2D."""
    return judge_eye(frame, Size.of(frame)) or Eye.WHOLE
