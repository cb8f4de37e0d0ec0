"""Draws the use of instruments as bars of text."""

import math
from collections.abc import Iterable

from indexer.structures.clock import clock

COLUMNS, NAME_WIDTH = 56, 14


def draw_timeline(spans: Iterable[tuple[str, int, int]], duration_ms: int) -> str:
    """Returns one line for each instrument, and a time axis. A span is an instrument, a start and an end."""
    bars: dict[str, list[str]] = {}
    for instrument, start_ms, end_ms in spans:
        bar = bars.setdefault(instrument, ["·"] * COLUMNS)
        first = start_ms * COLUMNS // duration_ms
        stop = min(math.ceil(end_ms * COLUMNS / duration_ms), COLUMNS)
        for column in range(first, stop):
            bar[column] = "█"
    lines = [name.ljust(NAME_WIDTH) + "".join(bar) for name, bar in bars.items()]
    axis = clock(0).ljust(COLUMNS // 2) + clock(duration_ms).rjust(COLUMNS // 2)
    return "\n".join([*lines, " " * NAME_WIDTH + axis])
