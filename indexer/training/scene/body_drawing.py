"""Draws kinds of view that the data sets lack: drapes, skin, rooms, screens, and the demo clip's tissue."""

import string

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from indexer.structures.geometry import WHOLE, Pixels, Size
from indexer.structures.resizing import cut_out
from indexer.video import drawn_clip

Values = NDArray[np.floating]

STORED_SIZE = Size(240, 168)  # twice the network's input, which leaves room for crops
CLOTH_COLOURS = (60, 100, 170), (50, 140, 120), (110, 140, 170), (40, 120, 70), (170, 175, 180), (120, 120, 190)
SKIN_COLOURS = (225, 185, 150), (200, 160, 110), (175, 125, 80), (120, 85, 55), (190, 130, 45), (225, 205, 160)
CHARACTERS = list(string.ascii_letters + string.digits + "      ")


def as_pixels(values: Values) -> Pixels:
    """Returns the values as bytes, clipped to their range."""
    return np.asarray(values.clip(0, 255), np.uint8)


def smooth_noise(random: Generator, rows: int, columns: int, size: Size = STORED_SIZE) -> Values:
    """Returns noise between about 0 and 1, with that many cells, in the shape (row, column, 1)."""
    coarse = random.random((rows, columns), np.float32)
    return np.asarray(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC), np.float32)[..., None]


def distance_from(x: float, y: float, size: Size) -> Values:
    """Returns each pixel's distance from a point, in the shape (row, column, 1). The image's sides count as 1."""
    across = np.linspace(-x, 1 - x, size.width, dtype=np.float32)
    down = np.linspace(-y, 1 - y, size.height, dtype=np.float32)
    return np.sqrt(across**2 + down[:, None] ** 2)[..., None]


def write_text(image: Pixels, random: Generator, place: tuple[int, int], scale: float, colour: list[int]) -> None:
    """Writes a line of random characters onto the image."""
    text = "".join(random.choice(CHARACTERS, random.integers(4, 24)))
    cv2.putText(image, text, place, int(random.integers(4)), scale, colour, max(round(2 * scale), 1), cv2.LINE_AA)


def _point(random: Generator) -> tuple[int, int]:
    return int(random.integers(STORED_SIZE.width)), int(random.integers(STORED_SIZE.height))


def _muted_colour(random: Generator) -> list[int]:
    spread = random.choice([6, 20, 60])
    return as_pixels(random.uniform(10, 250) + random.normal(0, spread, 3)).tolist()


def _spotlight(random: Generator) -> Values:
    distance = distance_from(random.uniform(0.2, 0.8), random.uniform(0.2, 0.8), STORED_SIZE)
    return random.uniform(0.7, 1.3) / (1 + random.uniform(0, 8) * distance**2)


def drapes(random: Generator) -> Pixels:
    """Returns cloth or gauze, which may be folded."""
    waves = smooth_noise(random, int(random.integers(2, 4)), int(random.integers(2, 12)))
    creases = np.abs(waves - 0.5) * 2
    folds = 1 - random.uniform(0.05, 0.8) * (creases if random.random() < 0.5 else waves)
    weave = 1 + random.uniform(0, 0.15) * smooth_noise(random, 60, 80)
    colour = random.choice(CLOTH_COLOURS) * random.uniform(0.88, 1.12, 3)
    return as_pixels(colour * folds * weave * _spotlight(random))


def plastic(random: Generator) -> Pixels:
    """Returns crumpled film, paper and cloth under the endoscope's light. They glint as wet tissue does."""
    colour = np.broadcast_to(_pale_cloth_colour(random), (STORED_SIZE.height, STORED_SIZE.width, 3))
    for _ in range(random.integers(3)):
        patch = smooth_noise(random, int(random.integers(2, 4)), int(random.integers(2, 7))) > random.uniform(0.55, 0.8)
        colour = np.where(patch, _pale_cloth_colour(random) * random.uniform(0.3, 1.3), colour)
    height = np.zeros((STORED_SIZE.height, STORED_SIZE.width), np.float32)
    stretch = random.uniform(1, 4)
    for cells in (3, 6, 13, 26):
        creases = np.abs(smooth_noise(random, max(round(cells / stretch), 2), cells) - 0.5)
        height += (creases * smooth_noise(random, 3, 3) * random.uniform(20, 260) / cells)[..., 0]
    slope_down, slope_across = np.gradient(height)
    facing = 1 / np.sqrt(1 + (slope_down - random.normal(0, 0.3)) ** 2 + (slope_across - random.normal(0, 0.5)) ** 2)
    glints = facing ** random.uniform(30, 200) * (smooth_noise(random, 4, 5)[..., 0] - 0.45).clip(0)
    lit = colour * facing[..., None] ** random.uniform(0.7, 2) + glints[..., None] * random.uniform(100, 900)
    return as_pixels(lit * _spotlight(random))


def _pale_cloth_colour(random: Generator) -> Values:
    """Returns the colour of a drape, which strong light may have washed out."""
    colour = random.choice(CLOTH_COLOURS) * random.uniform(0.88, 1.12, 3)
    return colour + (colour.mean() - colour) * random.uniform(0, 0.75)


def skin(random: Generator) -> Pixels:
    """Returns a close view of skin or of a glove, which may have fingers or a drape beside it."""
    pores = 1 - random.uniform(0, 0.1) * smooth_noise(random, 50, 70)
    moles = 1 - (smooth_noise(random, 25, 35) - random.uniform(0.95, 1.2)).clip(0) * 2
    colour = random.choice(SKIN_COLOURS) * random.uniform(0.95, 1.05, 3)
    image = as_pixels(colour * pores * moles * (0.8 + 0.2 * smooth_noise(random, 3, 3)))
    distance = distance_from(random.uniform(0.2, 0.8), random.uniform(0.2, 0.8), STORED_SIZE)
    sheen = np.exp(-((distance / random.uniform(0.05, 0.25)) ** 2))
    image = as_pixels(image + sheen * random.uniform(0, 120) * (0.7 + 0.3 * smooth_noise(random, 40, 55)))
    if random.random() < 0.4:
        _draw_fingers(image, random)
    if random.random() < 0.3:
        image = np.where(smooth_noise(random, 2, 2) > 0.6, drapes(random), image)
    return as_pixels(image * _spotlight(random))


def _draw_fingers(image: Pixels, random: Generator) -> None:
    colour = random.choice([*SKIN_COLOURS, *CLOTH_COLOURS])
    width = int(random.integers(18, 50))
    tip = np.array(_point(random))
    for finger in range(random.integers(2, 5)):
        end = tip + np.array([finger * width, random.integers(-12, 12)])
        for share in np.linspace(1, 0.2, 8):
            shade = (colour * (1.05 - 0.5 * share**3)).tolist()
            cv2.line(image, (int(end[0]) + 40, -60), end.tolist(), shade, round(width * share), cv2.LINE_AA)


def room(random: Generator) -> Pixels:
    """Returns boxes, poles and lamps in perspective. Some rooms are dark except for their lamps."""
    image = np.full((STORED_SIZE.height, STORED_SIZE.width, 3), _muted_colour(random), np.uint8)
    for _ in range(random.integers(3, 25)):
        corner = np.array(_point(random))
        opposite = corner + random.integers(-70, 70, 2)
        cv2.rectangle(image, corner.tolist(), opposite.tolist(), _muted_colour(random), random.choice([-1, -1, 2]))
    for _ in range(random.integers(5)):
        cv2.line(image, _point(random), _point(random), _muted_colour(random), int(random.integers(1, 6)), cv2.LINE_AA)
    image = as_pixels(image * _spotlight(random) * random.choice([0.1, 0.6, 1, 1]))
    for _ in range(random.integers(4)):
        x, y = _point(random)
        cv2.rectangle(image, (x, y), (x + int(random.integers(8, 90)), y + int(random.integers(4, 20))), (245,) * 3, -1)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * np.array(STORED_SIZE, np.float32)
    moved = corners + random.normal(0, 25, (4, 2)).astype(np.float32)
    perspective = cv2.getPerspectiveTransform(corners, moved)
    return np.asarray(cv2.warpPerspective(image, perspective, STORED_SIZE, borderMode=cv2.BORDER_REFLECT), np.uint8)


def writing(random: Generator) -> Pixels:
    """Returns a menu, a form or a label."""
    image = np.full((STORED_SIZE.height, STORED_SIZE.width, 3), _muted_colour(random), np.uint8)
    ink = [20] * 3 if image.mean() > 110 else [235] * 3
    scale = float(random.choice([0.25, 0.35, 0.5, 1, 2.5]))
    for _ in range(random.integers(3)):
        cv2.rectangle(image, _point(random), _point(random), _muted_colour(random), -1)
    for y in range(int(random.integers(10, 60)), STORED_SIZE.height + 20, round(40 * scale)):
        write_text(image, random, (int(random.integers(0, 60)), y), scale, ink)
    return image


def demo_tissue(random: Generator) -> Pixels:
    """Returns a view like those of the demo clip, which has to count as surgery."""
    image = drawn_clip.tissue(random)
    if random.random() < 0.6:
        tip = random.uniform(100, 400), random.uniform(60, 260)
        drawn_clip.draw_grasper(drawn_clip.Pen(image, tip, (-40, 10)), random.uniform(1, 9))
    if random.random() < 0.6:
        tip = random.uniform(250, 550), random.uniform(100, 300)
        drawn_clip.draw_hook(drawn_clip.Pen(image, tip, (700, 330)))
    return cut_out(image, WHOLE, STORED_SIZE)
