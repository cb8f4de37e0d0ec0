"""Close-ups of instruments for people. They are cut from the frame after it has been hidden or redacted."""

import cv2
import numpy as np

from indexer.db.footage import Outline
from indexer.errors import IndexerError
from indexer.playback.drawing import polygons
from indexer.playback.shots import Shot
from indexer.structures.geometry import WHOLE, Box, Pixels, Size
from indexer.structures.resizing import cut_out

CLOSE_UP = Size(360, 270)
SOURCE_HEIGHT = 720
MARGIN = 0.3  # on each side, as a fraction of the tip's size
MIN_HEIGHT = 0.6  # of the frame's height, so that a small tip keeps some of its shaft and its surroundings
EDGE_COLOUR = (70, 200, 255)  # the same for every instrument, so that it does not hint at the index's name
EDGE_GAP = 13  # pixels across; the line keeps away from the instrument, whose own edges tell what it is


def window_around(outline: Outline) -> Box:
    """Returns the part of the frame, in fractions, that has a close-up's shape and shows the instrument's tip."""
    frame_height, frame_width = outline.rle["size"]
    tip = Box(*(outline.tip_box or outline.box)).grown(MARGIN)
    aspect = CLOSE_UP.width / CLOSE_UP.height
    height = min(max(tip.height, tip.width / aspect, MIN_HEIGHT * frame_height), frame_height, frame_width / aspect)
    width = height * aspect
    left = min(max(tip.centre[0] - width / 2, 0), frame_width - width)
    top = min(max(tip.centre[1] - height / 2, 0), frame_height - height)
    window = Box(left / frame_width, top / frame_height, (left + width) / frame_width, (top + height) / frame_height)
    return window.clipped(WHOLE)


def close_up(shot: Shot, track_id: int) -> Pixels:
    """Returns the tip of one instrument, with a line around it. Raises IndexerError if the frame cannot be shown."""
    outlines = shot.findings.outlines if shot.findings else []
    outline = next((outline for outline in outlines if outline.track_id == track_id), None)
    if outline is None:
        raise IndexerError(f"Frame {shot.frame.frame_index} of video {shot.part.video_id} has no track {track_id}.")
    window = window_around(outline)
    pixels = cut_out(shot.pixels(SOURCE_HEIGHT), window, CLOSE_UP)
    scale = np.array(CLOSE_UP) / (window.width, window.height)
    edges = [((np.array(edge) - (window.x0, window.y0)) * scale).astype(np.int32) for edge in polygons(outline)]
    mask = cv2.fillPoly(np.zeros(pixels.shape[:2], np.uint8), edges, (255,))
    grown = cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (EDGE_GAP, EDGE_GAP)))
    contours, _ = cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(pixels, contours, -1, EDGE_COLOUR, 2, cv2.LINE_AA)
    return pixels
