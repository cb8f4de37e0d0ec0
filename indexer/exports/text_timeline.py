"""Usage drawn as bars of text."""

from collections.abc import Iterable

from indexer.structures.clock import clock

COLUMNS = 56


def draw_timeline(spans: Iterable[tuple[str, int, int]], duration_ms: int) -> str:
    bars: dict[str, list[str]] = {}
    for instrument, start_ms, end_ms in spans:
        bar = bars.setdefault(instrument, ["·"] * COLUMNS)
        for column in range(start_ms * COLUMNS // duration_ms, min(-(-end_ms * COLUMNS // duration_ms), COLUMNS)):
            bar[column] = "█"
    axis = clock(0).ljust(COLUMNS // 2) + clock(duration_ms).rjust(COLUMNS // 2)
    return "\n".join(f"{name:<14}{''.join(bar)}" for name, bar in (*bars.items(), ("", axis)))
