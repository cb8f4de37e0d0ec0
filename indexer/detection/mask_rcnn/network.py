"""The segmentation paper's network: torchvision's Mask R-CNN on a ResNet with a feature pyramid."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import nn
from torchvision.models.detection import MaskRCNN
from torchvision.models.detection.backbone_utils import resnet_fpn_backbone
from torchvision.ops import FrozenBatchNorm2d

from indexer.detection.merging import MAX_DETECTIONS
from indexer.structures.geometry import Size

PROPOSALS = 200  # a frame has few instruments; torchvision's 1,000 are for crowded photographs
MIN_SCORE = 0.02


def build(backbone: str, types: int, height: int, *, frozen_norms: bool = True) -> MaskRCNN:
    """Returns an untrained network. Its classes are the background, each type, and Other (any other instrument)."""
    norm = FrozenBatchNorm2d if frozen_norms else nn.BatchNorm2d
    pyramid = resnet_fpn_backbone(backbone_name=backbone, weights=None, norm_layer=norm, trainable_layers=5)
    network = MaskRCNN(
        pyramid,
        num_classes=types + 2,
        min_size=height,
        max_size=2 * height,
        rpn_post_nms_top_n_test=PROPOSALS,
        box_score_thresh=MIN_SCORE,
        box_detections_per_img=MAX_DETECTIONS * (2 if types else 1),  # an instrument can come once for each class
    )
    network.register_buffer("height", torch.tensor(height))
    return network


def load(weights: Path) -> MaskRCNN:
    """Returns the network that these weights belong to. Its backbone and its classes are read from their shapes."""
    state = load_file(weights)
    backbone = "resnet101" if "backbone.body.layer3.22.conv1.weight" in state else "resnet50"
    types = len(state["roi_heads.box_predictor.cls_score.bias"]) - 2
    network = build(backbone, types, int(state["height"]))
    network.load_state_dict(state)
    return network


def set_input_size(network: MaskRCNN, size: Size) -> None:
    """Makes the network use images of this size as they are. Otherwise torchvision would resize them."""
    network.transform.min_size = (min(size),)
    network.transform.max_size = max(size)
