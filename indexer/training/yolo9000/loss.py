"""YOLO9000's region loss. The cell at a tip's centre is responsible for it, with the most similar anchor."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import box_iou

from indexer.detection.yolo9000.network import ANCHORS
from indexer.structures.geometry import Floats, Size
from indexer.training.yolo9000.anchors import shape_ious

IGNORED_IOU = 0.6  # a box that fits a tip this well is not penalised, even if another anchor is responsible for the tip
OBJECT_WEIGHT = 5
NO_TIP = -1


class Tip(NamedTuple):
    """One labelled tip."""

    box: Floats  # in fractions of the image
    type_index: int


class Targets(NamedTuple):
    """What the network should give for a batch."""

    boxes: Tensor  # (image, tip, 4), filled up with empty boxes
    types: Tensor  # (image, row, column, anchor): the type of the tip that it is responsible for, or NO_TIP
    offsets: Tensor  # (image, row, column, anchor, 4): that tip's place in the cell, and its size against the anchor's
    box_weights: Tensor  # (image, row, column, anchor)


def targets_for(images_tips: list[list[Tip]], anchors: Floats, grid: Size) -> Targets:
    """Returns the targets for the tips of each image. `grid` is the number of columns and rows of cells."""
    shape = len(images_tips), grid.height, grid.width, ANCHORS
    boxes = np.zeros((len(images_tips), max(1, *map(len, images_tips)), 4), np.float32)
    types = np.full(shape, NO_TIP, np.int64)
    offsets = np.zeros((*shape, 4), np.float32)
    box_weights = np.zeros(shape, np.float32)
    for image, tips in enumerate(images_tips):
        for number, (box, type_index) in enumerate(tips):
            size = box[2:] - box[:2]
            centre = (box[:2] + box[2:]) / 2 * grid
            column, row = centre.astype(int)
            anchor = int(shape_ious(size[None], anchors).argmax())
            boxes[image, number] = box
            types[image, row, column, anchor] = type_index
            offsets[image, row, column, anchor] = *centre % 1, *np.log(size / anchors[anchor])
            box_weights[image, row, column, anchor] = 2 - size.prod()  # a small box counts more
    return Targets(*map(torch.from_numpy, (boxes, types, offsets, box_weights)))


def region_loss(outputs: Tensor, predicted_boxes: Tensor, targets: Targets) -> Tensor:
    """Returns the mean loss of the images, from the network's outputs and the boxes that those predict."""
    is_responsible = targets.types != NO_TIP
    best_ious = box_iou(predicted_boxes.detach().flatten(1, 3), targets.boxes).amax(dim=2).view_as(is_responsible)
    object_weights = torch.where(is_responsible, 1, (best_ious <= IGNORED_IOU) / OBJECT_WEIGHT)
    object_loss = functional.binary_cross_entropy_with_logits(
        outputs[..., 4], is_responsible.float(), object_weights, reduction="sum"
    )
    offsets = torch.cat([outputs[..., :2].sigmoid(), outputs[..., 2:4]], dim=-1)
    box_loss = ((offsets - targets.offsets).square().sum(dim=-1) * targets.box_weights).sum()
    type_loss = functional.cross_entropy(
        outputs[..., 5:].flatten(0, 3), targets.types.flatten(), ignore_index=NO_TIP, reduction="sum"
    )
    return (object_loss + box_loss + type_loss) / len(outputs)
