"""Still images, brought to the form in which the decoders deliver frames."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np

from indexer.errors import IndexerError
from indexer.records.detections import Detection
from indexer.records.geometry import Pixels, Size
from indexer.vision.detect import Detector
from indexer.vision.layout import PICTURE

BATCH_IMAGES = 16


def read_still(path: Path) -> tuple[Pixels, Size]:
    """The RGB picture, and the size of the original."""
    image = None
    with suppress(OSError, cv2.error):
        image = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB)
    if image is None:
        raise IndexerError(f"{path} is not a readable image.")
    size = Size(image.shape[1], image.shape[0])
    method = cv2.INTER_AREA if size.width > PICTURE.width else cv2.INTER_LINEAR
    return cv2.resize(image, PICTURE, interpolation=method).astype("uint8", copy=False), size


def detect_in_stills(
    detector: Detector, paths: Sequence[Path], min_score: float
) -> Iterator[tuple[Path, Size, list[Detection]]]:
    """Passes over the images that cannot be read."""
    for start in range(0, len(paths), BATCH_IMAGES):
        stills = {}
        for path in paths[start : start + BATCH_IMAGES]:
            with suppress(IndexerError):
                stills[path] = read_still(path)
        if stills:
            pictures, sizes = zip(*stills.values(), strict=True)
            yield from zip(stills, sizes, detector.detect(pictures, min_score), strict=True)
