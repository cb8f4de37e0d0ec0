"""Follows the layout through a video.

A survey of a frame takes milliseconds. So it is made once in each period of samples, and again after a sign of change.
"""

from collections import deque
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from indexer.scene.layout import Layout, mask_of
from indexer.scene.picture import FieldDrawer, survey
from indexer.scene.stereo import EYE_PARTS, THUMBNAIL, EyeFrame, judge_eye
from indexer.structures.frames import Eye, FramePixels, Sample
from indexer.structures.geometry import WHOLE, Box, Pixels, Size

PERIOD = 64  # samples
MAX_CUTS, MAX_BORDER_CHANGES = 2, 2  # in one period; further ones wait for the next period's survey
# The network sometimes takes an instrument for an overlay. So a new overlay is looked for again a few samples later.
RECHECK_SAMPLES, MAX_RECHECKS = 4, 3
MIN_SAME_OVERLAY_IOU = 0.5
EYE_RETRY = 4  # samples from one check for 3D to the next, while no frame of the period could tell
EYE_PERIODS = 3  # an answer about 3D is kept for so many periods, its own included
# A sample's result depends on at most this many samples before the start of its period.
LAYOUT_MEMORY = PERIOD * (EYE_PERIODS - 1)

GLANCE = Size(32, 18)  # the brightness of every sample is read at this grid of points
BORDER_LEVELS, MIN_BORDER_POINTS = 12, 6  # the border has changed if so many of its points differ by so much
CUT_LEVELS, MIN_CUT_POINTS = 35, 14  # the same for a cut, with any points of the frame
MIN_CUT_RATIO, RECENT_SAMPLES = 3, 8  # a cut changes so many times as many points as any recent sample did


@lru_cache
def glance_indices(size: Size) -> tuple[NDArray[np.intp], ...]:
    rows = np.arange(1, 2 * GLANCE.height, 2) * size.height // (2 * GLANCE.height)
    columns = np.arange(1, 2 * GLANCE.width, 2) * size.width // (2 * GLANCE.width)
    return np.meshgrid(rows, columns, indexing="ij")


def glance_at(pixels: FramePixels) -> Pixels:
    """Returns the brightness at the points of GLANCE."""
    luma, _ = pixels.luma()
    rows, columns = glance_indices(Size.of(luma))
    return luma[rows, columns]  # a rotated frame is a view, which OpenCV would copy whole


def border_points(layout: Layout, eye: Eye) -> Pixels:
    """Returns a mask of the points of GLANCE that lie in the displayed eye, but in neither its field nor an overlay."""
    border = np.zeros((GLANCE.height, GLANCE.width), np.uint8)
    x0, y0, x1, y1 = EYE_PARTS[eye][0].in_pixels(GLANCE)
    in_eye = border[y0:y1, x0:x1]
    in_eye[...] = 1 if layout.outline is None else 1 - mask_of(layout.outline, Size.of(in_eye))
    for box in layout.overlays:
        x0, y0, x1, y1 = box.in_pixels(Size.of(in_eye))
        in_eye[y0:y1, x0:x1] = 0
    return border


class CutDetector:
    """Notices when a part of the frame changes suddenly, as when an inset appears. It reports only MAX_CUTS of them."""

    def __init__(self, glance: Pixels) -> None:
        self._previous = glance
        # Until the usual motion is known, a third of the frame has to change.
        self._recent_changes = deque([glance.size // (3 * MIN_CUT_RATIO)], RECENT_SAMPLES)
        self._cuts_left = MAX_CUTS

    def is_cut(self, glance: Pixels) -> bool:
        changed = int(np.count_nonzero(cv2.absdiff(glance, self._previous) > CUT_LEVELS))
        is_cut = self._cuts_left > 0 and changed >= max(MIN_CUT_POINTS, MIN_CUT_RATIO * max(self._recent_changes))
        self._previous = glance
        self._recent_changes.append(changed)
        self._cuts_left -= is_cut
        return is_cut


class Survey:
    """The layout that was found in one frame, for use in the frames after it."""

    def __init__(self, pixels: FramePixels, eye: Eye, glance: Pixels) -> None:
        displayed = EyeFrame(pixels, eye)
        layout = survey(displayed)
        self.size = pixels.size
        self.eye = eye
        self.drawer = FieldDrawer(layout, displayed)
        self._glance = glance
        self._border = border_points(layout, eye)
        self.samples_served = 0

    def has_overlay_missing_in(self, other: "Survey | None") -> bool:
        earlier = other.drawer.overlays if other else []
        return any(all(box.iou(known) < MIN_SAME_OVERLAY_IOU for known in earlier) for box in self.drawer.overlays)

    def has_another_border(self, glance: Pixels) -> bool:
        differs = cv2.absdiff(glance, self._glance) > BORDER_LEVELS
        return bool(np.count_nonzero(differs & self._border) >= MIN_BORDER_POINTS)


class LayoutFollower:
    """Is given one video's samples in order, from a sample whose number is a multiple of PERIOD.

    Only the answers about 3D pass from one period to the next. They do not depend on earlier answers, so a resumed run
    that starts LAYOUT_MEMORY samples early reaches the same state.
    """

    def __init__(self) -> None:
        self._count = 0
        self._eyes: deque[Eye | None] = deque(maxlen=EYE_PERIODS)  # the last answer of each period
        self._survey: Survey | None = None
        self._cuts: CutDetector | None = None
        self._border_changes_left = 0
        self._rechecks_left = 0
        self._has_new_overlay = False

    @property
    def overlays(self) -> list[Box]:
        """The boxes that were painted over in the latest picture, in shares of the displayed frame."""
        return self._survey.drawer.overlays if self._survey else []

    def draw(self, sample: Sample, pixels: FramePixels | None, picture: Pixels) -> Sample:
        """Draws the field into `picture`, and returns the sample with its size, its eye and its field."""
        if self._count % PERIOD == 0:
            self._eyes.append(None)
            self._survey = self._cuts = None
            self._border_changes_left = MAX_BORDER_CHANGES
            self._rechecks_left = MAX_RECHECKS
        if pixels is not None:
            earlier, self._survey = self._survey, self._survey_for(pixels)
            if self._survey is not earlier:
                self._has_new_overlay = self._survey.has_overlay_missing_in(earlier)
            self._survey.samples_served += 1
            displayed = EyeFrame(pixels, self._survey.eye)
            field = self._survey.drawer.draw(displayed, picture)
            sample = sample._replace(size=displayed.size, eye=self._survey.eye, field=field)
        self._count += 1
        return sample

    def _survey_for(self, pixels: FramePixels) -> Survey:
        """Returns the latest survey if it still fits the frame, and otherwise a new one."""
        glance = glance_at(pixels)
        latest = self._survey
        self._cuts = self._cuts or CutDetector(glance)
        if latest is None or latest.size != pixels.size or self._cuts.is_cut(glance):
            return Survey(pixels, self._check_eye(pixels), glance)
        if self._eyes[-1] is None and self._count % EYE_RETRY == 0 and (eye := self._check_eye(pixels)) != latest.eye:
            return Survey(pixels, eye, glance)
        if self._border_changes_left and latest.has_another_border(glance):
            self._border_changes_left -= 1
            return Survey(pixels, latest.eye, glance)
        if self._rechecks_left and self._has_new_overlay and latest.samples_served >= RECHECK_SAMPLES:
            self._rechecks_left -= 1
            return Survey(pixels, latest.eye, glance)
        return latest

    def _check_eye(self, pixels: FramePixels) -> Eye:
        """Returns how the frame is packed. If the frame cannot tell, the latest answer holds."""
        thumbnail = np.empty((THUMBNAIL.height, THUMBNAIL.width, 3), np.uint8)
        pixels.draw(WHOLE, thumbnail)
        eye = judge_eye(thumbnail, pixels.size)
        if eye is not None:
            self._eyes[-1] = eye
        return next((answer for answer in reversed(self._eyes) if answer is not None), Eye.WHOLE)
