"""Mask R-CNN's loss, calculated for a whole batch at once on the layers of torchvision's network.

It follows torchvision's own loss, with two differences that let typed and untyped sets train one model. An instrument
may have several right classes, and every class's box and mask outputs learn from every instrument.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional
from torchvision.models.detection import MaskRCNN
from torchvision.models.detection.image_list import ImageList
from torchvision.ops import box_area, box_iou, clip_boxes_to_image, roi_align

from indexer.training.mask_rcnn.regions import Pyramid, decode, encode, rows_at, sample, survives_nms

CANDIDATES_PER_LEVEL = 200
REGIONS_PER_MASK = 8  # the mask head is slow, so it trains on fewer regions than the box head
SMOOTH_L1_BETA = 1 / 9


class Batch(NamedTuple):
    """Images and their instruments. An image that has fewer instruments than another is filled up with empty boxes."""

    images: Tensor  # (image, row, column, RGB), as bytes
    owners: Tensor  # (image, row, column): 0 for tissue, or 1 + the index of the instrument
    boxes: Tensor  # (image, instrument, 4), in pixels
    classes: Tensor  # (image, instrument, class): whether the class is right. Class 0 is the background.


class Anchors(NamedTuple):
    """The anchors of the region proposal network (RPN), and its outputs for each."""

    boxes: Tensor  # (anchor, 4)
    logits: Tensor  # (image, anchor)
    deltas: Tensor  # (image, anchor, 4)
    counts: list[int]  # the number of anchors on each level of the pyramid


def mean_over(values: Tensor, counted: Tensor) -> Tensor:
    """Returns the mean of the values whose flag is set, or 0 if none is."""
    return (values * counted).sum() / counted.sum().clamp(min=1)


def box_errors(deltas: Tensor, targets: Tensor) -> Tensor:
    errors = functional.smooth_l1_loss(deltas, targets.expand_as(deltas), beta=SMOOTH_L1_BETA, reduction="none")
    return errors.sum(dim=-1)


def normalised(network: MaskRCNN, pixels: Tensor) -> Tensor:
    """Returns the images as torchvision's transform gives them to the backbone."""
    transform = network.transform
    colours = zip(pixels.unbind(dim=-1), transform.image_mean, transform.image_std, strict=True)
    images = torch.stack([(colour / 255 - mean) / deviation for colour, mean, deviation in colours], dim=-1)
    below, right = (-side % transform.size_divisible for side in pixels.shape[1:3])
    return functional.pad(images, (0, 0, 0, right, 0, below)).permute(0, 3, 1, 2)


def run_rpn(network: MaskRCNN, images: Tensor, levels: list[Tensor]) -> Anchors:
    logits, deltas = network.rpn.head(levels)
    # The anchors get the type of the features, and bfloat16 is too coarse for coordinates.
    shapes = [level[:1, :1].detach().float() for level in levels]
    (boxes,) = network.rpn.anchor_generator(ImageList(images, [(images.shape[2], images.shape[3])]), shapes)
    return Anchors(
        boxes,
        torch.cat([level.permute(0, 2, 3, 1).flatten(1) for level in logits], dim=1).float(),
        torch.cat([level.permute(0, 2, 3, 1).reshape(len(images), -1, 4) for level in deltas], dim=1).float(),
        [level[0].numel() for level in logits],
    )


def rpn_loss(network: MaskRCNN, anchors: Anchors, boxes: Tensor) -> Tensor:
    """Returns the RPN's loss. An anchor is positive if it fits an instrument well, or better than any other anchor."""
    matcher, sampler = network.rpn.proposal_matcher, network.rpn.fg_bg_sampler
    ious = box_iou(boxes, anchors.boxes[None])
    best_ious, matches = ious.max(dim=1)
    is_best_anchor = ((ious == ious.amax(dim=2, keepdim=True)) & (ious > 0)).any(dim=1)
    is_positive = (best_ious >= matcher.high_threshold) | is_best_anchor
    is_negative = (best_ious < matcher.low_threshold) & ~is_positive
    chosen, is_used = sample(is_positive, is_negative, sampler.batch_size_per_image, sampler.positive_fraction)

    is_positive = rows_at(is_positive, chosen).float()
    targets = encode(rows_at(boxes, rows_at(matches, chosen)), anchors.boxes[chosen], network.rpn.box_coder.weights)
    errors = functional.binary_cross_entropy_with_logits(rows_at(anchors.logits, chosen), is_positive, reduction="none")
    return mean_over(errors + box_errors(rows_at(anchors.deltas, chosen), targets) * is_positive, is_used)


@torch.no_grad()
def proposals_of(network: MaskRCNN, anchors: Anchors, batch: Batch) -> tuple[Tensor, Tensor]:
    """Returns the RPN's best boxes and then the labelled ones, and whether each is in use."""
    best_of_levels, first = [], 0
    for logits in anchors.logits.split(anchors.counts, dim=1):
        best_of_levels.append(first + logits.topk(min(CANDIDATES_PER_LEVEL, logits.shape[1])).indices)
        first += logits.shape[1]
    best = torch.cat(best_of_levels, dim=1)
    best = rows_at(best, rows_at(anchors.logits, best).argsort(dim=1, descending=True))
    boxes = clip_boxes_to_image(decode(rows_at(anchors.deltas, best), anchors.boxes[best]), batch.owners.shape[1:])
    is_used = survives_nms(boxes, network.rpn.nms_thresh) & (box_area(boxes) >= 1)
    return torch.cat([boxes, batch.boxes], dim=1), torch.cat([is_used, box_area(batch.boxes) > 0], dim=1)


class Regions(NamedTuple):
    """The proposals on which the second stage is trained. Each field has one row for each, over all the images."""

    images: Tensor  # the index of its image
    boxes: Tensor
    instruments: Tensor  # the index, in its image, of the instrument that fits best
    is_positive: Tensor
    is_used: Tensor


def sample_regions(network: MaskRCNN, proposals: Tensor, is_proposed: Tensor, boxes: Tensor) -> Regions:
    matcher, sampler = network.roi_heads.proposal_matcher, network.roi_heads.fg_bg_sampler
    best_ious, matches = box_iou(boxes, proposals).nan_to_num(0).max(dim=1)
    is_positive = is_proposed & (best_ious >= matcher.high_threshold)
    is_negative = is_proposed & ~is_positive
    chosen, is_used = sample(is_positive, is_negative, sampler.batch_size_per_image, sampler.positive_fraction)
    images = torch.arange(len(boxes), device=boxes.device)[:, None].expand_as(chosen)
    fields = images, rows_at(proposals, chosen), rows_at(matches, chosen), rows_at(is_positive, chosen) & is_used
    return Regions(*(field.flatten(0, 1) for field in (*fields, is_used)))


def box_head_loss(network: MaskRCNN, pyramid: Pyramid, regions: Regions, batch: Batch) -> Tensor:
    """Returns the loss of the regions' classes and boxes. The probabilities of a region's right classes add up."""
    heads = network.roi_heads
    pooled = pyramid.pool(regions.images, regions.boxes, heads.box_roi_pool.output_size[0])
    logits, deltas = (output.float() for output in heads.box_predictor(heads.box_head(pooled)))
    is_background = torch.arange(logits.shape[1], device=logits.device) == 0
    instrument_classes = batch.classes[regions.images, regions.instruments]
    is_right = torch.where(regions.is_positive[:, None], instrument_classes, is_background)
    class_errors = -logits.log_softmax(dim=1).masked_fill(~is_right, -torch.inf).logsumexp(dim=1)
    targets = encode(batch.boxes[regions.images, regions.instruments], regions.boxes, heads.box_coder.weights)
    errors = box_errors(deltas.unflatten(1, (-1, 4))[:, 1:], targets[:, None]).mean(dim=1)
    return mean_over(class_errors + errors * regions.is_positive, regions.is_used)


def mask_head_loss(network: MaskRCNN, pyramid: Pyramid, regions: Regions, batch: Batch) -> Tensor:
    """Returns the loss of the masks of some positive regions."""
    heads = network.roi_heads
    lots = torch.rand(len(regions.boxes), device=regions.boxes.device) + regions.is_positive
    chosen = lots.topk(max(len(lots) // REGIONS_PER_MASK, 1)).indices
    images, boxes, instruments, is_positive, _ = (field[chosen] for field in regions)
    pooled = pyramid.pool(images, boxes, heads.mask_roi_pool.output_size[0])
    logits = heads.mask_predictor(heads.mask_head(pooled.contiguous(memory_format=torch.channels_last)))[:, 1:].float()

    count = batch.boxes.shape[1]
    masks = batch.owners[:, None] == torch.arange(1, count + 1, device=boxes.device)[:, None, None]
    rois = torch.cat([(images * count + instruments)[:, None].float(), boxes], dim=1)
    targets = roi_align(masks.flatten(0, 1)[:, None].float(), rois, logits.shape[-1])
    errors = functional.binary_cross_entropy_with_logits(logits, targets.expand_as(logits), reduction="none")
    return mean_over(errors.mean(dim=(1, 2, 3)), is_positive)


def batch_loss(network: MaskRCNN, batch: Batch) -> Tensor:
    """Returns the sum of all the network's losses."""
    images = normalised(network, batch.images)
    features = network.backbone(images)
    anchors = run_rpn(network, images, list(features.values()))
    regions = sample_regions(network, *proposals_of(network, anchors, batch), batch.boxes)
    pyramid = Pyramid([features[name] for name in network.roi_heads.box_roi_pool.featmap_names])
    return (
        rpn_loss(network, anchors, batch.boxes)
        + box_head_loss(network, pyramid, regions, batch)
        + mask_head_loss(network, pyramid, regions, batch)
    )
