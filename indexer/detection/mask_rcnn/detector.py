"""Runs Mask R-CNN, and turns its outputs into detections."""

from collections.abc import Sequence

from torch import Tensor

from indexer.detection.architectures import Model
from indexer.detection.mask_rcnn.network import load, set_input_size
from indexer.detection.merging import LabelledMask, group_by_instrument, have_same_mask
from indexer.structures.detections import Detection
from indexer.structures.geometry import PICTURE, Box, Pixels, Size
from indexer.structures.masks import Mask
from indexer.structures.resizing import resized
from indexer.utils.torch_runner import Runner

BATCH_IMAGES = 4


class MaskRcnnDetector:
    """A `Detector` that gives masks and types, but no tips."""

    def __init__(self, model: Model) -> None:
        self._runner = Runner(model.device)
        self.spec = model.spec
        self.description = self._runner.description
        self._network = self._runner.place(load(model.weights))
        if model.spec.input:
            self._size = model.spec.input.size
        else:  # the model was trained on pictures of the standard shape, at the height that its weights hold
            height = int(self._network.height)
            self._size = Size(round(height * PICTURE.width / PICTURE.height), height)
        set_input_size(self._network, self._size)

    def detect(self, pictures: Sequence[Pixels] | Pixels, min_score: float) -> list[list[Detection]]:
        batches = self._runner.run(self._step, resized(pictures, self._size), BATCH_IMAGES)
        outputs = [output for batch in batches for output in batch]
        return [self._detections(output, min_score) for output in outputs[: len(pictures)]]

    def _step(self, pixels: Tensor) -> list[dict[str, Tensor]]:
        """Runs the network's steps except the last one, which would paste each mask into a whole image."""
        images, _ = self._network.transform(list(pixels.permute(0, 3, 1, 2) / 255))
        features = self._network.backbone(images.tensors)
        proposals, _ = self._network.rpn(images, features)
        return self._network.roi_heads(features, proposals, images.image_sizes)[0]

    def _detections(self, output: dict[str, Tensor], min_score: float) -> list[Detection]:
        scores, labels, boxes = (output[key].tolist() for key in ("scores", "labels", "boxes"))
        logits = output["masks"][:, 0].float().logit(1e-4).cpu().numpy()
        predictions = []
        for score, label, corners, grid in zip(scores, labels, boxes, logits, strict=True):
            box = Box(*corners).within(Box(0, 0, *self._size))
            predictions.append(LabelledMask(score, label - 1, Mask(box, grid), box))  # label 0 is the background

        detections = []
        for group in group_by_instrument(predictions, len(self.spec.types), have_same_mask):
            score = min(sum(group.class_scores), 1)  # the classes share one softmax, so their scores add up
            if score >= min_score:
                detections.append(Detection(score, group.best.box, group.best.mask, None, group.type_scores))
        return sorted(detections, key=lambda detection: -detection.score)
