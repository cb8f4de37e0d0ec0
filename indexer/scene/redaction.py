"""Covers everything in a frame that is not the surgery, before people see it."""

from dataclasses import dataclass

import cv2
import numpy as np

from indexer.scene.layout import SUBPIXEL_BITS, Layout, find_layout, mask_of, polygon_of
from indexer.scene.regions import REGION_GRID
from indexer.scene.stereo import EYE_PARTS, THUMBNAIL, judge_eye
from indexer.scene.text import find_text
from indexer.structures.frames import Eye
from indexer.structures.geometry import WHOLE, Box, Floats, Pixels, Size
from indexer.structures.resizing import cut_out

COVER = (0, 0, 0)
# A cover stays for as many frames as it has been needed, within these limits. So a mistake is brief, and a name
# that the networks lose against a glint stays covered.
MIN_HOLD_FRAMES, MAX_HOLD_FRAMES = 2, 50
SAME_BOX_IOU = 0.6
EDGE_TOLERANCE = 0.004  # of the frame's side; a box that reaches so little beyond a cover does not enlarge it
MAX_OUTLINE_DRIFT = 0.01  # of the frame; the cover of the border keeps its shape while the field differs by less
BLACK_BORDER_SLACK = 0.012  # of the frame's side; a black border hides nothing, so no surgery is risked for it
EYE_FRAMES = 8  # from one check for 3D to the next
MIN_CARD_SHARE, CARD_LEVELS = 0.6, 4  # a frame with so much of one colour and no picture is a title card


@dataclass
class Cover:
    box: Box
    frames_needed: int = 1
    frames_unneeded: int = 0


class HeldCovers:
    """Keeps covers steady from frame to frame."""

    def __init__(self) -> None:
        self._covers: list[Cover] = []

    @property
    def boxes(self) -> list[Box]:
        return [cover.box for cover in self._covers]

    @property
    def settled(self) -> list[Box]:
        """The boxes that were needed in several frames, and so are unlikely to be mistakes."""
        return [cover.box for cover in self._covers if cover.frames_needed > MIN_HOLD_FRAMES]

    def update(self, needed: list[Box]) -> None:
        """Takes the boxes that must be covered in the next frame."""
        for cover in self._covers:
            cover.frames_unneeded += 1
        for box in needed:
            same = next((cover for cover in self._covers if self._serves(cover.box, box)), None)
            if same is None:
                self._covers.append(Cover(box))
            elif same.frames_unneeded:
                same.frames_needed += 1
                same.frames_unneeded = 0
            for other in self._covers:  # a part of a line is evidence for all of it
                if other.frames_needed > MIN_HOLD_FRAMES and other.box.overlap(box) > 0.8 * box.width * box.height:
                    other.frames_unneeded = min(other.frames_unneeded, 1)
        self._covers = [cover for cover in self._covers if cover.frames_unneeded <= self._hold(cover)]

    @staticmethod
    def _serves(held: Box, box: Box) -> bool:
        excess = max(held.x0 - box.x0, held.y0 - box.y0, box.x1 - held.x1, box.y1 - held.y1)
        return excess <= EDGE_TOLERANCE and held.iou(box) >= SAME_BOX_IOU

    @staticmethod
    def _hold(cover: Cover) -> int:
        return min(max(cover.frames_needed, MIN_HOLD_FRAMES), MAX_HOLD_FRAMES)


def paint_boxes(frame: Pixels, boxes: list[Box]) -> None:
    for box in boxes:
        x0, y0, x1, y1 = box.in_pixels(Size.of(frame))
        cv2.rectangle(frame, (x0, y0), (x1 - 1, y1 - 1), COVER, cv2.FILLED)


def paint_outside(frame: Pixels, outline: Floats) -> None:
    around = np.array([[-1, -1], [2, -1], [2, 2], [-1, 2]], np.float32)
    polygons = [polygon_of(points, Size.of(frame)) for points in (around, outline)]
    cv2.fillPoly(frame, polygons, COVER, shift=SUBPIXEL_BITS)


def paint_title_card(frame: Pixels) -> None:
    """Fills a frame that is mostly of one colour with that colour, so that nothing on it can be read."""
    points = cv2.resize(frame, THUMBNAIL, interpolation=cv2.INTER_NEAREST)
    colour = np.median(points[::3, ::3], axis=(0, 1))
    is_plain = cv2.inRange(points, colour - CARD_LEVELS, colour + CARD_LEVELS)
    if cv2.countNonZero(is_plain) >= MIN_CARD_SHARE * is_plain.size:
        cv2.rectangle(frame, (0, 0), Size.of(frame), colour.tolist(), cv2.FILLED)


def visible_outline(layout: Layout) -> Floats | None:
    """Returns the outline of what stays visible. Where the field meets the frame's edge, it reaches beyond it."""
    if layout.outline is None:
        return None
    centre = np.array(layout.bounds.centre)
    outline = layout.outline
    if not layout.has_lit_border:
        outline = centre + (outline - centre) * (1 + 2 * BLACK_BORDER_SLACK / np.ptp(outline, axis=0))
    return (outline + 0.01 * (outline >= 1) - 0.01 * (outline <= 0)).astype(np.float32)


class EyeRedactor:
    """Covers the border and the overlays of one eye, or of a 2D frame."""

    def __init__(self) -> None:
        self._overlays = HeldCovers()
        self._outline: Floats | None = None

    def cover(self, frame: Pixels) -> None:
        layout = find_layout(frame, self._overlays.settled)
        self._overlays.update(list(layout.overlays))
        outline = visible_outline(layout)
        if outline is None or self._outline is None or self._has_drifted(self._outline, outline):
            self._outline = outline
        if self._outline is None:
            paint_title_card(frame)
        else:
            paint_outside(frame, self._outline)
        paint_boxes(frame, self._overlays.boxes)

    @staticmethod
    def _has_drifted(held: Floats, outline: Floats) -> bool:
        differs = mask_of(held, REGION_GRID) != mask_of(outline, REGION_GRID)
        return bool(differs.mean() > MAX_OUTLINE_DRIFT)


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
        self._text.update(find_text(frame, self._text.settled))
        for part, redactor in zip(EYE_PARTS[self._eye], self._eyes, strict=True):
            x0, y0, x1, y1 = part.in_pixels(Size.of(frame))
            redactor.cover(frame[y0:y1, x0:x1])
        paint_boxes(frame, self._text.boxes)

    def _follow_eye(self, frame: Pixels) -> None:
        """Notices frames that still hold both eyes of a 3D video. Each eye has a field of its own."""
        if self._frames % EYE_FRAMES == 0:
            eye = judge_eye(cut_out(frame, WHOLE, THUMBNAIL), Size.of(frame))
            if eye is not None and eye != self._eye:
                self._eye = eye
                self._eyes = [EyeRedactor() for _ in EYE_PARTS[eye]]
        self._frames += 1
