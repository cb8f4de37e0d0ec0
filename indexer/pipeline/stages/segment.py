"""The segment stage: if the recipe has a segmenter, its masks replace the detector's."""

from indexer.detection.resegmenting import with_masks_of
from indexer.pipeline.stage import BaseStage, Frame
from indexer.pipeline.stages.detect import first_pass


class Stage(BaseStage):
    def process(self, frames: list[Frame]) -> None:
        segmenter = self.models.get("segmenter")
        frames = [frame for frame in frames if frame.detections]
        if not segmenter or not frames:
            return
        results = first_pass(segmenter, segmenter.spec, frames, segmenter.spec.min_score)
        for frame, segments in zip(frames, results, strict=True):
            frame.detections = with_masks_of(frame.detections, segments)
