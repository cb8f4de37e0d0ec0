"""Keeps a playback in step with the clock.

A server that is too busy to redact every frame in time leaves some out, so that the video keeps its speed. Each frame
that it does send is tested for being outside the body, and redacted in full.
"""

import time
from collections.abc import Iterable, Iterator

from indexer.playback.shots import Shot

MAX_LEAD_SECONDS = 1.0  # working further ahead would only take the cores from other players
MAX_LAG_SECONDS = 0.08  # a frame that is later than this is left out
MAX_LEFT_OUT = 4  # in a row
STALL_SECONDS = 1.0  # after a longer delay, the video goes on from where it is and does not jump


def in_real_time(shots: Iterable[Shot], speed: int) -> Iterator[Shot]:
    """Yields the shots that can still be shown on time, and always the first and the last."""
    origin: float | None = None  # when the operation's time 0 would have been on the screen
    left_out: list[Shot] = []
    for shot in shots:
        seconds = (shot.part.offset_ms + shot.frame.time_ms) / 1000 / speed
        lag = 0 if origin is None else time.monotonic() - origin - seconds
        if lag > MAX_LAG_SECONDS and len(left_out) < MAX_LEFT_OUT:
            left_out.append(shot)
            continue
        left_out.clear()
        time.sleep(min(max(-lag - MAX_LEAD_SECONDS, 0), MAX_LEAD_SECONDS))
        yield shot
        if origin is None or lag > STALL_SECONDS or lag < -3 * MAX_LEAD_SECONDS:  # the last is a gap in the video
            origin = time.monotonic() - seconds
    yield from left_out[-1:]
