"""Lays out frames as a theatre's recorder does."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from indexer.structures.frames import Eye
from indexer.structures.geometry import Size
from indexer.video.drawn_clip import tissue
from tests.support.outside import room

TISSUE = tissue(np.random.default_rng(11))
INSET = np.s_[12:132, 456:628]


def through_scope(image):
    height, width, _ = image.shape
    return image * cv2.circle(np.zeros_like(image), (width // 2, height // 2), round(0.39 * width), (1, 1, 1), -1)


def with_border(frame, colour=(70, 70, 80)):
    """Adds 80 columns on each side, and 20 rows above and below."""
    return cv2.copyMakeBorder(frame, 20, 20, 80, 80, cv2.BORDER_CONSTANT, value=colour)


def with_inset(frame, place=INSET, picture=None):
    frame = frame.copy()
    size = Size.of(frame[place])
    frame[place] = room(size) if picture is None else cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return frame


def beside_room(frame):
    """Adds 240 columns on the left."""
    return np.hstack([room((240, len(frame))), frame])


def with_text(frame, place, size=20, colour=(255, 255, 255), text="DOE, Jane 1961-04-02"):
    """Returns the frame with a line in a font that the networks did not learn from, and the mask of its ink."""
    ink = Image.new("L", Size.of(frame))
    ImageDraw.Draw(ink).text(place, text, 255, ImageFont.load_default(size))
    opacity = np.array(ink)[..., None] / 255
    return (frame + opacity * (np.array(colour) - frame)).astype(np.uint8), opacity[..., 0] > 0.3


def with_status_bar(frame):
    """Replaces the lowest 32 rows."""
    frame = frame.copy()
    frame[-32:] = 30, 60, 140
    return with_text(frame, (20, len(frame) - 26), 18, text="CO2 12 mmHg   3.5 l/min   Light 80%   10:42:07")[0]


def packed(frame, eye):
    """Returns a 3D frame whose second eye sees the scene a little to the side."""
    pair = np.concatenate([frame, np.roll(frame, 9, axis=1)], 1 if eye in (Eye.LEFT, Eye.LEFT_SQUEEZED) else 0)
    return pair if eye in (Eye.LEFT, Eye.TOP) else cv2.resize(pair, Size.of(frame), interpolation=cv2.INTER_AREA)
