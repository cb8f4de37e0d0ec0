"""Collects the pictures that the inside-or-outside test learns from, and says which ones each split keeps aside."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from indexer.pipeline.stills import images_below, read_image
from indexer.scene.field import picture_of
from indexer.structures.geometry import WHOLE, Pixels
from indexer.structures.resizing import cut_out
from indexer.training.scene import body_drawing
from indexer.training.scene.body_drawing import STORED_SIZE

SURGERY, PHOTOGRAPH, ROOM = "surgery", "photograph", "room"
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
# The frames of `videos/out-of-body` between leaving the trocar and entering it. The camera rests from 196 to 385.
OUT_OF_BODY_FRAMES = {*range(180, 196), *range(196, 385, 40), *range(385, 480, 2)}
CLIP_STEP, MAX_CLIP_FRAMES = 8, 20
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
    "validation": {"endoscapes", "hysterectomy", "endovis15", "out-of-body"} | _photographs(1, 6),
    "fold-1": {"op01", "op03", "op05", "op06", "smoke", "MultiBypass140", "GraSP", "out-of-body"} | _photographs(0, 5),
    "fold-2": {"op02", "op04", "op07", "op08", "robustmis", "autolaparo"} | _photographs(2, 7),
    "shipped": _photographs(0),
}


@dataclass(frozen=True)
class Pictures:
    """Pictures at `STORED_SIZE`, each with its kind, its source and its name."""

    images: Pixels
    kinds: NDArray[np.str_]
    sources: NDArray[np.str_]
    names: NDArray[np.str_]

    def kept_aside(self, split: str) -> NDArray[np.bool_]:
        """Returns which pictures that split does not learn from."""
        return np.isin(self.sources, list(SPLITS[split]))


def _frames(*videos: Path) -> Iterator[Pixels]:
    for path in videos:
        with av.open(str(path)) as container:
            for frame in container.decode(video=0):
                yield np.asarray(frame.to_ndarray(format="rgb24"), np.uint8)


def _real_frames(data: Path) -> Iterator[tuple[Pixels, str, str, str]]:
    for folder, step in SURGERY_FOLDERS.items():
        for path in images_below(data / folder)[::step]:
            if not path.name.startswith(SCORED_OPERATION) and "_crop_" not in path.name:
                yield read_image(path), SURGERY, Path(folder).name, path.stem
    for path in sorted((data / "videos/actions").iterdir()):
        source = path.name.partition("_")[0]
        for frame in itertools.islice(_frames(path), 0, CLIP_STEP * MAX_CLIP_FRAMES, CLIP_STEP):
            yield frame, SURGERY, SAME_SOURCE.get(source, source), path.stem
    for number, frame in enumerate(_frames(*sorted((data / "videos/out-of-body").iterdir()))):
        if number in OUT_OF_BODY_FRAMES:
            yield frame, ROOM, "out-of-body", str(number)
    for folder, kind in ("inside", SURGERY), ("outside", ROOM):
        for path in images_below(data / "scenes/intermountain" / folder):
            yield read_image(path), kind, path.name.partition("_")[0], path.stem
    for number, path in enumerate(images_below(data / "scenes/photographs")):
        yield read_image(path), PHOTOGRAPH, f"photographs-{number % 10}", path.stem


def load_pictures(data: Path, cache_folder: Path) -> Pictures:
    """Returns the real and the drawn pictures. The first call decodes them into `cache_folder`."""
    images_path, labels_path = cache_folder / "images.npy", cache_folder / "labels.npy"
    if not labels_path.exists():
        images, labels = [], []
        for frame, kind, source, name in _real_frames(data):
            images.append(cut_out(picture_of(frame)[0], WHOLE, STORED_SIZE))
            labels.append((kind, source, name))
        random = np.random.default_rng(0)
        for draw, kind, count in DRAWINGS:
            for number in range(count):
                images.append(draw(random))
                labels.append((kind, draw.__name__, str(number)))
        np.save(images_path, images)
        np.save(labels_path, labels)
    kinds, sources, names = np.load(labels_path).T
    return Pictures(np.asarray(np.load(images_path, mmap_mode="r")), kinds, sources, names)
