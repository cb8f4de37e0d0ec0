"""Tells surgery from the other things that a recording shows, by their colours."""

from collections.abc import Sequence

import cv2
import numpy as np

from indexer.structures.frames import Sample, State
from indexer.structures.geometry import Pixels, Size
from indexer.structures.resizing import BLACK

THUMBNAIL = Size(60, 42)
TISSUE_HUES = 140, 12  # purple through red to orange, of OpenCV's 180
MIN_TISSUE_SATURATION = 40
MIN_TISSUE_SHARE = 0.1
MIN_LIT_SHARE = 0.03
FLAT_LEVELS, FLAT_SHARE = 3, 0.9  # a caption may lie on the rest
CENSORED_SATURATION = 60
MIN_BAR_HUES = 4
# Skin and gloves can look like tissue, so a picture needs more tissue for a while after a view outside the body.
DOUBT_MS, DOUBT_SAMPLES, CLEAR_TISSUE_SHARE = 3000, 99, 0.8


def has_colour_bars(colours: Pixels, hsv: Pixels) -> bool:
    upper, lower = THUMBNAIL.height // 8, THUMBNAIL.height // 3
    if cv2.norm(colours[upper], colours[lower], cv2.NORM_L1) > 2 * colours[upper].size:
        return False
    vivid = hsv[upper, (hsv[upper, :, 1] > 150) & (hsv[upper, :, 2] > 100), 0]
    return len(np.unique((vivid.astype(int) + 15) // 30 % 6)) >= MIN_BAR_HUES


def state_of(picture: Pixels) -> tuple[State, float]:
    """Also gives the share of the lit pixels that look like tissue."""
    colours = np.asarray(cv2.resize(picture, THUMBNAIL), np.uint8)
    hsv = np.asarray(cv2.cvtColor(colours, cv2.COLOR_RGB2HSV), np.uint8)
    hue, saturation, value = hsv.reshape(-1, 3).T
    is_lit = value > BLACK + 5
    lit = np.count_nonzero(is_lit)
    if lit < MIN_LIT_SHARE * len(is_lit):
        return State.BLANK, 0
    for x, y in ((0.5, 0.2), (0.3, 0.7)):  # two places, in case a caption covers one
        place = int(y * THUMBNAIL.height), int(x * THUMBNAIL.width)
        low, high = (colours[place].astype(float) + step for step in (-FLAT_LEVELS, FLAT_LEVELS))
        if hsv[place][2] > BLACK and cv2.countNonZero(cv2.inRange(colours, low, high)) >= FLAT_SHARE * lit:
            return State.CENSORED if hsv[place][1] >= CENSORED_SATURATION else State.BLANK, 0
    if has_colour_bars(colours, hsv):
        return State.COLOUR_BARS, 0
    reddish = (hue >= TISSUE_HUES[0]) | (hue <= TISSUE_HUES[1])
    share = np.count_nonzero(is_lit & reddish & (saturation >= MIN_TISSUE_SATURATION)) / lit
    return State.SURGERY if share >= MIN_TISSUE_SHARE else State.OUT_OF_BODY, float(share)


class StateJudge:
    """Is given one video's readable samples in order."""

    def __init__(self, inside_ms: Sequence[tuple[int, int]] = ()) -> None:
        self._inside_ms = inside_ms
        self._doubt_until_ms = self._doubted_samples = 0

    def judge(self, sample: Sample, picture: Pixels) -> Sample:
        self._doubted_samples = max(self._doubted_samples - 1, 0)
        state, tissue = state_of(picture)
        in_doubt = self._doubted_samples and sample.time_ms < self._doubt_until_ms
        if state == State.OUT_OF_BODY:
            self._doubt_until_ms, self._doubted_samples = sample.time_ms + DOUBT_MS, DOUBT_SAMPLES
        elif state == State.SURGERY and in_doubt and tissue < CLEAR_TISSUE_SHARE:
            state = State.OUT_OF_BODY
        return sample._replace(state=state)
