import numpy as np
import pytest

from indexer.metrics.smoothness import ldlj, movements, sparc
from indexer.metrics.trajectories import trajectories


def test_the_published_values():
    speeds = np.exp(-5 * np.arange(-1, 1, 0.01) ** 2)
    assert (sparc(speeds, 100), ldlj(speeds, 100)) == pytest.approx((-1.41403, -5.81636), abs=1e-5)


def test_a_movement_needs_a_rest_at_both_ends():
    speeds = [0.3] * 15 + [0] + [0.3] * 15 + [0] + [0.3] * 3 + [0] + [0.3] * 15
    steps = [(50 * n + 50, 50, 0, speed * 0.05, 0) for n, speed in enumerate(speeds)]
    (trajectory,) = trajectories(np.array(steps), 50)
    assert [item[:2] for item in movements(trajectory)] == [(750, 1600)]
