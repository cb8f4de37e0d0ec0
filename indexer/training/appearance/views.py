"""Makes randomly altered close-ups on the training device, from pictures that stay there."""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from indexer.appearance.close_ups import CLOSE_UP
from indexer.training.appearance.instruments import Instrument
from indexer.training.appearance.stills import Still

LOAD_ROWS = 256
TISSUE_SWAPS = 0.5  # the fraction of close-ups that get other tissue behind the instrument


def uniform(like: Tensor, low: float, high: float, channels: int = 1) -> Tensor:
    """Returns random numbers of the shape (image, channels, 1, 1)."""
    return torch.rand(len(like), channels, 1, 1, device=like.device) * (high - low) + low


def sometimes(like: Tensor, probability: float) -> Tensor:
    """Returns 1 for that fraction of the images and 0 for the others, in the shape (image, 1, 1, 1)."""
    return (uniform(like, 0, 1) < probability).float()


def clouds(like: Tensor, rows: int, columns: int) -> Tensor:
    """Returns smooth noise from 0 to 1 over each image."""
    coarse = torch.rand(len(like), 1, rows, columns, device=like.device)
    return functional.interpolate(coarse, like.shape[2:], mode="bicubic").clamp(0, 1)


def box_blur(images: Tensor, side: int) -> Tensor:
    """Returns the mean over a square around each pixel. Adding shifted copies is faster on a CPU than pooling."""
    padded = functional.pad(images, [side // 2] * 4, mode="replicate")
    rows = reduce(torch.add, padded.unfold(2, side, 1).unbind(dim=-1))
    return reduce(torch.add, rows.unfold(3, side, 1).unbind(dim=-1)) / side**2


def sampled(images: Tensor, transforms: Tensor) -> Tensor:
    """Returns the parts of the images that the affine transforms, of shape (image, 2, 3), map a close-up to."""
    grid = functional.affine_grid(transforms, [len(images), 1, CLOSE_UP.height, CLOSE_UP.width], align_corners=False)
    return functional.grid_sample(images.float() / 255, grid, align_corners=False)


def close_up_transforms(places: Tensor, aspects: Tensor, strength: float) -> Tensor:
    """Returns the transform of each `Placement`. With a strength of 1, it is moved, turned, scaled and mirrored."""

    def noise(limit: float) -> Tensor:
        return strength * uniform(places, -limit, limit).flatten()

    def mirror(probability: float) -> Tensor:
        return 1 - 2 * sometimes(places, strength * probability).flatten()

    x, y, angle, length = places.unbind(dim=1)
    angle = angle + noise(0.2) + math.pi * (1 - mirror(0.03)) / 2  # the wrong end is sometimes taken for the tip
    cosine, sine = angle.cos(), angle.sin()
    along, across = length / 2 * noise(0.3).exp(), length * noise(0.06)
    shift = length * (0.4 - 0.8 * along / length + noise(0.08))  # the tip stays near the right edge at any scale
    x, y = x + shift * cosine - across * sine, y + shift * sine + across * cosine
    high = along / 2 * noise(0.2).exp() * mirror(0.5)
    top = torch.stack([along * cosine, -high * sine, x], dim=1) * 2 / aspects[:, None]
    bottom = torch.stack([along * sine, high * cosine, y], dim=1) * 2
    transforms = torch.stack([top, bottom], dim=1)
    transforms[..., 2] -= 1  # the picture spans from -1 to 1
    return transforms


def relit(images: Tensor) -> Tensor:
    """Returns the images as another camera and light might show them."""
    images = images.clamp(min=0) ** uniform(images, -0.35, 0.35).exp()
    grey = images.mean(dim=1, keepdim=True)
    images = grey + (images - grey) * uniform(images, -0.5, 0.35).exp()
    gains = uniform(images, -0.45, 0.4) + uniform(images, -0.13, 0.13, 3) + 0.7 * (clouds(images, 2, 3) - 0.5)
    return (images * gains.exp()).clamp(0, 1)


def with_smoke(images: Tensor, density: Tensor) -> Tensor:
    """Returns the images behind uneven smoke, whose density is from 0 to 1. What is black stays black."""
    light = box_blur(images.amax(dim=1, keepdim=True), 7)
    colour = uniform(images, 0.45, 0.85) * uniform(images, 0.94, 1.06, 3) * (light * 8).clamp(max=1)
    return images.lerp(colour, density * (0.35 + 0.65 * clouds(images, 4, 6)))


def blurred(images: Tensor) -> Tensor:
    """Returns the images, some of them out of focus or noisy."""
    for side, probability in (3, 0.3), (7, 0.15):
        images = images.lerp(box_blur(images, side), sometimes(images, probability))
    return (images + torch.randn_like(images) * uniform(images, 0, 0.03) * sometimes(images, 0.3)).clamp(0, 1)


def stacked(arrays: Sequence[np.ndarray], device: torch.device) -> Tensor:
    """Returns the arrays as one tensor of bytes on the device, without a second copy of them all in memory."""
    result = torch.empty(len(arrays), *arrays[0].shape, dtype=torch.uint8, device=device)
    for start in range(0, len(arrays), LOAD_ROWS):
        result[start : start + LOAD_ROWS] = torch.from_numpy(np.stack(arrays[start : start + LOAD_ROWS]))
    return result


class Views:
    """All pictures and masks of a training. Each method takes indices, and returns the network's input."""

    def __init__(self, stills: list[Still], instruments: list[Instrument], device: torch.device) -> None:
        self.stills, self.instruments = stills, instruments
        numbers = {still: number for number, still in enumerate(stills)}
        self._pictures = stacked([still.picture for still in stills], device).permute(0, 3, 1, 2)
        self._masks = stacked([instrument.mask[None] for instrument in instruments], device)
        self._still_of = torch.tensor([numbers[instrument.still] for instrument in instruments], device=device)
        self._places = torch.tensor([instrument.place for instrument in instruments], device=device).float()
        self._aspects = torch.tensor([instrument.still.aspect for instrument in instruments], device=device).float()

    def close_ups(self, indices: Tensor) -> Tensor:
        """Returns the close-ups as `cut_close_up` makes them."""
        return torch.cat(self._cut(indices, 0), dim=1) * 255

    def altered_close_ups(self, indices: Tensor, tissue: Tensor) -> Tensor:
        """Returns altered close-ups. `tissue` has the index of one still for each, which may become its background."""
        images, masks = self._cut(indices, 1)
        other = self._crops(tissue) * (images.amax(dim=1, keepdim=True) > 0)
        # The margin keeps thin jaws that the mask has missed.
        near = (box_blur(masks, 11) * 3).clamp(max=1)
        images = other.lerp(images, torch.maximum(near, 1 - sometimes(images, TISSUE_SWAPS)))
        # Tissue sometimes hides a part of the instrument.
        covered = ((clouds(images, 3, 6) - 0.75) * 12).clamp(0, 1) * sometimes(images, 0.25)
        images, masks = images.lerp(other, covered), masks * (1 - covered)
        images = with_smoke(images, uniform(images, 0, 0.5) * sometimes(images, 0.25))
        # A detector's mask is rounder than a labelled one, and may be too fat or too thin.
        rough = box_blur(masks, 9) + (clouds(masks, 3, 6) - 0.5) * 0.8
        return torch.cat([blurred(relit(images)), (rough > 0.5).float()], dim=1) * 255

    def _cut(self, indices: Tensor, strength: float) -> tuple[Tensor, Tensor]:
        transforms = close_up_transforms(self._places[indices], self._aspects[indices], strength)
        pictures = self._pictures[self._still_of[indices]]
        return sampled(pictures, transforms), sampled(self._masks[indices], transforms)

    def _crops(self, indices: Tensor) -> Tensor:
        """Returns a random part of each still. Half of them are mirrored."""
        sides = uniform(indices, 0.25, 0.6).view(-1, 1).repeat(1, 2)
        centres = (1 - sides) * uniform(indices, -1, 1, 2).view(-1, 2)
        sides[:, 0] *= 1 - 2 * sometimes(indices, 0.5).flatten()
        return sampled(self._pictures[indices], torch.cat([sides.diag_embed(), centres[..., None]], dim=2))
