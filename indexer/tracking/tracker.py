"""Matches each sample's detections to the tracks so far."""

import math
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from indexer.structures.detections import Detection
from indexer.structures.geometry import Box
from indexer.structures.recipe import ModelSpec
from indexer.tracking.track import Track

MIN_AFFINITY = 0.15
FARTHEST_JUMP = 0.25  # of the frame
TYPE_WEIGHT = 0.25
CONFIDENT_TYPE_SCORE = 0.8
DISSENT_MS = 1000
MAX_SEARCHES = 3  # for each disappearance; each costs as much as a frame


@dataclass(frozen=True)
class Missing:
    """Where a track that was not detected should be."""

    track: Track
    last_box: Box
    predicted_box: Box
    predicted_focus: tuple[float, float]


class Step(NamedTuple):
    tracks: list[Track]  # one for each detection
    missing: list[Missing]


def closeness(first: Box, second: Box) -> float:
    """Overlap, and some nearness as well: thin instruments move by more than their width between samples."""
    nearness = max(0.0, 1 - math.dist(first.centre, second.centre) / FARTHEST_JUMP)
    return 0.7 * first.iou(second) + 0.3 * nearness


class Tracker:
    def __init__(self, coast_ms: int, model: ModelSpec) -> None:
        self._coast_ms = coast_ms
        self._model = model
        self._next_id = 1
        self._tracks: list[Track] = []

    def save_state(self) -> dict[str, Any]:
        """Returns the whole state, as a value that JSON can hold."""
        return {"next_id": self._next_id, "tracks": [asdict(track) for track in self._tracks]}

    def load_state(self, state: dict[str, Any]) -> None:
        self._next_id = state["next_id"]
        self._tracks = [
            Track(**fields | {"first_box": Box(*fields["first_box"]), "box": Box(*fields["box"])})
            for fields in state["tracks"]
        ]

    def step(self, time_ms: int, detections: list[Detection]) -> Step:
        # A track that was seen in the last sample goes on however slow the sampling is.
        self._tracks = [track for track in self._tracks if not track.misses or self._may_coast(track, time_ms)]
        matched = self._match(time_ms, detections)
        taken = {track.track_id for track in matched.values()}
        missing = []
        for track in self._tracks:
            if track.track_id not in taken:
                track.misses += 1
                if track.hits >= 2 and track.misses <= MAX_SEARCHES and self._may_coast(track, time_ms):
                    x, y = track.motion_until(time_ms)
                    focus = track.focus[0] + x, track.focus[1] + y
                    missing.append(Missing(track, track.box, track.box.moved(x, y), focus))
        return Step([self._follow(matched.get(n), time_ms, item) for n, item in enumerate(detections)], missing)

    def _may_coast(self, track: Track, time_ms: int) -> bool:
        return time_ms - track.seen_ms <= self._coast_ms

    def _match(self, time_ms: int, detections: list[Detection]) -> dict[int, Track]:
        pairs = []
        for track in self._tracks:
            predicted = track.box.moved(*track.motion_until(time_ms))
            settled = track.settled_type(self._model)
            for number, detection in enumerate(detections):
                affinity = max(closeness(track.box, detection.box), closeness(predicted, detection.box))
                if affinity and settled is not None:
                    affinity += TYPE_WEIGHT * (2 * detection.type_scores[settled] - max(detection.type_scores))
                if affinity >= MIN_AFFINITY:
                    pairs.append((affinity, number, track))
        matched: dict[int, Track] = {}
        for _, number, track in sorted(pairs, key=lambda pair: -pair[0]):
            if number not in matched and all(track is not other for other in matched.values()):
                matched[number] = track
        return matched

    def _follow(self, track: Track | None, time_ms: int, detection: Detection) -> Track:
        if track and not self._has_become_another(track, time_ms, detection):
            track.observe(time_ms, detection)
            return track
        if track:
            self._tracks.remove(track)
        self._tracks.append(Track.begin(self._next_id, time_ms, detection))
        self._next_id += 1
        return self._tracks[-1]

    def _has_become_another(self, track: Track, time_ms: int, detection: Detection) -> bool:
        """A track that slips onto another instrument must end, or one of the two would get the wrong name."""
        settled, named = track.settled_type(self._model), self._model.type_of(detection.type_scores)
        if named == settled:
            track.dissent_since_ms = None
        elif named is not None and detection.type_scores[named] >= CONFIDENT_TYPE_SCORE:
            if track.dissent_since_ms is None:
                track.dissent_since_ms = time_ms
            return time_ms - track.dissent_since_ms >= DISSENT_MS
        return False
