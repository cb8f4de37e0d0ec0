"""Draws threads and needles over pictures. Few labelled frames show any, but we can draw as many as we need."""

import cv2
import numpy as np

from indexer.detection.tipmask.layout import FEATURE_STRIDE
from indexer.structures.geometry import Floats, Pixels, Size

# Dyed braid, dyed monofilament, blue polypropylene, silk, barbed green, and undyed.
THREAD_COLOURS = (75, 35, 105), (45, 20, 55), (40, 50, 140), (25, 15, 18), (85, 85, 70), (200, 185, 165)
SUPERSAMPLING = 2  # lines are drawn this much larger and then reduced, because they can be thinner than a pixel
POINTS = 60


def thread_points(size: Size, random: np.random.Generator) -> Floats:
    """Returns the points of a thread: a cubic Bezier curve that is slack or pulled tight."""
    start, end = random.uniform(-0.1, 1.1, (2, 2)) * size
    slack = random.choice([0.03, 0.2, 0.45]) * size.width
    middle = start + np.outer([1 / 3, 2 / 3], end - start) + random.normal(0, slack, (2, 2))
    along = np.linspace(0, 1, POINTS)[:, None]
    weights = (1 - along) ** 3, 3 * along * (1 - along) ** 2, 3 * along**2 * (1 - along), along**3
    return np.asarray(sum(weight * point for weight, point in zip(weights, (start, *middle, end), strict=True)))


def needle_points(size: Size, random: np.random.Generator) -> Floats:
    """Returns the points of a needle: part of a circle, seen at an angle."""
    angles = np.linspace(0, random.uniform(1.5, 3.2), POINTS) + random.uniform(0, 2 * np.pi)
    arc = (np.cos(angles) + 1j * np.sin(angles) * random.uniform(0.45, 1)) * np.exp(1j * random.uniform(0, np.pi))
    arc = arc * random.uniform(0.06, 0.2) * size.width
    return np.column_stack([arc.real, arc.imag]) + random.uniform(0.2, 0.8, 2) * size


def stroke(points: Floats, width: float, size: Size) -> Floats:
    """Returns the fraction of each pixel that the line covers."""
    fine = np.zeros((size.height * SUPERSAMPLING, size.width * SUPERSAMPLING), np.uint8)
    corners = (points * SUPERSAMPLING * 16).astype(np.int32)
    cv2.polylines(fine, [corners], False, (255,), max(round(width * SUPERSAMPLING), 1), cv2.LINE_AA, shift=4)
    return np.asarray(cv2.resize(fine, size, interpolation=cv2.INTER_AREA) / 255, np.float32)


def draw_sutures(image: Pixels, random: np.random.Generator) -> tuple[Pixels, Floats]:
    """Returns the image with sutures, and the fraction of each pixel that they cover. They are lit like the scene."""
    size = Size.of(image)
    result = image.astype(np.float32)
    light = cv2.blur(image.max(axis=2).astype(np.float32), (31, 31)) / 170
    covered = np.zeros_like(light)
    for is_needle in random.random(random.integers(1, 4)) < 0.35:
        if is_needle:
            points = needle_points(size, random)
            width = random.uniform(1.2, 4)
            colour = np.array([1, 0.92, 0.9]) * random.choice([45, 150, 220, 250])
        else:
            points = thread_points(size, random)
            width = random.uniform(0.5, 2.4)
            colour = THREAD_COLOURS[random.integers(len(THREAD_COLOURS))] * random.uniform(0.75, 1.25, 3)
        cover = cv2.GaussianBlur(stroke(points, width, size), (0, 0), random.uniform(0.3, 0.8)) * (light > 0.2)
        noise = cv2.resize(random.random((size.height // 3, size.width // 3), np.float32), size)
        glints = (noise - random.uniform(0.55, 1)).clip(0) * 600
        ink = (colour.astype(np.float32) + glints[..., None]) * light.clip(0, 1.2)[..., None]
        result += (ink - result) * (cover * random.uniform(0.7, 1))[..., None]
        covered = np.maximum(covered, cover)
    return np.asarray(result.clip(0, 255), np.uint8), np.asarray(covered, np.float32)


def suture_example(image: Pixels, with_sutures: bool, random: np.random.Generator) -> tuple[Pixels, Floats]:
    """Returns an image, and a target from 0 to 1 for each feature cell. JPEG compression hides that it was drawn."""
    covered = np.zeros(image.shape[:2], np.float32)
    if with_sutures:
        image, covered = draw_sutures(image, random)
    _, jpeg = cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(45, 95))])
    cells = cv2.resize(covered, None, fx=1 / FEATURE_STRIDE, fy=1 / FEATURE_STRIDE, interpolation=cv2.INTER_AREA)
    targets = np.asarray(cells * 10, np.float32).clip(0, 1)
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB), np.uint8), targets
