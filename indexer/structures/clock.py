"""Times within an operation, as people write them."""

import math

from indexer.errors import IndexerError

MAX_SECONDS = 10**9


def clock(time_ms: float) -> str:
    """Formats milliseconds as h:mm:ss."""
    minutes, seconds = divmod(round(time_ms / 1000), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def exact_clock(time_ms: int) -> str:
    """Formats milliseconds as h:mm:ss, followed by the fraction of a second if there is one."""
    seconds, milliseconds = divmod(time_ms, 1000)
    return clock(1000 * seconds) + f".{milliseconds:03}".rstrip(".0")


def parse_clock(text: str) -> int:
    """Returns the milliseconds of a time that is written as seconds, m:ss or h:mm:ss."""
    try:
        parts = [float(part) for part in reversed(text.replace(",", ".").split(":", 2))]
    except ValueError:
        parts = [math.nan]
    if not all(0 <= part < MAX_SECONDS for part in parts):
        raise IndexerError(f"{text!r} is not a time. Give seconds, m:ss or h:mm:ss.")
    return round(1000 * sum(part * 60**place for place, part in enumerate(parts)))
