"""Masks drawn over a frame."""

from collections.abc import Iterable

import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.db.footage import Outline
from indexer.playback.colours import colour_of
from indexer.structures.geometry import Pixels

OPACITY = 0.3
MIN_HEIGHT_FOR_NAMES = 300


def polygons(outline: Outline) -> list[list[list[float]]]:
    """The mask's edges, in shares of the frame."""
    (x0, y0, x1, y1), (height, width) = outline.box, outline.rle["size"]
    part = np.ascontiguousarray(coco_mask.decode(outline.rle)[y0:y1, x0:x1])
    contours, _ = cv2.findContours(part, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE, offset=(x0, y0))
    simple = (cv2.approxPolyDP(contour, height / 700, closed=True)[:, 0] for contour in contours)
    return [((points + 0.5) / (width, height)).round(4).tolist() for points in simple]


def draw_outlines(frame: Pixels, shapes: Iterable[tuple[str, list[list[list[float]]]]]) -> None:
    """In place, from each instrument's name and polygons."""
    height, width, _ = frame.shape
    for name, edges in shapes:
        colour = tuple(bytes.fromhex(colour_of(name)[1:]))
        points = [(np.array(edge) * (width, height)).astype(np.int32) for edge in edges]
        x, y, across, down = cv2.boundingRect(np.concatenate(points))
        part = frame[y : y + down, x : x + across]
        tinted = cv2.fillPoly(part.copy(), points, colour, offset=(-x, -y))
        part[...] = cv2.addWeighted(tinted, OPACITY, part, 1 - OPACITY, 0)
        cv2.polylines(frame, points, True, colour, max(height // 300, 1), cv2.LINE_AA)
        if height < MIN_HEIGHT_FOR_NAMES:
            continue
        scale = max(height / 700, 0.5)
        (text_width, text_height), _ = cv2.getTextSize(name, cv2.FONT_HERSHEY_SIMPLEX, scale, 1)
        place = max(min(x + (across - text_width) // 2, width - text_width), 0), max(y + down // 2, text_height)
        for ink, thickness in (((0, 0, 0), 3), ((255, 255, 255), 1)):
            cv2.putText(frame, name, place, cv2.FONT_HERSHEY_SIMPLEX, scale, ink, thickness, cv2.LINE_AA)


def jpeg(frame: Pixels, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", cv2.cvtColor(frame, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])[
        1
    ].tobytes()
