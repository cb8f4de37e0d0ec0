"""The detect stage: the first pass of the model over each picture that shows surgery."""

from indexer.detection.inputs import detect_in_pictures, field_aspect, picture_for
from indexer.pipeline.stage import BaseStage, Frame
from indexer.structures.detections import Detection, Detector
from indexer.structures.recipe import ModelSpec


def first_pass(detector: Detector, spec: ModelSpec, frames: list[Frame], min_score: float) -> list[list[Detection]]:
    """Returns the model's detections in the whole picture of each frame."""
    pictures = [picture_for(spec, frame.picture) for frame in frames]
    aspects = [field_aspect(frame.sample.field, frame.sample.size) for frame in frames]
    return detect_in_pictures(detector, spec, pictures, aspects, min_score)


class Stage(BaseStage):
    def process(self, frames: list[Frame]) -> None:
        frames = [frame for frame in frames if frame.shows_surgery]
        if not frames:
            return
        recipe = self.recipe
        min_score = recipe.recovery_threshold if recipe.recovery else recipe.threshold
        results = first_pass(self.models["model"], recipe.model, frames, min_score)
        for frame, detections in zip(frames, results, strict=True):
            frame.detections = [detection for detection in detections if detection.score >= recipe.threshold]
            frame.weak_detections = [detection for detection in detections if detection.score < recipe.threshold]
            frame.first_pass_count = len(frame.detections)
