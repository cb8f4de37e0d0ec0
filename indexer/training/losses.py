"""What training minimises."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import generalized_box_iou_loss

from indexer.training.batches import Batch
from indexer.vision.network import MASK_CHANNELS, Network, cell_boxes, per_cell


def quality_focal(logits: Tensor, targets: Tensor) -> Tensor:
    entropy = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    return entropy * (logits.sigmoid() - targets).square()


def box_errors(reach: Tensor, boxes: Tensor) -> Tensor:
    """1 - GIoU for each cell."""
    return generalized_box_iou_loss(cell_boxes(reach), boxes)


def weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)


def mask_loss(logits: Tensor, targets: Tensor) -> Tensor:
    chances = logits.sigmoid()
    dice = 1 - (2 * (chances * targets).sum((1, 2)) + 1) / ((chances + targets).sum((1, 2)) + 1)
    return functional.binary_cross_entropy_with_logits(logits, targets) + dice.mean()


class Objective(nn.Module):
    """The network, with a side output for "any instrument" that only training uses."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network
        self.foreground = nn.Conv2d(MASK_CHANNELS, 1, 1)

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        heads = self.network.detector(batch.images)
        masked = len(batch.foreground)
        features = heads.features[:masked]

        scores, known, boxes, weights = batch.tips
        losses = {
            "tip": 1.5 * (quality_focal(per_cell(heads.tip_logits), scores) * known).sum() / scores.sum().clamp(min=1),
            "tip box": 2 * weighted_mean(box_errors(heads.tip_reach, boxes), weights),
        }

        scores, _, boxes, weights = batch.tools
        errors = box_errors(heads.tool_reach[:masked], boxes)
        # A cell learns to score the quality of its own box, and a small instrument counts as much as a large one.
        quality = scores * (1 - errors.detach()).clamp(min=0)[..., None]
        cells = scores.sum().clamp(min=1)
        emphasis = torch.where(weights > 0, 0.5 + 0.5 * weights * cells / weights.sum().clamp(min=1), 1)
        focal = quality_focal(per_cell(heads.tool_logits[:masked]), quality)[..., 0]
        losses["tool"] = 2 * (focal * emphasis).sum() / cells
        losses["tool box"] = 2 * weighted_mean(errors, weights)

        side = self.foreground(features)[:, 0].float()
        losses["foreground"] = 3 * functional.binary_cross_entropy_with_logits(side, batch.foreground)
        if len(batch.regions):
            losses["mask"] = mask_loss(self.network.masks(features, batch.regions).float(), batch.masks)
        return losses
