"""What the pipeline hands to the database."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from indexer.records.frames import Sample

if TYPE_CHECKING:
    from indexer.records.masks import Rle


class Instance(NamedTuple):
    sample: Sample
    track_id: int
    score: float
    recovered: bool
    tip_box: tuple[int, int, int, int] | None
    rle: "Rle"


@dataclass(frozen=True)
class Chunk:
    """A fixed stretch of a video's samples. It is committed whole or not at all."""

    first_sample: int
    samples: list[Sample]
    instances: list[Instance]
    track_types: dict[int, str]  # the verdict so far on each track that has an instance here
    carry: str  # the tracker's state after the last sample

    @property
    def next_sample(self) -> int:
        return self.first_sample + len(self.samples)
