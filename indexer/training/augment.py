"""Random views of a labelled picture, at the network's input size."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.records.geometry import Floats, Pixels, box_areas
from indexer.training.datasets import Example
from indexer.vision.layout import INPUT, PICTURE
from indexer.vision.stills import read_still

LEAST_MASK_PIXELS = 30
LEAST_VISIBLE_TIP = 0.3


@dataclass
class View:
    image: Pixels
    tip_names: list[str]
    tip_boxes: Floats
    mask_names: list[str]
    owners: Pixels  # for each pixel, 0 for tissue or 1 + the position in `mask_names`

    def masks(self) -> list[tuple[str, Pixels]]:
        found = ((name, (self.owners == number).view(np.uint8)) for number, name in enumerate(self.mask_names, 1))
        return [(name, mask) for name, mask in found if cv2.countNonZero(mask) >= LEAST_MASK_PIXELS]


@lru_cache(maxsize=8000)  # under 5 GB
def load(example: Example) -> tuple[Pixels, Pixels | None]:
    picture, _ = read_still(example.image)
    if not example.outlines:
        return picture, None
    owners = np.zeros(picture.shape[:2], np.uint8)
    for number, outline in enumerate(example.outlines, 1):
        mask = cv2.resize(coco_mask.decode(outline.rle), PICTURE, interpolation=cv2.INTER_NEAREST_EXACT)
        owners[mask > 0] = number
    return picture, owners


def random_transform(random: np.random.Generator, degrees: float) -> Floats:
    """An affine map from picture to input. Its zoom reaches that of the recovery crops."""
    zoom = np.exp(random.uniform(np.log(0.7), np.log(1.6))) * INPUT.width / PICTURE.width
    stretch = np.exp(random.uniform(-0.18, 0.18))
    angle = np.radians(random.uniform(-degrees, degrees) + 90 * (random.random() < 0.12))
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    flips = np.where(random.random(2) < (0.5, 0.3), -1, 1)
    linear = rotation * flips * zoom * [stretch, 1 / stretch]
    centre = np.multiply(PICTURE, 0.5 + random.uniform(-0.18, 0.18, 2))
    return np.column_stack([linear, np.divide(INPUT, 2) - linear @ centre]).astype(np.float32)


def move_boxes(boxes: Floats, transform: Floats) -> Floats:
    """Bounds the ellipse in each box: bounding its corners would grow the box with every rotation."""
    linear, shift = transform[:, :2], transform[:, 2]
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2 @ linear.T + shift
    halves = np.sqrt(((boxes[:, 2:] - boxes[:, :2]) / 2) ** 2 @ (linear**2).T)
    return np.hstack([centres - halves, centres + halves])


def warp(pixels: Pixels, transform: Floats, method: int) -> Pixels:
    # OpenCV counts from the centre of the first pixel, and we from its corner.
    centred = transform.copy()
    centred[:, 2] += transform[:, :2].sum(axis=1) / 2 - 0.5
    return np.asarray(cv2.warpAffine(pixels, centred, INPUT, flags=method), np.uint8)


def random_view(example: Example, random: np.random.Generator) -> View:
    picture, owners = load(example)
    transform = random_transform(random, degrees=15 if example.tips else 35)
    boxes = np.array([tip.box for tip in example.tips], np.float32).reshape(-1, 4) * np.array(PICTURE * 2, np.float32)
    boxes = move_boxes(boxes, transform)
    clipped = boxes.clip(0, np.array(INPUT * 2, np.float32))
    visible = box_areas(clipped) > LEAST_VISIBLE_TIP * box_areas(boxes)
    image = warp(picture, transform, cv2.INTER_LINEAR)
    return View(
        image,
        tip_names=[tip.name for tip, kept in zip(example.tips, visible, strict=True) if kept],
        tip_boxes=clipped[visible],
        mask_names=[outline.name for outline in example.outlines],
        owners=np.zeros_like(image[..., 0]) if owners is None else warp(owners, transform, cv2.INTER_NEAREST),
    )


def paste_instruments(view: View, donor: View) -> None:
    """Lays another operation's instruments over the view, so that the model cannot rely on the tissue."""
    covered = donor.owners > 0
    opacity = cv2.blur(covered.astype(np.float32), (3, 3))
    view.image = np.asarray(cv2.blendLinear(donor.image, view.image, opacity, 1 - opacity), np.uint8)
    view.owners[covered] = donor.owners[covered] + len(view.mask_names)
    view.mask_names += donor.mask_names


def recolour(image: Pixels, random: np.random.Generator) -> Pixels:
    """Imitates other cameras: exposure, white balance, haze, saturation and focus."""
    levels = np.linspace(0, 1, 256)[:, None] ** np.exp(random.uniform(-0.4, 0.4))
    levels = levels * np.exp(random.uniform(-0.35, 0.25) + random.uniform(-0.12, 0.12, 3))
    haze = random.uniform(0, 0.3) * (random.random() < 0.2)
    table = ((levels * (1 - haze) + haze * 0.7).clip(0, 1) * 255).astype(np.uint8)
    saturation = random.uniform(0.65, 1.3)
    result = cv2.transform(cv2.LUT(image, table[None]), np.eye(3) * saturation + (1 - saturation) / 3)
    if random.random() < 0.25:
        result = cv2.blur(result, random.choice([1, 3, 3, 5], 2).tolist())
    return np.asarray(result, np.uint8)
