"""Composes the region network's examples: whole frames as a theatre's recorder might lay them out."""

import cv2
import numpy as np

from indexer.scene.regions import REGION_INPUT, Region
from indexer.structures.geometry import Floats, PixelBox, Pixels, Size
from indexer.training.scene.layout_painting import Painter, resize
from indexer.training.scene.layout_sources import UNKNOWN, Sources

CANVAS = Size(320, 180)  # larger than the network's input, so that edges fall between its pixels
FULL: PixelBox = (0, 0, *CANVAS)
MIN_LABELLED_TEXT = 6  # pixels high; smaller text is left to the text network
BAR_COLOURS = np.array([[1, 1, 1], [1, 1, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1], [1, 0, 0], [0, 0, 1], [0, 0, 0]])


def size_of(box: PixelBox) -> Size:
    return Size(box[2] - box[0], box[3] - box[1])


class RegionExamples(Painter):
    def __init__(self, sources: Sources, random: np.random.Generator) -> None:
        super().__init__(random)
        self._sources = sources
        self._canvas = np.empty((CANVAS.height, CANVAS.width, 3), np.uint8)
        self._labels = np.empty((CANVAS.height, CANVAS.width), np.uint8)

    def draw(self) -> tuple[Pixels, Pixels]:
        """Returns a frame at the network's input size, and a Region for each pixel of the canvas."""
        background = self.black() if self.chance(0.45) else self.flat_colour()
        self._fill_background(background)
        kind = self.random.random()
        if kind < 0.04:
            self._add_overlays(may_inset_surgery=False)
        elif kind < 0.08:
            self._place(FULL, self._photograph(CANVAS), Region.INSET)
            if self.chance(0.5):
                self._mask_round(FULL, self.black())
        elif kind < 0.14:
            self._place(FULL, self._photograph(CANVAS), Region.INSET)
            self._place_surgery(self._inset_box(0.2, 0.55), self.black())
        elif kind < 0.24:
            self._place_side_by_side(background)
        else:
            viewport = FULL if self.chance(0.55) else self._viewport()
            self._place_surgery(viewport, background if self.chance(0.5) else self.black())
            if self.chance(0.7):
                self._add_overlays(may_inset_surgery=viewport == FULL)
        return self.degrade(resize(self._canvas, REGION_INPUT)), self._labels.copy()

    def _fill_background(self, colour: Floats) -> None:
        self._labels[...] = Region.BORDER
        stripes = colour[None, None]
        if self.chance(0.08):
            stripes = np.stack([colour, colour * self.between(0.3, 0.8)])[:, None]
        self._canvas[...] = resize(stripes.astype(np.uint8), CANVAS)
        if self.chance(0.015):
            self._canvas[...] = (BAR_COLOURS * self.pick([191, 255])).repeat(CANVAS.width // 8, axis=0)

    def _place(self, box: PixelBox, pixels: Pixels, labels: Pixels | Region) -> None:
        x0, y0, x1, y1 = box
        self._canvas[y0:y1, x0:x1] = pixels
        self._labels[y0:y1, x0:x1] = labels

    def _label(self, box: PixelBox, label: int) -> None:
        x0, y0, x1, y1 = box
        self._labels[y0:y1, x0:x1] = label

    def _crop(self, pixels: Pixels, size: Size, min_share: float) -> Pixels:
        width, height = (round(side * self.between(min_share, 1)) for side in Size.of(pixels))
        x, y = self.whole_between(0, pixels.shape[1] - width), self.whole_between(0, pixels.shape[0] - height)
        crop = resize(pixels[y : y + height, x : x + width], size)
        return np.asarray(cv2.flip(crop, 1), np.uint8) if self.chance(0.5) else crop

    def _photograph(self, size: Size) -> Pixels:
        crop = self._crop(self.pick(self._sources.photographs), size, self.pick([0.25, 0.6, 0.9]))
        if self.chance(0.25):  # there are few photographs, so that the network might learn them by heart
            crop = np.ascontiguousarray(crop[:: self.pick([1, -1]), :, self.random.permutation(3)])
        if self.chance(0.2):  # a room seen out of focus
            crop = np.asarray(cv2.GaussianBlur(crop, (0, 0), self.between(0.6, 2)), np.uint8)
        return self.recolour(crop) if self.chance(0.6) else crop

    def _tissue(self, size: Size) -> Pixels:
        frame = self.pick(self._sources.frames)
        x0, y0, x1, y1 = frame.inner
        crop = self._crop(frame.pixels[y0:y1, x0:x1], size, 0.6)
        if self.chance(0.06):
            self.marked_shaft(crop, self.pick(self._sources.lines), size.height / 360)
        if self.chance(0.05):
            self.fluorescence(crop)
        if self.chance(0.3):  # the light falls off to one side
            gains = self.random.uniform(60, 400, (2, 3, 1)).clip(0, 255).repeat(3, axis=2).astype(np.uint8)
            crop = np.asarray(cv2.multiply(crop, resize(gains, size), scale=1 / 255), np.uint8)
        if self.chance(0.08):
            crop = np.asarray(cv2.GaussianBlur(crop, (0, 0), self.between(1, 3)), np.uint8)
        return self.recolour(np.ascontiguousarray(crop[:: self.pick([1, -1])]))

    def _place_surgery(self, box: PixelBox, surround: Floats) -> None:
        size = size_of(box)
        if self.chance(0.5):  # a real frame with its real border
            frame = self.pick(self._sources.frames)
            labels = cv2.resize(frame.labels, size, interpolation=cv2.INTER_NEAREST_EXACT)
            flip = np.s_[:: self.pick([1, -1]), :: self.pick([1, -1])]
            self._place(box, self.recolour(resize(frame.pixels, size))[flip], np.asarray(labels, np.uint8)[flip])
        else:
            self._place(box, self._tissue(size), Region.SURGERY)
            if self.chance(0.55):
                self._mask_round(box, surround)

    def _mask_round(self, box: PixelBox, surround: Floats) -> None:
        x0, y0, x1, y1 = box
        size = size_of(box)
        radius = size.height * self.between(0.42, 0.95)
        axes = round(radius * self.pick([1, 1, 1, self.between(0.75, 1.4)])), round(radius)
        centre = round(size.width * self.between(0.42, 0.58)), round(size.height * self.between(0.45, 0.55))
        inside = cv2.ellipse(np.zeros(size[::-1], np.uint8), centre, axes, 0, 0, 360, (255,), -1, cv2.LINE_AA)
        softness = self.pick([1, 1, 3, 5])
        weights = cv2.blur(inside, (softness, softness)).astype(np.float32) / 255
        flat = resize(surround.astype(np.uint8)[None, None], size)
        self._canvas[y0:y1, x0:x1] = cv2.blendLinear(self._canvas[y0:y1, x0:x1], flat, weights, 1 - weights)
        self._labels[y0:y1, x0:x1][inside < 128] = Region.BORDER

    def _viewport(self) -> PixelBox:
        width = round(CANVAS.width * min(self.between(0.5, 1.1), 1))
        height = round(CANVAS.height * min(self.between(0.6, 1.1), 1))
        x = round((CANVAS.width - width) * self.pick([0.5, 0.5, 0, 1, self.between(0, 1)]))
        y = round((CANVAS.height - height) * self.pick([0.5, 0.5, 0, 1, self.between(0, 1)]))
        return x, y, x + width, y + height

    def _place_side_by_side(self, background: Floats) -> None:
        """Places the surgery and a room camera beside each other, or one above the other."""
        split = self.between(0.45, 0.8)
        gap = self.pick([0, 0, self.between(0, 0.04)])
        shares = []
        for start, end, min_length in ((0, split, 0.55), (split + gap, 1, 0.25)):
            length = self.pick([1, self.between(min_length, 1)])
            offset = (1 - length) * self.pick([0, 0.5, 1])
            shares.append((start, offset, end, offset + length))
        boxes = np.array(shares)
        if self.chance(0.5):
            boxes[:, [0, 2]] = 1 - boxes[:, [2, 0]]
        if self.chance(0.2):
            boxes = boxes[:, [1, 0, 3, 2]]
        surgery, room = (tuple(box) for box in (boxes * (CANVAS * 2)).round().astype(int).tolist())
        self._place_surgery(surgery, background if self.chance(0.3) else self.black())
        self._place(room, self._photograph(size_of(room)), Region.INSET)
        if self.chance(0.4):
            self._add_text()

    def _position(self, size: Size) -> tuple[int, int]:
        """Returns a place for an overlay, most often near an edge of the frame."""

        def along(room: int) -> int:
            margin = min(self.pick([0, self.between(0, 16), self.between(0, 16)]), room)
            return round(self.pick([margin, room - margin, margin, room - margin, self.between(0, room)]))

        return along(max(CANVAS.width - size.width, 0)), along(max(CANVAS.height - size.height, 0))

    def _inset_box(self, min_share: float, max_share: float) -> PixelBox:
        share = self.log_between(min_share, max_share)
        size = Size(round(CANVAS.width * share), round(CANVAS.height * min(share * self.log_between(0.85, 1.9), 0.7)))
        x, y = self._position(size)
        return x, y, x + size.width, y + size.height

    def _add_overlays(self, may_inset_surgery: bool) -> None:
        if self.chance(0.55):
            box = self._inset_box(0.1, 0.42)
            is_second_scope = may_inset_surgery and self.chance(0.1)
            picture = self._tissue(size_of(box)) if is_second_scope else self._photograph(size_of(box))
            if self.chance(0.25):
                corner = picture.shape[1] - 1, picture.shape[0] - 1
                cv2.rectangle(picture, (0, 0), corner, self.flat_colour().tolist(), self.pick([1, 2]))
            self._place(box, picture, Region.INSET)
        if self.chance(0.2):
            height = self.whole_between(7, 26)
            self._add_panel(0, self.pick([0, CANVAS.height - height]), Size(CANVAS.width, height))
        if self.chance(0.05):  # a blank box
            box = self._inset_box(0.08, 0.35)
            colour = self.pick([np.full(3, 255, np.float32), self.flat_colour().clip(min=50)])
            self._place(box, colour.astype(np.uint8), Region.GRAPHIC)
        if self.chance(0.25):
            size = Size(round(self.log_between(14, 170)), round(self.log_between(9, 100)))
            self._add_panel(*self._position(size), size)
        for _ in range(self.pick([0, 0, 1, 2, 3])):
            self._add_text()

    def _add_panel(self, x: int, y: int, size: Size) -> None:
        """Adds a status bar, a caption's box or a menu, with text and icons in it."""
        x0, y0, x1, y1 = self.panel(self._canvas, x, y, size)
        height = self.whole_between(4, min(size.height - 2, 14))
        inside = self._canvas[y0:y1, x0:x1]
        for row in range(self.whole_between(1, 3), size.height - height + 1, round(height * self.between(1.4, 2.5))):
            ink = self.pick(self._sources.icons if size.width < 30 else self._sources.lines)
            self.write(inside, self.scaled_ink(ink, height), self.whole_between(1, size.width / 4), row)
        self._label((x0, y0, x1, y1), Region.GRAPHIC)

    def _add_text(self) -> None:
        is_icon = self.chance(0.25)
        height = round(self.log_between(7, 26) if is_icon else self.log_between(3, 30))
        ink = self.scaled_ink(self.pick(self._sources.icons if is_icon else self._sources.lines), height)
        box = self.write(self._canvas, ink, *self._position(Size.of(ink)))
        self._label(box, Region.GRAPHIC if height >= MIN_LABELLED_TEXT else UNKNOWN)
