"""One instrument over time."""

from collections.abc import Iterable
from dataclasses import dataclass

from indexer.structures.chunks import TrackSummary
from indexer.structures.detections import Detection
from indexer.structures.geometry import Box
from indexer.structures.recipe import ModelSpec


@dataclass
class Track:
    """The state of one track. The names of the fields are stored with an unfinished run, so that it can resume."""

    track_id: int
    first_ms: int
    first_box: Box
    seen_ms: int  # the time of the last detection in a whole picture; one in a crop does not change the track
    box: Box
    focus: tuple[float, float]  # the centre of the tip, or of the box if there is no tip
    votes: list[float]  # for each type, the sum of the detections' probabilities
    velocity: tuple[float, float] = (0.0, 0.0)  # per millisecond, between the last two positions
    hits: int = 1  # the number of detections, without the weak ones
    misses: int = 0  # the number of samples since `seen_ms`
    dissent_since_ms: int | None = None  # since when its detections have had another type than the track's
    weak_since_ms: int | None = None  # since when it has had only weak detections

    @classmethod
    def begin(cls, track_id: int, time_ms: int, detection: Detection) -> "Track":
        """Returns a new track that has this one detection."""
        return cls(
            track_id,
            first_ms=time_ms,
            first_box=detection.box,
            seen_ms=time_ms,
            box=detection.box,
            focus=focus_of(detection),
            votes=list(detection.type_scores),
        )

    def observe(self, time_ms: int, detection: Detection) -> None:
        """Adds a detection to the track."""
        self._move_to(time_ms, detection)
        self.votes = [total + score for total, score in zip(self.votes, detection.type_scores, strict=True)]
        self.hits += 1
        self.weak_since_ms = None

    def observe_weak(self, time_ms: int, detection: Detection) -> None:
        """Moves the track to a detection below the threshold, which has no say in its type."""
        self._move_to(time_ms, detection)
        if self.weak_since_ms is None:
            self.weak_since_ms = time_ms

    def _move_to(self, time_ms: int, detection: Detection) -> None:
        elapsed_ms = max(time_ms - self.seen_ms, 1)
        x, y = detection.box.centre
        last_x, last_y = self.box.centre
        self.velocity = (x - last_x) / elapsed_ms, (y - last_y) / elapsed_ms
        self.seen_ms = time_ms
        self.box = detection.box
        self.focus = focus_of(detection)
        self.misses = 0

    def motion_until(self, time_ms: int) -> tuple[float, float]:
        """Returns how far the instrument is expected to have moved since it was last seen.

        This is the paper's motion vector, scaled by time because samples are not evenly spaced.
        """
        elapsed_ms = time_ms - self.seen_ms
        return self.velocity[0] * elapsed_ms, self.velocity[1] * elapsed_ms

    def settled_type(self, model: ModelSpec) -> int | None:
        """Returns the index of the type that the detections so far agree on, or None for Other."""
        return model.type_of(mean_probabilities(self.votes, self.hits))

    def summary(self, model: ModelSpec) -> TrackSummary:
        """Returns what is stored about the track."""
        name = model.name_of(mean_probabilities(self.votes, self.hits))
        return TrackSummary(name, self.votes, self.hits, self.first_ms, self.first_box, self.seen_ms, self.box)


def mean_probabilities(votes: Iterable[float], hits: int) -> list[float]:
    """Returns each type's mean probability, from its sum over `hits` detections."""
    return [total / hits for total in votes]


def focus_of(detection: Detection) -> tuple[float, float]:
    """Returns the point on which a recovery crop is centred."""
    return (detection.tip_box or detection.box).centre
