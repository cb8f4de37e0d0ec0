"""Scores the field, the overlays, 3D and the redaction on variants of clips that the networks did not learn from."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from harness import heading, print_row, warm_bench
from layout_variants import Variant, Variants, at_height, compressed, encode

from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stages.decode import DecodeStage
from indexer.pipeline.stages.scene import SceneStage
from indexer.pipeline.stills import images_below, read_image
from indexer.scene.field import find_field
from indexer.scene.following import LayoutFollower
from indexer.scene.redaction import Redactor
from indexer.structures.frames import Eye, FramePixels, Sample
from indexer.structures.geometry import PICTURE, Box, Pixels, Size
from indexer.structures.resizing import RgbFrame
from indexer.training.scene.layout_sources import Split, clips_of, read_clip, stills_of

HEIGHTS = 240, 360, 480, 720, 1080
FRAMES = 4  # of each variant. The first is redacted with no frames before it, as a thumbnail is.
VISIBLE_LEVEL = 30  # darker surgery is not counted, because a black cover hardly changes it
MAX_SHOWN = 0.02  # of an overlay's pixels; with more, it counts as shown
MAX_NEEDLESS = 0.01  # of the surgery's pixels
MAX_DIAMETER_ERROR = 0.03
MIN_FIELD_IOU = 0.9
MIN_DIFFERENCE = 40  # of 255, between a fault and the clean file
MIDDLE = Box(0.3, 0.12, 0.7, 0.8)  # of the Intermountain frames; their captions lie around it
FAULTS = "grey_border", "inset", "name", "stereo"
INSTANCES = "SELECT path, instrument, count(*) FROM archive.instances JOIN archive.files USING (video_id) GROUP BY 1, 2"


def sample_of(frame: Pixels) -> Sample:
    picture = np.empty((PICTURE.height, PICTURE.width, 3), np.uint8)
    return SceneStage().process(Sample(0, 0, 40, Size.of(frame)), RgbFrame(frame), picture)


def shares_wrong(before: Pixels, after: Pixels, secret: Pixels) -> tuple[float, float]:
    """Returns the share of the secret that is still shown, and the share of the surgery that is covered needlessly.

    A cover may reach a 24th of the frame's height above and below the secret, and twice as far to its sides.
    """
    is_covered = cv2.inRange(after, np.zeros(3), np.zeros(3)) > 0
    reach = before.shape[0] // 12
    is_surgery = cv2.cvtColor(before, cv2.COLOR_RGB2GRAY) > VISIBLE_LEVEL
    is_surgery &= cv2.dilate(secret, np.ones((reach, 2 * reach), np.uint8)) == 0
    shown = np.count_nonzero(secret > is_covered) / max(int(np.count_nonzero(secret)), 1)
    return float(shown), float(np.count_nonzero(is_surgery & is_covered) / max(int(is_surgery.sum()), 1))


class Tally:
    """Collects the cases of one kind of variant. Given a folder, it saves a picture of each that fails."""

    def __init__(self, failures: Path | None) -> None:
        self.shown: list[bool] = []
        self.needless: list[float] = []
        self.diameters_wrong: list[bool] = []
        self._failures = failures
        self._cases = 0

    def redact(self, variant: Variant, name: str, scored: Box | None = None) -> None:
        redactor = Redactor()
        x0, y0, x1, y1 = (scored or Box(0, 0, 1, 1)).in_pixels(Size.of(variant.secret))
        part = np.s_[y0:y1, x0:x1]
        is_shown = False
        for frame in variant.frames:
            after = frame.copy()
            redactor.cover(after)
            shown, needless = shares_wrong(frame[part], after[part], variant.secret[part])
            is_shown |= shown > MAX_SHOWN
            self.needless.append(needless)
            if self._failures and (shown > MAX_SHOWN or needless > MAX_NEEDLESS):
                cv2.imwrite(str(self._failures / f"{name}_{self._cases}.png"), np.hstack([frame, after])[..., ::-1])
        self._cases += 1
        if variant.secret.any():
            self.shown.append(is_shown)

    def compare(self, sample: Sample, original: Sample) -> None:
        self.diameters_wrong.append(abs(sample.diameter - original.diameter) > MAX_DIAMETER_ERROR * original.diameter)


def out_of(flags: list[bool]) -> str:
    return f"{sum(flags)} of {len(flags)}" if flags else ""


def redaction(arguments: argparse.Namespace) -> None:
    """Prints what stays visible and what is covered needlessly, and whether the field and the eye are right."""
    data, split = arguments.data, arguments.split
    variants = Variants(data, arguments.fonts, split)
    tallies: dict[str, Tally] = defaultdict(lambda: Tally(arguments.failures))
    eyes_wrong, taken_for_3d = [], []
    for still in stills_of(data, split):
        tallies["stills"].redact(variants.plain([still]), "stills")
        taken_for_3d.append(sample_of(still).eye != Eye.WHOLE)
    for path in images_below(data / "scenes/intermountain/inside"):
        tallies["Intermountain"].redact(variants.plain([read_image(path)]), "Intermountain", MIDDLE)
    for path in clips_of(data, split):
        clip = read_clip(path, FRAMES + 2 * arguments.rounds, step=2)
        for number in range(arguments.rounds):
            start = min(2 * number, len(clip) - FRAMES)
            frames = at_height(clip[start : start + FRAMES], HEIGHTS[number % len(HEIGHTS)])
            original = sample_of(compressed(frames[:1])[0])
            for make in variants.kinds:
                variant = make(frames)
                variant = variant._replace(frames=compressed(variant.frames))
                tallies[make.__name__].redact(variant, make.__name__)
                tallies[make.__name__].compare(sample_of(variant.frames[0]), original)
            eye = variants.pick([eye for eye in Eye if eye != Eye.WHOLE])
            sample = sample_of(compressed(variants.packed(frames[:1], eye))[0])
            tallies["3D"].compare(sample, original)
            eyes_wrong.append(sample.eye != eye)
    heading("Variant", "Overlay shown", "Frames with over 1% covered needlessly", "Mean share", "Diameter off by 3%")
    for name, tally in tallies.items():
        too_much = [share > MAX_NEEDLESS for share in tally.needless]
        mean = f"{np.mean(tally.needless):.2%}" if tally.needless else ""
        print_row(name, out_of(tally.shown), out_of(too_much), mean, out_of(tally.diameters_wrong))
    print(f"\n3D with the wrong packing: {out_of(eyes_wrong)}. Stills taken for 3D: {out_of(taken_for_3d)}.\n")


def instances(arguments: argparse.Namespace) -> None:
    """Indexes each clip and its variants, and prints the count of each type that differs most from the clip's."""
    data = arguments.data
    variants = Variants(data, arguments.fonts, arguments.split)
    with warm_bench() as bench:
        groups = {"faults/pictures": {name: data / f"faults/pictures/{name}.mp4" for name in ("clean", *FAULTS)}}
        for path in clips_of(data, arguments.split)[: arguments.clips]:
            frames = at_height(read_clip(path, 50, step=5), 360)
            made = {make.__name__: make(frames).frames for make in variants.kinds}
            made |= {eye.name.lower(): variants.packed(frames, eye) for eye in (Eye.LEFT_SQUEEZED, Eye.TOP)}
            groups[path.stem] = {name: bench.folder / f"{path.stem}-{name}.mp4" for name in made}
            for name, changed in made.items():
                encode(changed, groups[path.stem][name], fps=5)
        bench.run("index", *(path for group in groups.values() for path in group.values()))
        counts: dict[str, dict[str, int]] = defaultdict(dict)
        with bench.cursor() as cursor:
            cursor.execute(INSTANCES)
            for path, instrument, count in cursor.fetchall():
                counts[Path(path).name][instrument] = count
    heading("Clip", "Variant", "Type that differs most", "In the clip", "In the variant", "Within a fifth, or 8")
    for clip, group in groups.items():
        (_, original), *others = ((name, counts[path.name]) for name, path in group.items())
        for name, found in others:
            pairs = {kind: (original.get(kind, 0), found.get(kind, 0)) for kind in sorted(original | found)}
            errors = {kind: abs(before - after) / max(before / 5, 8) for kind, (before, after) in pairs.items()}
            if errors:
                worst = max(errors, key=errors.__getitem__)
                print_row(clip, name, worst, *pairs[worst], "yes" if errors[worst] <= 1 else "NO")
    print()


def samples_of(path: Path, fps: float) -> Iterator[tuple[Sample, FramePixels]]:
    with path.open("rb") as file:
        for sample, pixels in DecodeStage(file, ReadRequest(bytes(path), fps), lambda: None).samples(0):
            assert pixels is not None
            yield sample, pixels


def ordinary(arguments: argparse.Namespace) -> None:
    """Prints each unchanged video in which a sample is taken for 3D, is painted over, or loses a part of its field."""
    picture = np.empty((PICTURE.height, PICTURE.width, 3), np.uint8)
    paths = sorted((arguments.data / "videos").rglob("*.mp4"))
    totals = np.zeros(4, int)
    heading("Video", "Samples", "Taken for 3D", "With an overlay", "Field differs from the lit area")
    for path in paths:
        follower, counts = LayoutFollower(), np.zeros(4, int)
        for plain, pixels in samples_of(path, 5):
            sample = follower.draw(plain, pixels, picture)
            differs = sample.field.iou(find_field(*pixels.luma())) < MIN_FIELD_IOU
            counts += 1, sample.eye != Eye.WHOLE, bool(follower.overlays), differs
        totals += counts
        if counts[1:].any():
            print_row(f"{path.parent.name}/{path.name}", *counts)
    print_row(f"All {len(paths)}", *totals)
    print()


def leaks(arguments: argparse.Namespace) -> None:
    """Prints in how many frames of the faults the name or the inset stays visible."""
    clean = read_clip(arguments.data / "faults/pictures/clean.mp4", 125)
    heading("Fault", "Frames redacted", "Overlay shown", "Frames with over 1% covered needlessly")
    for name in ("name", "inset"):
        frames = read_clip(arguments.data / f"faults/pictures/{name}.mp4", len(clean))
        differs = [cv2.absdiff(*pair).max(axis=2) > MIN_DIFFERENCE for pair in zip(frames, clean, strict=True)]
        secret = (np.mean(differs, axis=0) > 0.5).astype(np.uint8)
        for manner, chosen in (("in order", frames), ("every fifth, alone", frames[::5])):
            redactor, results = Redactor(), []
            for frame in chosen:
                after = frame.copy()
                (redactor if chosen is frames else Redactor()).cover(after)
                results.append(shares_wrong(frame, after, secret))
            shown, needless = np.transpose(results)
            print_row(name, manner, out_of(list(shown > MAX_SHOWN)), out_of(list(needless > MAX_NEEDLESS)))
    print()


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def draw_lit_area(pixels: FramePixels, picture: Pixels) -> None:
    pixels.draw(find_field(*pixels.luma()), picture)


def cost(arguments: argparse.Namespace) -> None:
    """Prints the processor time that the layout adds to a sample, and the time to redact a frame."""
    paths = sorted((arguments.data / "videos/full-size").iterdir())
    paths += [arguments.data / f"faults/pictures/{name}.mp4" for name in FAULTS]
    picture = np.empty((PICTURE.height, PICTURE.width, 3), np.uint8)
    heading("Clip", "Added to a sample at 5 fps, ms", "To redact a frame, ms")
    for path in paths:
        frames = read_clip(path, 21)
        sample_of(frames[0])  # the networks are compiled at their first use
        redactor = Redactor()
        to_redact = np.mean([milliseconds(redactor.cover, frame) for frame in frames][1:])
        follower, added = LayoutFollower(), []
        for _ in range(5):  # the clips are shorter than a few periods
            for sample, pixels in samples_of(path, 5):
                plain = min(milliseconds(draw_lit_area, pixels, picture) for _ in range(2))
                added.append(milliseconds(follower.draw, sample, pixels, picture) - plain)
        print_row(path.name, f"{np.mean(added):.2f}", f"{to_redact:.0f}")
    print()


def main() -> None:
    parts = {part.__name__: part for part in (redaction, leaks, instances, ordinary, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="The folder with faults, scenes, videos and the labelled sets.")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--fonts", type=Path, default="/usr/share/fonts")
    parser.add_argument("--split", type=Split, choices=[Split.VALIDATION, Split.TEST], default=Split.TEST)
    parser.add_argument("--rounds", type=int, default=10, help="Variants of each kind for each clip.")
    parser.add_argument("--clips", type=int, help="Counts instances in the variants of only so many clips.")
    parser.add_argument("--failures", type=Path, help="A folder for pictures of the cases that fail.")
    arguments = parser.parse_args()
    cv2.setNumThreads(0)
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(arguments)


if __name__ == "__main__":
    main()
