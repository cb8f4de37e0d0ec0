"""Reads still images, and runs a model on them in the same way as on the frames of a video."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from indexer.detection.inputs import detect_in_pictures, field_aspect
from indexer.errors import IndexerError
from indexer.scene.picture import find_picture
from indexer.scene.states import state_of
from indexer.structures.detections import Detection, Detector
from indexer.structures.frames import State
from indexer.structures.geometry import Pixels, Size

EXTENSIONS = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp")
BATCH_IMAGES = 16


def images_below(folder: Path) -> list[Path]:
    """Returns the image files in the folder and its subfolders, without the "._" files that macOS adds."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in EXTENSIONS)
    return sorted(path for path in found if not path.name.startswith("._"))


def read_image(path: Path) -> Pixels:
    """Returns the image as RGB."""
    image = None
    with suppress(OSError, cv2.error):
        image = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB)
    if image is None:
        raise IndexerError(f"{path} is not a readable image.")
    return np.asarray(image, np.uint8)


def detect_in_frames(detector: Detector, frames: Sequence[Pixels], min_score: float) -> list[list[Detection]]:
    """Returns each frame's detections, in fractions of the whole frame. A frame that shows no surgery has none."""
    pictures, fields = zip(*(find_picture(frame, detector.spec.picture_size) for frame in frames), strict=True)
    aspects = [field_aspect(field, Size.of(frame)) for field, frame in zip(fields, frames, strict=True)]
    rows = detect_in_pictures(detector, detector.spec, pictures, aspects, min_score)
    return [
        [detection.out_of(field) for detection in row] if state_of(picture) == State.SURGERY else []
        for row, picture, field in zip(rows, pictures, fields, strict=True)
    ]


def detect_in_stills(
    detector: Detector, paths: Sequence[Path], min_score: float
) -> Iterator[tuple[Path, Size, list[Detection]]]:
    """Yields each image's path, size and detections. It skips the images that cannot be read."""
    for start in range(0, len(paths), BATCH_IMAGES):
        frames = {}
        for path in paths[start : start + BATCH_IMAGES]:
            with suppress(IndexerError):
                frames[path] = read_image(path)
        if frames:
            sizes = map(Size.of, frames.values())
            yield from zip(frames, sizes, detect_in_frames(detector, list(frames.values()), min_score), strict=True)
