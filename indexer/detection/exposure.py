"""Corrects pictures that are hazier, darker or more tinted than a network's training frames, and leaves the rest."""

import cv2
import numpy as np

from indexer.structures.geometry import Pixels

SURVEY_STRIDE = 8
DARK_QUANTILE, BRIGHT_QUANTILE = 0.02, 0.95
MAX_GAIN = 5  # more would mostly amplify noise

# Each pair holds the value at which a correction begins, and the value from which it is complete. About one training
# frame in fifty reaches the first. A complete correction gives the picture the median value of the training frames.
HAZE, USUAL_HAZE = (0.28, 0.42), 0.08  # the dark level, as a fraction of the bright level
DARKNESS, USUAL_BRIGHT = (165, 120), 216
YELLOWNESS, BLUENESS, USUAL_BLUE = (0.66, 0.55), (1.35, 1.55), 0.95  # blue as a fraction of green

LEVELS = np.arange(256, dtype=np.float32)[:, None]


def strength(value: float, limits: tuple[float, float]) -> float:
    """Returns how much of a correction to make, from 0 to 1. It rises gradually, so that a video does not flicker."""
    begins, complete = limits
    return min(max((value - begins) / (complete - begins), 0), 1)


def correct_exposure(image: Pixels) -> None:
    """Corrects an RGB image in place. Only its middle is measured, since its corners may lie outside the field."""
    height, width, _ = image.shape
    middle = image[height // 8 : -height // 8 : SURVEY_STRIDE, width // 6 : -width // 6 : SURVEY_STRIDE]
    red, green, blue = middle.transpose(2, 0, 1).reshape(3, -1)
    dark = float(np.sort(np.minimum(np.minimum(red, green), blue), kind="stable")[int(DARK_QUANTILE * len(red))])
    bright = float(np.sort(np.maximum(np.maximum(red, green), blue), kind="stable")[int(BRIGHT_QUANTILE * len(red))])
    if bright <= dark:
        return

    haze = strength(dark / bright, HAZE)
    black = haze * (dark - USUAL_HAZE * bright) / (1 - USUAL_HAZE)
    # Removing haze darkens the picture, so its brightness is restored too.
    wanted = bright + max(haze, strength(bright, DARKNESS)) * max(USUAL_BRIGHT - bright, 0)
    gain = min(wanted / (bright - black), MAX_GAIN)
    blue_share = max(int(blue.sum()) / len(blue) - black, 1) / max(int(green.sum()) / len(green) - black, 1)
    tint = max(strength(blue_share, YELLOWNESS), strength(blue_share, BLUENESS))
    blue_gain = min((USUAL_BLUE / blue_share) ** tint, MAX_GAIN)
    if black or gain != 1 or tint:
        table = ((LEVELS - black) * [gain, gain, gain * blue_gain]).round().clip(0, 255).astype(np.uint8)
        cv2.LUT(image, table[None], dst=image)
