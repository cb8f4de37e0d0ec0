"""Decides which moments of an operation may be shown.

A moment is hidden if it is within a second of a frame outside the body. That is defined on every frame of the
operation's timeline, so it does not depend on the sampling rate or on where the recording is split into files.
The stored samples only save work, on request: where they are close together and leave no doubt, no other frame is
decoded.
"""

import numpy as np
from numpy.typing import NDArray

from indexer.context import Context
from indexer.db import corrections, footage
from indexer.db.footage import Part
from indexer.playback.frame_checks import FrameChecks, FrameJudge
from indexer.playback.seeking import Frame
from indexer.scene.corrections import lies_in
from indexer.scene.judging import CLEARLY_INSIDE, CONTEXT_MS, PLAINLY_OUTSIDE, SURELY_OUTSIDE, outside_flags

MARGIN_MS = 1000  # the last moments before the scope leaves the body can look like surgery
REACH_MS = MARGIN_MS + CONTEXT_MS + 1  # nothing further from a moment has any effect on it
# The frames around a moment are checked up to each of these distances in turn, until the answer is certain.
CHECK_RADII_MS = MARGIN_MS + 1, 2 * MARGIN_MS, 4 * MARGIN_MS, REACH_MS
MAX_TRUSTED_GAP_MS = 400  # two neighbouring samples at 5 a second are never further apart
SAMPLES_AHEAD_MS = 60_000


class Visibility:
    """Is for one operation, and for one thread at a time. It is quickest when asked about moments in order."""

    def __init__(self, context: Context, operation: str, *, trust_samples: bool = False) -> None:
        """`trust_samples` is for single pictures and the player, where checking every frame would take too long.

        A view of the room that falls between two close samples is then hidden without its margin.
        """
        self._context = context
        self._trust_samples = trust_samples
        with context.database.transaction() as connection:
            self.parts = footage.parts(connection, operation=operation)
            self._operation_id = self.parts[0].operation_id if self.parts else 0
            self._duration_ms = footage.duration_of(connection, self._operation_id)
            self._corrections = corrections.of_operation(connection, self._operation_id)
        self._checks = FrameChecks(context, self.parts, self._duration_ms)
        self._judge = FrameJudge()
        self._loaded_ms = range(0)
        self._samples = np.empty((0, 2))

    def hides(self, part: Part, time_ms: int, frame: Frame | None = None) -> bool:
        """Tells whether that moment of the part is hidden. Give the frame if it is about to be shown."""
        at_ms = part.offset_ms + time_ms
        if any(start <= at_ms < end for start, end in self._corrections.inside_ms):
            return False
        if any(start - MARGIN_MS <= at_ms < end + MARGIN_MS for start, end in self._corrections.outside_ms):
            return True
        times_ms, probabilities = self._samples_near(at_ms)
        if (probabilities[np.abs(times_ms - at_ms) <= MARGIN_MS] >= PLAINLY_OUTSIDE).any():
            return True
        if self.needs_checks(part, time_ms):
            return self._frames_hide(at_ms)
        # A cut to another camera can be so brief that it falls between two samples.
        return frame is not None and self._judge.probability(frame) >= SURELY_OUTSIDE

    def needs_checks(self, part: Part, time_ms: int) -> bool:
        """Tells whether the frames around that moment must be decoded before it can be shown, which is slow."""
        at_ms = part.offset_ms + time_ms
        times_ms, probabilities = self._samples_near(at_ms)
        return (
            not self._trust_samples or self._has_gap(times_ms, at_ms) or bool((probabilities >= CLEARLY_INSIDE).any())
        )

    def _samples_near(self, at_ms: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        if at_ms not in self._loaded_ms:
            self._loaded_ms = range(at_ms, at_ms + SAMPLES_AHEAD_MS)
            bounds = at_ms - REACH_MS, at_ms + SAMPLES_AHEAD_MS + REACH_MS
            with self._context.database.transaction() as connection:
                rows = footage.outside_probabilities(connection, self._operation_id, *bounds)
            self._samples = np.array(rows, np.float64).reshape(-1, 2)
        return self._corrected(self._samples[np.abs(self._samples[:, 0] - at_ms) <= REACH_MS])

    def _corrected(self, values: NDArray[np.float64]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """Splits rows of time and probability. What a person has declared to be inside has the probability 0."""
        times_ms = values[:, 0].astype(np.int64)
        return times_ms, np.where(lies_in(self._corrections.inside_ms, times_ms), 0, values[:, 1])

    def _has_gap(self, times_ms: NDArray[np.int64], at_ms: int) -> bool:
        """Tells whether the learned test has left a stretch near the moment unseen."""
        edges = [max(at_ms - REACH_MS, 0), *times_ms.tolist(), min(at_ms + REACH_MS, self._duration_ms)]
        return not len(times_ms) or bool(np.diff(edges).max() > MAX_TRUSTED_GAP_MS)

    def _frames_hide(self, at_ms: int) -> bool:
        """Checks ever more frames around the moment, until those further away cannot change the answer."""
        for radius_ms in CHECK_RADII_MS:
            start_ms, end_ms = max(at_ms - radius_ms, 0), min(at_ms + radius_ms + 1, self._duration_ms)
            values = self._checks.between(start_ms, end_ms)
            if self._is_near_outside(values, at_ms):
                return True
            worst_before = [(start_ms - 1, 1.0)] if start_ms > 0 else []
            worst_after = [(end_ms, 1.0)] if end_ms < self._duration_ms else []
            if not self._is_near_outside([*worst_before, *values, *worst_after], at_ms):
                break
        return False

    def _is_near_outside(self, values: list[tuple[int, float]], at_ms: int) -> bool:
        times_ms, probabilities = self._corrected(np.array(values, np.float64).reshape(-1, 2))
        return bool(outside_flags(times_ms, probabilities)[np.abs(times_ms - at_ms) <= MARGIN_MS].any())
