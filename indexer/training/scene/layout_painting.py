"""Paints random overlays and camera faults onto training examples."""

from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

from indexer.structures.geometry import Floats, PixelBox, Pixels, Size

T = TypeVar("T")
MIN_CONTRAST = 38  # of 255, between text and the mean of what lies behind it
GREY_WEIGHTS = np.array([0.3, 0.59, 0.11], np.float32)
TEXT_COLOURS = [(255, 255, 0), (0, 255, 0), (0, 255, 255), (255, 0, 0), (255, 160, 0), (60, 120, 255), (0, 0, 0)]


def resize(pixels: Pixels, size: Size) -> Pixels:
    is_much_larger = pixels.shape[0] > 1.6 * size.height
    method = cv2.INTER_AREA if is_much_larger and pixels.ndim == 2 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, size, interpolation=method), np.uint8)


def blend(canvas: Pixels, opacity: Floats, x: int, y: int, paint: Floats | Pixels) -> PixelBox:
    """Lays a colour over the canvas through a mask whose corner is at x, y. Returns the box that was touched."""
    x0, y0 = max(x, 0), max(y, 0)
    x1 = max(min(x + opacity.shape[1], canvas.shape[1]), x0)
    y1 = max(min(y + opacity.shape[0], canvas.shape[0]), y0)
    under = canvas[y0:y1, x0:x1]
    if under.size:
        weights = opacity[y0 - y : y1 - y, x0 - x : x1 - x, None]
        under[...] = under + weights * (np.asarray(paint, np.float32) - under)
    return x0, y0, x1, y1


class Painter:
    """Makes the random choices, and paints in place."""

    def __init__(self, random: np.random.Generator) -> None:
        self.random = random

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.random.random()

    def whole_between(self, low: float, high: float) -> int:
        return round(self.between(low, high))

    def log_between(self, low: float, high: float) -> float:
        return low * (high / low) ** self.random.random()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random.integers(len(choices)))]

    def flat_colour(self) -> Floats:
        """Returns a colour for a border or a panel: grey, blue or any other."""
        if self.chance(0.55):
            colour = self.log_between(18, 255) + self.random.normal(0, 4, 3)
        elif self.chance(0.5):
            colour = np.array([self.between(0, 0.5), self.between(0.1, 0.8), 1]) * self.between(50, 255)
        else:
            colour = self.random.uniform(0, 255, 3)
        return colour.clip(0, 255).astype(np.float32)

    def black(self) -> Floats:
        return np.full(3, self.pick([0, 0, 0, 4, 10, 17]), np.float32)

    def text_colour(self, behind: Pixels, opacity: float) -> Floats:
        """Returns a colour that can be read on that background."""
        if self.chance(0.55):
            colour = np.full(3, self.pick([255, 255, 235, self.between(140, 255)]))
        else:
            colour = np.array(self.pick(TEXT_COLOURS)) if self.chance(0.7) else self.random.uniform(0, 255, 3)
        mean = np.array(cv2.mean(behind)[:3])
        difference = colour - mean
        contrast = max(abs(difference @ GREY_WEIGHTS), 0.35 * np.abs(difference).max())
        if contrast * opacity < MIN_CONTRAST:
            colour = np.full(3, 255 if mean @ GREY_WEIGHTS < 150 else 0)
        return colour.astype(np.float32)

    def scaled_ink(self, ink: Pixels, height: int) -> Pixels:
        """Returns text or an icon at that height. Some are narrow or wide, as in 3D and anamorphic video."""
        stretch = self.log_between(0.5, 1.9) if self.chance(0.25) else self.between(0.9, 1.1)
        return resize(ink, Size(max(round(ink.shape[1] * height / ink.shape[0] * stretch), 2), height))

    def write(self, canvas: Pixels, ink: Pixels, x: int, y: int) -> PixelBox:
        """Paints text or an icon, sometimes translucent, outlined or with a shadow. Returns its box."""
        opacity = self.between(0.45, 1) if self.chance(0.3) else 1.0
        behind = canvas[max(y, 0) : max(y + ink.shape[0], 1), max(x, 0) : max(x + ink.shape[1], 1)]
        colour = self.text_colour(behind if behind.size else canvas, opacity)
        weights = ink * np.float32(opacity / max(int(ink.max()), 1))
        opposite = np.full(3, 0 if colour.max() > 120 else 255, np.float32)
        width = 1 + ink.shape[0] // 18
        if self.chance(0.15):
            outline = cv2.dilate(np.pad(weights, width), np.ones((2 * width + 1, 2 * width + 1), np.uint8))
            blend(canvas, np.asarray(outline, np.float32), x - width, y - width, opposite)
        elif self.chance(0.15):
            blend(canvas, weights, x + width, y + width, opposite)
        return blend(canvas, weights, x, y, colour)

    def panel(self, canvas: Pixels, x: int, y: int, size: Size) -> PixelBox:
        """Paints a box such as lies behind a caption or a menu."""
        colour = self.black() if self.chance(0.4) else self.flat_colour()
        opacity = self.between(0.4, 0.9) if self.chance(0.4) else 1
        return blend(canvas, np.full((size.height, size.width), opacity, np.float32), x, y, colour)

    def marked_shaft(self, canvas: Pixels, ink: Pixels, scale: float) -> None:
        """Paints an instrument's shaft with its maker's name. That is part of the surgery and must stay visible."""
        height = max(round(self.between(26, 60) * scale), 8)
        length = 2 * canvas.shape[1]
        light, dark = self.between(150, 245), self.between(20, 80)
        body, letters = (light, dark) if self.chance(0.4) else (dark, light * 0.85)
        shaft = np.full((height, length, 3), body, np.uint8)
        ink = self.scaled_ink(ink, round(height * self.between(0.3, 0.65)))
        corner = (length - ink.shape[1]) // 2, self.whole_between(0, height - ink.shape[0])
        blend(shaft, ink * np.float32(1 / 255), *corner, np.full(3, letters, np.float32))
        shading = 0.45 + 0.55 * np.sin(np.linspace(0.1, 3, height))[:, None, None] * self.random.uniform(0.8, 1, 3)
        shaded = np.dstack([shaft * shading, np.full((height, length), 255)]).astype(np.uint8)
        degrees = self.between(3, 177) + self.pick([0, 180])
        turn = cv2.getRotationMatrix2D((length / 2, height / 2), degrees, 1)
        turn[:, 2] += self.random.uniform(0.2, 0.8, 2) * Size.of(canvas) - (length / 2, height / 2)
        placed = cv2.GaussianBlur(cv2.warpAffine(shaded, turn, Size.of(canvas)), (0, 0), self.between(0.5, 1.2))
        canvas[...] = canvas * (1 - placed[..., 3:] / np.float32(255)) + placed[..., :3]

    def recolour(self, pixels: Pixels) -> Pixels:
        """Returns the picture as another camera might show it: with a cast, dark, hazy, harsh or in monochrome."""
        matrix = np.eye(3) * self.log_between(0.75, 1.45)
        if self.chance(0.4):
            matrix *= np.exp(self.random.normal(0, self.pick([0.1, 0.1, 0.3]), 3))
        if self.chance(0.25):
            greyness = self.pick([1, self.between(0, 1), self.between(-0.8, 0)])
            matrix = (1 - greyness) * matrix + greyness * GREY_WEIGHTS[None] @ matrix
        if self.chance(0.03):
            matrix = matrix[self.random.permutation(3)]
        if self.chance(0.12):
            matrix *= self.between(0.25, 0.7)
        haze = self.between(0.1, 0.65) if self.chance(0.12) else 0
        offset = np.full((3, 1), haze * self.between(120, 230))
        pixels = np.asarray(cv2.transform(pixels, np.hstack([matrix * (1 - haze), offset])), np.uint8)
        return np.asarray(cv2.LUT(pixels, self._tone_curve()), np.uint8) if self.chance(0.35) else pixels

    def _tone_curve(self) -> Pixels:
        """Returns a table for `cv2.LUT` that changes the gamma, and may crush the shadows and burn the highlights."""
        levels = np.linspace(0, 1, 256)[:, None] ** self.log_between(0.6, 1.6)
        if self.chance(0.6):
            low = self.between(0, 0.25) + self.random.normal(0, 0.03, 3)
            high = self.between(0.5, 1) + self.random.normal(0, 0.03, 3)
            floor = self.random.uniform(0, 0.15, 3) * self.chance(0.4)
            levels = np.maximum((levels - low) / (high - low), floor)
        return (255 * np.broadcast_to(levels, (256, 3)).clip(0, 1)).astype(np.uint8)[None].copy()

    def fluorescence(self, pixels: Pixels) -> None:
        """Tints some patches green or blue, as a camera shows a fluorescent dye."""
        coarse = self.random.random((self.whole_between(3, 8), self.whole_between(4, 12)), np.float32)
        smooth = cv2.resize(coarse, Size.of(pixels), interpolation=cv2.INTER_CUBIC)
        opacity = ((smooth - self.between(0.4, 0.8)) * self.log_between(2, 10)).clip(0, self.between(0.4, 0.9))
        colour = self.pick([(20, 255, 40), (20, 255, 40), (30, 90, 255)])
        blend(pixels, np.asarray(opacity, np.float32), 0, 0, np.array(colour, np.float32))

    def degrade(self, pixels: Pixels) -> Pixels:
        """Returns the picture after the blur and the compression of a recorder."""
        if self.chance(0.25):
            pixels = np.asarray(cv2.GaussianBlur(pixels, (3, 3), self.between(0.4, 0.8)), np.uint8)
        if self.chance(0.1):
            noise = self.random.standard_normal(pixels.shape[:2], np.float32)[..., None] * self.between(1, 6)
            pixels = (pixels + noise).clip(0, 255).astype(np.uint8)
        if self.chance(0.6):
            _, encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, self.whole_between(35, 95)])
            pixels = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
        return pixels
