"""Runs YOLO9000, and turns its outputs into detections."""

from collections.abc import Sequence

from torch import Tensor

from indexer.detection.architectures import Model
from indexer.detection.merging import ScoredBox, merge_cells
from indexer.detection.yolo9000.network import Yolo
from indexer.structures.detections import Detection
from indexer.structures.geometry import Pixels, Size
from indexer.structures.masks import Mask
from indexer.structures.resizing import resized
from indexer.utils.torch_runner import Runner

SAME_TIP_IOU = 0.4
BATCH_IMAGES = 8


def detection_of(tip: ScoredBox) -> Detection:
    """Returns the detection for a tip. The network has no masks, so the mask is the ellipse in the tip's box."""
    total = sum(tip.type_scores)
    type_scores = tuple(score / total for score in tip.type_scores)
    return Detection(tip.score, tip.box, Mask.ellipse(tip.box), tip.box, type_scores)


class YoloDetector:
    """A `Detector` that gives tips and their types."""

    def __init__(self, model: Model) -> None:
        self._runner = Runner(model.device)
        self.spec = model.spec
        self.description = self._runner.description
        self._network = self._runner.place(Yolo.load(model.weights))
        side = int(self._network.side)
        self._size = model.spec.input.size if model.spec.input else Size(side, side)

    def detect(self, pictures: Sequence[Pixels] | Pixels, min_score: float) -> list[list[Detection]]:
        all_scores, all_boxes = self._runner.joined(self._step, resized(pictures, self._size), BATCH_IMAGES)
        return [
            [detection_of(tip) for tip in merge_cells(scores, boxes, min_score, SAME_TIP_IOU)]
            for scores, boxes in zip(all_scores.cpu().numpy(), all_boxes.cpu().numpy(), strict=True)
        ]

    def _step(self, images: Tensor) -> tuple[Tensor, ...]:
        """Returns the scores as (image, anchor box, type), and the boxes as (image, anchor box, 4)."""
        outputs = self._network(images)
        scores = outputs[..., 4:5].sigmoid() * outputs[..., 5:].softmax(dim=-1)
        return scores.flatten(1, 3), self._network.boxes(outputs).clamp(0, 1).flatten(1, 3)
