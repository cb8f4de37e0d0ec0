import numpy as np
import pytest

from indexer.metrics.trajectories import TICK_MS, trajectories


def sampled(path, times_ms):
    """The one trajectory of a path, which gives a complex place for each time in seconds."""
    moves = np.diff(path(times_ms / 1000))
    steps = np.column_stack([times_ms[1:], np.diff(times_ms), 0 * moves.real, moves.real, moves.imag])
    (trajectory,) = trajectories(steps, np.diff(times_ms).mean())
    return trajectory


def length_of(trajectory):
    return trajectory.speeds() @ np.diff(trajectory.tick_edges(TICK_MS)) / 1000


@pytest.mark.parametrize("seed", range(10))
def test_path_and_jerks_depend_neither_on_the_rate_nor_on_where_the_samples_fall(seed):
    rng = np.random.default_rng(seed)
    starts = np.arange(1, 19, 3) + rng.random(6)

    def path(seconds):
        tremor = 0.002j * np.sin(2 * np.pi * 10 * seconds)
        return 0.05 * np.exp(1j * seconds) + tremor + sum(0.2 * np.clip((seconds - at) / 0.15, 0, 1) for at in starts)

    uneven = (np.arange(0, 20_001, 200) + 40 * rng.integers(-2, 3, 101)).clip(0, 20_000)
    slow, fast = sampled(path, uneven), sampled(path, np.arange(0, 20_001, 20))
    assert length_of(slow) == pytest.approx(length_of(fast), rel=0.05)
    for trajectory in (slow, fast):
        assert trajectory.sudden_times_ms() == pytest.approx(starts * 1000, abs=450)


def test_neither_a_steady_speed_nor_a_withdrawal_is_sudden_and_noise_is_not_path():
    times_ms = np.arange(0, 10_001, 40)
    assert sampled(lambda seconds: 0.8 * seconds + 0j, times_ms).sudden_times_ms() == []
    assert sampled(lambda seconds: (seconds - 9.6).clip(0) + 0j, times_ms).sudden_times_ms() == []
    noise = np.random.default_rng(0).normal(0, 0.0004, len(times_ms))
    assert length_of(sampled(lambda _: noise + 0j, times_ms)) == 0
