"""Makes variants of a clip as recorders would lay it out: with text, an inset, a border, a second picture, or in 3D."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import av
import cv2
import numpy as np
from PIL import ImageFont

from indexer.structures.frames import Eye
from indexer.structures.geometry import Pixels, Size
from indexer.training.scene.layout_painting import Painter, blend, resize
from indexer.training.scene.layout_sources import Split, fonts_of, photographs_of, random_words, render


class Variant(NamedTuple):
    frames: list[Pixels]
    secret: Pixels  # 1 for each pixel that must be covered


def encode(frames: list[Pixels], file: Path | io.BytesIO, fps: int = 25) -> None:
    """Writes the frames as H.264 in MP4."""
    with av.open(file, "w", "mp4") as container:
        stream = container.add_stream("libx264", fps, {"crf": "24", "preset": "superfast", "threads": "1"})
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = Size.of(frames[0])
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
        container.mux(stream.encode(None))


def compressed(frames: list[Pixels]) -> list[Pixels]:
    """Returns the frames as they come out of an H.264 file."""
    file = io.BytesIO()
    encode(frames, file)
    file.seek(0)
    with av.open(file, "r") as container:
        return [np.asarray(frame.to_ndarray(format="rgb24"), np.uint8) for frame in container.decode(video=0)]


def at_height(frames: list[Pixels], height: int) -> list[Pixels]:
    """Returns the frames scaled to that even height."""
    size = Size(2 * round(height * frames[0].shape[1] / frames[0].shape[0] / 2), height)
    return [resize(frame, size) for frame in frames]


class Variants(Painter):
    """Its fonts and photographs are ones that the networks did not learn from. It leaves the given frames unchanged."""

    def __init__(self, data: Path, fonts: Path, split: Split) -> None:
        super().__init__(np.random.default_rng(1))
        self._fonts = [path for family in fonts_of(fonts, split) for path in family]
        self._photographs = photographs_of(data, split)

    @property
    def kinds(self) -> list[Callable[[list[Pixels]], Variant]]:
        return [self.plain, self.text, self.inset, self.border, self.beside]

    def plain(self, frames: list[Pixels]) -> Variant:
        return Variant(frames, np.zeros(frames[0].shape[:2], np.uint8))

    def text(self, frames: list[Pixels]) -> Variant:
        """Adds a line whose font is 2 to 9% of the frame's height, anywhere in the frame."""
        size = Size.of(frames[0])
        font = ImageFont.truetype(self.pick(self._fonts), max(round(size.height * self.log_between(0.02, 0.09)), 9))
        ink = render(f"{random_words(self.random)} {random_words(self.random)}", font)[:, : size.width - 1]
        x, y = self.whole_between(0, size.width - ink.shape[1]), self.whole_between(0, size.height - ink.shape[0])
        opacity = self.pick([1, 1, 0.8, 0.6])
        colour = self.text_colour(frames[0][y : y + ink.shape[0], x : x + ink.shape[1]], opacity)
        has_box = self.chance(0.2) and colour.max() > 200
        frames = [frame.copy() for frame in frames]
        for frame in frames:
            if has_box:
                blend(frame, np.full(np.add(ink.shape, 8), 0.6, np.float32), x - 4, y - 4, self.black())
            blend(frame, ink * np.float32(opacity / 255), x, y, colour)
        secret = np.zeros(frames[0].shape[:2], np.uint8)
        secret[y : y + ink.shape[0], x : x + ink.shape[1]] = ink > 100
        return Variant(frames, secret)

    def inset(self, frames: list[Pixels]) -> Variant:
        """Adds a photograph that is 15 to 35% of the frame's width, in a corner or at an edge."""
        size = Size.of(frames[0])
        width = round(size.width * self.between(0.15, 0.35))
        height = round(width * self.pick([0.5625, 0.75]))
        margin = self.pick([0, size.height // 36])
        x = self.pick([margin, size.width - width - margin, self.whole_between(0, size.width - width)])
        y = self.pick([margin, size.height - height - margin])
        photograph = resize(self.pick(self._photographs), Size(width, height))
        frames = [frame.copy() for frame in frames]
        for frame in frames:
            frame[y : y + height, x : x + width] = photograph
        secret = np.zeros(frames[0].shape[:2], np.uint8)
        secret[y : y + height, x : x + width] = 1
        return Variant(frames, secret)

    def border(self, frames: list[Pixels]) -> Variant:
        size = Size.of(frames[0])
        x, y = (2 * round(side * self.between(0.01, 0.1)) for side in size)
        colour = self.flat_colour().tolist()
        framed = [cv2.copyMakeBorder(frame, y, y, x, x, cv2.BORDER_CONSTANT, value=colour) for frame in frames]
        secret = np.pad(np.zeros(frames[0].shape[:2], np.uint8), ((y, y), (x, x)), constant_values=1)
        return Variant([np.asarray(frame, np.uint8) for frame in framed], secret)

    def beside(self, frames: list[Pixels]) -> Variant:
        size = Size.of(frames[0])
        room = resize(self.pick(self._photographs), Size(2 * round(size.width * self.between(0.15, 0.5)), size.height))
        secret = np.hstack([np.ones(room.shape[:2], np.uint8), np.zeros(frames[0].shape[:2], np.uint8)])
        return Variant([np.hstack([room, frame]) for frame in frames], secret)

    def packed(self, frames: list[Pixels], eye: Eye) -> list[Pixels]:
        """Returns 3D frames. The second eye is warped sideways by a smooth random depth."""
        size = Size.of(frames[0])
        depth = self.random.uniform(-0.02, 0.02, (3, 4)) + self.between(-0.03, 0.03)
        columns, rows = np.meshgrid(np.arange(size.width, dtype=np.float32), np.arange(size.height, dtype=np.float32))
        columns += size.width * cv2.resize(depth, size, interpolation=cv2.INTER_CUBIC)
        axis = 1 if eye in (Eye.LEFT, Eye.LEFT_SQUEEZED) else 0
        others = [np.asarray(cv2.remap(frame, columns, rows, cv2.INTER_LINEAR), np.uint8) for frame in frames]
        pairs = [np.concatenate(pair, axis) for pair in zip(frames, others, strict=True)]
        return pairs if eye in (Eye.LEFT, Eye.TOP) else [resize(pair, size) for pair in pairs]
