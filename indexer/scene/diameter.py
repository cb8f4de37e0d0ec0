"""Measures the diameter of the endoscope's field."""

import cv2
import numpy as np

from indexer.structures.frames import Sample
from indexer.structures.geometry import Pixels, Size
from indexer.structures.resizing import BLACK

SMALL = Size(120, 84)


def diameter_of(sample: Sample, picture: Pixels) -> int:
    """Returns the diameter of the smallest circle around what is lit, in pixels of the displayed frame.

    For a rectangular field, that is its diagonal. It is 0 if nothing is lit.
    """
    double = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), (2 * SMALL.width, 2 * SMALL.height))
    _, lit = cv2.threshold(cv2.resize(double, SMALL), BLACK, 1, cv2.THRESH_BINARY)
    contours, _ = cv2.findContours(lit, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return 0
    outline = cv2.convexHull(max(contours, key=cv2.contourArea))
    scale = np.multiply(sample.size, (sample.field.width, sample.field.height)) / SMALL
    _, radius = cv2.minEnclosingCircle((outline * scale).astype(np.float32))
    return round(2 * radius)
