"""Covers everything in a frame that is not the surgery, before people see it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import cv2
import numpy as np

from indexer.scene.covers import MAX_HOLD_FRAMES, HeldCovers
from indexer.scene.layout import SUBPIXEL_BITS, Layout, find_layout, mask_of, polygon_of
from indexer.scene.regions import REGION_GRID
from indexer.scene.stereo import EYE_PARTS, THUMBNAIL, judge_eye
from indexer.scene.text import find_text
from indexer.structures.frames import Eye
from indexer.structures.geometry import WHOLE, Box, Floats, Pixels, Size
from indexer.structures.resizing import cut_out

Colour = Sequence[float]

COVER = (0, 0, 0)
MAX_OUTLINE_DRIFT = 0.01  # of the frame; the cover of the border keeps its shape while the field differs by less
BLACK_BORDER_SLACK = 0.012  # of the frame's side; a black border hides nothing, so no surgery is risked for it
EYE_FRAMES = 8  # from one check for 3D to the next
FLAT_LEVELS = 4  # how far compression moves the pixels of a flat colour
MIN_CARD_SHARE = 0.6  # a frame with so much of one colour and no picture is a title card
BLANK_BOX_MARGIN = 3  # cells of REGION_GRID; an overlay's box can be so much larger than the overlay


def paint_box(frame: Pixels, box: Box, colour: Colour = COVER) -> None:
    x0, y0, x1, y1 = box.in_pixels(Size.of(frame))
    cv2.rectangle(frame, (x0, y0), (x1 - 1, y1 - 1), colour, cv2.FILLED)


def paint_outside(frame: Pixels, outline: Floats) -> None:
    """Covers the ring between the outline and a rectangle around the whole frame."""
    around = np.array([[-1, -1], [2, -1], [2, 2], [-1, 2]], np.float32)
    polygons = [polygon_of(points, Size.of(frame)) for points in (around, outline)]
    cv2.fillPoly(frame, polygons, COVER, shift=SUBPIXEL_BITS)


def flat_colour(pixels: Pixels, min_share: float) -> Colour | None:
    """Returns the colour that at least that share of the pixels have, if there is one."""
    colour = np.median(cv2.resize(pixels, (9, 9), interpolation=cv2.INTER_NEAREST), axis=(0, 1))
    matches = cv2.inRange(pixels, colour - FLAT_LEVELS, colour + FLAT_LEVELS)
    return colour.tolist() if cv2.countNonZero(matches) >= min_share * matches.size else None


def cover_colour(frame: Pixels, overlay: Box) -> Colour:
    """Returns the colour that covers an overlay. A blank box has nothing to hide, so it keeps its own."""
    x, y = BLANK_BOX_MARGIN / REGION_GRID.width, BLANK_BOX_MARGIN / REGION_GRID.height
    if overlay.width < 3 * x or overlay.height < 3 * y:
        return COVER
    x0, y0, x1, y1 = Box(overlay.x0 + x, overlay.y0 + y, overlay.x1 - x, overlay.y1 - y).in_pixels(Size.of(frame))
    return flat_colour(frame[y0:y1, x0:x1], min_share=1) or COVER


def visible_outline(layout: Layout) -> Floats | None:
    """Returns the outline of what stays visible. Where the field meets the frame's edge, it reaches beyond it."""
    if layout.outline is None:
        return None
    centre = np.array(layout.bounds.centre)
    outline = layout.outline
    if not layout.has_lit_border:
        outline = centre + (outline - centre) * (1 + 2 * BLACK_BORDER_SLACK / np.ptp(outline, axis=0))
    outline = outline.clip(layout.viewport[:2], layout.viewport[2:])
    return (outline + 0.01 * (outline >= 1) - 0.01 * (outline <= 0)).astype(np.float32)


class EyeRedactor:
    """Covers the border and the overlays of one eye, or of a 2D frame."""

    def __init__(self) -> None:
        self._overlays = HeldCovers()
        self._outline: Floats | None = None
        self._frames_to_hold = 0

    def cover(self, frame: Pixels) -> None:
        layout = find_layout(frame, self._overlays.settled)
        self._overlays.update(list(layout.overlays))
        self._follow_outline(layout)
        colours = [cover_colour(frame, box) for box in self._overlays.boxes]
        if self._outline is not None:
            paint_outside(frame, self._outline)
        elif card_colour := flat_colour(frame, MIN_CARD_SHARE):
            paint_box(frame, WHOLE, card_colour)
        for box, colour in zip(self._overlays.boxes, colours, strict=True):
            paint_box(frame, box, colour)

    def _follow_outline(self, layout: Layout) -> None:
        """Keeps the field in place while no surgery is recognised, so that a room camera beside it stays covered."""
        if layout.is_surgery:
            self._frames_to_hold = min(self._frames_to_hold + 1, MAX_HOLD_FRAMES)
        elif self._frames_to_hold:
            self._frames_to_hold -= 1
            return
        outline = visible_outline(layout)
        if outline is None or self._outline is None or self._has_drifted(self._outline, outline):
            self._outline = outline

    @staticmethod
    def _has_drifted(held: Floats, outline: Floats) -> bool:
        differs = mask_of(held, REGION_GRID) != mask_of(outline, REGION_GRID)
        return bool(differs.mean() > MAX_OUTLINE_DRIFT)


@cache
def text_finder() -> ThreadPoolExecutor:
    """Returns the thread that looks for text, while the caller's thread finds the layout."""
    return ThreadPoolExecutor(1, "text")


class Redactor:
    """Is given the consecutive frames of one playback, or a single frame."""

    def __init__(self) -> None:
        self._frames = 0
        self._eye = Eye.WHOLE
        self._eyes = [EyeRedactor()]
        self._text = HeldCovers()

    def cover(self, frame: Pixels) -> None:
        """Covers, in place, all that lies outside the field of an RGB frame, and the text, icons and insets over it."""
        self._follow_eye(frame)
        lines = text_finder().submit(find_text, frame.copy(), self._text.settled)
        for part, redactor in zip(EYE_PARTS[self._eye], self._eyes, strict=True):
            x0, y0, x1, y1 = part.in_pixels(Size.of(frame))
            redactor.cover(frame[y0:y1, x0:x1])
        self._text.update(lines.result())
        for box in self._text.boxes:
            paint_box(frame, box)

    def _follow_eye(self, frame: Pixels) -> None:
        """Notices frames that still hold both eyes of a 3D video. Each eye has a field of its own."""
        if self._frames % EYE_FRAMES == 0:
            eye = judge_eye(cut_out(frame, WHOLE, THUMBNAIL), Size.of(frame))
            if eye is not None and eye != self._eye:
                self._eye = eye
                self._eyes = [EyeRedactor() for _ in EYE_PARTS[eye]]
        self._frames += 1
