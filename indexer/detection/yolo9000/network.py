"""The detection paper's network: YOLO9000 on Darknet-19 (Redmon and Farhadi 2017). It finds tips and has no masks."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from indexer.detection.merging import merge_cells
from indexer.detection.runner import Runner
from indexer.structures.detections import Detection
from indexer.structures.geometry import Pixels, Size
from indexer.structures.masks import Mask
from indexer.structures.recipe import ModelSpec
from indexer.structures.resizing import resized

ANCHORS = 5
SAME_TIP_IOU = 0.4
BATCH_IMAGES = 8
# Darknet-19's convolutions, as channels and kernel. A pooling comes between two stages.
STAGES = (
    [(32, 3)],
    [(64, 3)],
    [(128, 3), (64, 1), (128, 3)],
    [(256, 3), (128, 1), (256, 3)],
    [(512, 3), (256, 1), (512, 3), (256, 1), (512, 3)],
    [(1024, 3), (512, 1), (1024, 3), (512, 1), (1024, 3)],
)


def convolutions(inputs: int, layers: Iterable[tuple[int, int]]) -> nn.Sequential:
    modules: list[nn.Module] = []
    for outputs, kernel in layers:
        convolution = nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False)
        modules += [convolution, nn.BatchNorm2d(outputs), nn.LeakyReLU(0.1, inplace=True)]
        inputs = outputs
    return nn.Sequential(*modules)


class Yolo(nn.Module):
    anchors: Tensor  # widths and heights in shares of the image
    side: Tensor  # of the square in which it detects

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
        state = load_file(weights)
        network = cls(len(state["region.bias"]) // ANCHORS - 5, state["anchors"], int(state["side"]))
        network.load_state_dict(state)
        return network

    def forward(self, images: Tensor) -> Tensor:
        """From square RGB images to (image, row, column, anchor, output): x, y, width, height, object, each type."""
        features = fine = images.permute(0, 3, 1, 2).float() / 255
        for number, stage in enumerate(self.darknet):
            fine, features = features, stage(functional.max_pool2d(features, 2) if number else features)
        features = torch.cat([functional.pixel_unshuffle(self.passthrough(fine), 2), self.deep(features)], dim=1)
        return self.region(self.joint(features)).permute(0, 2, 3, 1).unflatten(3, (ANCHORS, -1)).float()

    def boxes(self, outputs: Tensor) -> Tensor:
        """Corners in shares of the image."""
        steps = torch.arange(outputs.shape[1], device=outputs.device)
        cells = torch.stack(torch.meshgrid(steps, steps, indexing="xy"), dim=-1)[:, :, None]
        centres = (cells + outputs[..., :2].sigmoid()) / len(steps)
        halves = self.anchors.view(ANCHORS, 2) * outputs[..., 2:4].clamp(max=4).exp() / 2
        return torch.cat([centres - halves, centres + halves], dim=-1)


class YoloDetector:
    def __init__(self, spec: ModelSpec, weights: Path, device: str) -> None:
        self._runner = Runner(device)
        self.spec, self.description = spec, self._runner.description
        self._network = self._runner.place(Yolo.load(weights))
        self._size = Size(int(self._network.side), int(self._network.side))

    def _step(self, images: Tensor) -> tuple[Tensor, ...]:
        outputs = self._network(images)
        scores = outputs[..., 4:5].sigmoid() * outputs[..., 5:].softmax(dim=-1)
        return scores.flatten(1, 3), self._network.boxes(outputs).clamp(0, 1).flatten(1, 3)

    def detect(self, pictures: Sequence[Pixels] | Pixels, min_score: float) -> list[list[Detection]]:
        outputs = self._runner.joined(self._step, resized(pictures, self._size), BATCH_IMAGES)
        return [
            [
                Detection(score, box, Mask.ellipse(box), box, tuple(each / sum(types) for each in types))
                for score, box, types in merge_cells(scores, boxes, min_score, SAME_TIP_IOU)
            ]
            for scores, boxes in zip(*(output.cpu().numpy() for output in outputs), strict=True)
        ]
