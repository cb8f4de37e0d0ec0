"""What training minimises."""

import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import generalized_box_iou_loss

from indexer.detection.tipmask.network import Heads, cell_boxes, per_cell
from indexer.training.tipmask.batches import Batch

NAME_SMOOTHING = 0.03


def quality_focal(logits: Tensor, targets: Tensor) -> Tensor:
    entropy = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    return entropy * (logits.sigmoid() - targets).square()


def box_errors(reach: Tensor, boxes: Tensor) -> Tensor:
    """1 - GIoU for each cell."""
    return generalized_box_iou_loss(cell_boxes(reach), boxes)


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)


def mask_loss(logits: Tensor, targets: Tensor) -> Tensor:
    probabilities = logits.sigmoid()
    rng = 1 - (2 * (probabilities * targets).sum((1, 2)) + 1) / ((probabilities + targets).sum((1, 2)) + 1)
    return functional.binary_cross_entropy_with_logits(logits, targets) + rng.mean()


def name_loss(heads: Heads, batch: Batch) -> Tensor:
    """Where the labels only rule names out, any other name is right."""
    if not len(batch.named_images):
        return heads.name_logits.sum() * 0
    votes = per_cell(heads.name_logits)[batch.named_images]
    probabilities = (votes * batch.named_cells[..., None]).sum(dim=1).log_softmax(dim=1)
    right = probabilities.masked_fill(~batch.right_names, -1e4).logsumexp(dim=1)
    return -(
        (1 - NAME_SMOOTHING) * right + NAME_SMOOTHING * probabilities.mean(dim=1) * (batch.right_names.sum(1) == 1)
    ).mean()


def tip_loss(heads: Heads, batch: Batch) -> Tensor:
    scores, known, boxes, weights = batch.tips
    focal = (quality_focal(per_cell(heads.tip_logits), scores) * known).sum() / scores.sum().clamp(min=1)
    return 1.5 * focal + 2 * weighted_mean(box_errors(heads.tip_reach, boxes), weights)


def tool_loss(heads: Heads, batch: Batch) -> Tensor:
    scores, _, boxes, weights = batch.tools
    errors = box_errors(heads.tool_reach[: len(scores)], boxes)
    # A cell learns to score the quality of its own box, and a small instrument counts as much as a large one.
    quality = scores * (1 - errors.detach()).clamp(min=0)[..., None]
    cells = scores.sum().clamp(min=1)
    emphasis = torch.where(weights > 0, 0.5 + 0.5 * weights * cells / weights.sum().clamp(min=1), 1)
    focal = quality_focal(per_cell(heads.tool_logits[: len(scores)]), quality)[..., 0]
    return 2 * (focal * emphasis).sum() / cells + 2 * weighted_mean(errors, weights)
