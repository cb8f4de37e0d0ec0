"""What the pipeline hands to the database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from indexer.structures.frames import Sample
from indexer.structures.geometry import Box

if TYPE_CHECKING:
    from indexer.structures.masks import Rle

RowT = TypeVar("RowT")


class Instance(NamedTuple):
    sample: Sample
    track_id: int
    score: float
    recovered: bool
    tip_box: tuple[int, int, int, int] | None
    rle: "Rle"


class TrackSummary(NamedTuple):
    """What is needed to name a track, and to tell whether it continues in the operation's next file."""

    name: str
    votes: list[float]  # each type's probabilities, summed
    hits: int
    first_ms: int
    first_box: Box
    last_ms: int
    last_box: Box


@dataclass(frozen=True)
class Table(Generic[RowT]):
    """A table in the schema `store` that a stage fills.

    Its rows are named tuples. Their fields are the table's columns, except for `run_id`, which the writer adds.
    With a `key`, later chunks update a row, and a field called `instrument` is stored as `instrument_id`.
    """

    name: str
    key: tuple[str, ...] = ()
    set_once: tuple[str, ...] = ()  # columns that an update leaves as they are


Rows = Mapping[Table[Any], Sequence[Any]]


@dataclass(frozen=True)
class Chunk:
    """A fixed stretch of a video's samples. It is committed whole or not at all."""

    first_sample: int
    samples: list[Sample]
    rows: Rows
    state: str  # what the stages remember after the last sample, as JSON

    @property
    def next_sample(self) -> int:
        return self.first_sample + len(self.samples)

    def rows_of(self, table: Table[RowT]) -> Sequence[RowT]:
        return self.rows[table]
