"""How smooth a movement is, from its speed profile: SPARC and log dimensionless jerk (Balasubramanian et al. 2015)."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.metrics.trajectories import Trajectory

Speeds = NDArray[np.float64]

TICK_MS = 50  # every rate from 20 samples a second on is resampled to that one, so that they give equal values
PADDING_DOUBLINGS, HIGHEST_HZ, MIN_AMPLITUDE = 4, 10, 0.05
RESTING_SPEED = 0.08  # field diameters a second
MIN_MOVEMENT_MS, MAX_MOVEMENT_MS = 400, 10_000


class Movement(NamedTuple):
    start_ms: int
    end_ms: int
    sparc: float
    ldlj: float


def sparc(speeds: Speeds, rate: float) -> float:
    """Returns the spectral arc length: minus the length of the spectrum's curve, up to where it dies away."""
    points = 2 ** (int(np.ceil(np.log2(len(speeds)))) + PADDING_DOUBLINGS)
    spectrum = np.abs(np.fft.rfft(speeds, points))[np.fft.rfftfreq(points, 1 / rate) <= HIGHEST_HZ]
    spectrum = spectrum / spectrum.max()
    spectrum = spectrum[: np.flatnonzero(spectrum >= MIN_AMPLITUDE)[-1] + 1]
    return -float(np.hypot(1 / (len(spectrum) - 1), np.diff(spectrum)).sum())


def ldlj(speeds: Speeds, rate: float) -> float:
    """Returns the log dimensionless jerk of a speed profile."""
    jerk = np.diff(speeds, 2) * rate**2
    seconds = len(speeds) / rate
    dimensionless = seconds**3 / speeds.max() ** 2 * (jerk**2).sum() / rate
    return -float(np.log(max(dimensionless, 1e-9)))


def movements(trajectory: Trajectory) -> Iterator[Movement]:
    """Yields the movements in a trajectory. A movement runs from one rest to the next."""
    edges, speeds = trajectory.tick_edges(TICK_MS), trajectory.speeds(TICK_MS)
    rests = np.flatnonzero(speeds < RESTING_SPEED)
    for first, last in pairwise(rests):
        if MIN_MOVEMENT_MS <= (last - first) * TICK_MS <= MAX_MOVEMENT_MS:
            own, rate = speeds[first : last + 1], 1000 / TICK_MS
            yield Movement(int(edges[first]), int(edges[last + 1]), sparc(own, rate), ldlj(own, rate))
