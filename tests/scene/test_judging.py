import time

import numpy as np
import pytest

from indexer.scene.judging import CLEARLY_INSIDE, CONTEXT_MS, SURELY_OUTSIDE, outside_flags

# Clear surgery, a doubtful view, a view that is only just outside, a plain view of the room, and no picture.
PROBABILITIES = {".": 0.001, "?": 0.3, "o": SURELY_OUTSIDE, "O": 0.99, " ": np.nan}


def judged(seconds, rate):
    """Each character of `seconds` is one second of video. Returns "#" for the seconds that are wholly outside."""
    probabilities = np.repeat([PROBABILITIES[second] for second in seconds], rate)
    flags = outside_flags(np.arange(len(probabilities)) * 1000 // rate, probabilities).reshape(-1, rate)
    assert (flags == flags[:, :1]).all()
    return "".join(np.where(flags[:, 0], "#", "."))


def random_series(seed):
    random = np.random.default_rng(seed)
    values = random.choice([*PROBABILITIES.values(), 0.1], 200, p=[0.3, 0.25, 0.05, 0.1, 0.1, 0.2])
    probabilities = np.repeat(values, random.integers(1, 12, len(values)))
    steps = random.integers(1, random.choice([40, 400, 2000, 100_000]), len(probabilities))
    return np.cumsum(steps), probabilities


@pytest.mark.parametrize("rate", [1, 5, 60])
@pytest.mark.parametrize(
    ("seconds", "expected"),
    [
        pytest.param("..???OO???..", "..########..", id="skin before and after the room"),
        pytest.param("..OO.OO..", "..#####..", id="skin that looks like tissue, between views of the room"),
        pytest.param("OO...OO", "##...##", id="a short return to surgery"),
        pytest.param("...??...", "........", id="doubt amid surgery"),
        pytest.param("...O...", "...#...", id="a cut to a photograph"),
        pytest.param("O...??...", "#........", id="doubt after clear surgery"),
        pytest.param("???o???", "...#...", id="a near miss in smoke does not spread"),
        pytest.param("O?????????", "#######...", id="doubt ends"),
        pytest.param("O  ??. .", "#..##...", id="no picture"),
        pytest.param("   ", "...", id="no picture at all"),
    ],
)
def test_a_moment_is_judged_with_its_neighbours(seconds, expected, rate):
    assert judged(seconds, rate) == expected


def test_samples_that_are_far_apart_are_judged_alone():
    assert outside_flags(np.arange(4) * 100_000, np.array([0.99, 0.3, 0.001, 0.99])).tolist() == [1, 0, 0, 1]
    assert outside_flags(np.array([], int), np.array([])).tolist() == []


@pytest.mark.parametrize("seed", range(12))
def test_the_answer_depends_only_on_the_context_and_keeps_to_the_thresholds(seed):
    times, probabilities = random_series(seed)
    flags = outside_flags(times, probabilities)
    assert flags[probabilities >= SURELY_OUTSIDE].all()
    for index in range(0, len(times), 7):
        near = np.abs(times - times[index]) <= CONTEXT_MS
        alone = outside_flags(times[near] - times[near][0], probabilities[near])
        assert alone[index - near.argmax()] == flags[index]
        assert not flags[index] or (probabilities[near] >= CLEARLY_INSIDE).any()


def test_a_long_series_is_judged_quickly():
    probabilities = np.random.default_rng(0).random(100_000)
    start = time.thread_time()
    outside_flags(np.arange(100_000) * 17, probabilities)
    assert time.thread_time() - start < 0.2
