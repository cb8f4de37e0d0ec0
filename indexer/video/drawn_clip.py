"""Draws a synthetic clip: a grasper and a hook that move over something like tissue."""

import math
from functools import cache
from pathlib import Path

import av
import cv2
import numpy as np

from indexer.structures.geometry import Floats, Pixels

WIDTH, HEIGHT, FPS, SECONDS = 640, 360, 25, 16
INSTRUMENTS = "Grasper", "Hook"
GRASPER_SECONDS, HOOK_SECONDS = (1, 11), (5, 15)
Point = tuple[float, float]
Colour = tuple[int, int, int]


def noise(random: np.random.Generator, cells: int) -> Floats:
    coarse = random.random((cells, cells * 16 // 9), np.float32)
    return np.asarray(cv2.resize(coarse, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC), np.float32)[..., None]


def tissue(random: np.random.Generator) -> Pixels:
    liver, fat = np.array([120, 45, 45]), np.array([205, 150, 85])
    fatty = ((noise(random, 3) + 0.3 * noise(random, 12) - 0.72) * 9).clip(0, 1)
    colour = liver * (1 - fatty) + fat * fatty
    vessels = np.exp(-(((noise(random, 7) + 0.2 * noise(random, 30) - 0.6) * 60) ** 2))
    colour *= (0.7 + 0.35 * noise(random, 5) + 0.12 * noise(random, 40)) * (1 - vessels * [0.1, 0.35, 0.3])
    return np.asarray(colour.clip(0, 255), np.uint8)


class Pen:
    """Draws along an instrument: x runs from its tip back along the shaft, and y across it."""

    def __init__(self, image: Pixels, tip: Point, port: Point) -> None:
        angle = math.atan2(port[1] - tip[1], port[0] - tip[0])
        self._axes = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        self._image, self._tip = image, tip

    def shape(self, points: list[Point], colour: tuple[float, ...]) -> None:
        corners = ((np.array(points) @ self._axes + self._tip) * 16).astype(np.int32)
        cv2.fillPoly(self._image, [corners], colour, cv2.LINE_AA, shift=4)

    def tube(self, start: Point, end: Point, colour: Colour, shine: float) -> None:
        """`start` and `end` are each a place along the instrument and the radius there."""
        for share in np.linspace(1, 0.1, 12).tolist():
            light = np.multiply(colour, 1.1 - 0.55 * share**2) + shine * (1 - share) ** 4
            (x0, r0), (x1, r1) = start, end
            self.shape([(x0, -r0 * share), (x1, -r1 * share), (x1, r1 * share), (x0, r0 * share)], tuple(light))


def draw_hook(pen: Pen) -> None:
    pen.tube((88, 21), (600, 52), (48, 44, 46), shine=70)
    pen.tube((66, 18), (90, 20), (232, 224, 208), shine=30)
    pen.tube((34, 7), (67, 18), (232, 224, 208), shine=30)
    pen.tube((2, 3.5), (36, 5), (175, 160, 140), shine=80)
    pen.shape([(0, 3), (7, 3), (6, -17), (1, -17)], (150, 132, 115))


def draw_grasper(pen: Pen, opening: float) -> None:
    pen.tube((118, 17), (600, 44), (46, 42, 44), shine=60)
    pen.tube((72, 14), (120, 16), (125, 112, 105), shine=130)
    for side in (-1, 1):
        jaw = [(0, opening), (3, opening + 11), (76, 14), (76, 0)]
        window = [(10, opening * 0.9 + 4), (11, opening * 0.9 + 8), (46, opening * 0.4 + 9), (46, opening * 0.4 + 4)]
        pen.shape([(x, side * y) for x, y in jaw], (150, 135, 125))
        pen.shape([(x, side * y) for x, y in window], (70, 30, 28))


def tip_at(seconds: float, in_view: tuple[int, int], port: Point, target: Point) -> Point:
    """It slides in from its port, circles over its target, and slides out again."""
    depth = min(max(min(seconds - in_view[0], in_view[1] - seconds) * 2 + 0.3, 0), 1)
    x, y = target[0] + 35 * math.sin(seconds * 1.3), target[1] + 25 * math.cos(seconds * 0.9)
    return port[0] + (x - port[0]) * depth + 0.01, port[1] + (y - port[1]) * depth


def draw_instrument(image: Pixels, name: str, now: float) -> Point | None:
    """Draws the Grasper or the Hook as it is at that second. Returns its tip, or None if it is not in view."""
    is_grasper = name == "Grasper"
    in_view = GRASPER_SECONDS if is_grasper else HOOK_SECONDS
    if not in_view[0] <= now < in_view[1]:
        return None
    port, target = ((-40.0, 10.0), (250, 130)) if is_grasper else ((700.0, 330.0), (350, 200))
    tip = tip_at(now, in_view, port, target)
    if is_grasper:
        draw_grasper(Pen(image, tip, port), 5 + 4 * math.sin(now * 2))
    else:
        draw_hook(Pen(image, tip, port))
    return tip


@cache
def scope() -> Pixels:
    """Returns the endoscope's round field, as the light that each pixel gets."""
    rows, columns = np.mgrid[:HEIGHT, :WIDTH]
    radius = np.hypot(columns - WIDTH / 2, rows - HEIGHT / 2) / (0.44 * WIDTH)
    return np.dstack([(1 - 0.35 * radius**2) * ((1 - radius) * 60).clip(0, 1) * 255] * 3).astype(np.uint8)


def draw_frame(background: Pixels, now: float) -> Pixels:
    """Returns the clip's frame at that second."""
    image = background.copy()
    for name in INSTRUMENTS:
        draw_instrument(image, name, now)
    lit = cv2.multiply(cv2.GaussianBlur(image, (3, 3), 0), scope(), scale=1 / 255)
    cv2.putText(lit, "SYNTHETIC", (4, HEIGHT - 6), cv2.FONT_HERSHEY_SIMPLEX, 0.35, (150, 150, 150))
    return np.asarray(lit, np.uint8)


def draw_clip(path: Path, seed: int = 0, seconds: int = SECONDS) -> None:
    background = tissue(np.random.default_rng(seed))
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", FPS, {"preset": "veryfast", "crf": "20", "g": str(FPS)})
        stream.codec_context.width, stream.codec_context.height = WIDTH, HEIGHT
        for number in range(seconds * FPS):
            frame = draw_frame(background, number / FPS % SECONDS)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
        container.mux(stream.encode(None))
