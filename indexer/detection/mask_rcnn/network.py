"""The segmentation paper's network: torchvision's Mask R-CNN on a ResNet with a feature pyramid."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torchvision.models.detection import MaskRCNN
from torchvision.models.detection.backbone_utils import resnet_fpn_backbone
from torchvision.ops import FrozenBatchNorm2d

from indexer.detection.merging import MAX_FOUND
from indexer.detection.runner import Runner
from indexer.structures.detections import Detection
from indexer.structures.geometry import PICTURE, Box, Pixels, Size
from indexer.structures.masks import Mask
from indexer.structures.recipe import ModelSpec
from indexer.structures.resizing import resized

BATCH_IMAGES = 4
PROPOSALS = 200  # a frame has few instruments; torchvision's 1,000 are for crowded photographs
MIN_SCORE = 0.02
SAME_MASK_SHARE = 0.6


def build(backbone: str, types: int, height: int, *, frozen_norms: bool = True) -> MaskRCNN:
    """Its classes are the background, each type, and Other. Without types, Other is any instrument."""
    norm = FrozenBatchNorm2d if frozen_norms else nn.BatchNorm2d
    pyramid = resnet_fpn_backbone(backbone_name=backbone, weights=None, norm_layer=norm, trainable_layers=5)
    network = MaskRCNN(
        pyramid,
        num_classes=types + 2,
        min_size=height,
        max_size=2 * height,
        rpn_post_nms_top_n_test=PROPOSALS,
        box_score_thresh=MIN_SCORE,
        box_detections_per_img=MAX_FOUND,
    )
    network.register_buffer("height", torch.tensor(height))
    return network


def load(weights: Path) -> MaskRCNN:
    state = load_file(weights)
    backbone = "resnet101" if "backbone.body.layer3.22.conv1.weight" in state else "resnet50"
    network = build(backbone, len(state["roi_heads.box_predictor.cls_score.bias"]) - 2, int(state["height"]))
    network.load_state_dict(state)
    return network


class MaskRcnnDetector:
    def __init__(self, spec: ModelSpec, weights: Path, device: str) -> None:
        self._runner = Runner(device)
        self.spec, self.description = spec, self._runner.description
        self._network = self._runner.place(load(weights))
        height = int(self._network.height)
        self._size = Size(round(height * PICTURE.width / PICTURE.height), height)

    def _step(self, pixels: Tensor) -> list[dict[str, Tensor]]:
        """The network's own steps but the last, which would paste each mask into a whole image."""
        images, _ = self._network.transform(list(pixels.permute(0, 3, 1, 2) / 255))
        features = self._network.backbone(images.tensors)
        proposals, _ = self._network.rpn(images, features)
        return self._network.roi_heads(features, proposals, images.image_sizes)[0]

    def detect(self, pictures: Sequence[Pixels] | Pixels, min_score: float) -> list[list[Detection]]:
        batches = self._runner.run(self._step, resized(pictures, self._size), BATCH_IMAGES)
        return [self._read(answer, min_score) for batch in batches for answer in batch][: len(pictures)]

    def _read(self, answer: dict[str, Tensor], min_score: float) -> list[Detection]:
        """The network suppresses within a class, so one instrument may come with several."""
        scores, labels, boxes = (answer[key].tolist() for key in ("scores", "labels", "boxes"))
        logits = answer["masks"][:, 0].float().logit(1e-4).cpu().numpy()
        objects: list[tuple[Mask, list[float]]] = []
        for score, label, corners, grid in zip(scores, labels, boxes, logits, strict=True):
            mask = Mask(Box(*corners).within(Box(0, 0, *self._size)), grid)
            same = next((row for other, row in objects if mask.shared_with(other) >= SAME_MASK_SHARE), None)
            if same is None:
                objects.append((mask, same := [0.0] * (len(self.spec.types) + 1)))
            same[label - 1] = max(same[label - 1], score)
        found = (
            Detection(min(sum(row), 1), mask.region, mask, None, tuple(score / sum(row) for score in row[:-1]))
            for mask, row in objects
        )
        return sorted((item for item in found if item.score >= min_score), key=lambda item: -item.score)
