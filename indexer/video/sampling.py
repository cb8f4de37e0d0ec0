"""The sampling plan. It depends on the file and the rate alone, so every decoder and every resume agrees."""

import math
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T", covariant=True)
U = TypeVar("U")


class Candidate(NamedTuple, Generic[T]):
    """A displayed frame that may become a sample."""

    frame_index: int
    time_ms: int
    end_ms: int
    cost: int  # of decoding it, against its neighbours
    handle: T  # how a reader gets at the frame: its packet's position, or its pixels

    def with_handle(self, handle: U) -> "Candidate[U]":
        return Candidate(self.frame_index, self.time_ms, self.end_ms, self.cost, handle)


def slot_of(time_ms: int, fps: float) -> int:
    """Returns the number of the nearest tick of the sampling clock."""
    return math.floor(time_ms * fps / 1000 + 0.5)


def choose(frames: Iterable[Candidate[T]], fps: float | None) -> Iterator[Candidate[T]]:
    """Yields for each tick the cheapest frame within half a period, and of those the nearest. No rate means all."""
    if fps is None:
        yield from frames
        return
    best: Candidate[T] | None = None
    best_rank, tick, end_ms = (0, 0.0), 0, 0
    for frame in frames:
        slot, end_ms = slot_of(frame.time_ms, fps), frame.end_ms
        if best is not None and slot != tick:
            yield best
            best = None
        rank = frame.cost, abs(frame.time_ms - slot * 1000 / fps)
        if best is None or rank < best_rank:
            best, best_rank, tick = frame, rank, slot
    if best is not None and tick * 1000 / fps < end_ms:
        yield best
