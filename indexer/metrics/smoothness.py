"""How smooth a movement is, from its speed profile: SPARC and log dimensionless jerk (Balasubramanian et al. 2015)."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Speeds = NDArray[np.float64]

MIN_RATE = 19.5  # 20 samples a second, less what a video's two ends take away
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


def movements(steps: Sequence[tuple[int, float | None]]) -> Iterator[Movement]:
    """Yields the movements in one track's times and speeds.

    A movement runs from one rest to the next, and the tip must be seen throughout.
    """
    for is_moving, group in groupby(range(len(steps)), lambda number: (steps[number][1] or 0) >= RESTING_SPEED):
        numbers = list(group)
        stretch = steps[max(numbers[0] - 1, 0) : numbers[-1] + 2]
        has_both_rests = len(stretch) == len(numbers) + 2 and None not in (stretch[0][1], stretch[-1][1])
        if not (is_moving and has_both_rests):
            continue
        times, speeds = np.array(stretch, float).T
        if MIN_MOVEMENT_MS <= times[-1] - times[0] <= MAX_MOVEMENT_MS:
            even = np.interp(np.linspace(times[0], times[-1], len(times)), times, speeds)
            rate = (len(times) - 1) * 1000 / (times[-1] - times[0])
            yield Movement(int(times[0]), int(times[-1]), sparc(even, rate), ldlj(even, rate))
