"""Runs the learned test for inside or outside on every frame of a stretch of an operation."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile

import cv2

from indexer.context import Context
from indexer.db import footage
from indexer.db.footage import Part
from indexer.errors import IndexerError
from indexer.playback.reading import read_part
from indexer.playback.seeking import Frame
from indexer.scene.picture import PictureFinder
from indexer.scene.states import GLANCE, MAX_REUSE_CHANGE, MAX_REUSE_MS, SURELY_INSIDE, picture_outside_probability
from indexer.structures.geometry import WHOLE, Pixels, Size
from indexer.structures.resizing import cut_out

CHECK_HEIGHT = 270
CHECK_PICTURE = Size(256, 192)
KEPT_MS = 30_000  # of results before the stretch that was asked for last
MAX_READ_ON_MS = 3000  # to get further ahead than this, seeking is quicker than reading on
UNCHECKED_STEP_MS = 500

Value = tuple[int, float]  # a time in the operation, and the probability of being outside the body


class FrameJudge:
    """Runs the learned test on the frames of one video, in order.

    Finding a frame's layout costs five times as much as the test. So a frame first tries the layout of a recent frame
    that looks alike. Unless it is then surely inside the body, it is tested again with its own layout.
    """

    def __init__(self) -> None:
        self._recent: tuple[int, Pixels, PictureFinder] | None = None  # a time, a glance at that frame, its layout

    def probability(self, frame: Frame) -> float:
        """Returns the probability that the frame is outside the body, or NaN if it shows no scene."""
        if frame.decoded is None:
            return math.nan
        pixels = frame.pixels(CHECK_HEIGHT)
        glance = cut_out(pixels, WHOLE, GLANCE)
        if self._recent:
            time_ms, earlier, finder = self._recent
            is_alike = cv2.norm(glance, earlier, cv2.NORM_L1 | cv2.NORM_RELATIVE) <= MAX_REUSE_CHANGE
            if is_alike and 0 <= frame.time_ms - time_ms <= MAX_REUSE_MS:
                probability = probability_with(finder, pixels)
                if probability < SURELY_INSIDE:
                    return probability
        finder = PictureFinder(pixels)
        probability = probability_with(finder, pixels)
        self._recent = (frame.time_ms, glance, finder) if probability < SURELY_INSIDE else None
        return probability


def probability_with(finder: PictureFinder, pixels: Pixels) -> float:
    probability = picture_outside_probability(finder.draw(pixels, CHECK_PICTURE)[0])
    return math.nan if probability is None else probability


class FrameChecks:
    """It remembers one unbroken stretch, so that a playback decodes each frame for this purpose only once."""

    def __init__(self, context: Context, parts: list[Part], duration_ms: int) -> None:
        self._context, self._parts, self._duration_ms = context, parts, duration_ms
        self._values: list[Value] = []
        self._start_ms = self._end_ms = 0
        self._ahead = self._read(0)

    def between(self, start_ms: int, end_ms: int) -> list[Value]:
        """Returns the value of each frame in that range of the operation's time."""
        if end_ms < self._start_ms or start_ms > self._end_ms + MAX_READ_ON_MS or not self._values:
            self._values, self._start_ms, self._end_ms, self._ahead = [], start_ms, start_ms, self._read(start_ms)
        if start_ms < self._start_ms:
            self._values[:0] = takewhile(lambda value: value[0] < self._start_ms, self._read(start_ms))
            self._start_ms = start_ms
        while self._end_ms < end_ms and (value := next(self._ahead, None)):
            self._values.append(value)
            self._end_ms = value[0] + 1
        if self._start_ms < start_ms - 2 * KEPT_MS:
            self._start_ms = start_ms - KEPT_MS
            del self._values[: self._position(self._start_ms)]
        return self._values[self._position(start_ms) : self._position(end_ms)]

    def _position(self, time_ms: int) -> int:
        return bisect_left(self._values, time_ms, key=lambda value: value[0])

    def _read(self, start_ms: int) -> Iterator[Value]:
        """Yields the values from that time to the operation's end."""
        reached_ms = start_ms
        for part, own_start_ms, _ in footage.parts_between(self._parts, start_ms, self._duration_ms):
            yield from unchecked(reached_ms, part.offset_ms)
            reached_ms = part.offset_ms + own_start_ms
            judge = FrameJudge()
            try:
                for frame in read_part(self._context, part, own_start_ms):
                    if own_start_ms <= frame.time_ms < part.duration_ms:
                        yield part.offset_ms + frame.time_ms, judge.probability(frame)
                        reached_ms = part.offset_ms + frame.time_ms + 1
            except IndexerError:
                continue  # the rest of this part stays unchecked; whoever plays it gets the error
            reached_ms = part.offset_ms + part.duration_ms
        yield from unchecked(reached_ms, self._duration_ms)


def unchecked(start_ms: int, end_ms: int) -> Iterator[Value]:
    """Yields the values of a stretch that is not indexed or cannot be read. To be safe, it counts as outside."""
    if start_ms < end_ms:
        yield from ((time_ms, 1.0) for time_ms in range(start_ms, end_ms - 1, UNCHECKED_STEP_MS))
        yield end_ms - 1, 1.0
