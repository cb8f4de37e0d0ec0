"""What the pipeline hands to the database."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from indexer.records.frames import Sample
from indexer.records.geometry import Box

if TYPE_CHECKING:
    from indexer.records.masks import Rle


class Instance(NamedTuple):
    sample: Sample
    track_id: int
    score: float
    recovered: bool
    tip_box: tuple[int, int, int, int] | None
    rle: "Rle"


class TrackSummary(NamedTuple):
    """Enough to name a track, and to tell whether it goes on in an operation's next file."""

    name: str
    votes: list[float]  # each type's chances, summed
    hits: int
    first_ms: int
    first_box: Box
    last_ms: int
    last_box: Box


@dataclass(frozen=True)
class Chunk:
    """A fixed stretch of a video's samples. It is committed whole or not at all."""

    first_sample: int
    samples: list[Sample]
    instances: list[Instance]
    tracks: dict[int, TrackSummary]  # so far, of each track that has an instance here
    carry: str  # the tracker's state after the last sample

    @property
    def next_sample(self) -> int:
        return self.first_sample + len(self.samples)
