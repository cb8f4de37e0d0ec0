"""Fine-tuning a ResNet backbone, as the systems of both papers do."""

from typing import Any

import timm
import torch
from torch import nn

STAGES = ("conv1", "bn1"), ("layer1",), ("layer2",), ("layer3",), ("layer4",)
BACKBONE_RATE_FACTOR = 0.3  # pretrained layers learn more slowly than new ones
WEIGHT_DECAY = 0.05


def load_imagenet(resnet: nn.Module, name: str) -> None:
    """Gives the ResNet torchvision's ImageNet weights. They are downloaded from Hugging Face once."""
    pretrained = timm.create_model(f"{name}.tv_in1k", pretrained=True).state_dict()
    resnet.load_state_dict({key: pretrained[key] for key in resnet.state_dict()})


def freeze_stages(resnet: nn.Module, count: int) -> None:
    """Stops the training of the first stages. They have the largest feature maps, so this saves the most time."""
    for stage in STAGES[:count]:
        for name in stage:
            resnet.get_submodule(name).requires_grad_(False)


def adamw(network: nn.Module, pretrained: nn.Module | None, rate: float) -> torch.optim.Optimizer:
    """Returns AdamW for the network, with a lower learning rate for its pretrained part."""
    slow = set(pretrained.parameters()) if pretrained is not None else set()
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    groups: list[dict[str, Any]] = [
        {"params": [parameter for parameter in trained if parameter not in slow]},
        {"params": [parameter for parameter in trained if parameter in slow], "lr": rate * BACKBONE_RATE_FACTOR},
    ]
    return torch.optim.AdamW(groups, rate, weight_decay=WEIGHT_DECAY, fused=True)
