"""Loads the real frames, photographs and fonts from which the layout networks' examples are composed."""

import enum
import re
import string
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import av
import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from indexer.pipeline.stills import images_below, read_image
from indexer.scene.regions import Region
from indexer.structures.geometry import PixelBox, Pixels
from indexer.training.scene import body_drawing
from indexer.video.drawn_clip import draw_clip

UNKNOWN = 255  # the label of a pixel that the loss ignores
# For each folder of still frames: every so many are taken, because neighbours are much alike.
STILLS = {
    "boxes/m2cai16/JPEGImages": 6,
    "boxes/cholec80/images": 5,
    "masks/cholecseg8k": 6,
    "masks/endoscapes": 1,
    "masks/endovis15": 1,
    "masks/endovis17": 3,
    "masks/robustmis": 4,
    "types/hysterectomy": 1,
    "scenes/smoke": 1,
}
WARNING_BAR_SHARE = 0.12  # at the bottom of these operations' frames, an insufflator shows its warnings
WITH_WARNING_BAR = re.compile(r"^prokto|^rektum")
VALIDATION_OPERATIONS = re.compile(r"^v10_|^video08_|^p1[12]_|^OP4|_vid07|_vid10|_SBP22|_VID27|_case053")
TEST_OPERATIONS = re.compile(
    r"^v0[89]_|^video0[57]_|^p1[345]_|_vid08|_SBP05|_SBP55|_dataset8|^cholecystectomy|^hysterectomy"
)
HELD_OUT_FONTS = re.compile(r"Carlito|Inconsolata|FreeSerif|OpenSans")
ICON_FONT = "fontawesome-webfont.ttf"
FRAMES_PER_CLIP = 20
WORDS = ["REC", "CO2", "mmHg", "l/min", "ID", "No", "DOB", "Dr.", "Patient", "Name", "MRN", "OR", "HD", "4K"]
WORDS += ["Zoom", "Flow", "Light", "Gain", "Menu", "Hospital", "Surgeon"]


class Split(enum.StrEnum):
    TRAIN = "train"
    VALIDATION = "validation"
    TEST = "test"


class SurgicalFrame(NamedTuple):
    pixels: Pixels
    labels: Pixels  # a Region for each pixel, or UNKNOWN
    inner: PixelBox  # a rectangle that shows only surgery


class Sources(NamedTuple):
    frames: list[SurgicalFrame]
    photographs: list[Pixels]
    lines: list[Pixels]  # the opacity of a line of text, cut to its ink
    icons: list[Pixels]


def split_of(path: Path) -> Split:
    """Returns the split of the operation that a file shows."""
    if TEST_OPERATIONS.search(path.name):
        return Split.TEST
    return Split.VALIDATION if VALIDATION_OPERATIONS.search(path.name) else Split.TRAIN


def clips_of(data: Path, split: Split) -> list[Path]:
    paths = [*(data / "videos/actions").iterdir(), *(data / "videos/full-size").iterdir()]
    return sorted(path for path in paths if split_of(path) == split)


def stills_of(data: Path, split: Split) -> Iterator[Pixels]:
    for folder, step in STILLS.items():
        paths = [path for path in images_below(data / folder) if "_crop_" not in path.name]
        for path in paths[::step]:
            if split_of(path) == split:
                image = read_image(path)
                yield image[: -round(WARNING_BAR_SHARE * len(image))] if WITH_WARNING_BAR.search(path.name) else image


def read_clip(path: Path, count: int, step: int = 1) -> list[Pixels]:
    """Returns up to `count` RGB frames from the start of a video."""
    with av.open(path) as video:
        frames = islice(video.decode(video=0), 0, count * step, step)
        return [np.asarray(frame.to_ndarray(format="rgb24"), np.uint8) for frame in frames]


def label_frame(pixels: Pixels) -> SurgicalFrame:
    """Labels a real frame by its brightness, and erases the captions in its border.

    A dark area within the field's circle may be a shadow or the border, so it stays unknown.
    """
    value = cv2.blur(pixels, (3, 3)).max(axis=2)
    corners = np.array([value[3, 3], value[3, -4], value[-4, 3], value[-4, -4]])
    has_border = np.sort(corners)[1] < 40
    black = max(int(corners.min()) + 10, 14) if has_border else 14
    lit = cv2.morphologyEx((value > black).astype(np.uint8), cv2.MORPH_OPEN, np.ones((11, 11), np.uint8))
    contours, _ = cv2.findContours(lit, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    large = [contour for contour in contours if cv2.contourArea(contour) > 0.01 * lit.size]
    hull = cv2.convexHull(np.concatenate(large))
    x, y, width, height = cv2.boundingRect(hull)
    (centre_x, centre_y), radius = cv2.minEnclosingCircle(hull)
    circle = cv2.circle(np.zeros_like(lit), (round(centre_x), round(centre_y)), round(radius), (1,), -1)
    labels = np.full_like(value, Region.BORDER)
    labels[y : y + height, x : x + width][circle[y : y + height, x : x + width] > 0] = UNKNOWN
    cv2.fillConvexPoly(labels, hull, (Region.SURGERY,))
    far_outside = cv2.erode((labels == Region.BORDER).astype(np.uint8), np.ones((9, 9), np.uint8)) > 0
    if far_outside.any():
        pixels[far_outside] = np.median(pixels[far_outside][::20], axis=0)
    for margin in np.arange(0.02, 0.4, 0.02):
        x0, x1 = round(x + margin * width), round(x + (1 - margin) * width)
        y0, y1 = round(y + margin * height), round(y + (1 - margin) * height)
        if (labels[y0:y1, x0:x1] == Region.SURGERY).all():
            break
    return SurgicalFrame(pixels, labels, (x0, y0, x1, y1))


def photographs_of(data: Path, split: Split) -> list[Pixels]:
    """Returns a tenth of the photographs for validation, another tenth for the test, and the rest for training."""
    splits = {0: Split.TEST, 5: Split.VALIDATION}
    paths = images_below(data / "scenes/photographs")
    return [read_image(path) for number, path in enumerate(paths) if splits.get(number % 10, Split.TRAIN) == split]


def fonts_of(folder: Path, split: Split) -> list[list[Path]]:
    """Returns the fonts for text, grouped by folder so that a family with many styles does not dominate."""
    families: dict[Path, list[Path]] = {}
    for path in sorted(folder.rglob("*.[ot]t[fc]")):
        is_held_out = bool(HELD_OUT_FONTS.search(path.name))
        is_symbols = re.search("awesome|weather|symbol|D050000L|math", path.name, re.IGNORECASE)
        if not is_symbols and is_held_out == (split != Split.TRAIN):
            families.setdefault(path.parent, []).append(path)
    return list(families.values())


def random_words(random: np.random.Generator, alphabet: str = string.ascii_lowercase + "aeiouaeiouéü") -> str:
    """Returns a line like those that recorders burn in: names, dates, clocks and numbers."""

    def digits(count: int) -> str:
        return "".join(random.choice(list(string.digits), count))

    def word() -> str:
        letters = "".join(random.choice(list(alphabet), random.integers(2, 10)))
        date = str(random.choice(list("-./"))).join(digits(count) for count in random.permutation([2, 2, 4]))
        clock = ":".join(digits(2) for _ in range(3))
        label = random.choice(WORDS) + random.choice(["", ":", ","])
        names = [letters.title(), letters.title(), letters.upper(), letters.upper() + ",", letters]
        return str(random.choice([*names, date, clock, digits(5), label]))

    return " ".join(word() for _ in range(random.integers(1, 5)))


def render(text: str, font: ImageFont.FreeTypeFont, is_smooth: bool = True) -> Pixels:
    """Returns the opacity of the text, cut to its ink."""
    _, _, right, bottom = font.getbbox(text)
    image = Image.new("L", (int(right) + 8, int(bottom) + 8))
    pen = ImageDraw.Draw(image)
    pen.fontmode = "L" if is_smooth else "1"
    pen.text((4, 4), text, 255, font)
    return np.array(image.crop(image.getbbox()))


def render_strokes(text: str, random: np.random.Generator) -> Pixels:
    """Returns the opacity of the text in one of OpenCV's own fonts, cut to its ink."""
    image = np.zeros((64, 40 * len(text)), np.uint8)
    cv2.putText(image, text, (4, 44), int(random.integers(6)), 1.2, (255,), int(random.integers(1, 5)), cv2.LINE_AA)
    x, y, width, height = cv2.boundingRect(image)
    return image[y : y + height, x : x + width].copy()


def render_lines(families: list[list[Path]], random: np.random.Generator, count: int) -> list[Pixels]:
    lines = []
    for _ in range(count):
        family = families[random.integers(len(families))]
        path = family[random.integers(len(family))]
        if "wqy" in path.name:
            scripts = ["".join(map(chr, range(0x4E00, 0x6000, 23))), "".join(map(chr, range(0x430, 0x450)))]
            text = random_words(random, scripts[random.integers(2)])
        else:
            text = random_words(random)
        if random.random() < 0.06:
            lines.append(render_strokes(random_words(random, string.ascii_lowercase), random))
        elif random.random() < 0.1:  # the coarse letters of a character generator
            coarse = render(text, ImageFont.truetype(path, int(random.integers(10, 16))), is_smooth=False)
            lines.append(coarse.repeat(3, axis=0).repeat(3, axis=1))
        else:
            lines.append(render(text, ImageFont.truetype(path, int(random.choice([20, 32, 44])))))
    return [line for line in lines if line.any()]


def render_icons(fonts: Path) -> list[Pixels]:
    font = ImageFont.truetype(next(fonts.rglob(ICON_FONT)), 40)
    icons = [render(chr(code), font) for code in range(0xF000, 0xF200)]
    return [icon for icon in icons if icon.any() and min(icon.shape) > 20]


def drawn_frames() -> list[Pixels]:
    """Returns frames like those of `indexer demo`, without their caption."""
    frames = []
    with TemporaryDirectory() as folder:
        for seed, seconds in enumerate((7, 2, 2, 2)):
            draw_clip(Path(folder, "drawn.mp4"), seed, seconds)
            frames += [frame[:-16] for frame in read_clip(Path(folder, "drawn.mp4"), 20, step=10)]
    return frames


def load_sources(data: Path, fonts: Path, split: Split) -> Sources:
    random = np.random.default_rng(0)
    frames = list(stills_of(data, split))
    for path in clips_of(data, split):
        frames += read_clip(path, FRAMES_PER_CLIP, step=4)
    photographs = photographs_of(data, split)
    if split == Split.TRAIN:
        frames += drawn_frames()
        photographs += [draw(random) for draw in (body_drawing.drapes, body_drawing.room) for _ in range(40)]
    labelled = [label_frame(frame) for frame in frames if frame.mean() > 20]
    lines = render_lines(fonts_of(fonts, split), random, 6000 if split == Split.TRAIN else 400)
    return Sources(labelled, photographs, lines, render_icons(fonts))
