"""Works out how a recorder has laid out a frame: where the endoscope's field is, and what lies over it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from indexer.scene.overlays import mark_sharp_insets, overlays_of
from indexer.scene.regions import REGION_GRID, REGION_INPUT, Region, region_probabilities
from indexer.scene.viewport import find_viewport
from indexer.structures.geometry import WHOLE, Box, Floats, Pixels, Size
from indexer.structures.resizing import BLACK, cut_out

CELLS = REGION_GRID.width * REGION_GRID.height
MIN_FIELD_SHARE = 0.015  # of the frame
MIN_PIECE_SHARE, MIN_JOINED_SHARE = 0.1, 0.015  # of the largest piece; a bar across the field cuts it into pieces
# Beside a larger picture of something else, a patch is surgery only if it is certain and has a field's shape.
MIN_CERTAINTY, MIN_CONVEXITY = 0.7, 0.85
MAX_LONE_INSET_SHARE = 0.25  # of the frame; with no surgery in view, a larger picture is the main one
MAX_LIT_BORDER_SHARE = 0.01  # of the frame; a caption in a black border lights less
SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Layout:
    """All positions are in shares of the frame."""

    outline: Floats | None  # the corners (x, y) of the convex field, or None if the frame has no picture
    overlays: tuple[Box, ...] = ()  # insets, bars, menus, icons and large text, each with a margin
    is_surgery: bool = False  # whether the field looks like surgery; if not, it is the frame's main picture
    has_lit_border: bool = False  # whether brightness alone would fail to find the field in the viewport
    viewport: Box = WHOLE  # the frame without its plain coloured margins

    @property
    def bounds(self) -> Box:
        if self.outline is None:
            return WHOLE
        return Box(*self.outline.min(axis=0).tolist(), *self.outline.max(axis=0).tolist())

    def out_of(self, viewport: Box) -> "Layout":
        """Converts the positions from shares of the viewport to shares of the frame."""
        outline = self.outline
        if outline is not None:
            outline = (outline * (viewport.width, viewport.height) + viewport[:2]).astype(np.float32)
        overlays = tuple(box.out_of(viewport) for box in self.overlays)
        return replace(self, outline=outline, overlays=overlays, viewport=viewport)


def polygon_of(outline: Floats, size: Size) -> np.ndarray:
    """Returns an outline as OpenCV draws it on an image of that size, with SUBPIXEL_BITS as the shift."""
    return ((outline * size - 0.5) * 2**SUBPIXEL_BITS).round().astype(np.int32)


def mask_of(outline: Floats, size: Size) -> Pixels:
    """Returns an image of that size that is 1 inside the outline and 0 outside it."""
    mask = np.zeros((size.height, size.width), np.uint8)
    cv2.fillConvexPoly(mask, polygon_of(outline, size), (1,), shift=SUBPIXEL_BITS)
    return mask


def hull_of(probabilities: Floats, graphics: Floats) -> np.ndarray | None:
    """Returns the convex hull of the large patches in a map, in pixels of REGION_INPUT.

    A small patch counts too if only a graphic parts it from the largest, as when a caption runs across the field.
    """
    fine = (cv2.resize(probabilities, REGION_INPUT) > 0.5).view(np.uint8)
    contours, _ = cv2.findContours(fine, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    areas = [cv2.contourArea(contour) for contour in contours]
    if not areas or max(areas) < MIN_FIELD_SHARE * fine.size:
        return None
    _, groups = cv2.connectedComponents((cv2.resize(probabilities + graphics, REGION_INPUT) > 0.5).view(np.uint8))
    group_of = [groups[contour[0, 0, 1], contour[0, 0, 0]] for contour in contours]
    main_group = group_of[areas.index(max(areas))]
    pieces = [
        contour
        for contour, area, group in zip(contours, areas, group_of, strict=True)
        if area >= (MIN_JOINED_SHARE if group == main_group else MIN_PIECE_SHARE) * max(areas)
    ]
    return cv2.convexHull(np.concatenate(pieces))


def outline_of(hull: np.ndarray) -> Floats:
    """Returns a hull of pixels in shares of the frame. It is stretched to reach the pixels' outer edges."""
    x, y, width, height = cv2.boundingRect(hull)
    relative = (hull.reshape(-1, 2) - (x, y)) / (max(width - 1, 1), max(height - 1, 1))
    return ((relative * (width, height) + (x, y)) / REGION_INPUT).astype(np.float32)


def shows_surgery(probabilities: Floats, hull: np.ndarray) -> bool:
    """Tells whether the hull is a field of surgery, and not a reddish part of another picture."""
    surgery, inset = probabilities[Region.SURGERY], probabilities[Region.INSET]
    inside = mask_of(outline_of(hull), REGION_GRID) > 0
    if inset[inside].sum() > (1 - MIN_CERTAINTY) * inside.sum():
        return False
    if surgery.sum() >= inset.sum():
        return True
    return bool(surgery[inside].mean() >= MIN_CERTAINTY and (surgery[inside] > 0.5).mean() >= MIN_CONVEXITY)


def continued_under(hull: np.ndarray, overlays: Sequence[Box]) -> np.ndarray:
    """Returns the hull with the corners that overlays hide. A field is a circle that a rectangle cuts."""
    x, y, width, height = cv2.boundingRect(hull)
    hidden = np.zeros((REGION_INPUT.height, REGION_INPUT.width), np.uint8)
    for box in overlays:
        x0, y0, x1, y1 = box.in_pixels(REGION_INPUT)
        hidden[max(y0, y) : min(y1, y + height), max(x0, x) : min(x1, x + width)] = 1
    (centre_x, centre_y), radius = cv2.minEnclosingCircle(hull)
    circle = cv2.circle(np.zeros_like(hidden), (round(centre_x), round(centre_y)), int(radius), (1,), cv2.FILLED)
    contours, _ = cv2.findContours(hidden * circle, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.convexHull(np.concatenate([hull, *contours]))


def is_lit_outside(small: Pixels, outline: Floats) -> bool:
    near = cv2.dilate(mask_of(outline, REGION_INPUT), np.ones((7, 7), np.uint8))
    is_lit = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY) > BLACK
    return bool(np.count_nonzero(is_lit > near) > MAX_LIT_BORDER_SHARE * near.size)


def find_layout(frame: Pixels, known: Sequence[Box] = (), min_share: float = 0, min_certainty: float = 0) -> Layout:
    """Returns the layout of an RGB frame that shows one eye. The frame may be stretched.

    Less evidence is needed for an overlay inside the `known` boxes. Surgery that fills less than `min_share` of the
    frame, beside a larger picture of something else, counts as a part of that picture. The cells of an overlay must
    have a mean confidence of `min_certainty`.
    """
    viewport = find_viewport(frame)
    x0, y0, x1, y1 = viewport.in_pixels(Size.of(frame))
    known = [box.within(viewport) for box in known]
    return layout_of_viewport(frame[y0:y1, x0:x1], known, min_share, min_certainty).out_of(viewport)


def layout_of_viewport(viewport: Pixels, known: Sequence[Box], min_share: float, min_certainty: float) -> Layout:
    """Returns the layout in shares of the viewport whose pixels are given."""
    small = cut_out(viewport, WHOLE, REGION_INPUT)
    probabilities = region_probabilities(small)
    mark_sharp_insets(viewport, probabilities)
    surgery, inset = probabilities[Region.SURGERY], probabilities[Region.INSET]
    hull = hull_of(surgery, probabilities[Region.GRAPHIC])
    is_too_small = surgery.sum() < min(min_share * CELLS, inset.sum())
    is_surgery = hull is not None and not is_too_small and shows_surgery(probabilities, hull)
    if not is_surgery:
        is_main_picture = (surgery + inset).mean() > MAX_LONE_INSET_SHARE
        hull = hull_of(surgery + inset, probabilities[Region.GRAPHIC]) if is_main_picture else None
    overlays = tuple(overlays_of(viewport, probabilities, known, min_certainty, with_insets=is_surgery or hull is None))
    if hull is None:
        return Layout(None, overlays)
    outline = outline_of(continued_under(hull, overlays) if overlays else hull)
    return Layout(outline, overlays, is_surgery, is_lit_outside(small, outline))
