"""Scores the redaction and the field on variants of clips that the layout networks did not learn from."""

import io
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import av
import click
import cv2
import numpy as np
from PIL import ImageFont

from indexer.pipeline.stages.scene import SceneStage
from indexer.scene.redaction import Redactor
from indexer.structures.frames import Eye, Sample
from indexer.structures.geometry import PICTURE, Pixels, Size
from indexer.structures.resizing import RgbFrame
from indexer.training.scene.layout_painting import Painter, blend, resize
from indexer.training.scene.layout_sources import (
    Split,
    clips_of,
    fonts_of,
    photographs_of,
    random_words,
    read_clip,
    render,
    stills_of,
)

FRAMES = 6  # of each variant
FIRST_OVERLAID = 2  # text and insets appear at this frame
HEIGHTS = 240, 360, 480, 720, 1080
VISIBLE_LEVEL = 30  # darker surgery is not counted, because a black cover hardly changes it
MAX_SHOWN = 0.02  # of an overlay's pixels; with more, it counts as shown
MAX_NEEDLESS = 0.01  # of the surgery's pixels
MAX_DIAMETER_ERROR = 0.03


class Variant(NamedTuple):
    frames: list[Pixels]
    secret: Pixels  # 1 for each pixel that must be covered


def compressed(frames: list[Pixels]) -> list[Pixels]:
    """Returns the frames as they come out of an H.264 file."""
    file = io.BytesIO()
    with av.open(file, "w", "mp4") as container:
        stream = container.add_stream("libx264", 25, {"crf": "24", "preset": "superfast", "threads": "1"})
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = Size.of(frames[0])
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
        container.mux(stream.encode(None))
    with av.open(file, "r") as container:
        return [np.asarray(frame.to_ndarray(format="rgb24"), np.uint8) for frame in container.decode(video=0)]


class Variants(Painter):
    """Makes the variants of a clip."""

    def __init__(self, data: Path, fonts: Path, split: Split) -> None:
        super().__init__(np.random.default_rng(1))
        self._fonts = [path for family in fonts_of(fonts, split) for path in family]
        self._photographs = photographs_of(data, split)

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
        for frame in frames[FIRST_OVERLAID:]:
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
        for frame in frames[FIRST_OVERLAID:]:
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


def samples_of(frames: list[Pixels]) -> list[Sample]:
    stage, picture = SceneStage(), np.empty((PICTURE.height, PICTURE.width, 3), np.uint8)
    blanks = (Sample(number, 40 * number, 40 * number + 40, Size.of(frames[0])) for number in range(len(frames)))
    return [stage.process(sample, RgbFrame(frame), picture) for sample, frame in zip(blanks, frames, strict=True)]


def shares_wrong(before: Pixels, after: Pixels, secret: Pixels) -> tuple[float, float]:
    """Returns the share of the secret that is still shown, and the share of the surgery that is covered needlessly."""
    is_covered = cv2.inRange(after, np.zeros(3), np.zeros(3)) > 0
    reach = before.shape[0] // 12
    is_surgery = cv2.cvtColor(before, cv2.COLOR_RGB2GRAY) > VISIBLE_LEVEL
    is_surgery &= cv2.dilate(secret, np.ones((reach, 2 * reach), np.uint8)) == 0
    shown = np.count_nonzero(secret > is_covered) / max(int(np.count_nonzero(secret)), 1)
    return float(shown), float(np.count_nonzero(is_surgery & is_covered) / max(int(is_surgery.sum()), 1))


class Scores:
    """Collects one value for each case under each name, and saves the failures if it is given a folder."""

    def __init__(self, failures: Path | None) -> None:
        self.values: dict[str, list[float]] = defaultdict(list)
        self._failures = failures

    def redact(self, kind: str, variant: Variant, first: int) -> None:
        """Plays a variant, and scores its frames from that number on."""
        redactor = Redactor()
        worst = np.zeros(2)
        for number, frame in enumerate(variant.frames):
            after = frame.copy()
            started = time.process_time()
            redactor.cover(after)
            if kind == "plain":
                self.values[f"ms to cover a frame of {len(frame)} lines"].append(1000 * (time.process_time() - started))
            if number < first:
                continue
            wrong = np.array(shares_wrong(frame, after, variant.secret))
            self.values[f"{kind}: % of the surgery covered needlessly"].append(100 * wrong[1])
            self.values[f"{kind}: % of frames with over 1% covered needlessly"].append(100 * (wrong[1] > MAX_NEEDLESS))
            if self._failures and ((wrong > (MAX_SHOWN, MAX_NEEDLESS)) & (wrong > worst)).any():
                name = f"{kind}_{len(self.values[f'{kind}: % of cases shown'])}.png"
                cv2.imwrite(str(self._failures / name), np.hstack([frame, after])[..., ::-1])
            worst = np.maximum(worst, wrong)
        self.values[f"{kind}: % of cases shown"].append(100 * (worst[0] > MAX_SHOWN))

    def compare_fields(self, kind: str, sample: Sample, original: Sample) -> None:
        is_right = abs(sample.diameter - original.diameter) <= MAX_DIAMETER_ERROR * original.diameter
        self.values[f"{kind}: % of diameters within 3%"].append(100 * is_right)


@click.command()
@click.option("--data", type=Path, required=True, help="The folder with boxes, masks, scenes, types and videos.")
@click.option("--fonts", type=Path, default="/usr/share/fonts", show_default=True)
@click.option("--split", type=click.Choice([Split.VALIDATION.value, Split.TEST.value]), default="test")
@click.option("--rounds", default=5, show_default=True, help="Variants of each kind for each clip.")
@click.option("--failures", type=Path, help="A folder for pictures of the cases that fail.")
def main(data: Path, fonts: Path, split: str, rounds: int, failures: Path | None) -> None:
    """Prints the mean of each score, and the number of cases."""
    cv2.setNumThreads(0)
    variants, scores = Variants(data, fonts, Split(split)), Scores(failures)
    kinds: list[Callable[[list[Pixels]], Variant]] = [variants.plain, variants.text, variants.text]
    kinds += [variants.inset, variants.border, variants.beside]
    for still in stills_of(data, Split(split)):
        scores.redact("still", variants.plain([still]), 0)
    for path in clips_of(data, Split(split)):
        clip = read_clip(path, FRAMES + 2 * rounds, step=2)
        for number in range(rounds):
            height = HEIGHTS[number % len(HEIGHTS)]
            size = Size(2 * round(height * clip[0].shape[1] / clip[0].shape[0] / 2), height)
            start = min(2 * number, len(clip) - FRAMES)
            frames = [resize(frame, size) for frame in clip[start : start + FRAMES]]
            (original,) = samples_of(compressed(frames[-1:]))
            for make in kinds:
                variant = make([frame.copy() for frame in frames])
                variant = variant._replace(frames=compressed(variant.frames))
                scores.redact(make.__name__, variant, FIRST_OVERLAID)
                scores.compare_fields(make.__name__, samples_of(variant.frames[-1:])[0], original)
            eye = variants.pick([eye for eye in Eye if eye != Eye.WHOLE])
            (sample,) = samples_of(compressed(variants.packed(frames[-1:], eye)))
            scores.values["3D: % with the right packing"].append(100 * (sample.eye == eye))
            scores.compare_fields("3D", sample, original)
    for name, values in sorted(scores.values.items()):
        print(f"{name}: {np.mean(values):.2f} (of {len(values)})")


if __name__ == "__main__":
    main()
