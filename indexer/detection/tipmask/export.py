"""Converts weights for OpenVINO. It runs as a process of its own, so that indexing never loads torch."""

import sys
from pathlib import Path

import torch
from torch import Tensor

from indexer.detection.tipmask.int8 import mark_for_int8
from indexer.detection.tipmask.layout import POOLED_SIDE
from indexer.detection.tipmask.network import MASK_CHANNELS, MaskBranch, Network, ScoredDetector
from indexer.structures.geometry import Size
from indexer.utils.quiet_openvino import openvino


class ChannelsLastDetector(ScoredDetector):
    """Gives its features with the channels last, as OpenVINO computes them and as `pooled` needs them."""

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        *cells, features = super().forward(images)
        return *cells, features.permute(0, 2, 3, 1)


class PooledMaskBranch(torch.nn.Module):
    """The mask branch without its RoIAlign, which `pooled` does instead."""

    def __init__(self, masks: MaskBranch) -> None:
        super().__init__()
        self.masks = masks

    def forward(self, pooled: Tensor) -> Tensor:
        return self.masks.outline(pooled.permute(0, 3, 1, 2))


def export(weights: Path, folder: Path, size: Size) -> None:
    """Writes the detector, for images of that size, and the mask branch into the folder."""
    from openvino.tools.ovc import convert_model  # imported late, after OpenVINO's telemetry is switched off

    network = Network.load(weights)
    mark_for_int8(network)
    parts = {
        "detector": (ChannelsLastDetector(network), torch.zeros(1, size.height, size.width, 3, dtype=torch.uint8)),
        "masks": (PooledMaskBranch(network.masks), torch.zeros(1, POOLED_SIDE, POOLED_SIDE, MASK_CHANNELS)),
    }
    with torch.no_grad():
        for name, (module, example) in parts.items():
            converted = convert_model(module.eval(), example_input=example, input=list(example.shape))
            openvino.save_model(converted, folder / f"{name}.xml", compress_to_fp16=False)


if __name__ == "__main__":
    export(Path(sys.argv[1]), Path(sys.argv[2]), Size(int(sys.argv[3]), int(sys.argv[4])))
