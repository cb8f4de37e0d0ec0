"""The default model: a one-stage detector and a Mask R-CNN mask branch on one small backbone."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import timm
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import Conv2dNormActivation, roi_align

from indexer.detection.tipmask.layout import FEATURE_STRIDE, HEAD_STRIDE, INPUT, POOLED_SIDE

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
HEAD_CHANNELS = 128
MASK_CHANNELS = 48
RARE_EVENT_LOGIT = -4.0


class Heads(NamedTuple):
    """Maps of shape (image, channel, row, column)."""

    tip_logits: Tensor  # one channel for each type
    tip_reach: Tensor  # from the cell's centre to the left, top, right and bottom edge; see `cell_boxes`
    tool_logits: Tensor
    tool_reach: Tensor
    name_logits: Tensor  # Other, then each type; their mean over an instrument's mask names it
    features: Tensor  # what the mask branch reads


def conv(inputs: int, outputs: int, kernel: int = 3, *, stride: int = 1, dilation: int = 1) -> nn.Module:
    return Conv2dNormActivation(inputs, outputs, kernel, stride, dilation=dilation)


def standardised(images: Tensor) -> Tensor:
    """From (image, row, column, RGB), with values from 0 to 255."""
    return ((images.float() - 114.0) / 58.0).permute(0, 3, 1, 2)


def doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


def cell_centres(device: torch.device | None = None) -> Tensor:
    """The x, y of each cell of the heads, in input pixels and reading order."""
    rows, columns = (torch.arange(HEAD_STRIDE / 2, side, HEAD_STRIDE, device=device) for side in reversed(INPUT))
    return torch.stack([columns.repeat(len(rows)), rows.repeat_interleave(len(columns))], dim=1)


def per_cell(maps: Tensor) -> Tensor:
    """(image, channel, row, column) as (image, cell, channel), in single precision."""
    return maps.flatten(2).transpose(1, 2).float()


def cell_boxes(reach: Tensor) -> Tensor:
    """The box that each cell predicts, in input pixels: (image, cell, 4)."""
    distances = functional.softplus(per_cell(reach)) * (2 * HEAD_STRIDE)
    centres = cell_centres(reach.device)
    return torch.cat([centres - distances[..., :2], centres + distances[..., 2:]], dim=-1)


class Head(nn.Module):
    def __init__(self, classes: int, dilation: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(HEAD_CHANNELS, 96), conv(96, 96, dilation=dilation))
        self.logits = nn.Conv2d(96, classes, 1)
        self.reach = nn.Conv2d(96, 4, 1)
        assert self.logits.bias is not None
        nn.init.constant_(self.logits.bias, RARE_EVENT_LOGIT)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(features)
        return self.logits(features), self.reach(features)


class Namer(nn.Module):
    """Votes on some types. Each lesson adds a namer of its own, and so leaves what is known as it was."""

    def __init__(self, types: int) -> None:
        super().__init__()
        self.lateral = conv(96, HEAD_CHANNELS, 1)
        self.body = nn.Sequential(conv(HEAD_CHANNELS, 96), conv(96, 96, dilation=2))
        self.logits = nn.Conv2d(96, types, 1)

    def forward(self, fused: Tensor, at_16: Tensor) -> Tensor:
        return self.logits(self.body(fused + self.lateral(at_16)))


class SutureFinder(nn.Module):
    """Finds threads and needles. It reads the pixels, because the backbone's features have lost such thin lines."""

    def __init__(self) -> None:
        super().__init__()
        layers = conv(3, 16, stride=2), conv(16, 32, stride=2), conv(32, 32, stride=2)
        self.body = nn.Sequential(*layers, conv(32, 32), conv(32, 32, dilation=3))
        self.logits = nn.Conv2d(32, 1, 1)
        assert self.logits.bias is not None
        nn.init.constant_(self.logits.bias, RARE_EVENT_LOGIT)

    def forward(self, images: Tensor) -> Tensor:
        """Logits at the features' stride: (image, row, column)."""
        return self.logits(self.body(standardised(images)))[:, 0].float()


class Detector(nn.Module):
    def __init__(self, lessons: Sequence[int], pretrained: bool) -> None:
        super().__init__()
        backbone = timm.create_model(BACKBONE, pretrained=pretrained)
        stages = list(backbone.get_submodule("blocks").children())
        self.stem = nn.Sequential(*map(backbone.get_submodule, ("conv_stem", "bn1")), stages[0])
        self.to_stride_8, self.to_stride_16, self.to_stride_32 = stages[1:4]
        self.context = conv(128, HEAD_CHANNELS)
        self.lateral_16 = conv(96, HEAD_CHANNELS, 1)
        self.down_8 = conv(64, HEAD_CHANNELS, stride=2)
        self.fuse_16 = conv(HEAD_CHANNELS, HEAD_CHANNELS)
        self.tips = Head(lessons[0], dilation=1)
        self.tools = Head(1, dilation=2)
        self.namers = nn.ModuleList(map(Namer, [1 + lessons[0], *lessons[1:]]))
        self.lateral_8 = conv(64, MASK_CHANNELS, 1)
        self.up_16 = conv(HEAD_CHANNELS, MASK_CHANNELS, 1)
        self.fuse_8 = conv(MASK_CHANNELS, MASK_CHANNELS)

    def forward(self, images: Tensor) -> Heads:
        at_8 = self.to_stride_8(self.stem(standardised(images)))
        at_16 = self.to_stride_16(at_8)
        at_32 = self.context(self.to_stride_32(at_16))
        fused = self.fuse_16(self.lateral_16(at_16) + self.down_8(at_8) + doubled(at_32))
        features = self.fuse_8(self.lateral_8(at_8) + doubled(self.up_16(fused)))
        names = torch.cat([namer(fused, at_16) for namer in self.namers], dim=1)
        return Heads._make([*self.tips(fused), *self.tools(fused), names, features])


class ScoredDetector(nn.Module):
    """The detector as the runtimes use it: its outputs are those of `Cells`."""

    def __init__(self, network: "Network") -> None:
        super().__init__()
        self.detector, self.sutures = network.detector, network.sutures

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        heads = self.detector(images)
        sides = torch.tensor([*INPUT, *INPUT], device=images.device)
        return (
            per_cell(heads.tip_logits).sigmoid(),
            (cell_boxes(heads.tip_reach) / sides).clamp(0, 1),
            per_cell(heads.tool_logits).sigmoid()[..., 0],
            (cell_boxes(heads.tool_reach) / sides).clamp(0, 1),
            per_cell(heads.name_logits),
            self.sutures(images).sigmoid().square().sum((1, 2)) if self.sutures else images[:, 0, 0, 0].float() * 0,
            heads.features,
        )


class MaskBranch(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # The dilations let each cell see the whole region, and so which of two crossing instruments spans it.
        self.body = nn.Sequential(*(conv(MASK_CHANNELS, MASK_CHANNELS, dilation=step) for step in (1, 2, 4, 1)))
        self.logits = nn.Conv2d(MASK_CHANNELS, 4, 1)

    def forward(self, features: Tensor, regions: Tensor) -> Tensor:
        """Mask logits (region, row, column) for rows of: image number, box in input pixels."""
        scale = 1 / FEATURE_STRIDE
        return self.outline(roi_align(features.float(), regions, POOLED_SIDE, scale, sampling_ratio=1, aligned=True))

    def outline(self, pooled: Tensor) -> Tensor:
        pooled = pooled.contiguous(memory_format=torch.channels_last)
        return functional.pixel_shuffle(self.logits(self.body(pooled)), 2)[:, 0]


class Network(nn.Module):
    input_ranges: Tensor | None  # see int8.py

    def __init__(self, lessons: Sequence[int], *, pretrained: bool = False) -> None:
        """`lessons` gives the number of types that it learnt at first, and in each lesson since."""
        super().__init__()
        self.lessons = list(lessons)
        self.detector = Detector(lessons, pretrained)
        self.masks = MaskBranch()
        self.sutures: SutureFinder | None = None
        self.register_buffer("input_ranges", None)

    @classmethod
    def load(cls, weights: Path) -> "Network":
        state = load_file(weights)
        lessons = [len(state["detector.tips.logits.bias"])]
        while (bias := state.get(f"detector.namers.{len(lessons)}.logits.bias")) is not None:
            lessons.append(len(bias))
        network = cls(lessons)
        if "sutures.logits.bias" in state:
            network.sutures = SutureFinder()
        network.input_ranges = state.get("input_ranges")
        network.load_state_dict(state)
        return network.eval()
