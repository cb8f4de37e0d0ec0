"""Runs the model on still images."""

import json
from collections.abc import Callable
from pathlib import Path

from indexer.atomic import replacing
from indexer.errors import IndexerError
from indexer.vision.annotations import annotations_of, category_names
from indexer.vision.detect import Detector
from indexer.vision.stills import detect_in_stills

EXTENSIONS = (".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp")


def list_images(folder: Path) -> list[Path]:
    images = [
        path for path in folder.rglob("*") if path.suffix.lower() in EXTENSIONS and not path.name.startswith("._")
    ]
    if not images:
        raise IndexerError(f"{folder} holds no images ({', '.join(EXTENSIONS)}).")
    return sorted(images)


def predict(
    detector: Detector,
    folder: Path,
    images: list[Path],
    min_score: float,
    out: Path,
    report: Callable[[int, int], None],
) -> list[Path]:
    """Writes one COCO document. Returns the images that could not be read, which it leaves out."""
    listed: list[dict[str, object]] = []
    annotations: list[dict[str, object]] = []
    unread = set(images)
    with replacing(out) as unfinished:
        for path, size, detections in detect_in_stills(detector, images, min_score):
            unread.remove(path)
            listed.append({"id": len(listed) + 1, "file_name": str(path.relative_to(folder)), **size._asdict()})
            for detection in detections:
                for annotation in annotations_of(detection, size, detector.spec, min_score):
                    # Ids start at 1, because pycocotools takes 0 for "unmatched".
                    annotations.append({"id": len(annotations) + 1, "image_id": len(listed), **annotation})
            report(len(listed), len(images))
        document = {
            "info": {"description": "Model-labelled", "model": detector.spec.name, "sha256": detector.spec.sha256},
            "images": listed,
            "categories": [{"id": number, "name": name} for number, name in category_names(detector.spec).items()],
            "annotations": annotations,
        }
        unfinished.write_text(json.dumps(document))
    return sorted(unread)
