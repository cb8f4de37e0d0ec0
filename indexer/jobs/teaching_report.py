"""What a teaching has done or would do, as data and as sentences."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.appearance.taught import ADVISED_EXAMPLES, ADVISED_OPERATIONS, MIN_EXAMPLES, are_too_few
from indexer.db import queries
from indexer.db.teaching import Changes
from indexer.structures.clock import clock
from indexer.structures.names import OTHER
from indexer.utils.wording import counted


class TaughtName(NamedTuple):
    """A row of `archive.taught_names`."""

    name: str
    kind: str  # "instrument" or "scene"
    examples: int
    counter_examples: int
    operations: int  # that the examples come from
    recognisable: bool  # False if only the examples themselves have the name
    precision: float | None  # on the examples of operations that were left out; None if they are too few
    recall: float | None

    @property
    def has_too_few(self) -> bool:
        return are_too_few(self.examples, self.operations)

    def __str__(self) -> str:
        line = f"{self.name}: {counted(self.examples, 'example')} from {counted(self.operations, 'operation')}, "
        line += f"and {counted(self.counter_examples, 'counter-example')}."
        if self.name == OTHER:
            return line
        if not self.recognisable:
            return f"{line} That is too few to find more: it takes {MIN_EXAMPLES} in videos that have embeddings."
        figures = {"precision": self.precision, "recall": self.recall}
        if known := [f"{title} {value:.0%}" for title, value in figures.items() if value is not None]:
            line += f" On operations that were left out: {' and '.join(known)}."
        if self.has_too_few:
            line += f" Too few to rely on: give {ADVISED_EXAMPLES} from {ADVISED_OPERATIONS} or more operations."
        elif self.precision is None:
            line += " An estimate of its precision needs more counter-examples."
        return line


@dataclass(frozen=True)
class TeachingReport:
    teaching: int | None  # the number that exports now carry; None for a preview, or if nothing was new
    names: list[TaughtName]  # those that the answers were about
    renamed_tracks: dict[tuple[str, str], int]  # by their old and their new name
    scene_ms: dict[str, int]  # how much each scene has gained; a loss is negative
    operations: int  # in which something has changed
    is_estimate: bool  # whether these counts are scaled up from a sample of the archive
    notes: list[str]  # such as which answers were left out

    def lines(self) -> list[str]:
        """Returns the report as sentences."""
        about = "about " if self.is_estimate else ""
        lines = [*self.notes, *map(str, self.names), f"Changes in {about}{counted(self.operations, 'operation')}."]
        for (old, new), count in self.renamed_tracks.items():
            lines.append(f"  From {old} to {new}: {about}{counted(count, 'track')}")
        for scene, change_ms in self.scene_ms.items():
            lines.append(f"  {scene}: {about}{clock(abs(change_ms))} {'more' if change_ms > 0 else 'less'}")
        return lines


def taught_names(connection: Connection) -> dict[str, TaughtName]:
    return {name: TaughtName(*row) for name, row in queries.taught_names(connection).items()}


def relearnt_notes(connection: Connection, before: dict[str, TaughtName], names: list[str]) -> list[str]:
    """Returns a note for each further name whose figures have changed, as by a correction that was waiting."""
    return [
        f"Also learnt again: {taught}"
        for name, taught in taught_names(connection).items()
        if name not in names and taught != before.get(name)
    ]


def report_on(
    connection: Connection, teaching: int | None, names: list[str], changes: Changes, notes: list[str], scale: float = 1
) -> TeachingReport:
    """Returns the report. Its counts are multiplied by `scale`."""
    taught = taught_names(connection)
    return TeachingReport(
        teaching,
        [taught[name] for name in names],
        {pair: round(count * scale) for pair, count in changes.renamed_tracks.most_common()},
        {scene: round(change_ms * scale) for scene, change_ms in changes.scene_ms.items() if change_ms},
        round(len(changes.operation_ids) * scale),
        scale > 1,
        notes,
    )
