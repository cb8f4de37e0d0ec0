"""The segmentation paper's network: torchvision's Mask R-CNN on a ResNet with a feature pyramid."""

from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torchvision.models import get_model
from torchvision.models.detection import MaskRCNN
from torchvision.models.detection.backbone_utils import BackboneWithFPN
from torchvision.models.detection.faster_rcnn import FastRCNNPredictor, TwoMLPHead
from torchvision.models.detection.mask_rcnn import MaskRCNNHeads, MaskRCNNPredictor
from torchvision.ops import FrozenBatchNorm2d

from indexer.detection.merging import MAX_DETECTIONS
from indexer.structures.geometry import Size

PROPOSALS = 200  # a frame has few instruments; torchvision's 1,000 are for crowded photographs
MIN_SCORE = 0.02
BOX_POOL_SIDE = 7  # torchvision's
MASK_LAYERS = 4


def feature_pyramid(backbone: str, channels: int, norm: type[nn.Module]) -> BackboneWithFPN:
    """Returns a ResNet with a feature pyramid over its last four stages."""
    resnet = get_model(backbone, norm_layer=norm)
    stages = {f"layer{level + 1}": str(level) for level in range(4)}
    return BackboneWithFPN(resnet, stages, [resnet.inplanes // factor for factor in (8, 4, 2, 1)], channels)


def build(backbone: str, types: int, height: int, *, channels: int = 256, frozen_norms: bool = True) -> MaskRCNN:
    """Returns an untrained network. Its classes are the background, each type, and Other (any other instrument).

    `channels` is the width of the pyramid and the heads. With 256, the network is torchvision's standard one.
    """
    classes = types + 2
    network = MaskRCNN(
        feature_pyramid(backbone, channels, FrozenBatchNorm2d if frozen_norms else nn.BatchNorm2d),
        box_head=TwoMLPHead(channels * BOX_POOL_SIDE**2, 4 * channels),
        box_predictor=FastRCNNPredictor(4 * channels, classes),
        mask_head=MaskRCNNHeads(channels, (channels,) * MASK_LAYERS, dilation=1),
        mask_predictor=MaskRCNNPredictor(channels, channels, classes),
        min_size=height,
        max_size=2 * height,
        rpn_post_nms_top_n_test=PROPOSALS,
        box_score_thresh=MIN_SCORE,
        box_detections_per_img=MAX_DETECTIONS * (2 if types else 1),  # an instrument can come once for each class
    )
    network.register_buffer("height", torch.tensor(height))
    return network


def backbone_of(state: Mapping[str, Tensor]) -> str:
    """Returns the name of the backbone that these weights have."""
    if "backbone.body.layer1.0.conv3.weight" not in state:
        return "resnet18"
    return "resnet101" if "backbone.body.layer3.22.conv1.weight" in state else "resnet50"


def load(weights: Path) -> MaskRCNN:
    """Returns the network that these weights belong to. Its sizes and its classes are read from their shapes."""
    state = load_file(weights)
    types = len(state["roi_heads.box_predictor.cls_score.bias"]) - 2
    channels = len(state["roi_heads.mask_predictor.conv5_mask.bias"])
    network = build(backbone_of(state), types, int(state["height"]), channels=channels)
    network.load_state_dict(state)
    return network


def set_input_size(network: MaskRCNN, size: Size) -> None:
    """Makes the network use images of this size as they are. Otherwise torchvision would resize them."""
    network.transform.min_size = (min(size),)
    network.transform.max_size = max(size)
