"""The detection paper's network: YOLO9000 (Redmon and Farhadi 2017). It finds tips and has no masks.

Its backbone is a ResNet, for which pretrained weights exist, or the original Darknet-19.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torchvision.models import get_model

ANCHORS = 5
DARKNET = "darknet19"
DARKNET_HEAD_CHANNELS, RESNET_HEAD_CHANNELS = 1024, 512
RESNET_CHANNELS = {"resnet18": 512, "resnet50": 2048}  # of the last stage; the stage before it has half as many
IMAGENET_MEAN, IMAGENET_DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
# Darknet-19's convolutions, each as its output channels and kernel size. Max pooling comes between the stages.
STAGES = (
    [(32, 3)],
    [(64, 3)],
    [(128, 3), (64, 1), (128, 3)],
    [(256, 3), (128, 1), (256, 3)],
    [(512, 3), (256, 1), (512, 3), (256, 1), (512, 3)],
    [(1024, 3), (512, 1), (1024, 3), (512, 1), (1024, 3)],
)


def convolutions(inputs: int, layers: Iterable[tuple[int, int]]) -> nn.Sequential:
    """Returns a chain of convolutions, each with batch normalisation and a leaky ReLU."""
    modules: list[nn.Module] = []
    for outputs, kernel in layers:
        convolution = nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False)
        modules += [convolution, nn.BatchNorm2d(outputs), nn.LeakyReLU(0.1, inplace=True)]
        inputs = outputs
    return nn.Sequential(*modules)


def backbone_of(state: Mapping[str, Tensor]) -> str:
    """Returns the name of the backbone that these weights have."""
    if "resnet.conv1.weight" not in state:
        return DARKNET
    return "resnet50" if "resnet.layer1.0.conv3.weight" in state else "resnet18"


class Yolo(nn.Module):
    """The network, with its anchors."""

    anchors: Tensor  # widths and heights, in fractions of the image
    side: Tensor  # of the square input, for a model whose model.json states no input size
    mean: Tensor
    deviation: Tensor

    def __init__(self, backbone: str, types: int, anchors: Tensor, side: int) -> None:
        super().__init__()
        self.backbone = backbone
        self.register_buffer("anchors", anchors.flatten())
        self.register_buffer("side", torch.tensor(side))
        self.register_buffer("mean", torch.tensor(IMAGENET_MEAN), persistent=False)
        self.register_buffer("deviation", torch.tensor(IMAGENET_DEVIATION), persistent=False)
        if backbone == DARKNET:
            inputs = [3, *(stage[-1][0] for stage in STAGES[:-1])]
            self.darknet = nn.ModuleList(map(convolutions, inputs, STAGES))
            channels, head = STAGES[-1][-1][0], DARKNET_HEAD_CHANNELS
        else:
            self.resnet = get_model(backbone)
            del self.resnet.fc
            channels, head = RESNET_CHANNELS[backbone], RESNET_HEAD_CHANNELS
        self.deep = convolutions(channels, [(head, 3), (head, 3)])
        self.passthrough = convolutions(channels // 2, [(64, 1)])
        self.joint = convolutions(head + 4 * 64, [(head, 3)])
        self.region = nn.Conv2d(head, ANCHORS * (5 + types), 1)

    @classmethod
    def load(cls, weights: Path) -> "Yolo":
        """Returns the network that these weights belong to."""
        state = load_file(weights)
        types = len(state["region.bias"]) // ANCHORS - 5
        network = cls(backbone_of(state), types, state["anchors"], int(state["side"]))
        network.load_state_dict(state)
        return network

    def forward(self, images: Tensor) -> Tensor:
        """Returns (image, row, column, anchor, output). The outputs are x, y, width, height, object, and each type."""
        extract = self._darknet_features if self.backbone == DARKNET else self._resnet_features
        fine, coarse = extract(images.float() / 255)
        features = torch.cat([functional.pixel_unshuffle(self.passthrough(fine), 2), self.deep(coarse)], dim=1)
        return self.region(self.joint(features)).permute(0, 2, 3, 1).unflatten(3, (ANCHORS, -1)).float()

    def _darknet_features(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the feature maps with strides of 16 and 32."""
        features = fine = images.permute(0, 3, 1, 2)
        for number, stage in enumerate(self.darknet):
            fine = features
            features = stage(functional.max_pool2d(features, 2) if number else features)
        return fine, features

    def _resnet_features(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the feature maps with strides of 16 and 32."""
        resnet = self.resnet
        normalised = ((images - self.mean) / self.deviation).permute(0, 3, 1, 2)
        stem = resnet.maxpool(resnet.relu(resnet.bn1(resnet.conv1(normalised))))
        fine = resnet.layer3(resnet.layer2(resnet.layer1(stem)))
        return fine, resnet.layer4(fine)

    def boxes(self, outputs: Tensor) -> Tensor:
        """Returns the box that each output of `forward` predicts, in fractions of the image."""
        rows, columns = outputs.shape[1:3]
        xs, ys = (torch.arange(count, device=outputs.device) for count in (columns, rows))
        cells = torch.stack(torch.meshgrid(xs, ys, indexing="xy"), dim=-1)[:, :, None]
        positions = cells + outputs[..., :2].sigmoid()
        centres = torch.stack([positions[..., 0] / columns, positions[..., 1] / rows], dim=-1)
        halves = self.anchors.view(ANCHORS, 2) * outputs[..., 2:4].clamp(max=4).exp() / 2
        return torch.cat([centres - halves, centres + halves], dim=-1)
