"""Converts weights for OpenVINO. It runs as a process of its own, so that indexing never loads torch."""

import sys
from pathlib import Path

import torch

from indexer.vision.tipmask.int8 import mark_for_int8
from indexer.vision.tipmask.layout import INPUT
from indexer.vision.tipmask.network import Network, ScoredDetector
from indexer.vision.tipmask.quiet_openvino import openvino


def export(weights: Path, folder: Path) -> None:
    network = Network.load(weights)
    mark_for_int8(network)
    detector = ScoredDetector(network).eval()
    image = torch.zeros(1, INPUT.height, INPUT.width, 3, dtype=torch.uint8)
    with torch.no_grad():
        features = detector(image)[-1]
        parts = {"detector": (detector, (image,)), "masks": (network.masks, (features, torch.zeros(1, 5)))}
        for name, (module, example) in parts.items():
            converted = openvino.convert_model(module, example_input=example, input=[list(x.shape) for x in example])
            openvino.save_model(converted, folder / f"{name}.xml", compress_to_fp16=False)


if __name__ == "__main__":
    export(*map(Path, sys.argv[1:]))
