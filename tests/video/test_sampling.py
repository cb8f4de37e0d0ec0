import random
from itertools import accumulate

import pytest

from indexer.video.sampling import Candidate, choose


@pytest.mark.parametrize("seed", range(30))
def test_each_tick_gets_the_cheapest_frame_within_half_a_period(seed):
    rng = random.Random(seed)
    fps = rng.choice([0.5, 1, 5, 7.5, 60])
    times = list(accumulate((rng.choice([17, 40, 40, 41, 900]) for _ in range(200)), initial=0))
    frames = [Candidate(index, time, time + 40, rng.randrange(3), None) for index, time in enumerate(times)]
    period, expected = 1000 / fps, []
    for tick in range(int((times[-1] + 39) / period) + 1):
        near = [frame for frame in frames if tick - 0.5 <= frame.time_ms * fps / 1000 < tick + 0.5]
        expected += sorted(near, key=lambda frame: (frame.cost, abs(frame.time_ms - tick * 1000 / fps)))[:1]
    assert list(choose(frames, fps)) == expected
