"""Tells surgery from the other things that a recording shows.

Simple rules recognise the screens that show no scene at all. Every other picture goes to the learned test.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from indexer.scene.body import outside_probability, thumbnail_of
from indexer.scene.judging import SURELY_OUTSIDE
from indexer.structures.frames import Sample, State
from indexer.structures.geometry import Pixels, Size
from indexer.structures.resizing import BLACK

FLAT_LEVELS = 3  # how far compression moves the pixels of a flat colour
MAX_CAPTION_SHARE = 0.06
THICKER_THAN_CAPTION = np.ones((9, 9), np.uint8)  # in pixels of the thumbnail
FIELD_EDGE = np.ones((5, 5), np.uint8)
CENSORED_SATURATION = 60
MIN_BAR_HUES = 4
MIN_BAR_SATURATION, MIN_BAR_BRIGHTNESS = 150, 100

# Running the network on every sample would cost too much. A sure answer also serves the next samples that look alike.
SURELY_INSIDE = 0.02
MAX_REUSE_MS = 700
MAX_REUSE_CHANGE = 0.3  # the mean difference of two glances, as a share of their brightness
GLANCE = Size(30, 21)
REUSE_BLOCK_FRAMES = 64  # no answer is reused in another block, so that a resumed run gives the same answers


def _matching(thumbnail: Pixels, colour: Pixels) -> cv2.typing.MatLike:
    """Returns a mask of the pixels that have that colour."""
    levels = colour.astype(float)
    return cv2.inRange(thumbnail, levels - FLAT_LEVELS, levels + FLAT_LEVELS)


def _flat_colour(thumbnail: Pixels) -> Pixels | None:
    """Returns the picture's colour if it shows nothing else, except a border and captions.

    A dark or pale scene is not flat: its shading, or any object in it, is thicker than a line of text.
    """
    height, width, _ = thumbnail.shape
    middle = thumbnail[height // 5 : -height // 5 : 6, width // 5 : -width // 5 : 6].reshape(-1, 3)
    colour = np.sort(middle, axis=0)[len(middle) // 2]
    background = _matching(thumbnail, colour)
    if cv2.countNonZero(background) < height * width / 2:
        return None
    corners = thumbnail[:: height - 1, :: width - 1].reshape(-1, 3)
    border_colour = np.sort(corners, axis=0)[1]
    border = cv2.subtract(_matching(thumbnail, border_colour), background)
    content = cv2.bitwise_not(cv2.bitwise_or(background, cv2.dilate(border, FIELD_EDGE)))
    if cv2.countNonZero(content) > MAX_CAPTION_SHARE * height * width:
        return None
    if cv2.countNonZero(cv2.erode(content, THICKER_THAN_CAPTION, borderValue=(0,))):
        return None
    return colour


def _has_colour_bars(thumbnail: Pixels) -> bool:
    """Returns whether the upper part of the picture has upright stripes of several vivid hues."""
    upper, lower = thumbnail[len(thumbnail) // 8], thumbnail[len(thumbnail) // 3]
    if cv2.norm(upper, lower, cv2.NORM_L1) > 2 * upper.size:
        return False
    hue, saturation, brightness = cv2.cvtColor(upper[None], cv2.COLOR_RGB2HSV)[0].T
    vivid_hues = hue[(saturation > MIN_BAR_SATURATION) & (brightness > MIN_BAR_BRIGHTNESS)].astype(int)
    nearest_of_six_hues = (vivid_hues + 15) // 30 % 6  # OpenCV's hues run to 180
    return len(np.unique(nearest_of_six_hues)) >= MIN_BAR_HUES


def state_without_content(thumbnail: Pixels) -> State | None:
    """Returns the state of a thumbnail that is blank, censored or colour bars, and None if it shows a scene."""
    colour = _flat_colour(thumbnail)
    if colour is None:
        return State.COLOUR_BARS if _has_colour_bars(thumbnail) else None
    _, saturation, brightness = cv2.cvtColor(colour[None, None], cv2.COLOR_RGB2HSV)[0, 0]
    if brightness > BLACK and saturation >= CENSORED_SATURATION:
        return State.CENSORED
    return State.BLANK


def _classify(picture: Pixels) -> tuple[State, float | None]:
    thumbnail = thumbnail_of(picture)
    state = state_without_content(thumbnail)
    if state is not None:
        return state, None
    probability = outside_probability(thumbnail)
    return State.OUT_OF_BODY if probability >= SURELY_OUTSIDE else State.SURGERY, probability


def state_of(picture: Pixels) -> State:
    """Returns what a picture shows, judged without any neighbours."""
    return _classify(picture)[0]


def picture_outside_probability(picture: Pixels) -> float | None:
    """Returns the probability that is stored for a picture. It is None if the picture shows no scene."""
    return _classify(picture)[1]


class SureAnswer(NamedTuple):
    """A sample that the network found to be surely inside the body."""

    sample: Sample
    glance: cv2.typing.MatLike
    probability: float

    def serves(self, sample: Sample, glance: cv2.typing.MatLike) -> bool:
        """Tells whether a later sample is so near and so alike that it needs no answer of its own."""
        return (
            sample.time_ms - self.sample.time_ms <= MAX_REUSE_MS
            and sample.frame_index // REUSE_BLOCK_FRAMES == self.sample.frame_index // REUSE_BLOCK_FRAMES
            and cv2.norm(glance, self.glance, cv2.NORM_L1 | cv2.NORM_RELATIVE) <= MAX_REUSE_CHANGE
        )


class StateJudge:
    """Gives each readable sample of one video, in order, its state and its probability of being outside the body.

    `judging.outside_flags` decides about the doubtful ones once a run is complete.
    """

    def __init__(self, inside_ms: Sequence[tuple[int, int]] = ()) -> None:
        """`inside_ms` are the stretches that a person has declared to be surgery. Each excludes its end."""
        self._inside_ms = inside_ms
        self._sure: SureAnswer | None = None

    def judge(self, sample: Sample, picture: Pixels) -> Sample:
        """Returns the sample with its state and its probability."""
        glance = cv2.resize(picture, GLANCE)
        if self._sure and self._sure.serves(sample, glance):
            return sample._replace(state=State.SURGERY, outside_probability=self._sure.probability)
        state, probability = _classify(picture)
        self._sure = None
        if probability is not None and probability < SURELY_INSIDE:
            self._sure = SureAnswer(sample, glance, probability)
        if any(start <= sample.time_ms < end for start, end in self._inside_ms):
            state = State.SURGERY
        return sample._replace(state=state, outside_probability=probability)
