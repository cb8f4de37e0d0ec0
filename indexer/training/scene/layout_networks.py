"""The two layout networks. Both take bytes of shape (batch, row, column, RGB) and return logits."""

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from indexer.scene.regions import Region

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"


def convolution(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = dilation * (kernel - 1) // 2
    layer = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def normalised(images: Tensor) -> Tensor:
    return (images.permute(0, 3, 1, 2).float() - 115) / 58


def enlarged(features: Tensor, like: Tensor) -> Tensor:
    return functional.interpolate(features, like.shape[2:])


class TextNetwork(nn.Module):
    """Gives one logit for each cell of 4x4 pixels: whether it lies in a line of text or in an icon.

    It takes images of any size whose sides are multiples of 16.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            convolution(3, 16, 4, 2), convolution(16, 32, 3, 2), convolution(32, 32, 3, 2), convolution(32, 32)
        )
        self.coarse = nn.Sequential(
            convolution(32, 64, 3, 2), convolution(64, 64), convolution(64, 64, dilation=2), convolution(64, 32, 1)
        )
        self.head = nn.Sequential(convolution(32, 32), nn.Conv2d(32, 4, 1), nn.PixelShuffle(2))

    def forward(self, images: Tensor) -> Tensor:
        fine = self.fine(normalised(images))
        return self.head(fine + functional.interpolate(self.coarse(fine), scale_factor=2))


class RegionNetwork(nn.Module):
    """Gives one logit for each Region and each cell of 2x2 pixels."""

    def __init__(self, pretrained: bool) -> None:
        super().__init__()
        full = timm.create_model(BACKBONE, pretrained=pretrained)
        blocks = full.get_submodule("blocks")
        self.quarter = nn.Sequential(
            full.get_submodule("conv_stem"), full.get_submodule("bn1"), blocks.get_submodule("0")
        )
        self.eighth = blocks.get_submodule("1")
        self.sixteenth = blocks.get_submodule("2")
        self.wide = nn.Sequential(convolution(96, 64, 3, 2), convolution(64, 64), convolution(64, 96, 1))
        self.whole = nn.Conv2d(96, 96, 1)
        self.to_eighth = nn.Sequential(convolution(96, 64, 1), convolution(64, 64))
        self.to_quarter = convolution(64, 32)
        self.head = nn.Sequential(convolution(32, 16), nn.Conv2d(16, 4 * len(Region), 1), nn.PixelShuffle(2))

    def forward(self, images: Tensor) -> Tensor:
        quarter = self.quarter(normalised(images))
        eighth = self.eighth(quarter)
        sixteenth = self.sixteenth(eighth)
        wide = self.wide(sixteenth)
        context = enlarged(wide + self.whole(wide.mean((2, 3), keepdim=True)), sixteenth)
        features = eighth + enlarged(self.to_eighth(sixteenth + context), eighth)
        return self.head(quarter + enlarged(self.to_quarter(features), quarter))


class Probabilities(nn.Module):
    """Turns a network's logits into probabilities, for export."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, images: Tensor) -> Tensor:
        logits = self.network(images)
        return torch.sigmoid(logits) if logits.shape[1] == 1 else torch.softmax(logits, 1)
