"""Usage drawn as bars of text."""

from collections.abc import Iterable

COLUMNS = 56


def clock(time_ms: float) -> str:
    minutes, seconds = divmod(round(time_ms / 1000), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def draw_timeline(spans: Iterable[tuple[str, int, int]], duration_ms: int) -> str:
    bars: dict[str, list[str]] = {}
    for instrument, start_ms, end_ms in spans:
        bar = bars.setdefault(instrument, ["·"] * COLUMNS)
        for column in range(start_ms * COLUMNS // duration_ms, min(-(-end_ms * COLUMNS // duration_ms), COLUMNS)):
            bar[column] = "█"
    axis = clock(0).ljust(COLUMNS // 2) + clock(duration_ms).rjust(COLUMNS // 2)
    return "\n".join(f"{name:<14}{''.join(bar)}" for name, bar in (*bars.items(), ("", axis)))
