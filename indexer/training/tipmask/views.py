"""Random views of a labelled picture, at the network's input size."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from indexer.detection.tipmask.layout import DEFAULT_INPUT
from indexer.structures.geometry import Floats, Pixels, Size, box_areas
from indexer.structures.recipe import InputSpec
from indexer.tracking.recovery import CROP_ZOOM
from indexer.training.datasets import Example, LabelledSet
from indexer.training.inputs import load_input
from indexer.training.pictures import Picture, rotation, warp

DEFAULT_INPUT_SPEC = InputSpec(width=DEFAULT_INPUT.width, height=DEFAULT_INPUT.height)
CROP_PROBABILITY = 0.15
MIN_MASK_PIXELS = 30
MIN_VISIBLE_TIP = 0.3
MAX_HIDDEN_SHARE = 0.3
MIN_PASTED_PIXELS = 250
MIN_TISSUE_RED = 60


class Sighting(NamedTuple):
    """An instrument in a view. Its tip may be unlabelled or out of view, and so may its mask."""

    name: str
    tip: Floats | None
    mask: Pixels | None
    source: LabelledSet
    is_free_standing: bool = False  # then its tip box surrounds all of it, and the instrument head ignores it


@dataclass
class View:
    """An augmented image, with the instruments in it."""

    image: Pixels
    sightings: list[Sighting]
    has_all_masks: bool  # if so, whatever has no mask is tissue

    def instrument_masks(self) -> list[Pixels]:
        return [item.mask for item in self.sightings if item.mask is not None and not item.is_free_standing]

    def can_hide(self, cover: Pixels) -> bool:
        """Tells whether each instrument would still be recognisable behind the cover."""
        return all(hidden_share(sighting, cover) < MAX_HIDDEN_SHARE for sighting in self.sightings)

    def hide(self, cover: Pixels) -> None:
        """Takes the covered pixels out of the instruments' masks."""
        for place, sighting in enumerate(self.sightings):
            if sighting.mask is not None:
                visible = np.asarray(cv2.subtract(sighting.mask, cover), np.uint8)
                self.sightings[place] = sighting._replace(mask=visible if cv2.countNonZero(visible) else None)


def random_framing(picture: Picture, random: np.random.Generator) -> tuple[float, NDArray[np.floating]]:
    """Returns a zoom, and the point of the picture that the view is centred on. Some views are recovery's crops."""
    size = np.array(Size.of(picture.pixels), np.float32)
    if random.random() >= CROP_PROBABILITY:
        zoom = np.exp(random.triangular(np.log(0.6), 0, np.log(1.6)))
        return zoom, size * (0.5 + random.triangular(-0.25, 0, 0.25, 2))
    zoom = CROP_ZOOM * np.exp(random.uniform(-0.1, 0.25))
    # A crop stays in the picture, so most touch one of its edges.
    return zoom, size * random.random(2).clip(0.5 / zoom, 1 - 0.5 / zoom)


def random_transform(picture: Picture, size: Size, max_degrees: float, random: np.random.Generator) -> Floats:
    """Returns an affine transform from a picture to an input of that size."""
    zoom, centre = random_framing(picture, random)
    stretch = np.exp(random.uniform(-0.18, 0.18))
    degrees = random.triangular(-max_degrees, 0, max_degrees)
    if random.random() < 0.12:
        degrees += 90
    flips = np.where(random.random(2) < (0.5, 0.3), -1, 1)
    linear = rotation(degrees) * flips * zoom * np.divide(size, Size.of(picture.pixels)) * [stretch, 1 / stretch]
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
    """Returns the example, randomly moved. A free-standing type without a tip box gets the box of its mask."""
    picture = load_input(example, model_input, model_input.picture_size)
    size = model_input.size
    max_degrees = 50 if source.has_masks else 20  # a turned tip box is inexact
    transform = random_transform(picture, size, max_degrees, random)
    owners = warp(picture.owners, transform, size, cv2.INTER_NEAREST)
    tips = move_boxes(picture.tips, transform)
    clipped = tips.clip(0, np.array([*size, *size], np.float32))
    visible = box_areas(clipped) > MIN_VISIBLE_TIP * box_areas(tips)
    sightings = []
    for number, thing in enumerate(example.things):
        pixels = (owners == number + 1).view(np.uint8)
        mask = pixels if cv2.countNonZero(pixels) >= MIN_MASK_PIXELS else None
        tip = clipped[number] if visible[number] else None
        is_free_standing = thing.name in free_standing
        if is_free_standing and thing.tip is None and mask is not None:
            tip = mask_box(mask)
        if tip is not None or (mask is not None and not is_free_standing):
            sightings.append(Sighting(thing.name, tip, mask, source, is_free_standing))
    image = warp(picture.pixels, transform, size, cv2.INTER_LINEAR)
    return View(image, sightings, source.has_masks or example.is_outlined)


def hidden_share(sighting: Sighting, cover: Pixels) -> float:
    """Returns the fraction of the instrument's tip, or else of its mask, that `cover` hides."""
    if sighting.tip is not None:
        x0, y0, x1, y1 = sighting.tip.astype(int)
        return float(cover[y0 : y1 + 1, x0 : x1 + 1].mean())
    if sighting.mask is None:
        return 0
    return cv2.countNonZero(sighting.mask & cover) / cv2.countNonZero(sighting.mask)


def paste(view: View, image: Pixels, cover: Pixels) -> None:
    """Copies the covered pixels of the image into the view, with a soft edge."""
    x, y, width, height = cv2.boundingRect(cover)
    part = np.s_[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1]
    opacity = cv2.blur(cover[part].astype(np.float32), (3, 3))
    view.image[part] = cv2.blendLinear(image[part], view.image[part], opacity, 1 - opacity)
    view.hide(cover)


def paste_instrument(view: View, donor: View, random: np.random.Generator) -> None:
    """Pastes an instrument from another view over this one, so that the model cannot rely on the tissue."""
    for number in random.permutation(len(donor.sightings)):
        pasted = donor.sightings[number]
        cover = pasted.mask
        # A bag is half transparent, so it would bring its own tissue along.
        if cover is None or pasted.is_free_standing or cv2.countNonZero(cover) < MIN_PASTED_PIXELS:
            continue
        if view.can_hide(cover):
            paste(view, donor.image, cover)
            view.sightings.append(pasted)
            return


def paste_tissue(view: View, donor: View) -> None:
    """Pastes the view's own tissue in the shape of an instrument, so that the model cannot rely on a pasted edge."""
    shapes = donor.instrument_masks()
    if not shapes or not view.has_all_masks or any(sighting.mask is None for sighting in view.sightings):
        return
    tissue = np.asarray(cv2.flip(view.image, 1), np.uint8)
    cover = shapes[0] & (tissue[..., 0] >= MIN_TISSUE_RED)  # a dark patch would look like a black shaft
    for sighting in view.sightings:
        assert sighting.mask is not None
        widened = cv2.dilate(sighting.mask, np.ones((7, 7), np.uint8))
        cover = np.asarray(cv2.subtract(cover, cv2.flip(widened, 1)), np.uint8)
    if cv2.countNonZero(cover) >= MIN_PASTED_PIXELS and view.can_hide(cover):
        paste(view, tissue, cover)
