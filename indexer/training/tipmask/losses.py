"""The losses of the heads and of the mask branch."""

import torch
from torch import Tensor
from torch.nn import functional

from indexer.detection.tipmask.network import Heads, cell_boxes, per_cell
from indexer.training.tipmask.batches import Batch

LABEL_SMOOTHING = 0.03


def quality_focal(logits: Tensor, targets: Tensor) -> Tensor:
    """Returns the quality focal loss (Li et al. 2020) of each logit."""
    entropy = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    return entropy * (logits.sigmoid() - targets).square()


def box_errors(distances: Tensor, boxes: Tensor) -> Tensor:
    """Returns 1 - GIoU for each cell. torchvision's own function would make each step wait for the GPU."""

    def area(top_left: Tensor, bottom_right: Tensor) -> Tensor:
        width, height = (bottom_right - top_left).clamp(min=0).unbind(-1)
        return width * height

    (start, end), (true_start, true_end) = cell_boxes(distances).split(2, -1), boxes.split(2, -1)
    overlap = area(start.maximum(true_start), end.minimum(true_end))
    union = area(start, end) + area(true_start, true_end) - overlap + 1e-7
    hull = area(start.minimum(true_start), end.maximum(true_end)) + 1e-7
    return 2 - overlap / union - union / hull


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)


def mask_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Returns the cross-entropy plus the Dice loss."""
    probabilities = logits.sigmoid()
    dice = 1 - (2 * (probabilities * targets).sum((1, 2)) + 1) / ((probabilities + targets).sum((1, 2)) + 1)
    return functional.binary_cross_entropy_with_logits(logits, targets) + dice.mean()


def type_loss(heads: Heads, batch: Batch) -> Tensor:
    """Returns the classifier heads' loss. Where the labels only exclude some types, any other type counts as right."""
    if not len(batch.typed_images):
        return heads.type_logits.sum() * 0
    logits = per_cell(heads.type_logits)[batch.typed_images]
    log_probabilities = (logits * batch.typed_cells[..., None]).sum(dim=1).log_softmax(dim=1)
    right = log_probabilities.masked_fill(~batch.allowed_types, -1e4).logsumexp(dim=1)
    has_one_type = batch.allowed_types.sum(1) == 1
    smoothing = LABEL_SMOOTHING * log_probabilities.mean(dim=1) * has_one_type
    return -((1 - LABEL_SMOOTHING) * right + smoothing).mean()


def tip_loss(heads: Heads, batch: Batch) -> Tensor:
    """Returns the loss of the tip head's scores and boxes."""
    scores, known, boxes, weights = batch.tips
    focal = (quality_focal(per_cell(heads.tip_logits), scores) * known).sum() / scores.sum().clamp(min=1)
    return 1.5 * focal + 2 * weighted_mean(box_errors(heads.tip_distances, boxes), weights)


def tool_loss(heads: Heads, batch: Batch) -> Tensor:
    """Returns the loss of the whole-instrument head, on the images in which every instrument has a mask."""
    scores, known, boxes, weights = batch.tools
    errors = box_errors(heads.tool_distances, boxes)
    # A cell learns to score the quality of its own box, and a small instrument counts as much as a large one.
    quality = scores * (1 - errors.detach()).clamp(min=0)[..., None]
    cells = scores.sum().clamp(min=1)
    emphasis = torch.where(weights > 0, 0.5 + 0.5 * weights * cells / weights.sum().clamp(min=1), 1)
    focal = (quality_focal(per_cell(heads.tool_logits), quality) * known)[..., 0]
    return 2 * (focal * emphasis).sum() / cells + 2 * weighted_mean(errors, weights)


def foreground_loss(logits: Tensor, batch: Batch) -> Tensor:
    """Returns the loss of the side output "any instrument", on the same images as `tool_loss`."""
    _, known, _, _ = batch.tools
    errors = functional.binary_cross_entropy_with_logits(logits.float(), batch.foreground, reduction="none")
    return weighted_mean(errors.mean((1, 2)), known[:, 0, 0])
