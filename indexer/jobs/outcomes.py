"""The results of indexing, for each video and for a whole command."""

import enum
from dataclasses import dataclass
from typing import NamedTuple


class Result(enum.StrEnum):
    INDEXED = "indexed"
    NOT_NEEDED = "not needed"  # another writer finished it, or it was erased
    BUSY = "busy"  # another writer has it
    SET_ASIDE = "set aside"
    CHANGED = "changed"
    FAILED = "failed"  # a transient error that came back on every attempt
    POSTPONED = "postponed"


class Outcome(NamedTuple):
    video_id: int
    result: Result
    detail: str = ""


class Observer:
    """Is told how indexing goes. Any thread may call it."""

    def advanced(self, video_id: int, time_ms: int) -> None: ...

    def finished(self, outcome: Outcome) -> None: ...


@dataclass(frozen=True)
class Report:
    outcomes: list[Outcome]
    cpu_seconds: dict[str, float]

    def having(self, *results: Result) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.result in results]
