"""From when an instrument was detected to when it was in use."""

from collections.abc import Iterable

Span = tuple[int, int]  # milliseconds; the end is exclusive


def usage_spans(seen: Iterable[Span], bridge_ms: int, blip_ms: int) -> list[Span]:
    """Bridges gaps of up to `bridge_ms`, then drops spans of up to `blip_ms`."""
    joined: list[Span] = []
    for start, end in sorted(seen):
        if joined and start - joined[-1][1] <= bridge_ms:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        else:
            joined.append((start, end))
    return [(start, end) for start, end in joined if end - start > blip_ms]
