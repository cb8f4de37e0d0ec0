"""One instrument over time."""

from collections.abc import Iterable
from dataclasses import dataclass

from indexer.structures.chunks import TrackSummary
from indexer.structures.detections import Detection
from indexer.structures.geometry import Box
from indexer.structures.recipe import ModelSpec


@dataclass
class Track:
    track_id: int
    first_ms: int
    first_box: Box
    seen_ms: int  # of the last first-pass detection; a recovered one changes nothing here
    box: Box
    focus: tuple[float, float]  # the tip's centre, or failing that the box's
    votes: list[float]  # each type's probabilities, summed
    velocity: tuple[float, float] = (0.0, 0.0)  # per millisecond, between the last two positions
    hits: int = 1
    misses: int = 0  # samples since `seen_ms`
    dissent_since_ms: int | None = None  # since when its detections have had another type than the track's

    @classmethod
    def begin(cls, track_id: int, time_ms: int, detection: Detection) -> "Track":
        return cls(
            track_id, time_ms, detection.box, time_ms, detection.box, focus_of(detection), list(detection.type_scores)
        )

    def observe(self, time_ms: int, detection: Detection) -> None:
        elapsed = max(time_ms - self.seen_ms, 1)
        (x, y), (last_x, last_y) = detection.box.centre, self.box.centre
        self.velocity = (x - last_x) / elapsed, (y - last_y) / elapsed
        self.seen_ms, self.box, self.focus = time_ms, detection.box, focus_of(detection)
        self.votes = [total + score for total, score in zip(self.votes, detection.type_scores, strict=True)]
        self.hits += 1
        self.misses = 0

    def motion_until(self, time_ms: int) -> tuple[float, float]:
        """The paper's motion vector, scaled by time because samples are not evenly spaced."""
        elapsed = time_ms - self.seen_ms
        return self.velocity[0] * elapsed, self.velocity[1] * elapsed

    def settled_type(self, model: ModelSpec) -> int | None:
        return model.type_of(mean_probabilities(self.votes, self.hits))

    def summary(self, model: ModelSpec) -> TrackSummary:
        name = model.name_of(mean_probabilities(self.votes, self.hits))
        return TrackSummary(name, self.votes, self.hits, self.first_ms, self.first_box, self.seen_ms, self.box)


def mean_probabilities(votes: Iterable[float], hits: int) -> list[float]:
    return [total / hits for total in votes]


def focus_of(detection: Detection) -> tuple[float, float]:
    return (detection.tip_box or detection.box).centre
