"""The detection paper's network: YOLO9000 on Darknet-19 (Redmon and Farhadi 2017). It finds tips and has no masks."""

from collections.abc import Iterable
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

ANCHORS = 5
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


class Yolo(nn.Module):
    """The network, with its anchors."""

    anchors: Tensor  # widths and heights, in fractions of the image
    side: Tensor  # of the square input, for a model whose model.json states no input size

    def __init__(self, types: int, anchors: Tensor, side: int) -> None:
        super().__init__()
        self.register_buffer("anchors", anchors.flatten())
        self.register_buffer("side", torch.tensor(side))
        inputs = [3, *(stage[-1][0] for stage in STAGES[:-1])]
        self.darknet = nn.ModuleList(map(convolutions, inputs, STAGES))
        self.deep = convolutions(1024, [(1024, 3), (1024, 3)])
        self.passthrough = convolutions(512, [(64, 1)])
        self.joint = convolutions(1024 + 4 * 64, [(1024, 3)])
        self.region = nn.Conv2d(1024, ANCHORS * (5 + types), 1)

    @classmethod
    def load(cls, weights: Path) -> "Yolo":
        """Returns the network that these weights belong to."""
        state = load_file(weights)
        types = len(state["region.bias"]) // ANCHORS - 5
        network = cls(types, state["anchors"], int(state["side"]))
        network.load_state_dict(state)
        return network

    def forward(self, images: Tensor) -> Tensor:
        """Returns (image, row, column, anchor, output). The outputs are x, y, width, height, object, and each type."""
        features = fine = images.permute(0, 3, 1, 2).float() / 255
        for number, stage in enumerate(self.darknet):
            fine = features
            features = stage(functional.max_pool2d(features, 2) if number else features)
        features = torch.cat([functional.pixel_unshuffle(self.passthrough(fine), 2), self.deep(features)], dim=1)
        return self.region(self.joint(features)).permute(0, 2, 3, 1).unflatten(3, (ANCHORS, -1)).float()

    def boxes(self, outputs: Tensor) -> Tensor:
        """Returns the box that each output of `forward` predicts, in fractions of the image."""
        rows, columns = outputs.shape[1:3]
        xs, ys = (torch.arange(count, device=outputs.device) for count in (columns, rows))
        cells = torch.stack(torch.meshgrid(xs, ys, indexing="xy"), dim=-1)[:, :, None]
        positions = cells + outputs[..., :2].sigmoid()
        centres = torch.stack([positions[..., 0] / columns, positions[..., 1] / rows], dim=-1)
        halves = self.anchors.view(ANCHORS, 2) * outputs[..., 2:4].clamp(max=4).exp() / 2
        return torch.cat([centres - halves, centres + halves], dim=-1)
