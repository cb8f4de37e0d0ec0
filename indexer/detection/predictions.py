"""The arrays that a plug-in returns for one image: how they are checked, and how they become detections."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from indexer.detection.merging import LabelledMask, group_by_instrument, have_same_mask
from indexer.structures.detections import Detection
from indexer.structures.geometry import WHOLE, Box, Floats, Size
from indexer.structures.masks import Mask

MAX_PREDICTIONS = 100  # only the best ones of an image are read
MAX_MASK_SIDE = 256  # a larger mask is reduced to a grid with this many cells across
SAME_BOX_IOU = 0.7  # high, because two instruments that cross have similar boxes


@dataclass(frozen=True)
class Predictions:
    """What a network predicts for one image of H rows and W columns, as NumPy arrays, CPU tensors or lists.

    Attributes:
        boxes: (N, 4). The x0, y0, x1, y1 of each whole instrument, in pixels of the image.
        scores: (N,). The probability of each, from 0 to 1.
        labels: (N,). The index of each one's type in the model's `types`, from 0. The index after the last type
            means Other. Without labels, every instrument is Other.
        masks: (N, H, W) or (N, 1, H, W). Booleans, or probabilities from 0 to 1. Without masks, each instrument's mask
            is the ellipse that touches the sides of its box.
        tip_boxes: (N, 4). The box around each one's tip, in pixels. A box without area means that the tip is not seen.
    """

    boxes: ArrayLike
    scores: ArrayLike
    labels: ArrayLike | None = None
    masks: ArrayLike | None = None
    tip_boxes: ArrayLike | None = None


class PredictionError(ValueError):
    """An array has a wrong shape or a wrong value."""


def checked(name: str, values: ArrayLike, shape: tuple[int, ...], *, maximum: float | None = None) -> Floats:
    """Returns the values as an array of that shape. With `maximum`, they must lie between 0 and that."""
    array = as_array(name, values)
    if array.size == 0 and shape[0] == 0:
        return array.reshape(shape)
    if array.shape != shape:
        raise PredictionError(f"`{name}` must have the shape {shape}, but has {array.shape}.")
    if not np.isfinite(array).all():
        raise PredictionError(f"`{name}` has a value that is NaN or infinite.")
    if maximum is not None and (array.min() < 0 or array.max() > maximum):
        raise PredictionError(f"`{name}` must be from 0 to {maximum}, but is from {array.min():g} to {array.max():g}.")
    return array


def as_array(name: str, values: ArrayLike) -> NDArray[Any]:
    try:
        return np.asarray(values, np.float32)
    except (TypeError, ValueError, RuntimeError) as error:
        raise PredictionError(f"`{name}` must be an array of numbers on the CPU: {error}") from error


def checked_boxes(name: str, values: ArrayLike, count: int, size: Size) -> list[Box]:
    """Returns the boxes in fractions of the image."""
    corners = checked(name, values, (count, 4))
    if (corners[:, 2:] < corners[:, :2]).any():
        raise PredictionError(f"`{name}` must be x0, y0, x1, y1, but one has x1 < x0 or y1 < y0.")
    return [Box(*row) for row in (corners / [*size, *size]).tolist()]


def checked_labels(values: ArrayLike | None, count: int, type_count: int) -> list[int]:
    if values is None:
        return [type_count] * count
    labels = checked("labels", values, (count,), maximum=type_count)
    if (labels % 1).any():
        raise PredictionError("`labels` must be whole numbers.")
    return labels.astype(int).tolist()


def checked_masks(values: ArrayLike, count: int, size: Size) -> Floats:
    masks = as_array("masks", values)
    if masks.ndim == 4 and masks.shape[1] == 1:
        masks = masks[:, 0]
    return checked("masks", masks, (count, size.height, size.width), maximum=1)


def mask_from(probabilities: Floats) -> Mask | None:
    """Returns the mask that an image of probabilities shows, or None if it is empty."""
    x, y, width, height = cv2.boundingRect((probabilities > 0.5).view(np.uint8))
    if not width:
        return None
    longest = max(width, height)
    side = min(longest, MAX_MASK_SIDE)
    method = cv2.INTER_AREA if min(width, height) > side else cv2.INTER_LINEAR
    grid = cv2.resize(probabilities[y : y + height, x : x + width], (side, side), interpolation=method)
    region = Box(x, y, x + width, y + height).within(Box(0, 0, *probabilities.shape[::-1]))
    return Mask(region, np.asarray(2 * grid - 1, np.float32))


def have_same_box(first: LabelledMask, second: LabelledMask) -> bool:
    return first.box.iou(second.box) >= SAME_BOX_IOU


def to_detections(predictions: Predictions, size: Size, type_count: int, min_score: float) -> list[Detection]:
    """Returns one detection for each instrument that reaches the score, best first. It raises `PredictionError`."""
    count = as_array("scores", predictions.scores).size
    scores = checked("scores", predictions.scores, (count,), maximum=1)
    boxes = checked_boxes("boxes", predictions.boxes, count, size)
    labels = checked_labels(predictions.labels, count, type_count)
    masks = None if predictions.masks is None else checked_masks(predictions.masks, count, size)
    tips = None if predictions.tip_boxes is None else checked_boxes("tip_boxes", predictions.tip_boxes, count, size)

    candidates = []
    for index in np.argsort(-scores, kind="stable")[:MAX_PREDICTIONS]:
        if not scores[index] or not boxes[index].overlap(WHOLE):
            continue
        box = boxes[index].clipped(WHOLE)
        mask = None if masks is None else mask_from(masks[index])
        tip_box = tips[index].clipped(WHOLE) if tips and tips[index].overlap(WHOLE) else None
        candidates.append(LabelledMask(float(scores[index]), labels[index], mask or Mask.ellipse(box), box, tip_box))

    groups = group_by_instrument(candidates, type_count, have_same_box if masks is None else have_same_mask)
    return [
        Detection(group.best.score, group.best.box, group.best.mask, group.best.tip_box, group.type_scores)
        for group in groups
        if group.best.score >= min_score
    ]
