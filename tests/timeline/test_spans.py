import random
import re

import pytest

from indexer.timeline.spans import usage_spans


@pytest.mark.parametrize("seed", range(50))
def test_usage_matches_a_millisecond_by_millisecond_oracle(seed):
    dice = random.Random(seed)
    seen = [(start := dice.randrange(200), start + dice.randint(1, 12)) for _ in range(dice.randrange(20))]
    bridge, blip = dice.randrange(8), dice.randrange(8)
    line = "".join("#" if any(start <= t < end for start, end in seen) else "." for t in range(220))
    bridged = re.sub(rf"(?<=#)\.{{0,{bridge}}}(?=#)", lambda gap: "#" * len(gap[0]), line)
    assert usage_spans(seen, bridge, blip) == [run.span() for run in re.finditer(f"#{{{blip + 1},}}", bridged)]
