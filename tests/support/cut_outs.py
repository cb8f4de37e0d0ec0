"""Films real instruments, cut out of a frame, as they move over real tissue along known paths.

A path gives a complex shift in field diameters for each time in seconds. `benchmarks/motion.py` uses this module too.
"""

import math
from functools import partial
from itertools import pairwise

import cv2
import numpy as np

from indexer.structures.geometry import Size
from indexer.structures.resizing import resized
from tests.support.filming import film, frames_of

SIZE, FPS, SECONDS = Size(480, 270), 25, 10
DIAMETER = math.hypot(*SIZE)
TIMES = np.arange(FPS * SECONDS) / FPS
JERK_SECONDS, JERK_LENGTH, JERK_TIMES = 0.16, 0.15, (1.1, 2.95, 4.6, 6.5, 8.27)


def loop(times):
    return 0.06 * np.sin(1.9 * times) + 0.04j * np.sin(2.6 * times)


def strokes(times, rate=2.1):
    return (0.06 + 0.02j) * np.sin(rate * times)


def jerks(times):
    """Drifts slowly, and jumps five times, to and fro."""
    done = (np.clip((times - start) / JERK_SECONDS, 0, 1) for start in JERK_TIMES)
    return loop(times) / 6 + JERK_LENGTH * (sum((-1) ** n * part for n, part in enumerate(done)) - 0.5)


def still(times):
    return 0j * times


def length_of(path):
    return float(np.abs(np.diff(path(TIMES))).sum())


def shifted(image, shift, border=cv2.BORDER_REPLICATE):
    matrix = np.array([[1, 0, shift.real * DIAMETER], [0, 1, shift.imag * DIAMETER]])
    return cv2.warpAffine(image, matrix, SIZE, borderMode=border)


def with_noise(pictures):
    noise = np.random.default_rng(0).normal(0, 3, (2 * SIZE.height, SIZE.width, 3)).astype(np.int16)
    return [
        cv2.add(picture, noise[37 * number % SIZE.height :][: SIZE.height], dtype=cv2.CV_8U)
        for number, picture in enumerate(pictures)
    ]


class Studio:
    """The two clearest instruments of a frame whose field is rectangular, the left one first."""

    def __init__(self, frame, data, detector):
        self.frame = cv2.resize(frame, SIZE, interpolation=cv2.INTER_AREA)
        (detections,) = detector.detect(resized([self.frame], detector.spec.picture_size), detector.spec.min_score)
        masks = [found.mask.on_grid(SIZE) for found in sorted(detections[:2], key=lambda found: found.box.centre)]
        self.alphas = [cv2.GaussianBlur(mask.astype(np.float32), (3, 3), 0) for mask in masks]
        without_instruments = frames_of(data / "videos/one-operation-in-parts/part_25.mp4")[62]
        self.tissue = cv2.resize(without_instruments[40:216, 36:220], SIZE, interpolation=cv2.INTER_CUBIC)

    def moving(self, *paths):
        """Returns frames with one instrument for each path."""

        def picture(time):
            image = self.tissue
            for alpha, path in zip(self.alphas[: len(paths)], paths, strict=True):
                weight = shifted(alpha, path(time))
                image = cv2.blendLinear(shifted(self.frame, path(time)), image, weight, 1 - weight)
            return image

        return with_noise(map(picture, TIMES))

    def panned(self, path):
        """Returns frames of the whole scene, at rest, from a camera that pans along the path."""
        return with_noise(shifted(self.frame, shift, cv2.BORDER_REFLECT) for shift in path(TIMES))

    def film_trials(self, folder):
        """Writes one operation for each trial into a folder of its name. "parts" is "jerks" in three files."""
        jerking = self.moving(jerks)
        for number, (first, end) in enumerate(pairwise((0, 90, 164, len(TIMES))), start=1):
            film(folder / f"parts/part_{number}.mp4", jerking[first:end], fps=FPS)
        film(folder / "jerks/video.mp4", jerking, fps=FPS)
        film(folder / "frozen/video.mp4", self.panned(still), fps=FPS)
        film(folder / "pan/video.mp4", self.panned(loop), fps=FPS)
        film(folder / "together/video.mp4", self.moving(loop, loop), fps=FPS)
        film(folder / "apart/video.mp4", self.moving(strokes, partial(strokes, rate=3.4)), fps=FPS)
