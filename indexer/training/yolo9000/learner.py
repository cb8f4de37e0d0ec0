"""Trains YOLO9000 as in the detection paper: with flips, several input scales and the region loss."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import box_iou

from indexer.detection.architectures import SIDE_MULTIPLES
from indexer.detection.yolo9000.network import ANCHORS, Yolo
from indexer.errors import IndexerError
from indexer.structures.geometry import Floats, Pixels, Size, box_areas
from indexer.structures.recipe import InputSpec
from indexer.training.datasets import Example, LabelledSet
from indexer.training.fit import Learner, load_what_fits, warm_cosine
from indexer.training.inputs import load_input
from indexer.training.pictures import Pool
from indexer.training.plan import Plan
from indexer.training.yolo9000.anchors import cluster_anchors, shape_ious

STEPS = 20_000
BATCH_IMAGES = 16
LEARNING_RATE = 5e-4
STEPS_PER_SCALE = 10
STRIDE = SIDE_MULTIPLES["yolo9000"]
MIN_CROP = 0.65  # of the picture's side; a recovery crop is about this small
MIN_VISIBLE_TIP = 0.3
IGNORED_IOU = 0.6  # a box that fits a tip this well is not penalised, even if another anchor is responsible for the tip
OBJECT_WEIGHT = 5
RARE_EVENT_LOGIT = -4.0


def labelled_tips(example: Example, model_input: InputSpec, types: tuple[str, ...]) -> tuple[Pixels, Floats, list[int]]:
    """Returns the example's image, its tip boxes in fractions of that image, and the index of each one's type."""
    size = model_input.picture_size
    picture = load_input(example, model_input, size)
    boxes = (picture.tips / [*size, *size]).astype(np.float32)
    kept = [index for index, thing in enumerate(example.things) if thing.name in types and box_areas(boxes[index]) > 0]
    return picture.pixels, boxes[kept], [types.index(example.things[index].name) for index in kept]


class YoloLearner(Learner):
    """Trains every layer on the sets that have tip boxes."""

    network: Yolo
    design = "It is YOLO9000 on Darknet-19. It detects tips, and its masks are ellipses."

    def __init__(self, plan: Plan, sets: list[LabelledSet], start: Path | None) -> None:
        side = plan.yolo9000.side
        model_input = plan.input or InputSpec(width=side, height=side)
        sets = [labelled for labelled in sets if not labelled.has_masks]
        examples = [example for labelled in sets for example in labelled.split("train")]
        boxes = [labelled_tips(example, model_input, plan.types)[1] for example in examples]
        if not sum(map(len, boxes)):
            raise IndexerError("YOLO9000 needs `types`, and a set with tip boxes of them.")
        corners = np.concatenate(boxes)
        anchors = cluster_anchors(corners[:, 2:] - corners[:, :2])
        network = Yolo(len(plan.types), torch.from_numpy(anchors.copy()), side)
        assert network.region.bias is not None
        network.region.bias.data.view(ANCHORS, -1)[:, 4] = RARE_EVENT_LOGIT
        if start:
            load_what_fits(network, start)

        super().__init__(network, model_input, plan.steps or STEPS)
        self.batch_images = plan.batch_images or BATCH_IMAGES
        self._plan = plan
        self._anchors = anchors
        self._pool = Pool(sets)

    def make_optimiser(self) -> torch.optim.Optimizer:
        """Returns AdamW. The paper names no optimiser, and from random weights AdamW gets further than SGD."""
        return torch.optim.AdamW(self.parameters(), self._plan.learning_rate or LEARNING_RATE, fused=True)

    def rate_factor(self, step: int) -> float:
        return warm_cosine(step, self.steps)

    def loss(self, _: object, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        size = self._size_at(step)
        images, boxes, types = zip(*(self._draw(size, random) for _ in range(self.batch_images)), strict=True)
        outputs = self.network(torch.from_numpy(np.array(images)).to(device))
        return torch.stack(list(map(self._region_loss, outputs, boxes, types))).mean()

    def _size_at(self, step: int) -> Size:
        """Returns the size of this step's images. It changes at random every few steps."""
        options = self._plan.yolo9000
        random = np.random.default_rng([self._plan.seed, 1, step // STEPS_PER_SCALE])
        scale = int(random.choice(options.sides)) / options.side
        width, height = (max(round(side * scale / STRIDE), 1) * STRIDE for side in self.input.size)
        return Size(width, height)

    def _draw(self, size: Size, random: np.random.Generator) -> tuple[Pixels, Floats, list[int]]:
        """Returns a randomly cropped and flipped example, with its tip boxes and their types."""
        example, _ = self._pool.draw(random)
        pixels, boxes, types = labelled_tips(example, self.input, self._plan.types)
        crop_side = random.uniform(MIN_CROP, 1)
        corner = random.uniform(0, 1 - crop_side, 2)
        x0, y0, x1, y1 = (np.concatenate([corner, corner + crop_side]) * np.tile(Size.of(pixels), 2)).astype(int)
        image = cv2.resize(pixels[y0:y1, x0:x1], size, interpolation=cv2.INTER_AREA)
        moved = ((boxes - np.tile(corner, 2)) / crop_side).astype(np.float32)
        for axis in np.flatnonzero(random.random(2) < 0.5).tolist():  # 0 is x, and 1 is y
            image = np.flip(image, 1 - axis)
            moved[:, [axis, axis + 2]] = 1 - moved[:, [axis + 2, axis]]
        kept = np.flatnonzero(box_areas(moved.clip(0, 1)) > MIN_VISIBLE_TIP * box_areas(moved))
        return np.asarray(image, np.uint8), moved[kept].clip(0, 1), [types[index] for index in kept]

    def _region_loss(self, outputs: Tensor, boxes: Floats, types: list[int]) -> Tensor:
        """Returns one image's loss. The cell at a tip's centre is responsible for it, with the most similar anchor."""
        rows, columns = outputs.shape[:2]
        object_targets = torch.zeros_like(outputs[..., 4])
        weights = torch.ones_like(outputs[..., 4])
        total = outputs.new_zeros(())
        if len(boxes):
            predicted = self.network.boxes(outputs.detach()[None]).reshape(-1, 4)
            fits = box_iou(predicted, torch.from_numpy(boxes).to(outputs.device)).max(dim=1).values
            weights[fits.view_as(weights) > IGNORED_IOU] = 0
        for box, type_index in zip(boxes, types, strict=True):
            size = box[2:] - box[:2]
            centre = (box[:2] + box[2:]) / 2 * [columns, rows]
            column, row = centre.astype(int)
            anchor = int(shape_ious(size[None], self._anchors).argmax())
            output = outputs[row, column, anchor]
            target = outputs.new_tensor([*centre % 1, *np.log(size / self._anchors[anchor])])
            box_error = (torch.cat([output[:2].sigmoid(), output[2:4]]) - target).square().sum()
            total = total + (2 - size.prod()) * box_error  # a small box counts more
            total = total - functional.log_softmax(output[5:], dim=0)[type_index]
            object_targets[row, column, anchor] = 1
            weights[row, column, anchor] = OBJECT_WEIGHT
        objects = functional.binary_cross_entropy_with_logits(outputs[..., 4], object_targets, weights, reduction="sum")
        return total + objects / OBJECT_WEIGHT
