"""Trains the detection paper's YOLO9000: anchors by k-means, flips, several scales and the region loss."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import box_iou

from indexer.detection.yolo9000.network import ANCHORS, Yolo
from indexer.errors import IndexerError
from indexer.structures.geometry import PICTURE, Floats, Pixels, box_areas, box_ious
from indexer.training.datasets import Example, LabelledSet
from indexer.training.fit import Learner, load_what_fits, warm_cosine
from indexer.training.pictures import Pool, load
from indexer.training.plan import Plan

STEPS, BATCH_IMAGES, LEARNING_RATE = 20_000, 16, 5e-4
STEPS_PER_SCALE = 10
FORGIVEN_IOU = 0.6  # a box that fits a tip this well is not punished, even if another anchor answers for it
OBJECT_WEIGHT = 5
RARE_EVENT_LOGIT = -4.0


def shape_ious(first: Floats, second: Floats) -> Floats:
    """Of widths and heights, as if the boxes shared a corner."""
    return box_ious(*(np.hstack([np.zeros_like(sizes), sizes]) for sizes in (first, second)))


def cluster_anchors(sizes: Floats, rounds: int = 100) -> Floats:
    """k-means with 1 - IoU as the distance, started from sizes spread from small to large."""
    anchors = sizes[np.argsort(sizes.prod(axis=1))[((np.arange(ANCHORS) + 0.5) * len(sizes) / ANCHORS).astype(int)]]
    for _ in range(rounds):
        nearest = shape_ious(sizes, anchors).argmax(axis=1)
        for number in np.unique(nearest):
            anchors[number] = sizes[nearest == number].mean(axis=0)
    return anchors


class YoloLearner(Learner):
    network: Yolo

    def __init__(self, plan: Plan, sets: list[LabelledSet], start: Path | None) -> None:
        self._plan, sets = plan, [labelled for labelled in sets if not labelled.has_masks]
        boxes = [self._labels(example)[0] for labelled in sets for example in labelled.split("train")]
        if not sum(map(len, boxes)):
            raise IndexerError("YOLO9000 needs `types`, and a set with tip boxes of them.")
        corners = np.concatenate(boxes)
        self._anchors = cluster_anchors(corners[:, 2:] - corners[:, :2])
        network = Yolo(len(plan.types), torch.from_numpy(self._anchors.copy()), plan.yolo9000.side)
        assert network.region.bias is not None
        network.region.bias.data.view(ANCHORS, -1)[:, 4] = RARE_EVENT_LOGIT
        if start:
            load_what_fits(network, start)
        super().__init__(network, plan.steps or STEPS)
        self._pool, self.batch_images = Pool(sets), plan.batch_images or BATCH_IMAGES

    def make_optimiser(self) -> torch.optim.Optimizer:
        """The paper names none. From random weights, AdamW gets further than SGD."""
        return torch.optim.AdamW(self.parameters(), self._plan.learning_rate or LEARNING_RATE, fused=True)

    def rate_share(self, step: int) -> float:
        return warm_cosine(step, self.steps)

    def _labels(self, example: Example) -> tuple[Floats, list[int]]:
        """Boxes in shares of the picture, and their types."""
        boxes, types = (load(example).tips / (PICTURE * 2)).astype(np.float32), self._plan.types
        kept = [n for n, thing in enumerate(example.things) if thing.name in types and box_areas(boxes[n]) > 0]
        return boxes[kept], [types.index(example.things[n].name) for n in kept]

    def _draw(self, side: int, random: np.random.Generator) -> tuple[Pixels, Floats, list[int]]:
        """The paper's flips, and a crop as close as recovery's."""
        example, _ = self._pool.draw(random)
        boxes, kinds = self._labels(example)
        share = random.uniform(0.65, 1)
        corner = random.uniform(0, 1 - share, 2)
        x0, y0, x1, y1 = (np.concatenate([corner, corner + share]) * (PICTURE * 2)).astype(int)
        image = cv2.resize(load(example).pixels[y0:y1, x0:x1], (side, side), interpolation=cv2.INTER_AREA)
        moved = ((boxes - np.tile(corner, 2)) / share).astype(np.float32)
        for axis in np.flatnonzero(random.random(2) < 0.5).tolist():
            image, moved[:, [axis, axis + 2]] = np.flip(image, 1 - axis), 1 - moved[:, [axis + 2, axis]]
        kept = np.flatnonzero(box_areas(moved.clip(0, 1)) > 0.3 * box_areas(moved))
        return np.asarray(image, np.uint8), moved[kept].clip(0, 1), [kinds[number] for number in kept]

    def loss(self, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        side = int(
            np.random.default_rng([self._plan.seed, 1, step // STEPS_PER_SCALE]).choice(self._plan.yolo9000.sides)
        )
        images, boxes, kinds = zip(*(self._draw(side, random) for _ in range(self.batch_images)), strict=True)
        outputs = self.network(torch.from_numpy(np.array(images)).to(device))
        return torch.stack(list(map(self._region_loss, outputs, boxes, kinds))).mean()

    def _region_loss(self, outputs: Tensor, boxes: Floats, kinds: list[int]) -> Tensor:
        """Each tip is answered for by the cell of its centre, with the anchor that is most like it."""
        wanted, weights = torch.zeros_like(outputs[..., 4]), torch.ones_like(outputs[..., 4])
        total = outputs.new_zeros(())
        if len(boxes):
            found = self.network.boxes(outputs.detach()[None]).reshape(-1, 4)
            fits = box_iou(found, torch.from_numpy(boxes).to(outputs.device)).max(dim=1).values
            weights[fits.view_as(weights) > FORGIVEN_IOU] = 0
        for box, kind in zip(boxes, kinds, strict=True):
            size, centre = box[2:] - box[:2], (box[:2] + box[2:]) / 2 * len(outputs)
            anchor, (column, row) = int(shape_ious(size[None], self._anchors).argmax()), centre.astype(int)
            own, target = (
                outputs[row, column, anchor],
                outputs.new_tensor([*centre % 1, *np.log(size / self._anchors[anchor])]),
            )
            total = total + (2 - size.prod()) * (torch.cat([own[:2].sigmoid(), own[2:4]]) - target).square().sum()
            total = total - functional.log_softmax(own[5:], dim=0)[kind]
            wanted[row, column, anchor], weights[row, column, anchor] = 1, OBJECT_WEIGHT
        objects = functional.binary_cross_entropy_with_logits(outputs[..., 4], wanted, weights, reduction="sum")
        return total + objects / OBJECT_WEIGHT
