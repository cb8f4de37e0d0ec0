"""Draws masks over a frame, and prepares the frame for sending."""

from collections.abc import Iterable
from itertools import product

import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.db.footage import Outline
from indexer.playback.colours import colour_of
from indexer.structures.geometry import WHOLE, Pixels, Size
from indexer.structures.resizing import cut_out

OPACITY = 0.3
OUTLINE_TOLERANCE = 1 / 700  # of the frame's height
FONT = cv2.FONT_HERSHEY_SIMPLEX

Polygon = list[list[float]]  # the x and y of each corner, in shares of the frame
Shape = tuple[str, list[Polygon]]  # an instrument's name, and the edges of its mask


def polygons(outline: Outline) -> list[Polygon]:
    """Returns the edges of the mask."""
    x0, y0, x1, y1 = outline.box
    height, width = outline.rle["size"]
    part = np.ascontiguousarray(coco_mask.decode(outline.rle)[y0:y1, x0:x1])
    contours, _ = cv2.findContours(part, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE, offset=(x0, y0))
    simple = (cv2.approxPolyDP(contour, height * OUTLINE_TOLERANCE, closed=True)[:, 0] for contour in contours)
    return [((points + 0.5) / (width, height)).round(4).tolist() for points in simple]


def draw_outlines(frame: Pixels, shapes: Iterable[Shape]) -> None:
    """Tints, outlines and names each instrument, in place."""
    height, width, _ = frame.shape
    for name, edges in shapes:
        colour = tuple(bytes.fromhex(colour_of(name)[1:]))
        points = [(np.array(edge) * (width, height)).astype(np.int32) for edge in edges]
        x, y, box_width, box_height = cv2.boundingRect(np.concatenate(points))
        part = frame[y : y + box_height, x : x + box_width]
        tinted = cv2.fillPoly(part.copy(), points, colour, offset=(-x, -y))
        part[...] = cv2.addWeighted(tinted, OPACITY, part, 1 - OPACITY, 0)
        cv2.polylines(frame, points, True, colour, max(height // 300, 1), cv2.LINE_AA)
        draw_name(frame, name, x + box_width // 2, y + box_height // 2)


def draw_name(frame: Pixels, name: str, centre_x: int, baseline_y: int) -> None:
    """Writes white text with a black edge, moved as far as needed to fit into the frame."""
    height, width, _ = frame.shape
    scale = max(height / 700, 0.5)
    (text_width, text_height), _ = cv2.getTextSize(name, FONT, scale, 1)
    left = max(min(centre_x - text_width // 2, width - text_width), 0)
    baseline_y = max(baseline_y, text_height)
    # Thicker text would be wider, so the edge is the same text, moved by a pixel in each direction.
    for right, down in product((-1, 0, 1), repeat=2):
        cv2.putText(frame, name, (left + right, baseline_y + down), FONT, scale, (0, 0, 0), 1, cv2.LINE_AA)
    cv2.putText(frame, name, (left, baseline_y), FONT, scale, (255, 255, 255), 1, cv2.LINE_AA)


def shrunk(frame: Pixels, max_height: int | None) -> Pixels:
    """Returns the frame with at most that many rows."""
    height, width, _ = frame.shape
    if not max_height or height <= max_height:
        return frame
    return cut_out(frame, WHOLE, Size(max(round(width * max_height / height), 1), max_height))


def jpeg(frame: Pixels, quality: int = 85) -> bytes:
    _, encoded = cv2.imencode(".jpg", cv2.cvtColor(frame, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])
    return encoded.tobytes()
