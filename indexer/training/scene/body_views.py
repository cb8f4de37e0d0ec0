"""Makes varied training views of the pictures.

Surgery and other scenes get the same colours, haze, blur, borders and overlays, so that none of these gives the answer.
"""

import cv2
import numpy as np
from numpy.random import Generator

from indexer.scene.body import INPUT_SIZE
from indexer.structures.geometry import Pixels, Size
from indexer.training.scene.body_drawing import STORED_SIZE, Values, as_pixels, distance_from, smooth_noise, write_text

GREY = np.tile([0.3, 0.59, 0.11], (3, 1))
LEVELS = np.linspace(0, 1, 256)


def crop(image: Pixels, random: Generator, min_share: float) -> Pixels:
    """Returns a part of a stored picture at the network's size. It may be mirrored or turned."""
    if random.random() < 0.2:
        centre = STORED_SIZE.width / 2, STORED_SIZE.height / 2
        turn = cv2.getRotationMatrix2D(centre, random.uniform(-180, 180), 1.1)
        image = np.asarray(cv2.warpAffine(image, turn, STORED_SIZE, borderMode=cv2.BORDER_REFLECT), np.uint8)
    if random.random() < 0.75:
        shares = random.uniform(min_share, 1) * random.uniform(0.8, 1.25, 2)
        width, height = (shares.clip(0, 1) * STORED_SIZE).astype(int)
        x, y = random.integers(STORED_SIZE.width - width + 1), random.integers(STORED_SIZE.height - height + 1)
        image = image[y : y + height, x : x + width]
    view = cv2.resize(image, INPUT_SIZE)
    if random.random() < 0.5:
        view = cv2.flip(view, 1)
    if random.random() < 0.2:
        view = cv2.flip(view, 0)
    return np.asarray(view, np.uint8)


def with_colours_of(view: Pixels, other: Pixels) -> Pixels:
    """Returns the view with the mean colour of another picture, and little colour of its own."""
    gains = (np.array(cv2.mean(other)[:3]) + 5) / (np.mean(cv2.mean(view)[:3]) + 5)
    return np.asarray(cv2.transform(view, gains[:, None] * (0.6 * GREY + 0.4 * np.eye(3))), np.uint8)


def in_colours_of_drapes(view: Pixels, random: Generator) -> Pixels:
    """Returns the view with its real shading and glints, but in the blues and greens of drapes."""
    hue = np.array([1, 0, 0]) + random.uniform(1.08, 1.6) * np.array([0, 1, random.uniform(0.85, 1.35)])
    # What was red becomes a patch of another cold colour.
    patches = np.outer([0, random.uniform(-0.1, 0.3), random.uniform(-0.2, 0.3)], [1, -1, 0])
    return np.asarray(cv2.transform(view, hue[:, None] * GREY + patches), np.uint8)


def recolour(view: Pixels, random: Generator) -> Pixels:
    """Returns the view with another white balance, saturation, exposure and contrast."""
    saturation = random.uniform(0.65, 1.5)
    cast = np.exp(random.normal(0, random.choice([0.04, 0.1, 0.25]), 3))
    mixing = cast[:, None] * (saturation * np.eye(3) + (1 - saturation) * GREY)
    exposure = np.exp(random.normal(0, 0.2))
    if random.random() < 0.15:
        exposure = random.choice([0.15, 0.3, 1.8, 2.6])
    curve = LEVELS ** np.exp(random.normal(0, 0.25))
    if random.random() < 0.1:
        # Some recorders crush the shadows and burn out the highlights.
        curve = (curve - random.uniform(0.05, 0.25)) * random.uniform(1.4, 2.4)
    return np.asarray(cv2.transform(cv2.LUT(view, as_pixels(curve * 255)), mixing * exposure), np.uint8)


def monochrome(view: Pixels, random: Generator) -> Pixels:
    """Returns the view in grey, or now and then in the green of a near-infrared camera."""
    weights = GREY if random.random() < 0.7 else np.tile(random.dirichlet([1, 1, 1]), (3, 1))
    if random.random() < 0.1:
        weights = weights * np.array([[0.2], [1.3], [0.2]])
    return np.asarray(cv2.transform(view, weights), np.uint8)


def under_endoscope_light(view: Pixels, random: Generator) -> Pixels:
    """Returns a photograph with the glints and the falling light that otherwise only surgery would have."""
    fine = smooth_noise(random, int(random.integers(12, 40)), int(random.integers(16, 56)), INPUT_SIZE)
    glints = (fine * smooth_noise(random, 4, 5, INPUT_SIZE) - random.uniform(0.55, 0.85)) * 7
    distance = distance_from(random.uniform(0.2, 0.8), random.uniform(0.2, 0.8), INPUT_SIZE)
    glinting = _blend(view, np.full(3, 255.0), glints)
    return _blend(glinting, np.zeros(3), 1 - 1 / (1 + random.uniform(1, 8) * distance**2))


def _blend(view: Pixels, colour: Values, opacity: Values) -> Pixels:
    layer = cv2.add(np.zeros_like(view), (*colour.tolist(), 0))
    weights = np.ascontiguousarray(opacity[..., 0].clip(0, 1), np.float32)
    return np.asarray(cv2.blendLinear(layer, view, weights, 1 - weights), np.uint8)


def add_smoke(view: Pixels, random: Generator) -> Pixels:
    """Returns the view behind an uneven grey veil."""
    colour = random.uniform(110, 235) * random.uniform(0.93, 1.07, 3)
    return _blend(view, colour, random.uniform(0.1, 0.6) + 0.3 * smooth_noise(random, 3, 4, INPUT_SIZE))


def add_fluorescence(view: Pixels, random: Generator) -> Pixels:
    """Returns the view with the green or blue patches of near-infrared imaging."""
    if random.random() < 0.4:
        view = np.asarray(cv2.transform(view, GREY), np.uint8)
    colour = random.choice([(20, 240, 40), (60, 255, 60), (0, 200, 90), (30, 110, 255)])
    cells = int(random.integers(3, 7))
    patches = (smooth_noise(random, cells, cells, INPUT_SIZE) - random.uniform(0.3, 0.65)) * random.uniform(2, 8)
    return _blend(view, colour, patches.clip(0, random.uniform(0.4, 0.85)))


def add_blood(view: Pixels, random: Generator) -> Pixels:
    """Returns the view through a lens that is covered with blood, or that touches tissue."""
    colour = random.uniform(110, 255) * np.array([1, random.uniform(0.03, 0.3), random.uniform(0.03, 0.2)])
    blurred = np.asarray(cv2.GaussianBlur(view, (0, 0), random.uniform(1, 5)), np.uint8)
    return _blend(blurred, colour, random.uniform(0.3, 0.7) + 0.4 * smooth_noise(random, 2, 3, INPUT_SIZE))


def add_glare(view: Pixels, random: Generator) -> Pixels:
    """Returns the view with a large part of it burnt out, as when gauze or fat is close to the lens."""
    colour = np.array([255, random.uniform(235, 255), random.uniform(215, 255)])
    distance = distance_from(random.random(), random.random(), INPUT_SIZE)
    return _blend(view, colour, (random.uniform(0.4, 0.9) - distance) * random.uniform(2, 5))


def through_trocar(view: Pixels, random: Generator) -> Pixels:
    """Returns the view as it looks from inside a trocar's tube."""
    x, y = random.normal(0.5, 0.06, 2)
    radius = random.uniform(0.06, 0.3)
    distance = distance_from(x, y, INPUT_SIZE)
    shading = ((distance - radius) * random.uniform(3, 10) + random.uniform(0.1, 0.6)).clip(0, 1)
    wall = as_pixels(shading * random.uniform(90, 240) * random.uniform(0.88, 1.12, 3))
    return np.where(distance < radius, view, wall)


def change_sharpness(view: Pixels, random: Generator) -> Pixels:
    """Returns the view out of focus, smeared by motion, sharpened, or as it is."""
    choice = random.random()
    if choice < 0.25:
        return np.asarray(cv2.GaussianBlur(view, (0, 0), random.choice([0.5, 0.7, 1, 1.8])), np.uint8)
    if choice < 0.33:
        length = int(random.integers(3, 9))
        return np.asarray(cv2.blur(view, (length, 1) if random.random() < 0.5 else (1, length)), np.uint8)
    if choice < 0.5:
        amount = random.uniform(0.3, 1.5)
        return np.asarray(cv2.addWeighted(view, 1 + amount, cv2.blur(view, (3, 3)), -amount, 0), np.uint8)
    return view


def add_border(view: Pixels, random: Generator) -> Pixels:
    """Returns the view in an endoscope's round field, with black or grey around it."""
    distance = distance_from(random.normal(0.5, 0.02), random.normal(0.5, 0.02), INPUT_SIZE)
    radius = random.uniform(0.47, 0.68)
    if random.random() < 0.5:
        view = _blend(view, np.zeros(3), random.uniform(0.2, 0.8) * (distance / radius) ** 2)
    level = random.uniform(0, 16) if random.random() < 0.85 else random.uniform(16, 140)
    return _blend(view, np.full(3, level), (distance - radius) * random.uniform(20, 120))


def add_inset(view: Pixels, other: Pixels, random: Generator) -> None:
    """Pastes a small copy of another picture near a corner: a room camera's inset, or a monitor in the room."""
    size = Size(*(random.uniform(0.15, 0.38, 2) * INPUT_SIZE).astype(int).tolist())
    x, y = (random.beta(0.3, 0.3, 2) * np.subtract(INPUT_SIZE, size)).astype(int)
    view[y : y + size.height, x : x + size.width] = cv2.resize(other, size)


def add_overlays(view: Pixels, random: Generator) -> None:
    """Draws a recorder's captions, icons, menus and status bars near the edges."""
    for _ in range(random.integers(1, 4)):
        x, y = (random.beta(0.4, 0.4, 2) * INPUT_SIZE * 0.92).astype(int).tolist()
        if random.random() < 0.5:
            width, height = random.choice([(6, 6), (30, 7), (36, 26), (8, 50), (INPUT_SIZE.width, 7)]).tolist()
            colour = random.choice([(0, 0, 0), (90, 90, 90), (40, 90, 170), tuple(random.integers(256, size=3))])
            cv2.rectangle(view, (x - width // 3, y), (x + width, y + height), colour.tolist(), -1)
        write_text(view, random, (x, y + 5), random.uniform(0.12, 0.28), [int(random.integers(170, 256))] * 3)


def compressed(view: Pixels, quality: int) -> Pixels:
    """Returns the view as a JPEG file of that quality would show it."""
    _, encoded = cv2.imencode(".jpg", view, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)


def add_recording_noise(view: Pixels, random: Generator) -> Pixels:
    """Returns the view with sensor noise or compression artefacts, or as it is."""
    choice = random.random()
    if choice < 0.1:
        return as_pixels(view + random.standard_normal((*view.shape[:2], 1), np.float32) * random.uniform(1, 5))
    if choice < 0.25:
        return compressed(view, int(random.integers(45, 95)))
    return view
