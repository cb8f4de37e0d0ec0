"""Draws what must never be shown: views outside the body, and a patient's name."""

import cv2
import numpy as np

from indexer.structures.geometry import Size

CANVAS = Size(640, 360)


def room(frame_or_size, seed=0):
    """Returns an RGB view of a theatre with a person in it, at the size of that frame. Each seed is another view."""
    size = Size.of(frame_or_size) if isinstance(frame_or_size, np.ndarray) else Size(*frame_or_size)
    random = np.random.default_rng(seed)
    image = np.full((CANVAS.height, CANVAS.width, 3), random.integers(185, 215, 3), np.uint8)
    image[270:] = 90, 115, 130  # the floor
    for x in range(int(random.integers(40)), CANVAS.width, 64):
        cv2.line(image, (x, 0), (x, 270), (140, 150, 150), 2)
        cv2.line(image, (x, 270), (2 * x - 320, 360), (50, 65, 80), 2)
    for x in (30, 240, 450):
        _draw_cupboard(image, x + int(random.integers(30)), random)
        cv2.rectangle(image, (x + 20, 10), (x + 140, 26), (255, 255, 250), -1)
    _draw_person(image, int(random.integers(200, 440)))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def _draw_cupboard(image, left, random):
    cv2.rectangle(image, (left, 70), (left + 130, 280), (55, 60, 70), -1)
    for top in range(78, 260, 50):
        for x in range(left + 8, left + 120, 40):
            cv2.rectangle(image, (x, top), (x + 32, top + 40), random.integers(90, 250, 3).tolist(), -1)


def _draw_person(image, x):
    cv2.ellipse(image, (x, 340), (80, 150), 0, 0, 360, (40, 130, 140), -1)
    cv2.ellipse(image, (x, 155), (34, 44), 0, 0, 360, (220, 175, 145), -1)
    cv2.ellipse(image, (x, 138), (37, 32), 0, 180, 360, (60, 100, 190), -1)
    cv2.rectangle(image, (x - 28, 164), (x + 28, 194), (170, 210, 230), -1)
    for eye in (x - 13, x + 13):
        cv2.circle(image, (eye, 150), 4, (30, 25, 25), -1)


def with_name(frame):
    """Returns a frame of the size CANVAS with a patient's name burnt into it."""
    return cv2.putText(frame.copy(), "DOE, JANE 12.03.1961", (160, 278), 0, 0.7, (255, 255, 255), 2, cv2.LINE_AA)


def shows_name(picture):
    return bool((cv2.resize(picture, CANVAS)[250:290, 150:420].min(axis=2) > 190).sum() > 100)
