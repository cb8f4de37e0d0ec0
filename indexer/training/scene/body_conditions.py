"""Fixed changes to a picture that must not change whether it counts as inside the body. They are for scoring."""

from collections.abc import Callable

import cv2
import numpy as np

from indexer.structures.geometry import Pixels


def monochrome(image: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB), np.uint8)


def fluorescent(image: Pixels) -> Pixels:
    """Returns the picture with a translucent green patch in its middle."""
    height, width, _ = image.shape
    patch = cv2.ellipse(image.copy(), (width // 2, height // 2), (width // 4, height // 6), 30, 0, 360, (0, 255, 0), -1)
    return np.asarray(cv2.addWeighted(image, 0.4, patch, 0.6, 0), np.uint8)


def levels(gains: tuple[float, float, float], veil: float = 0) -> Callable[[Pixels], Pixels]:
    """Returns a change that multiplies red, green and blue by their gains, and adds a grey veil."""
    matrix = np.column_stack([np.diag(gains), np.full(3, veil)])
    return lambda image: np.asarray(cv2.transform(image, matrix), np.uint8)


CONDITIONS: dict[str, Callable[[Pixels], Pixels]] = {
    "as recorded": lambda image: image,
    "monochrome": monochrome,
    "fluorescence": fluorescent,
    "blue cast": levels((0.7, 0.95, 1.35)),
    "green cast": levels((0.75, 1.15, 0.85)),
    "violet cast": levels((0.95, 0.75, 1.4)),
    "smoke": levels((0.4, 0.4, 0.4), veil=110),
    "blue smoke": levels((0.35, 0.5, 0.7), veil=80),
    "dark": levels((0.2, 0.2, 0.2)),
    "burnt out": levels((2, 2, 2)),
}
