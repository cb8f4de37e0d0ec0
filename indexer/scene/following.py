"""Follows the layout through a video. Working it out takes milliseconds, so that is done seldom."""

from collections import deque

import cv2
import numpy as np

from indexer.scene.layout import mask_of
from indexer.scene.picture import FieldDrawer, survey
from indexer.scene.stereo import THUMBNAIL, EyeFrame, judge_eye
from indexer.structures.frames import Eye, FramePixels, Sample
from indexer.structures.geometry import WHOLE, Box, Pixels, Size

PERIOD = 32  # samples from one regular survey to the next
MAX_EXTRA_SURVEYS = 3  # in one period, after signs of a change
EYE_MEMORY = 3  # regular surveys; frames that cannot tell whether they are 3D keep the answer of these
# A sample's result depends on at most this many samples before the start of its period.
LAYOUT_MEMORY = PERIOD * (EYE_MEMORY - 1)

GLANCE = Size(32, 18)  # the brightness is read at so many points of every sample
BORDER_CHANGE, MIN_CHANGED_POINTS = 12, 6  # grey levels, and points outside the field that differ by as much
JUMP, MIN_JUMPED_POINTS, MIN_JUMP_RATIO = 35, 14, 4  # the same for any points, and against the sample before


def glance_at(pixels: FramePixels) -> Pixels:
    luma, _ = pixels.luma()
    rows = np.arange(1, 2 * GLANCE.height, 2) * luma.shape[0] // (2 * GLANCE.height)
    columns = np.arange(1, 2 * GLANCE.width, 2) * luma.shape[1] // (2 * GLANCE.width)
    return luma[rows[:, None], columns]


class LayoutFollower:
    """Is given one video's samples in order, from a sample whose number is a multiple of PERIOD."""

    def __init__(self) -> None:
        self._count = 0
        self._extra_surveys = 0
        self._is_period_new = True
        self._regular_eyes: deque[Eye | None] = deque(maxlen=EYE_MEMORY)
        self._eye = Eye.WHOLE
        self._size = Size(0, 0)
        self._drawer: FieldDrawer | None = None
        self._surveyed = self._previous = self._is_outside = np.zeros((GLANCE.height, GLANCE.width), np.uint8)
        self._jumped_points = 0

    @property
    def overlays(self) -> list[Box]:
        """The boxes that were painted over in the latest picture, in shares of the displayed frame."""
        return self._drawer.overlays if self._drawer else []

    def draw(self, sample: Sample, pixels: FramePixels | None, picture: Pixels) -> Sample:
        """Draws the field into `picture`, and returns the sample with its size, its eye and its field."""
        if self._count % PERIOD == 0:
            self._regular_eyes.append(None)
            self._drawer = None
            self._is_period_new = True
            self._extra_surveys = 0
        self._count += 1
        if pixels is None:
            return sample
        if self._drawer is None or pixels.size != self._size:
            self._drawer = self._survey(pixels)
        elif self._extra_surveys < MAX_EXTRA_SURVEYS and self._has_changed(EyeFrame(pixels, self._eye)):
            self._extra_surveys += 1
            self._drawer = self._survey(pixels)
        displayed = EyeFrame(pixels, self._eye)
        return sample._replace(size=displayed.size, eye=self._eye, field=self._drawer.draw(displayed, picture))

    def _has_changed(self, pixels: FramePixels) -> bool:
        """Tells whether the border differs from the surveyed one, or a part of the frame has jumped at once."""
        glance = glance_at(pixels)
        changed = np.count_nonzero((cv2.absdiff(glance, self._surveyed) > BORDER_CHANGE) & self._is_outside)
        jumped = int(np.count_nonzero(cv2.absdiff(glance, self._previous) > JUMP))
        has_jumped = jumped >= max(MIN_JUMPED_POINTS, MIN_JUMP_RATIO * self._jumped_points)
        self._previous = glance
        self._jumped_points = jumped
        return bool(changed >= MIN_CHANGED_POINTS or has_jumped)

    def _survey(self, pixels: FramePixels) -> FieldDrawer:
        self._size = pixels.size
        self._find_eye(pixels)
        displayed = EyeFrame(pixels, self._eye)
        layout = survey(displayed)
        self._surveyed = self._previous = glance_at(displayed)
        self._jumped_points = GLANCE.width * GLANCE.height // (2 * MIN_JUMP_RATIO)  # only a cut counts at first
        expected_to_move = np.zeros_like(self._surveyed)
        if layout.outline is not None:
            expected_to_move = mask_of(layout.outline, GLANCE)
        for box in layout.overlays:
            x0, y0, x1, y1 = box.in_pixels(GLANCE)
            expected_to_move[y0:y1, x0:x1] = 1
        self._is_outside = 1 - expected_to_move
        return FieldDrawer(layout, displayed)

    def _find_eye(self, pixels: FramePixels) -> None:
        thumbnail = np.empty((THUMBNAIL.height, THUMBNAIL.width, 3), np.uint8)
        pixels.draw(WHOLE, thumbnail)
        eye = judge_eye(thumbnail, pixels.size)
        if self._is_period_new:
            # Only regular surveys are remembered, because the times of the others depend on earlier samples.
            self._is_period_new = False
            self._regular_eyes[-1] = eye
            answers = [answer for answer in self._regular_eyes if answer is not None]
            self._eye = answers[-1] if answers else Eye.WHOLE
        elif eye is not None:
            self._eye = eye
