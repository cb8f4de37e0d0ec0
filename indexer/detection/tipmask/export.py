"""Converts weights for OpenVINO. It runs as a process of its own, so that indexing never loads torch."""

import sys
from pathlib import Path

import torch
from torch import Tensor

from indexer.detection.tipmask.int8 import mark_for_int8
from indexer.detection.tipmask.layout import INPUT, POOLED_SIDE
from indexer.detection.tipmask.network import MASK_CHANNELS, MaskBranch, Network, ScoredDetector
from indexer.utils.quiet_openvino import openvino


class ChannelsLastDetector(ScoredDetector):
    """Its features come as the kernels leave them, and as `pooled` wants them."""

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        *cells, features = super().forward(images)
        return *cells, features.permute(0, 2, 3, 1)


class Outliner(torch.nn.Module):
    def __init__(self, masks: MaskBranch) -> None:
        super().__init__()
        self.masks = masks

    def forward(self, pooled: Tensor) -> Tensor:
        return self.masks.outline(pooled.permute(0, 3, 1, 2))


def export(weights: Path, folder: Path) -> None:
    from openvino.tools.ovc import convert_model  # only once the usage reports are off

    network = Network.load(weights)
    mark_for_int8(network)
    parts = {
        "detector": (ChannelsLastDetector(network), torch.zeros(1, INPUT.height, INPUT.width, 3, dtype=torch.uint8)),
        "masks": (Outliner(network.masks), torch.zeros(1, POOLED_SIDE, POOLED_SIDE, MASK_CHANNELS)),
    }
    with torch.no_grad():
        for name, (module, example) in parts.items():
            converted = convert_model(module.eval(), example_input=example, input=list(example.shape))
            openvino.save_model(converted, folder / f"{name}.xml", compress_to_fp16=False)


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
