"""Draws the picture that the models see: the endoscope's field, without its border and its overlays."""

import cv2
import numpy as np

from indexer.scene.field import find_field
from indexer.scene.layout import Layout, find_layout, mask_of
from indexer.scene.regions import REGION_INPUT
from indexer.scene.stereo import EYE_PARTS, EyeFrame, find_eye
from indexer.structures.frames import FramePixels
from indexer.structures.geometry import PICTURE, WHOLE, Box, Pixels, Size
from indexer.structures.resizing import RgbFrame

MIN_SHARE_BESIDE_ROOM = 0.15  # of the frame; with less surgery than this, the frame is a view of the room
MAX_ERASED_SHARE = 0.35  # of the field; painting over more could make a view of something else look like surgery
MIN_ERASED_CERTAINTY = 0.5  # redaction covers doubtful overlays too, but painting over one could lose an instrument
BOUNDS_TOLERANCE = 0.025  # of the frame's side
FILL = Size(30, 21)  # the colours that replace an overlay are worked out at this size


def survey(pixels: FramePixels) -> Layout:
    """Returns the layout of a frame that shows one eye."""
    # Twice the network's size, because video stores colour at half the resolution.
    small = np.empty((2 * REGION_INPUT.height, 2 * REGION_INPUT.width, 3), np.uint8)
    pixels.draw(WHOLE, small)
    return find_layout(small, min_share=MIN_SHARE_BESIDE_ROOM, min_certainty=MIN_ERASED_CERTAINTY)


class OverlayEraser:
    """Paints over boxes of a picture with the blurred colours around them. A flat box would look like a shaft."""

    def __init__(self, boxes: list[Box], inside: Pixels) -> None:
        """`boxes` are in shares of the picture. `inside` has the size FILL, and is 1 in the field."""
        self._boxes = boxes
        is_source = np.asarray(cv2.erode(inside, None), np.uint8)  # type: ignore[call-overload]
        for box in boxes:
            x0, y0, x1, y1 = box.in_pixels(FILL)
            is_source[y0:y1, x0:x1] = 0
        if not is_source.any():
            is_source[...] = 1
        _, labels = cv2.distanceTransformWithLabels(1 - is_source, cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL)
        self._nearest_source = np.flatnonzero(is_source)[labels.astype(int) - 1]

    def erase(self, picture: Pixels) -> None:
        colours = cv2.resize(picture, FILL).reshape(-1, 3)[self._nearest_source]
        colours = cv2.blur(colours, (5, 5))
        for box in self._boxes:
            x0, y0, x1, y1 = box.in_pixels(Size.of(picture))
            left, top, right, bottom = box.in_pixels(FILL)
            picture[y0:y1, x0:x1] = cv2.resize(colours[top:bottom, left:right], (x1 - x0, y1 - y0))


class FieldDrawer:
    """Draws the field of frames that share one layout."""

    def __init__(self, layout: Layout, pixels: FramePixels) -> None:
        """`pixels` is the frame in which the layout was found."""
        bounds = layout.bounds
        self.overlays = [box for box in layout.overlays if layout.is_surgery and box.overlap(bounds)]
        if sum(box.overlap(bounds) for box in self.overlays) > MAX_ERASED_SHARE * bounds.width * bounds.height:
            self.overlays = []
        self._outline = None
        self._bounds = bounds
        self._viewport = layout.viewport
        self._eraser: OverlayEraser | None = None
        self._mask: Pixels | None = None
        if layout.outline is None:
            return
        lit = self._lit_area(pixels)
        excess = max(bounds.x0 - lit.x0, bounds.y0 - lit.y0, lit.x1 - bounds.x1, lit.y1 - bounds.y1)
        # In a black border, each frame's brightness gives the field more exactly than the network does.
        if layout.has_lit_border or self.overlays or excess > BOUNDS_TOLERANCE:
            self._outline = ((layout.outline - bounds[:2]) / (bounds.width, bounds.height)).astype(np.float32)
            if self.overlays:
                boxes = [box.within(bounds) for box in self.overlays]
                self._eraser = OverlayEraser(boxes, mask_of(self._outline, FILL))

    def draw(self, pixels: FramePixels, picture: Pixels) -> Box:
        """Draws the field of a frame into `picture`, and returns where in the frame it lies."""
        if self._outline is None:
            field = self._lit_area(pixels)
            pixels.draw(field, picture)
            return field
        pixels.draw(self._bounds, picture)
        if self._eraser:
            self._eraser.erase(picture)
        if self._mask is None or self._mask.shape != picture.shape:
            self._mask = cv2.merge([255 * mask_of(self._outline, Size.of(picture))] * 3).astype(np.uint8)
        picture &= self._mask
        return self._bounds

    def _lit_area(self, pixels: FramePixels) -> Box:
        luma, black = pixels.luma()
        x0, y0, x1, y1 = self._viewport.in_pixels(Size.of(luma))
        return find_field(luma[y0:y1, x0:x1], black).out_of(self._viewport)


class PictureFinder:
    """Finds the layout of one RGB frame, and draws the picture of that frame or of others with the same layout."""

    def __init__(self, frame: Pixels) -> None:
        self._eye = find_eye(frame)
        pixels = EyeFrame(RgbFrame(frame), self._eye)
        self._drawer = FieldDrawer(survey(pixels), pixels)

    def draw(self, frame: Pixels, size: Size) -> tuple[Pixels, Box]:
        """Returns the picture, and where in the whole frame it lies."""
        picture = np.empty((size.height, size.width, 3), np.uint8)
        field = self._drawer.draw(EyeFrame(RgbFrame(frame), self._eye), picture)
        return picture, field.out_of(EYE_PARTS[self._eye][0])


def find_picture(frame: Pixels, size: Size = PICTURE) -> tuple[Pixels, Box]:
    """Returns the picture that indexing would draw for a lone RGB frame, and where in the whole frame it lies."""
    return PictureFinder(frame).draw(frame, size)
