import random

import numpy as np
import pytest

from indexer.scene.corrections import Correction, Corrections, lies_in


@pytest.mark.parametrize("seed", range(30))
def test_the_newest_correction_counts_at_each_moment(seed):
    rng, expected, corrections = random.Random(seed), [None] * 40, []
    for _ in range(rng.randrange(7)):
        start, end = sorted(rng.sample(range(41), 2))
        corrections.append(Correction(rng.random() < 0.5, start, end))
        expected[start:end] = [corrections[-1].is_inside] * (end - start)
    resolved = Corrections.resolve(corrections)
    assert lies_in(resolved.inside_ms, np.arange(40)).tolist() == [side is True for side in expected]
    assert lies_in(resolved.outside_ms, np.arange(40)).tolist() == [side is False for side in expected]
