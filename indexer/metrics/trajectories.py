"""Turns a track's measured steps into speeds at a fixed bandwidth, and finds its sudden movements.

A path gets longer the more finely it is sampled. So each is resampled to the same ticks, whatever its video's rate.
Distances are in field diameters, and speeds in field diameters a second.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

TICK_MS = 200  # the same as store.tick_ms()
MAX_GAP_MS = 100  # an unmeasured gap of up to this long gets the velocity of the step after it
MAX_TICK_OFFSET = 0.55  # in sampling periods; a little over a half, because the times are rounded
MIN_SPEED = 0.015  # a slower step is the noise of the measurement, and counts as rest
SUDDEN_RISE = 0.2  # of the mean speed over two ticks, from the lowest such mean in the three ticks before
RISE_TICKS = 3


@dataclass(frozen=True)
class Trajectory:
    """A stretch in which one track was measured without a gap."""

    times_ms: NDArray[np.int64]
    places: Values  # (time, xy): the steps, added up from 0
    mean_x: float  # where it was in the field

    @property
    def start_ms(self) -> int:
        return int(self.times_ms[0])

    @property
    def end_ms(self) -> int:
        return int(self.times_ms[-1])

    def tick_edges(self, tick_ms: int) -> NDArray[np.int64]:
        """Returns the edges of the video's ticks that it touches. The first and the last tick may be cut short."""
        first_ms = self.start_ms // tick_ms * tick_ms
        return np.arange(first_ms, self.end_ms + tick_ms, tick_ms).clip(self.start_ms, self.end_ms)

    def speeds(self, tick_ms: int = TICK_MS) -> Values:
        """Returns the speed in each tick, along straight lines between the samples nearest to the ticks' edges.

        Interpolating the places instead would cut corners wherever the samples lie between the edges, so that
        a low rate would give a shorter path than a high one.
        """
        edges = self.tick_edges(tick_ms)
        nearest = np.unique(np.interp(edges, self.times_ms, np.arange(len(self.times_ms))).round().astype(int))
        times_ms, lengths = self.times_ms[nearest], np.hypot(*np.diff(self.places[nearest], axis=0).T)
        lengths[lengths * 1000 < MIN_SPEED * np.diff(times_ms)] = 0
        travelled = np.interp(edges, times_ms, np.concatenate([[0], lengths.cumsum()]))
        return np.asarray(np.diff(travelled) * 1000 / np.diff(edges))

    def sudden_times_ms(self) -> list[int]:
        """Returns when the speed rose sharply. A mean over two ticks does not depend on where the ticks cut a jerk.

        A rise that lasts until the trajectory ends does not count, because that is an instrument being pulled out.
        """
        edges = self.tick_edges(TICK_MS)
        speeds = self.speeds()
        distances = speeds * np.diff(edges)
        means = (distances[:-1] + distances[1:]) / (2 * TICK_MS)
        if len(means) < 2:
            return []
        padded = np.concatenate([np.full(RISE_TICKS, np.inf), means[:-1]])
        lowest_before = np.lib.stride_tricks.sliding_window_view(padded, RISE_TICKS).min(axis=1)
        is_rising = means - lowest_before > SUDDEN_RISE
        onsets = np.flatnonzero(is_rising[1:] & ~is_rising[:-1]) + 1
        if is_rising[-1] and speeds[-1] - lowest_before[-1] > SUDDEN_RISE:
            onsets = onsets[:-1]
        return [int(time_ms) for time_ms in edges[onsets + 1]]


def trajectories(steps: Values, period_ms: float) -> Iterator[Trajectory]:
    """Yields the trajectories in one track's steps, which are rows of time_ms, step_ms, x, dx and dy in time order.

    `period_ms` is the mean time between the video's samples. A trajectory begins and ends with a sample that is the
    nearest one to a tick. An instrument is fastest as it comes and goes, and a high rate would see more of that.
    """
    gaps_ms = steps[1:, 0] - steps[1:, 1] - steps[:-1, 0]
    for part in np.split(steps, np.flatnonzero(gaps_ms > MAX_GAP_MS) + 1):
        times_ms = np.concatenate([[part[0, 0] - part[0, 1]], part[:, 0]]).astype(np.int64)
        moves = part[:, 3:] * (np.diff(times_ms) / part[:, 1])[:, None]
        places = np.cumsum(np.vstack([(0, 0), moves]), axis=0)
        from_tick_ms = np.abs((times_ms + TICK_MS // 2) % TICK_MS - TICK_MS // 2)
        at_ticks = np.flatnonzero(from_tick_ms <= period_ms * MAX_TICK_OFFSET)
        if len(at_ticks) > 1:
            kept = slice(at_ticks[0], at_ticks[-1] + 1)
            yield Trajectory(times_ms[kept], places[kept], float(part[:, 2].mean()))
