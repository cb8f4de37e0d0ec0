"""Outlines free-standing things, such as a specimen bag, with SAM 2. Their labelled box is the prompt."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.pipeline.stills import read_image
from indexer.structures.geometry import Box, Pixels, Size
from indexer.training.datasets import Example
from indexer.training.labelling.prompts import Prompt
from indexer.training.labelling.sam import Follower
from indexer.training.outlining import FrameOutlines, Outlines
from indexer.utils.tablefile import Row

# A mask that fails either test is mostly something in the box, such as the specimen or the grasper.
MIN_BOX_IOU = 0.55
MIN_FILLED_SHARE = 0.3


def fills(mask: Pixels, box: Box) -> bool:
    """Tells whether the mask is about what the box, in pixels, was drawn around."""
    x, y, width, height = cv2.boundingRect(mask)
    has_same_extent = Box(x, y, x + width, y + height).iou(box) >= MIN_BOX_IOU
    return has_same_extent and cv2.countNonZero(mask) >= MIN_FILLED_SHARE * box.width * box.height


def mask_in_box(path: Path, name: str, box: Box, follower: Follower) -> Pixels | None:
    """Returns SAM 2's mask for a box in fractions of the image, or None if it does not fill the box."""
    image = read_image(path)
    x0, y0, x1, y1 = box.in_pixels(Size.of(image))
    prompt = Prompt(Row(str(path), {}), name, corners=[(x0, y0), (x1, y1)])
    (mask,) = follower.follow([prompt], [image])
    return mask if fills(mask, Box(x0, y0, x1, y1)) else None


def add_free_standing(
    outlines: Outlines,
    frames: dict[str, Example],
    names: tuple[str, ...],
    follower: Follower,
    report: Callable[[int], None],
) -> None:
    """Adds a mask to `outlines` for each labelled box of those types that SAM 2 can outline."""
    for done, (key, example) in enumerate(frames.items(), start=1):
        for number, thing in enumerate(example.things):
            if thing.name not in names or not thing.tip:
                continue
            if (mask := mask_in_box(example.image, thing.name, thing.tip, follower)) is not None:
                rle = coco_mask.encode(np.asfortranarray(mask))
                found = outlines.setdefault(key, FrameOutlines())
                found.free_standing[number] = {"size": rle["size"], "counts": rle["counts"].decode("ascii")}
        report(done)
