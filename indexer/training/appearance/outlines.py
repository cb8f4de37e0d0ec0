"""The detector's answers on a set's stills. They are kept in a file, so that a resumed training need not ask again."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pycocotools import mask as coco_mask
from pydantic import TypeAdapter

from indexer.appearance.close_ups import MASK_GRID
from indexer.detection.inputs import detect_in_pictures, picture_for
from indexer.structures.detections import Detection, Detector
from indexer.structures.geometry import Box, Pixels
from indexer.training.appearance.stills import Still
from indexer.utils.atomic import replacing

BATCH_IMAGES = 32


class Outline(NamedTuple):
    """One detection, in fractions of the picture."""

    counts: str  # the mask on MASK_GRID, in COCO's run-length encoding
    tip: Box
    type_scores: tuple[float, ...]

    @classmethod
    def of(cls, detection: Detection) -> "Outline":
        rle = coco_mask.encode(np.asfortranarray(detection.mask.on_grid(MASK_GRID).view(np.uint8)))
        return cls(rle["counts"].decode(), detection.tip_box or detection.box, detection.type_scores)

    def mask(self) -> Pixels:
        """Returns the mask as a `mask_image`."""
        return coco_mask.decode({"size": [MASK_GRID.height, MASK_GRID.width], "counts": self.counts}) * 255


OutlineFile = TypeAdapter(dict[str, list[Outline]])


def outlines_of(stills: Sequence[Still], detector: Detector, data: Path, cache: Path) -> list[list[Outline]]:
    """Returns the detections in each still. `cache` is a folder, with a file for each detector."""
    spec = detector.spec
    path = cache / f"outlines-{spec.sha256[:16]}.json"
    known = OutlineFile.validate_json(path.read_bytes()) if path.exists() else {}
    keys = {still: f"{still.file.relative_to(data)} {still.time_ms}" for still in stills}
    missing = [still for still in stills if keys[still] not in known]
    for start in range(0, len(missing), BATCH_IMAGES):
        batch = missing[start : start + BATCH_IMAGES]
        pictures = [picture_for(spec, still.picture) for still in batch]
        rows = detect_in_pictures(detector, spec, pictures, [still.aspect for still in batch], spec.min_score)
        known |= {keys[still]: list(map(Outline.of, row)) for still, row in zip(batch, rows, strict=True)}
    if missing:
        cache.mkdir(parents=True, exist_ok=True)
        with replacing(path) as unfinished:
            unfinished.write_bytes(OutlineFile.dump_json(known))
    return [known[keys[still]] for still in stills]
