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

from indexer.detection.tipmask.inlets import Levels, Transformer, standardised
from indexer.detection.tipmask.layout import FEATURE_STRIDE, HEAD_STRIDE, POOLED_SIDE
from indexer.structures.geometry import Size

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
HEAD_CHANNELS = 128
MASK_CHANNELS = 48
RARE_EVENT_LOGIT = -4.0


class Heads(NamedTuple):
    """Maps of shape (image, channel, row, column)."""

    tip_logits: Tensor  # one channel for each type
    tip_distances: Tensor  # from the cell's centre to the left, top, right and bottom edge; see `cell_boxes`
    tool_logits: Tensor
    tool_distances: Tensor
    type_logits: Tensor  # Other, then each type; their mean over an instrument's mask gives its type
    features: Tensor  # what the mask branch reads


class Design(NamedTuple):
    """The optional parts of a network. The defaults are those of the first released model."""

    levels: bool = False  # evens out each image's brightness and contrast
    transformer: bool = False  # adds DINOv2's features, which takes about twenty times as long


def conv(inputs: int, outputs: int, kernel: int = 3, *, stride: int = 1, dilation: int = 1) -> nn.Module:
    """Returns a convolution with batch normalisation and a ReLU."""
    return Conv2dNormActivation(inputs, outputs, kernel, stride, dilation=dilation)


def doubled(features: Tensor) -> Tensor:
    """Returns the feature maps at twice their width and height."""
    return functional.interpolate(features, scale_factor=2.0)


def input_size_of(maps: Tensor) -> Size:
    """Returns the size of the images from which a head made these maps."""
    return Size(int(maps.shape[3]) * HEAD_STRIDE, int(maps.shape[2]) * HEAD_STRIDE)


def cell_centres(size: Size, device: torch.device | None = None) -> Tensor:
    """Returns the x, y of each cell of the heads, in pixels of an input of that size, row by row."""
    rows, columns = (torch.arange(HEAD_STRIDE / 2, side, HEAD_STRIDE, device=device) for side in reversed(size))
    return torch.stack([columns.repeat(len(rows)), rows.repeat_interleave(len(columns))], dim=1)


def per_cell(maps: Tensor) -> Tensor:
    """Converts (image, channel, row, column) to (image, cell, channel), in single precision."""
    return maps.flatten(2).transpose(1, 2).float()


def cell_boxes(maps: Tensor) -> Tensor:
    """Returns the box that each cell predicts, from a head's distance maps, as (image, cell, 4) in input pixels."""
    distances = functional.softplus(per_cell(maps)) * (2 * HEAD_STRIDE)
    centres = cell_centres(input_size_of(maps), maps.device)
    return torch.cat([centres - distances[..., :2], centres + distances[..., 2:]], dim=-1)


class Head(nn.Module):
    """Predicts class logits and a box at each cell."""

    def __init__(self, classes: int, dilation: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(HEAD_CHANNELS, 96), conv(96, 96, dilation=dilation))
        self.logits = nn.Conv2d(96, classes, 1)
        self.reach = nn.Conv2d(96, 4, 1)  # the distances to the edges; stored weights use this name
        assert self.logits.bias is not None
        nn.init.constant_(self.logits.bias, RARE_EVENT_LOGIT)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(features)
        return self.logits(features), self.reach(features)


class ClassifierHead(nn.Module):
    """Predicts logits for some types at each cell."""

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
        """Returns logits at the features' stride, as (image, row, column)."""
        return self.logits(self.body(standardised(images)))[:, 0].float()


class Detector(nn.Module):
    """The backbone and the heads."""

    def __init__(self, type_counts: Sequence[int], design: Design, pretrained: bool) -> None:
        super().__init__()
        self.levels = Levels() if design.levels else None
        self.transformer = Transformer(HEAD_CHANNELS, pretrained) if design.transformer else None
        backbone = timm.create_model(BACKBONE, pretrained=pretrained)
        stages = list(backbone.get_submodule("blocks").children())
        self.stem = nn.Sequential(*map(backbone.get_submodule, ("conv_stem", "bn1")), stages[0])
        self.to_stride_8, self.to_stride_16, self.to_stride_32 = stages[1:4]
        self.context = conv(128, HEAD_CHANNELS)
        self.lateral_16 = conv(96, HEAD_CHANNELS, 1)
        self.down_8 = conv(64, HEAD_CHANNELS, stride=2)
        self.fuse_16 = conv(HEAD_CHANNELS, HEAD_CHANNELS)
        self.tips = Head(type_counts[0], dilation=1)
        self.tools = Head(1, dilation=2)
        # The classifier heads. Stored weights use this name. The first head also predicts Other.
        self.namers = nn.ModuleList(map(ClassifierHead, [1 + type_counts[0], *type_counts[1:]]))
        self.lateral_8 = conv(64, MASK_CHANNELS, 1)
        self.up_16 = conv(HEAD_CHANNELS, MASK_CHANNELS, 1)
        self.fuse_8 = conv(MASK_CHANNELS, MASK_CHANNELS)

    def forward(self, images: Tensor) -> Heads:
        inputs = self.levels(images) if self.levels else standardised(images)
        at_8 = self.to_stride_8(self.stem(inputs))
        at_16 = self.to_stride_16(at_8)
        at_32 = self.context(self.to_stride_32(at_16))
        summed = self.lateral_16(at_16) + self.down_8(at_8) + doubled(at_32)
        if self.transformer:
            summed = summed + self.transformer(inputs)
        fused = self.fuse_16(summed)
        features = self.fuse_8(self.lateral_8(at_8) + doubled(self.up_16(fused)))
        type_logits = torch.cat([head(fused, at_16) for head in self.namers], dim=1)
        return Heads._make([*self.tips(fused), *self.tools(fused), type_logits, features])


class ScoredDetector(nn.Module):
    """The detector as the runtimes use it: its outputs are those of `Cells`."""

    def __init__(self, network: "Network") -> None:
        super().__init__()
        self.detector = network.detector
        self.sutures = network.sutures

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        heads = self.detector(images)
        size = input_size_of(heads.tip_logits)
        # These are made on the device, because a CUDA graph cannot record a copy from the CPU.
        sides = torch.cat([torch.full((1,), side, device=images.device) for side in (*size, *size)])
        return (
            per_cell(heads.tip_logits).sigmoid(),
            (cell_boxes(heads.tip_distances) / sides).clamp(0, 1),
            per_cell(heads.tool_logits).sigmoid()[..., 0],
            (cell_boxes(heads.tool_distances) / sides).clamp(0, 1),
            per_cell(heads.type_logits),
            self._suture_cells(images),
            heads.features,
        )

    def _suture_cells(self, images: Tensor) -> Tensor:
        if self.sutures is None:
            return images[:, 0, 0, 0].float() * 0  # zeros, made from the input so that the export keeps this output
        return self.sutures(images).sigmoid().square().sum((1, 2))


def pool_regions(features: Tensor, regions: Tensor) -> Tensor:
    """Returns the features in each region, on a square grid (RoIAlign)."""
    return roi_align(features.float(), regions, POOLED_SIDE, 1 / FEATURE_STRIDE, sampling_ratio=1, aligned=True)


class MaskBranch(nn.Module):
    """Predicts the mask of the instrument that spans a region, as in Mask R-CNN."""

    def __init__(self) -> None:
        super().__init__()
        # The dilations let each cell see the whole region, and so which of two crossing instruments spans it.
        self.body = nn.Sequential(*(conv(MASK_CHANNELS, MASK_CHANNELS, dilation=step) for step in (1, 2, 4, 1)))
        self.logits = nn.Conv2d(MASK_CHANNELS, 4, 1)

    def forward(self, features: Tensor, regions: Tensor) -> Tensor:
        """Returns logits as (region, row, column). A region is an image's index, followed by a box in input pixels."""
        return self.outline(pool_regions(features, regions))

    def outline(self, pooled: Tensor) -> Tensor:
        """Returns the mask logits for features that are already pooled."""
        pooled = pooled.contiguous(memory_format=torch.channels_last)
        return functional.pixel_shuffle(self.logits(self.body(pooled)), 2)[:, 0]


class Network(nn.Module):
    """All the parts of a model, as its weights store them."""

    input_ranges: Tensor | None  # see int8.py
    backbone_ranges: Tensor | None

    def __init__(self, type_counts: Sequence[int], design: Design, *, pretrained: bool = False) -> None:
        """`type_counts` has the number of types of each classifier head. Only older models have several."""
        super().__init__()
        self.type_counts = list(type_counts)
        self.design = design
        self.detector = Detector(type_counts, design, pretrained)
        self.masks = MaskBranch()
        self.sutures: SutureFinder | None = None
        self.register_buffer("input_ranges", None)
        self.register_buffer("backbone_ranges", None)

    @classmethod
    def load(cls, weights: Path) -> "Network":
        """Returns the network that these weights belong to. Its heads are read from their names and shapes."""
        state = load_file(weights)
        type_counts = [len(state["detector.tips.logits.bias"])]
        while (bias := state.get(f"detector.namers.{len(type_counts)}.logits.bias")) is not None:
            type_counts.append(len(bias))
        parts = {name.split(".")[1] for name in state if name.startswith("detector.")}
        network = cls(type_counts, Design("levels" in parts, "transformer" in parts))
        if "sutures.logits.bias" in state:
            network.sutures = SutureFinder()
        network.input_ranges = state.get("input_ranges")
        network.backbone_ranges = state.get("backbone_ranges")
        network.load_state_dict(state)
        return network.eval()
