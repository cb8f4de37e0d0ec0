"""The detect stage: the first pass of the model over each picture that shows surgery."""

from indexer.pipeline.stage import BaseStage, Frame


class Stage(BaseStage):
    def process(self, frames: list[Frame]) -> None:
        frames = [frame for frame in frames if frame.shows_surgery]
        if not frames:
            return
        results = self.models["model"].detect([frame.picture for frame in frames], self.recipe.threshold)
        for frame, detections in zip(frames, results, strict=True):
            frame.detections = detections
            frame.first_pass_count = len(detections)
