"""Composes the text network's examples: crops of real surgery with text and icons painted over them."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from indexer.structures.geometry import Pixels, Size
from indexer.training.scene.layout_painting import Painter, resize
from indexer.training.scene.layout_sources import Sources

CROP = Size(160, 96)
MIN_HEIGHT, MAX_HEIGHT = 4.5, 40  # of a line's ink, in pixels


class HardPlace(NamedTuple):
    """A place in a real frame that the network takes for text. `x` and `y` are shares of the frame."""

    frame_number: int
    x: float
    y: float


class TextExamples(Painter):
    def __init__(self, sources: Sources, random: np.random.Generator, hard_places: Sequence[HardPlace]) -> None:
        super().__init__(random)
        self._sources = sources
        self._hard_places = hard_places

    def draw(self) -> tuple[Pixels, Pixels]:
        """Returns a crop, and a mask that is 255 in the box of each line of text and of each icon."""
        canvas = self._background()
        mask = np.zeros(canvas.shape[:2], np.uint8)
        if self.chance(0.07):
            self.marked_shaft(canvas, self.pick(self._sources.lines), 1)
        if self.chance(0.15):
            size = Size(self.whole_between(30, 300), self.whole_between(12, 120))
            self.panel(canvas, self.whole_between(-100, 120), self.whole_between(-40, 80), size)
        if self.chance(0.62):
            self._add_lines(canvas, mask)
        if self.chance(0.08):
            icon = self.scaled_ink(self.pick(self._sources.icons), round(self.log_between(12, 36)))
            x0, y0, x1, y1 = self.write(canvas, icon, self.whole_between(0, 140), self.whole_between(0, 76))
            mask[y0:y1, x0:x1] = 255
        if self.chance(0.03):  # a line that runs up or down
            line = self.scaled_ink(self.pick(self._sources.lines), round(self.log_between(7, 24)))
            line = np.ascontiguousarray(np.rot90(line, self.pick([1, 3])))
            x0, y0, x1, y1 = self.write(canvas, line, self.whole_between(0, 135), (CROP.height - len(line)) // 2)
            mask[y0:y1, x0:x1] = 255
        return self.degrade(canvas), mask

    def _add_lines(self, canvas: Pixels, mask: Pixels) -> None:
        height = round(self.log_between(MIN_HEIGHT, MAX_HEIGHT))
        y = self.whole_between(0, CROP.height - height)
        for _ in range(self.pick([1, 1, 1, 2, 3])):
            ink = self.scaled_ink(self.pick(self._sources.lines), height)
            visible = min(ink.shape[1], 60)
            x = self.whole_between(visible - ink.shape[1], CROP.width - visible)
            if self.chance(0.12):
                margin = self.whole_between(1, height / 2)
                self.panel(canvas, x - margin, y - margin, Size(ink.shape[1] + 2 * margin, height + 2 * margin))
            x0, y0, x1, y1 = self.write(canvas, ink, x, y)
            mask[y0:y1, x0:x1] = 255
            y += round(height * self.between(1.3, 2.5))
            if y + height > CROP.height:
                break

    def _background(self) -> Pixels:
        if self.chance(0.04):
            return np.full((CROP.height, CROP.width, 3), self.flat_colour(), np.uint8)
        if self._hard_places and self.chance(0.3):
            number, x, y = self.pick(self._hard_places)
            pixels = self._sources.frames[number].pixels
            x = round(x * pixels.shape[1] + self.between(-45, 45))
            y = round(y * pixels.shape[0] + self.between(-25, 25))
        else:
            pixels = self.pick(self._sources.frames).pixels
            x, y = self.whole_between(0, pixels.shape[1]), self.whole_between(0, pixels.shape[0])
        zoom = self.log_between(0.55, 2)
        width = min(round(CROP.width / zoom * self.between(0.8, 1.25)), pixels.shape[1])
        height = min(round(CROP.height / zoom), pixels.shape[0])
        x0 = min(max(x - width // 2, 0), pixels.shape[1] - width)
        y0 = min(max(y - height // 2, 0), pixels.shape[0] - height)
        crop = resize(pixels[y0 : y0 + height, x0 : x0 + width], CROP)
        if self.chance(0.75):
            crop = np.asarray(cv2.flip(crop, self.pick([-1, 0, 1])), np.uint8)
        if self.chance(0.3):  # most of the real frames are soft, and the glints of a modern camera are sharp
            amount = self.between(0.5, 2)
            crop = np.asarray(cv2.addWeighted(crop, 1 + amount, cv2.blur(crop, (3, 3)), -amount, 0), np.uint8)
        return self.recolour(crop)
