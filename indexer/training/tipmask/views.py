"""Random views of a labelled picture, at the network's input size."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from indexer.detection.tipmask.layout import DEFAULT_INPUT
from indexer.structures.geometry import Floats, Pixels, Size, box_areas
from indexer.structures.recipe import InputSpec
from indexer.training.datasets import Example, LabelledSet
from indexer.training.inputs import load_input
from indexer.training.pictures import rotation, warp

DEFAULT_INPUT_SPEC = InputSpec(width=DEFAULT_INPUT.width, height=DEFAULT_INPUT.height)
MIN_MASK_PIXELS = 30
MIN_VISIBLE_TIP = 0.3
MAX_HIDDEN_SHARE = 0.3
MIN_PASTED_PIXELS = 600


class Sighting(NamedTuple):
    """An instrument in a view. Its tip may be unlabelled or out of view, and so may its mask."""

    name: str
    tip: Floats | None
    mask: Pixels | None
    source: LabelledSet


@dataclass
class View:
    """An augmented image, with the instruments in it."""

    image: Pixels
    sightings: list[Sighting]


def random_transform(picture: Size, size: Size, max_degrees: float, random: np.random.Generator) -> Floats:
    """Returns an affine transform from a picture to an input of that size. It can zoom in as far as recovery does."""
    zoom = np.exp(random.triangular(np.log(0.65), 0, np.log(1.7)))
    stretch = np.exp(random.uniform(-0.15, 0.15))
    degrees = random.uniform(-max_degrees, max_degrees)
    if random.random() < 0.12:
        degrees += 90
    flips = np.where(random.random(2) < (0.5, 0.3), -1, 1)
    linear = rotation(degrees) * flips * zoom * np.divide(size, picture) * [stretch, 1 / stretch]
    centre = np.multiply(picture, 0.5 + random.triangular(-0.25, 0, 0.25, 2))
    return np.column_stack([linear, np.divide(size, 2) - linear @ centre]).astype(np.float32)


def move_boxes(boxes: Floats, transform: Floats) -> Floats:
    """Returns the transformed boxes. Each bounds its ellipse, because bounding its corners would make it grow."""
    linear, shift = transform[:, :2], transform[:, 2]
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2 @ linear.T + shift
    halves = np.sqrt(((boxes[:, 2:] - boxes[:, :2]) / 2) ** 2 @ (linear**2).T)
    return np.hstack([centres - halves, centres + halves])


def mask_box(mask: Pixels) -> Floats:
    """Returns the box around the mask's pixels."""
    x, y, width, height = cv2.boundingRect(mask)
    return np.array([x, y, x + width, y + height], np.float32)


def random_view(
    example: Example,
    source: LabelledSet,
    free_standing: tuple[str, ...],
    random: np.random.Generator,
    model_input: InputSpec = DEFAULT_INPUT_SPEC,
) -> View:
    """Returns the example, randomly moved and recoloured. The mask of a free-standing type becomes its tip box."""
    picture = load_input(example, model_input, model_input.picture_size)
    size = model_input.size
    max_degrees = 35 if source.has_masks else 15
    transform = random_transform(model_input.picture_size, size, max_degrees, random)
    owners = warp(picture.owners, transform, size, cv2.INTER_NEAREST)
    tips = move_boxes(picture.tips, transform)
    clipped = tips.clip(0, np.array([*size, *size], np.float32))
    visible = box_areas(clipped) > MIN_VISIBLE_TIP * box_areas(tips)
    sightings = []
    for number, thing in enumerate(example.things):
        pixels = (owners == number + 1).view(np.uint8)
        mask = pixels if cv2.countNonZero(pixels) >= MIN_MASK_PIXELS else None
        tip = clipped[number] if visible[number] else None
        if thing.name in free_standing and mask is not None:
            tip, mask = mask_box(mask), None
        if tip is not None or mask is not None:
            sightings.append(Sighting(thing.name, tip, mask, source))
    return View(recolour(warp(picture.pixels, transform, size, cv2.INTER_LINEAR), random), sightings)


def hidden_share(sighting: Sighting, cover: Pixels) -> float:
    """Returns the fraction of the instrument's tip, or else of its mask, that `cover` hides."""
    if sighting.tip is not None:
        x0, y0, x1, y1 = sighting.tip.astype(int)
        return float(cover[y0 : y1 + 1, x0 : x1 + 1].mean())
    assert sighting.mask is not None
    return cv2.countNonZero(sighting.mask & cover) / cv2.countNonZero(sighting.mask)


def paste_instrument(view: View, donor: View, random: np.random.Generator) -> None:
    """Pastes an instrument from another view over this one, so that the model cannot rely on the tissue."""
    for number in random.permutation(len(donor.sightings)):
        pasted = donor.sightings[number]
        if (cover := pasted.mask) is None or cv2.countNonZero(cover) < MIN_PASTED_PIXELS:
            continue
        if all(hidden_share(sighting, cover) < MAX_HIDDEN_SHARE for sighting in view.sightings):
            opacity = cv2.blur(cover.astype(np.float32), (3, 3))
            view.image = np.asarray(cv2.blendLinear(donor.image, view.image, opacity, 1 - opacity), np.uint8)
            for place, sighting in enumerate(view.sightings):
                if sighting.mask is not None:
                    visible = sighting.mask & ~cover
                    view.sightings[place] = sighting._replace(mask=visible if visible.any() else None)
            view.sightings.append(pasted)
            return


def recolour(image: Pixels, random: np.random.Generator) -> Pixels:
    """Imitates another camera by changing the exposure, white balance, haze, saturation and focus."""
    levels = np.linspace(0, 1, 256)[:, None] ** np.exp(random.uniform(-0.4, 0.4))
    levels = levels * np.exp(random.uniform(-0.45, 0.25) + random.uniform(-0.12, 0.12, 3))
    haze = random.uniform(0, 0.3)
    if random.random() >= 0.2:
        haze = 0
    table = ((levels * (1 - haze) + haze * 0.7).clip(0, 1) * 255).astype(np.uint8)
    saturation = random.uniform(0.6, 1.35)
    result = cv2.transform(cv2.LUT(image, table[None]), np.eye(3) * saturation + (1 - saturation) / 3)
    if random.random() < 0.25:
        result = cv2.blur(result, random.choice([1, 3, 3, 5], 2).tolist())
    return np.asarray(result, np.uint8)
