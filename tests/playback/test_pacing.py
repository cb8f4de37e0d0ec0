from itertools import pairwise
from types import SimpleNamespace

import pytest

from indexer.playback import pacing


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def play(monkeypatch, cost_seconds, speed=1):
    """Plays 10 s at 25 frames a second. Returns each frame that is sent, with the time at which it is ready."""
    monkeypatch.setattr(pacing, "time", clock := Clock())
    part = SimpleNamespace(offset_ms=5000)
    shots = (SimpleNamespace(part=part, frame=SimpleNamespace(time_ms=40 * n)) for n in range(0, 250, speed))
    sent = {}
    for shot in pacing.in_real_time(shots, speed):
        clock.sleep(cost_seconds)
        sent[shot.frame.time_ms // 40] = clock.now - cost_seconds
    return sent


@pytest.mark.parametrize("speed", [1, 2])
def test_a_quick_server_sends_every_frame_and_stays_a_second_ahead(monkeypatch, speed):
    sent = play(monkeypatch, 0.01, speed)
    assert list(sent) == list(range(0, 250, speed))
    assert max(sent.values()) == pytest.approx(10 / speed - 1, abs=0.1)


@pytest.mark.parametrize("cost_seconds", [0.05, 0.1, 0.18])
def test_a_slow_server_leaves_frames_out_and_keeps_the_speed(monkeypatch, cost_seconds):
    sent = play(monkeypatch, cost_seconds)
    assert {0, 249} <= set(sent) and len(sent) == pytest.approx(10 / cost_seconds, abs=4)
    assert all(abs(ready - number / 25) < 0.3 for number, ready in sent.items())


def test_a_server_that_is_far_too_slow_still_sends_every_fifth_frame(monkeypatch):
    numbers = list(play(monkeypatch, 1))
    assert max(after - before for before, after in pairwise(numbers)) == 5
