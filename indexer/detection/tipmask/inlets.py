"""The parts of the network that read the pixels, besides its backbone."""

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from indexer.detection.tipmask.layout import HEAD_STRIDE

TRANSFORMER = "vit_small_patch14_reg4_dinov2.lvd142m"
PATCH_SIDE = 14
TRANSFORMER_CHANNELS = 384
TRANSFORMER_BLOCKS = [5, 8, 11]  # whose outputs are used
SURVEY_STRIDE = 8


def standardised(images: Tensor) -> Tensor:
    """Converts (image, row, column, RGB) from 0 to 255 into normalised (image, channel, row, column)."""
    return ((images.float() - 114.0) / 58.0).permute(0, 3, 1, 2)


class Levels(nn.Module):
    """Like `standardised`, but by each image's own mean and deviation, so that darkness and haze change nothing.

    All three channels get the same change, which keeps the hues.
    """

    min_deviation: Tensor  # in grey levels; it keeps the noise of a flat picture small

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("min_deviation", torch.tensor([4.0]))

    def forward(self, images: Tensor) -> Tensor:
        survey = images[:, SURVEY_STRIDE // 2 :: SURVEY_STRIDE, SURVEY_STRIDE // 2 :: SURVEY_STRIDE].float()
        mean = survey.mean((1, 2, 3), keepdim=True)
        variance = (survey - mean).square().mean((1, 2, 3), keepdim=True)
        return ((images.float() - mean) * (variance + self.min_deviation.square()).rsqrt()).permute(0, 3, 1, 2)


class Transformer(nn.Module):
    """DINOv2's features, with one patch for each cell of the heads."""

    def __init__(self, channels: int, pretrained: bool) -> None:
        super().__init__()
        self.dinov2 = timm.create_model(TRANSFORMER, pretrained=pretrained, dynamic_img_size=True, drop_path_rate=0.1)
        self.dinov2.get_parameter("pos_embed").requires_grad_(False)
        inputs = TRANSFORMER_CHANNELS * len(TRANSFORMER_BLOCKS)
        self.lateral = nn.Sequential(nn.Conv2d(inputs, channels, 1, bias=False), nn.BatchNorm2d(channels))

    def forward(self, inputs: Tensor) -> Tensor:
        size = [int(side) // HEAD_STRIDE * PATCH_SIDE for side in inputs.shape[2:]]
        patches = functional.interpolate(inputs, size, mode="bilinear")
        maps = self.dinov2.forward_intermediates(patches, TRANSFORMER_BLOCKS, norm=True, intermediates_only=True)  # type: ignore[operator]
        return self.lateral(torch.cat(maps, dim=1))
