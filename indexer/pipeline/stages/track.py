"""The track stage: gives each detection its track. A track without one takes a weak detection, or is missing."""

from typing import Any

from indexer.pipeline.stage import BaseStage, Frame, Models
from indexer.structures.recipe import Recipe
from indexer.tracking.recovery import pick_weak
from indexer.tracking.tracker import Tracker


class Stage(BaseStage):
    def __init__(self, recipe: Recipe, models: Models) -> None:
        super().__init__(recipe, models)
        self._tracker = Tracker(round(recipe.coast_seconds * 1000), recipe.model)

    def process(self, frames: list[Frame]) -> None:
        for frame in frames:
            time_ms = frame.sample.time_ms
            frame.tracks, undetected = self._tracker.step(time_ms, frame.detections)
            for missing in undetected:
                if weak := pick_weak(missing, time_ms, frame.weak_detections, frame.detections):
                    missing.track.observe_weak(time_ms, weak)
                    frame.add_recovered(weak, missing.track)
                elif missing.track.misses == 1:  # a crop costs as much as a frame, and later ones find little
                    frame.missing.append(missing)

    def save_state(self) -> Any:
        return self._tracker.save_state()

    def load_state(self, state: Any) -> None:
        self._tracker.load_state(state)
