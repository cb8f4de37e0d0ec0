"""Imitates other cameras and recorders: their colours, darkness, haze, smoke, blur, noise and overlays."""

import cv2
import numpy as np
from numpy.random import Generator

from indexer.structures.geometry import Pixels, Size
from indexer.training.scene.body_drawing import as_pixels, smooth_noise, write_text
from indexer.training.scene.body_views import add_recording_noise
from indexer.training.tipmask.views import View

LEVELS = np.linspace(0, 1, 256)[:, None]


def recolour(image: Pixels, random: Generator) -> Pixels:
    """Returns the image with another saturation, hue, white balance, exposure and even haze."""
    saturation = random.uniform(0.55, 1.4)
    mixture = np.eye(3) * saturation + (1 - saturation) / 3
    hue_turn = random.normal(0, 0.06) * np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    cast = random.normal(0, 0.25 if random.random() < 0.18 else 0.07, 3)
    exposure = random.uniform(-1.6, -0.5) if random.random() < 0.12 else random.uniform(-0.4, 0.35)
    levels = LEVELS ** np.exp(random.uniform(-0.4, 0.45)) * np.exp(exposure + cast - cast.mean())
    if random.random() < 0.15:
        haze = random.uniform(0, 0.72) * min(np.exp(exposure), 1)
        levels = levels.clip(0, 1) * (1 - haze) + haze * random.uniform(0.55, 0.85) * random.uniform(0.96, 1.04, 3)
    table = as_pixels(levels * 255 + 0.5)
    return np.asarray(cv2.LUT(cv2.transform(image, mixture + hue_turn), table[None]), np.uint8)


def uneven(low: float, high: float, size: Size, random: Generator) -> Pixels:
    """Returns an image whose grey level drifts smoothly between two fractions of 255."""
    rows, columns = random.integers(2, 6, 2).tolist()
    coarse = smooth_noise(random, rows, columns, Size(size.width // 8, size.height // 8))
    levels = cv2.resize(as_pixels((low + (high - low) * coarse) * 255), size)
    return np.asarray(cv2.cvtColor(levels, cv2.COLOR_GRAY2RGB), np.uint8)


def add_shadows(image: Pixels, random: Generator) -> Pixels:
    """Returns the image under uneven light."""
    light = uneven(random.uniform(0.1, 0.6), 1, Size.of(image), random)
    return np.asarray(cv2.multiply(image, light, scale=1.2 / 255), np.uint8)


def add_smoke(image: Pixels, random: Generator) -> Pixels:
    """Returns the image behind an uneven grey veil."""
    thickest = random.uniform(0.3, 0.85)
    opacity = uneven(thickest * random.uniform(-0.3, 0.6), thickest, Size.of(image), random)
    seen = cv2.multiply(image, cv2.bitwise_not(opacity), scale=1 / 255)
    return np.asarray(cv2.addWeighted(seen, 1, opacity, random.uniform(0.45, 0.9), 0), np.uint8)


def smear(image: Pixels, length: float, radians: float) -> Pixels:
    """Returns the image as if the camera had moved by that many pixels during the exposure."""
    reach = np.array([np.cos(radians), np.sin(radians)]) * length / 2
    middle = np.ceil(np.abs(reach)).astype(int)
    kernel = np.zeros(2 * middle[::-1] + 1, np.float32)
    cv2.line(kernel, (middle - reach).round().astype(int), (middle + reach).round().astype(int), (1,))
    return np.asarray(cv2.filter2D(image, -1, kernel / kernel.sum()), np.uint8)


def change_focus(image: Pixels, random: Generator) -> Pixels:
    """Returns the image out of focus, smeared by motion, or as it is."""
    choice = random.random()
    if choice < 0.18:
        return np.asarray(cv2.blur(image, random.choice([1, 3, 3, 5, 7], 2).tolist()), np.uint8)
    if choice < 0.26:
        return smear(image, random.uniform(4, 12), random.uniform(0, np.pi))
    return image


def add_overlay(view: View, random: Generator) -> None:
    """Draws a caption near an edge. Some lie on a panel, or beside an inset of coloured shapes, as of a room."""
    size = Size.of(view.image)
    x, y = (random.beta(0.35, 0.35, 2) * size * 0.92).astype(int).tolist()
    if random.random() < 0.6:
        shares = random.choice([(0.06, 0.08), (0.25, 0.06), (0.28, 0.28), (0.07, 0.6), (2, 0.07)])
        width, height = (shares * size * random.uniform(0.7, 1.3, 2)).astype(int).tolist()
        part = np.s_[max(y - height // 2, 0) : y + height // 2 + 1, max(x - width // 2, 0) : x + width // 2 + 1]
        cover = np.zeros(view.image.shape[:2], np.uint8)
        cover[part] = 1
        if view.can_hide(cover):
            cells = random.integers(1, 7, 2) if random.random() < 0.5 else (1, 1)
            colours = as_pixels(random.uniform(0, 255, (*cells, 1)) + random.normal(0, 25, (*cells, 3)))
            view.image[part] = cv2.resize(colours, Size.of(cover[part]), interpolation=cv2.INTER_NEAREST)
            view.hide(cover)
    ink = random.integers(256, size=3) if random.random() < 0.3 else np.full(3, random.integers(170, 256))
    write_text(view.image, random, (x - size.width // 10, y + 4), random.uniform(0.25, 0.6), ink.tolist())


def change_conditions(view: View, random: Generator) -> None:
    """Changes the view's image in the order of the light's way: the scene, the lens, the camera and the recorder."""
    if random.random() < 0.2:
        view.image = add_shadows(view.image, random)
    if random.random() < 0.15:
        view.image = add_smoke(view.image, random)
    view.image = recolour(change_focus(view.image, random), random)
    if random.random() < 0.15:
        for _ in range(random.integers(1, 4)):
            add_overlay(view, random)
    if random.random() < 0.5:
        view.image = add_recording_noise(view.image, random)
