"""Operations on the boxes of a whole batch, for Mask R-CNN's loss.

torchvision does these for one image at a time, with results whose lengths vary, so the CPU waits for the GPU about
twenty times for each image. Here every result has a fixed shape, and a flag tells which of its rows are in use.
Boxes are x0, y0, x1, y1 in pixels.
"""

import math

import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import box_area, box_iou, roi_align

MAX_LOG_GROWTH = math.log(1000 / 16)
NMS_ROUNDS = 4
FINEST_STRIDE = 4
CANONICAL_SIDE, CANONICAL_LEVEL = 224, 2  # a box of this size is pooled from that level of the pyramid


def rows_at(values: Tensor, indexes: Tensor) -> Tensor:
    """Returns values[image, indexes[image]] for each image."""
    return values[torch.arange(len(values), device=values.device)[:, None], indexes]


def centres_and_sizes(boxes: Tensor) -> tuple[Tensor, Tensor]:
    return (boxes[..., :2] + boxes[..., 2:]) / 2, boxes[..., 2:] - boxes[..., :2]


def encode(boxes: Tensor, references: Tensor, weights: tuple[float, ...]) -> Tensor:
    """Returns the deltas that turn the references into the boxes. `weights` are those of torchvision's `BoxCoder`."""
    centres, sizes = centres_and_sizes(boxes)
    reference_centres, reference_sizes = centres_and_sizes(references)
    reference_sizes = reference_sizes.clamp(min=1)  # an unused row is an empty box, and must not give NaN
    shifts = (centres - reference_centres) / reference_sizes
    growths = (sizes.clamp(min=1) / reference_sizes).log()
    return torch.cat([shifts * weights[0], growths * weights[2]], dim=-1)


def decode(deltas: Tensor, references: Tensor) -> Tensor:
    """Returns the boxes that unweighted deltas make of the references."""
    reference_centres, reference_sizes = centres_and_sizes(references)
    centres = reference_centres + deltas[..., :2] * reference_sizes
    halves = deltas[..., 2:].clamp(max=MAX_LOG_GROWTH).exp() * reference_sizes / 2
    return torch.cat([centres - halves, centres + halves], dim=-1)


def survives_nms(boxes: Tensor, max_iou: float) -> Tensor:
    """Tells which boxes non-maximum suppression keeps. They are (image, box, 4), best first.

    This is Cluster-NMS (Zheng et al. 2020). Each round comes closer to the usual result, and a few are enough.
    """
    suppresses = (box_iou(boxes, boxes) > max_iou).triu(diagonal=1)
    kept = ~suppresses.any(dim=1)
    for _ in range(NMS_ROUNDS):
        kept = ~(suppresses & kept[:, :, None]).any(dim=1)
    return kept


def sample(is_positive: Tensor, is_negative: Tensor, count: int, positive_share: float) -> tuple[Tensor, Tensor]:
    """Draws `count` boxes of each image, of which at most that share is positive.

    It returns their indexes, and whether each is in use. An image with too few boxes has unused ones.
    """
    count = min(count, is_positive.shape[1])
    lots = torch.rand(is_positive.shape, device=is_positive.device) + 1
    positive_lots, positives = (lots * is_positive).topk(int(count * positive_share))
    priorities = (lots * is_negative).scatter_add(1, positives, 2 * positive_lots)
    chosen, indexes = priorities.topk(count)
    return indexes, chosen > 0


class Pyramid:
    """The levels of a feature pyramid, one below the other in a single map, so that one RoIAlign serves them all."""

    def __init__(self, levels: list[Tensor]) -> None:
        width = levels[0].shape[-1] + 1
        # Repeating the last row and column gives a box at a level's edge the values that it would get from that level.
        padded = [torch.cat([level, level[..., -1:]], dim=3) for level in levels]
        padded = [torch.cat([level, level[:, :, -1:]], dim=2) for level in padded]
        self._heights = [level.shape[2] for level in padded]
        self._map = torch.cat([functional.pad(level, (0, width - level.shape[3])) for level in padded], dim=2)
        self._map = self._map.to(torch.float32, memory_format=torch.contiguous_format)

    def pool(self, images: Tensor, boxes: Tensor, side: int) -> Tensor:
        """Returns (box, channel, side, side), like `MultiScaleRoIAlign`. `images` says which image each box is in."""
        levels = (CANONICAL_LEVEL + (box_area(boxes).sqrt() / CANONICAL_SIDE).log2() + 1e-6).floor()
        levels = levels.clamp(0, len(self._heights) - 1)
        tops = sum(height * (levels > level) for level, height in enumerate(self._heights))
        x0, y0, x1, y1 = (boxes / (FINEST_STRIDE * 2 ** levels[:, None])).unbind(dim=1)
        rois = torch.stack([images.float(), x0, y0 + tops, x1, y1 + tops], dim=1)
        return roi_align(self._map, rois, side, sampling_ratio=2)
