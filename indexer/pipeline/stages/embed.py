"""The embed stage: describes what each track looks like, and what the scene looks like every few seconds.

It collects the best pictures, and embeds them at the end of each chunk. So its saved state holds no pixels.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from indexer.appearance.close_ups import close_up_quality, cut_close_up
from indexer.appearance.embeddings import mean_embedding
from indexer.appearance.encoder import Encoder
from indexer.detection.inputs import field_aspect
from indexer.pipeline.stage import BaseStage, Frame, Models
from indexer.structures.chunks import Rows, Table
from indexer.structures.geometry import Pixels
from indexer.structures.masks import Mask
from indexer.structures.recipe import Recipe

SCENE_PERIOD_MS = 4000
MAX_VIEWS = 3  # of each track
VIEW_PERIOD_MS = 2000  # a track has at most one view from each such period, so that its views differ
MIN_IMPROVEMENT = 1.15  # a view that is embedded already gives way only to one that is this much better


class TrackEmbeddingRow(NamedTuple):
    track_id: int
    frame_index: int
    vector: bytes


class SceneEmbeddingRow(NamedTuple):
    start_ms: int
    frame_index: int
    vector: bytes


TRACK_EMBEDDINGS = Table[TrackEmbeddingRow]("track_embedding", key=("track_id",))
SCENE_EMBEDDINGS = Table[SceneEmbeddingRow]("scene_embedding")


@dataclass
class View:
    """One close-up of a track. It has a source until it is embedded, and a vector from then on."""

    period: int
    quality: float
    frame_index: int
    vector: bytes = b""
    source: tuple[Pixels, Mask, float] | None = None  # the arguments of `cut_close_up`

    @property
    def quality_to_beat(self) -> float:
        return self.quality * MIN_IMPROVEMENT if self.vector else self.quality


class Scene(NamedTuple):
    """The sample that is nearest to the middle of its period so far."""

    distance_ms: int
    frame_index: int
    picture: Pixels


class Stage(BaseStage):
    def __init__(self, recipe: Recipe, models: Models) -> None:
        super().__init__(recipe, models)
        self._views: dict[int, list[View]] = defaultdict(list)  # by track
        self._seen_ms: dict[int, int] = {}
        self._scenes: dict[int, Scene] = {}  # by the start of their period
        self._next_scene_ms = 0
        self._now_ms = 0

    def process(self, frames: list[Frame]) -> None:
        if "encoder" not in self.models:
            return
        for frame in frames:
            self._now_ms = frame.sample.time_ms
            if frame.shows_surgery:
                picture = frame.picture.copy()
                self._offer_scene(frame, picture)
                self._offer_views(frame, picture)

    def _offer_scene(self, frame: Frame, picture: Pixels) -> None:
        time_ms = frame.sample.time_ms
        start_ms = time_ms - time_ms % SCENE_PERIOD_MS
        distance_ms = abs(start_ms + SCENE_PERIOD_MS // 2 - time_ms)
        best = self._scenes.get(start_ms)
        if start_ms >= self._next_scene_ms and (best is None or distance_ms < best.distance_ms):
            self._scenes[start_ms] = Scene(distance_ms, frame.sample.frame_index, picture)

    def _offer_views(self, frame: Frame, picture: Pixels) -> None:
        sample = frame.sample
        self._seen_ms |= {track.track_id: sample.time_ms for track in frame.tracks}
        for detection, track in zip(frame.detections[: frame.first_pass_count], frame.tracks, strict=False):
            views = self._views[track.track_id]
            period = (sample.time_ms - track.first_ms) // VIEW_PERIOD_MS
            quality = close_up_quality(picture, detection)
            rival = next((view for view in views if view.period == period), None)
            if rival is None and len(views) == MAX_VIEWS:
                rival = min(views, key=lambda view: view.quality_to_beat)
            if rival is None or quality > rival.quality_to_beat:
                source = picture, detection.mask, field_aspect(sample.field, sample.size)
                views[:] = [view for view in views if view is not rival]
                views.append(View(period, quality, sample.frame_index, source=source))

    def take_rows(self) -> Rows:
        if "encoder" not in self.models:
            return {}
        encoder = self.models["encoder"]
        rows: Rows = {TRACK_EMBEDDINGS: self._track_rows(encoder), SCENE_EMBEDDINGS: self._scene_rows(encoder)}
        # The tracker ends a track that has not been seen for this long.
        oldest_ms = self._now_ms - round(self.recipe.coast_seconds * 1000)
        for track_id in [track_id for track_id, seen_ms in self._seen_ms.items() if seen_ms < oldest_ms]:
            del self._views[track_id], self._seen_ms[track_id]
        return rows

    def _track_rows(self, encoder: Encoder) -> list[TrackEmbeddingRow]:
        """Embeds the new views, and returns a row for each track that has one."""
        waiting = [
            (track_id, view, close_up)
            for track_id, views in self._views.items()
            for view in views
            if view.source and (close_up := cut_close_up(*view.source))
        ]
        vectors = encoder.embed_close_ups([close_up for _, _, close_up in waiting])
        for (_, view, _), vector in zip(waiting, vectors, strict=True):
            view.vector, view.source = vector.tobytes(), None
        for views in self._views.values():
            views[:] = [view for view in views if view.vector]
        rows = []
        for track_id in sorted({track_id for track_id, _, _ in waiting}):
            views = self._views[track_id]
            mean = mean_embedding(np.stack([np.frombuffer(view.vector, np.int8) for view in views]))
            best = max(views, key=lambda view: view.quality)
            rows.append(TrackEmbeddingRow(track_id, best.frame_index, mean.tobytes()))
        return rows

    def _scene_rows(self, encoder: Encoder) -> list[SceneEmbeddingRow]:
        scenes, self._scenes = self._scenes, {}
        if scenes:
            self._next_scene_ms = max(scenes) + SCENE_PERIOD_MS
        vectors = encoder.embed_scenes([scene.picture for scene in scenes.values()])
        return [
            SceneEmbeddingRow(start_ms, scene.frame_index, vector.tobytes())
            for (start_ms, scene), vector in zip(scenes.items(), vectors, strict=True)
        ]

    def save_state(self) -> Any:
        tracks = [
            (track_id, self._seen_ms[track_id], [(v.period, v.quality, v.frame_index, v.vector.hex()) for v in views])
            for track_id, views in self._views.items()
        ]
        return {"next_scene_ms": self._next_scene_ms, "tracks": tracks}

    def load_state(self, state: Any) -> None:
        self._next_scene_ms = state["next_scene_ms"]
        for track_id, seen_ms, views in state["tracks"]:
            self._seen_ms[track_id] = seen_ms
            self._views[track_id] = [
                View(period, quality, frame_index, bytes.fromhex(vector))
                for period, quality, frame_index, vector in views
            ]
