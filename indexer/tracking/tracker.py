"""Matches each sample's detections to the tracks so far."""

import math
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from indexer.structures.detections import Detection
from indexer.structures.geometry import Box
from indexer.structures.recipe import ModelSpec
from indexer.tracking.track import Track
from indexer.utils.matching import match_greedily

MIN_AFFINITY = 0.15
MAX_JUMP = 0.25  # between two samples, as a fraction of the picture
TYPE_WEIGHT = 0.25
CONFIDENT_TYPE_SCORE = 0.8
MIN_HITS = 2  # for a track to be recovered; two detections give its motion
TYPE_CHANGE_MS = 1000  # a track ends when its detections have clearly had another type for this long


@dataclass(frozen=True)
class Missing:
    """Where a track that was not detected should be."""

    track: Track
    last_box: Box
    predicted_box: Box
    predicted_focus: tuple[float, float]


class Step(NamedTuple):
    """The tracker's result for one sample."""

    tracks: list[Track]  # one for each detection
    missing: list[Missing]


def closeness(first: Box, second: Box) -> float:
    """Returns a score from 0 to 1 for how close two boxes are, from their overlap and the distance of their centres.

    Overlap alone is not enough, because a thin instrument can move by more than its width between two samples.
    """
    nearness = max(0.0, 1 - math.dist(first.centre, second.centre) / MAX_JUMP)
    return 0.7 * first.iou(second) + 0.3 * nearness


class Tracker:
    """Follows the instruments of one video."""

    def __init__(self, coast_ms: int, model: ModelSpec) -> None:
        """`coast_ms` is how long a track lives on without a detection."""
        self._coast_ms = coast_ms
        self._model = model
        self._next_id = 1
        self._tracks: list[Track] = []

    def save_state(self) -> dict[str, Any]:
        """Returns the whole state, as a value that JSON can hold."""
        return {"next_id": self._next_id, "tracks": [asdict(track) for track in self._tracks]}

    def load_state(self, state: dict[str, Any]) -> None:
        """Continues from a result of `save_state`."""
        self._next_id = state["next_id"]
        self._tracks = [
            Track(**fields | {"first_box": Box(*fields["first_box"]), "box": Box(*fields["box"])})
            for fields in state["tracks"]
        ]

    def step(self, time_ms: int, detections: list[Detection]) -> Step:
        """Gives each detection of the next sample a track, and lists the tracks that recovery should look for."""
        # A track that was seen in the last sample always continues, even if the sampling rate is very low.
        self._tracks = [track for track in self._tracks if not track.misses or self._may_coast(track, time_ms)]
        matches = self._match(time_ms, detections)
        matched_ids = {track.track_id for track in matches.values()}
        missing = []
        for track in self._tracks:
            if track.track_id not in matched_ids:
                track.misses += 1
                if track.hits >= MIN_HITS and self._may_coast(track, time_ms):
                    x, y = track.motion_until(time_ms)
                    focus = track.focus[0] + x, track.focus[1] + y
                    missing.append(Missing(track, track.box, track.box.moved(x, y), focus))
        tracks = [self._follow(matches.get(index), time_ms, detection) for index, detection in enumerate(detections)]
        return Step(tracks, missing)

    def _may_coast(self, track: Track, time_ms: int) -> bool:
        return time_ms - track.seen_ms <= self._coast_ms

    def _match(self, time_ms: int, detections: list[Detection]) -> dict[int, Track]:
        """Returns the track for the index of each detection that continues one. In a tie, the older track wins."""
        candidates = []
        for track_index, track in enumerate(self._tracks):
            predicted = track.box.moved(*track.motion_until(time_ms))
            track_type = track.settled_type(self._model)
            for detection_index, detection in enumerate(detections):
                affinity = max(closeness(track.box, detection.box), closeness(predicted, detection.box))
                if affinity and track_type is not None:
                    affinity += TYPE_WEIGHT * (2 * detection.type_scores[track_type] - max(detection.type_scores))
                candidates.append((affinity, detection_index, track_index))
        matches = match_greedily(candidates, MIN_AFFINITY)
        return {detection_index: self._tracks[track_index] for detection_index, track_index in matches.items()}

    def _follow(self, track: Track | None, time_ms: int, detection: Detection) -> Track:
        """Adds the detection to its matched track or to a new one, and returns that track."""
        if track and not self._has_changed_type(track, time_ms, detection):
            track.observe(time_ms, detection)
            return track
        if track:
            self._tracks.remove(track)
        self._tracks.append(Track.begin(self._next_id, time_ms, detection))
        self._next_id += 1
        return self._tracks[-1]

    def _has_changed_type(self, track: Track, time_ms: int, detection: Detection) -> bool:
        """Tells whether the track has moved onto another instrument. It must then end, or one would be misnamed."""
        detected_type = self._model.type_of(detection.type_scores)
        if detected_type == track.settled_type(self._model):
            track.dissent_since_ms = None
        elif detected_type is not None and detection.type_scores[detected_type] >= CONFIDENT_TYPE_SCORE:
            if track.dissent_since_ms is None:
                track.dissent_since_ms = time_ms
            return time_ms - track.dissent_since_ms >= TYPE_CHANGE_MS
        return False
