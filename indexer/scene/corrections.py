"""What people have said about which stretches are inside the body. It overrules the learned test."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Spans = list[tuple[int, int]]


class Correction(NamedTuple):
    is_inside: bool
    start_ms: int
    end_ms: int  # exclusive


class Corrections(NamedTuple):
    """The corrected stretches. None of them overlap."""

    inside_ms: Spans
    outside_ms: Spans

    @classmethod
    def resolve(cls, oldest_first: Sequence[Correction]) -> "Corrections":
        """Where corrections overlap, the newest counts."""
        spans: dict[bool, Spans] = {True: [], False: []}
        for is_inside, start_ms, end_ms in oldest_first:
            spans = {side: without(own, start_ms, end_ms) for side, own in spans.items()}
            spans[is_inside].append((start_ms, end_ms))
        return cls(sorted(spans[True]), sorted(spans[False]))


def without(spans: Spans, cut_start_ms: int, cut_end_ms: int) -> Spans:
    """Returns what is left of the spans before and after a cut."""
    before = [(start, min(end, cut_start_ms)) for start, end in spans if start < cut_start_ms]
    after = [(max(start, cut_end_ms), end) for start, end in spans if end > cut_end_ms]
    return before + after


def lies_in(spans: Spans, times_ms: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Returns for each time whether one of the spans holds it."""
    flags = np.zeros(len(times_ms), np.bool_)
    for start_ms, end_ms in spans:
        flags |= (start_ms <= times_ms) & (times_ms < end_ms)
    return flags
