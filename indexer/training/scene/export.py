"""Saves a trained network in the form that `indexer.scene.network` runs."""

from pathlib import Path

import torch

from indexer.structures.geometry import Size
from indexer.utils.quiet_openvino import openvino


def save_small_network(network: torch.nn.Module, size: Size, path: Path) -> None:
    """Writes `path` (.xml) and a .bin beside it. The network takes bytes of shape (1, row, column, RGB)."""
    from openvino.tools.ovc import convert_model  # only once the usage reports are off

    example = torch.zeros(1, size.height, size.width, 3, dtype=torch.uint8)
    with torch.no_grad():
        converted = convert_model(network.eval(), example_input=example, input=list(example.shape))
    openvino.save_model(converted, path, compress_to_fp16=True)
