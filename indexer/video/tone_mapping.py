"""Converts HDR pictures (HLG and PQ) to the standard range in which the models were trained and browsers draw.

The formulas are those of ITU-R BT.2100. Light is measured in multiples of HDR's reference white. Everything up to the
knee keeps its brightness, and highlights are compressed. The curve is fixed, so a frame does not depend on its
neighbours and nothing flickers.
"""

from functools import cache

import cv2
import numpy as np
from av.video.reformatter import ColorTrc
from numpy.typing import NDArray

from indexer.structures.geometry import Pixels

HDR_TRANSFERS = {ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67}  # PQ and HLG
REFERENCE_WHITE_NITS = 203  # ITU-R BT.2408
HLG_PEAK_NITS, PQ_PEAK_NITS = 1000, 10_000
HLG_SYSTEM_GAMMA = 1.2
DISPLAY_GAMMA = 2.4  # ITU-R BT.1886
KNEE = 0.75
STEPS_PER_WHITE = 16_000  # light is rounded to 16 bits for a table, which so reaches four times white
BT2020_TO_BT709 = np.array([[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]])

Light = NDArray[np.float32]


@cache
def _light_table(transfer: int) -> Light:
    """Returns the light for each 8-bit level."""
    signal = np.arange(256) / 255
    if transfer == ColorTrc.SMPTE2084:
        root = signal ** (1 / 78.84375)
        share_of_peak = (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
        return np.asarray(share_of_peak * PQ_PEAK_NITS / REFERENCE_WHITE_NITS, np.float32)
    upper_half = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    scene_light = np.where(signal <= 0.5, signal**2 / 3, upper_half)
    # The gamma applies to each colour, as in standard-range video. Applied to luminance, it would make tissue paler.
    return np.asarray(scene_light**HLG_SYSTEM_GAMMA * HLG_PEAK_NITS / REFERENCE_WHITE_NITS, np.float32)


@cache
def _level_table() -> Pixels:
    """Returns the standard 8-bit level for each step of light."""
    light = np.arange(1 << 16) / STEPS_PER_WHITE
    excess = np.maximum(light - KNEE, 0) / (1 - KNEE)
    compressed = np.minimum(light, KNEE) + (1 - KNEE) * excess / (1 + excess)
    return np.asarray(np.round(255 * (compressed / compressed[-1]) ** (1 / DISPLAY_GAMMA)), np.uint8)


def tone_map(pixels: Pixels, transfer: int, *, is_wide_gamut: bool) -> Pixels:
    """Returns the standard-range RGB for an array of (row, column, RGB) that is coded with an HDR transfer function."""
    light = np.asarray(cv2.LUT(pixels, _light_table(transfer)), np.float32)
    matrix = STEPS_PER_WHITE * (BT2020_TO_BT709 if is_wide_gamut else np.eye(3))
    steps = cv2.transform(light, matrix).clip(0, len(_level_table()) - 1)
    return _level_table().take(steps.astype(np.uint16))


@cache
def grey_table(transfer: int, *, is_full_range: bool) -> Pixels:
    """Returns the standard-range, full-range level for each level of an HDR frame's luma."""
    levels = np.arange(256.0) if is_full_range else (np.arange(256.0) - 16) * 255 / 219
    greys = np.dstack([levels.round().clip(0, 255).astype(np.uint8)] * 3)
    return np.ascontiguousarray(tone_map(greys, transfer, is_wide_gamut=False)[0, :, 1])
