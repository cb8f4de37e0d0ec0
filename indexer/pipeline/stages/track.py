"""The track stage: gives each detection its track, and notes the tracks that have no detection."""

from typing import Any

from indexer.pipeline.stage import BaseStage, Frame, Models
from indexer.structures.recipe import Recipe
from indexer.tracking.tracker import Tracker


class Stage(BaseStage):
    def __init__(self, recipe: Recipe, models: Models) -> None:
        super().__init__(recipe, models)
        self._tracker = Tracker(round(recipe.coast_seconds * 1000), recipe.model)

    def process(self, frames: list[Frame]) -> None:
        for frame in frames:
            frame.tracks, frame.missing = self._tracker.step(frame.sample.time_ms, frame.detections)

    def save_state(self) -> Any:
        return self._tracker.save_state()

    def load_state(self, state: Any) -> None:
        self._tracker.load_state(state)
