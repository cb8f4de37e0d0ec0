"""Collects the pictures that the inside-or-outside test learns from, and says which ones each split keeps aside."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

from indexer.pipeline.stills import images_below, read_image
from indexer.scene.field import find_field
from indexer.structures.geometry import Box, Pixels
from indexer.structures.resizing import RgbFrame, cut_out
from indexer.training.scene import body_drawing
from indexer.training.scene.body_drawing import STORED_SIZE

SURGERY, PHOTOGRAPH, ROOM = "surgery", "photograph", "room"
CLOSE_UP = "close-up"  # a small part of a photograph; an endoscope sees the room's things from so near
DEMO, SKIN, DRAWN = "demo", "skin", "drawn"
SURGERY_FOLDERS = {  # each with the step between the frames that are taken
    "boxes/m2cai16": 3,
    "boxes/cholec80": 2,
    "masks/cholecseg8k": 3,
    "masks/endoscapes": 1,
    "masks/endovis15": 1,
    "masks/endovis17": 2,
    "masks/robustmis": 1,
    "types/hysterectomy": 1,
    "scenes/smoke": 1,
}
SAME_SOURCE = {"heicoProctocolectomy": "robustmis", "endovis2017": "endovis17", "CholecT50": "cholec80"}
SCORED_OPERATION = "video01_"  # `videos/out-of-body` apparently shows it, and some splits are scored on that video
OUT_OF_BODY = "out-of-body"
# The frames of `videos/out-of-body` between leaving the trocar and entering it. The camera rests from 196 to 385.
OUT_OF_BODY_FRAMES = {*range(180, 196), *range(196, 385, 40), *range(385, 480, 2)}
CLIP_STEP, MAX_CLIP_FRAMES = 8, 20
CLOSE_UPS, CLOSE_UP_SHARES = 6, (0.15, 0.4)  # of each photograph, and of its sides
DRAWINGS = (
    (body_drawing.demo_tissue, DEMO, 150),
    (body_drawing.skin, SKIN, 400),
    (body_drawing.drapes, DRAWN, 400),
    (body_drawing.plastic, DRAWN, 800),
    (body_drawing.room, DRAWN, 400),
    (body_drawing.writing, DRAWN, 200),
)


def _photographs(*tenths: int) -> set[str]:
    return {f"photographs-{tenth}" for tenth in tenths}


# The sources that each split does not learn from. `op01` to `op08` are the recordings of `scenes/intermountain`.
SPLITS = {
    "validation": {"endoscapes", "hysterectomy", "endovis15", OUT_OF_BODY} | _photographs(1, 6),
    "fold-1": {"op01", "op03", "op05", "op06", "smoke", "MultiBypass140", "GraSP", OUT_OF_BODY} | _photographs(0, 5),
    "fold-2": {"op02", "op04", "op07", "op08", "robustmis", "autolaparo"} | _photographs(2, 7),
    "shipped": _photographs(0),
}


class LabelledFrame(NamedTuple):
    pixels: Pixels
    kind: str
    source: str
    name: str


@dataclass(frozen=True)
class Pictures:
    """Pictures at `STORED_SIZE`, each with its kind and its source."""

    images: Pixels
    kinds: NDArray[np.str_]
    sources: NDArray[np.str_]

    def for_split(self, split: str) -> "Pictures":
        """Returns the pictures that this split learns from."""
        is_used = ~np.isin(self.sources, list(SPLITS[split]))
        return Pictures(self.images[is_used], self.kinds[is_used], self.sources[is_used])


def frames_of(*videos: Path) -> Iterator[Pixels]:
    """Yields every frame of the videos as RGB."""
    for path in videos:
        with av.open(str(path)) as container:
            for frame in container.decode(video=0):
                yield np.asarray(frame.to_ndarray(format="rgb24"), np.uint8)


def _stills(data: Path) -> Iterator[tuple[Path, str, str]]:
    """Yields the path, the kind and the source of each real image."""
    for folder, step in SURGERY_FOLDERS.items():
        for path in images_below(data / folder)[::step]:
            if not path.name.startswith(SCORED_OPERATION) and "_crop_" not in path.name:
                yield path, SURGERY, Path(folder).name
    for folder, kind in ("inside", SURGERY), ("outside", ROOM):
        for path in images_below(data / "scenes/intermountain" / folder):
            yield path, kind, path.name.partition("_")[0]
    for number, path in enumerate(images_below(data / "scenes/photographs")):
        yield path, PHOTOGRAPH, f"photographs-{number % 10}"


def clips_with_sources(data: Path) -> Iterator[tuple[Path, str]]:
    """Yields the path and the source of each short clip of surgery."""
    for path in sorted((data / "videos/actions").iterdir()):
        prefix = path.name.partition("_")[0]
        yield path, SAME_SOURCE.get(prefix, prefix)


def real_frames(data: Path, sources: set[str] | None = None) -> Iterator[LabelledFrame]:
    """Yields the real frames of those sources, or of all."""
    for path, kind, source in _stills(data):
        if sources is None or source in sources:
            yield LabelledFrame(read_image(path), kind, source, path.stem)
    for path, source in clips_with_sources(data):
        if sources is None or source in sources:
            for frame in itertools.islice(frames_of(path), 0, CLIP_STEP * MAX_CLIP_FRAMES, CLIP_STEP):
                yield LabelledFrame(frame, SURGERY, source, path.stem)
    if sources is None or OUT_OF_BODY in sources:
        for number, frame in enumerate(frames_of(*sorted((data / "videos/out-of-body").iterdir()))):
            if number in OUT_OF_BODY_FRAMES:
                yield LabelledFrame(frame, ROOM, OUT_OF_BODY, str(number))


def _close_up(photograph: Pixels, random: np.random.Generator) -> Pixels:
    share = random.uniform(*CLOSE_UP_SHARES)
    x, y = random.uniform(0, 1 - share, 2).tolist()
    return cut_out(photograph, Box(x, y, x + share, y + share), STORED_SIZE)


def load_pictures(data: Path) -> Pictures:
    """Returns the real and the drawn pictures. Only black borders are cut off, so overlays stay in them."""
    random = np.random.default_rng(0)
    rows = []
    for frame, kind, source, _ in real_frames(data):
        rows.append((cut_out(frame, find_field(*RgbFrame(frame).luma()), STORED_SIZE), kind, source))
        if kind == PHOTOGRAPH:
            rows += [(_close_up(frame, random), CLOSE_UP, source) for _ in range(CLOSE_UPS)]
    for draw, kind, count in DRAWINGS:
        rows += [(draw(random), kind, draw.__name__) for _ in range(count)]
    images, kinds, sources = zip(*rows, strict=True)
    return Pictures(np.stack(images), np.array(kinds), np.array(sources))
