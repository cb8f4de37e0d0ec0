"""Runs the model on still images."""

from collections.abc import Callable
from pathlib import Path

from indexer.errors import IndexerError
from indexer.exports import coco
from indexer.exports.coco_annotations import annotations_of, category_names
from indexer.pipeline.stills import EXTENSIONS, detect_in_stills, images_below
from indexer.structures.detections import Detector
from indexer.utils.atomic import output


def list_images(folder: Path) -> list[Path]:
    """Returns the images below the folder, and raises an error if there are none."""
    if images := images_below(folder):
        return images
    raise IndexerError(f"{folder} holds no images ({', '.join(EXTENSIONS)}).")


def predict(
    detector: Detector,
    folder: Path,
    images: list[Path],
    min_score: float,
    out: Path,
    report: Callable[[int, int], None],
) -> list[Path]:
    """Writes one COCO document. Returns the images that could not be read, which it leaves out."""
    unread = set(images)
    spec = detector.spec
    with (
        output(out) as file,
        coco.writing(file, category_names(spec), model=spec.name, sha256=spec.sha256) as document,
    ):
        for path, size, detections in detect_in_stills(detector, images, min_score):
            unread.remove(path)
            document.add_image(str(path.relative_to(folder)), size)
            for detection in detections:
                for annotation in annotations_of(detection, size, spec, min_score):
                    document.add_annotation(annotation)
            report(document.images, len(images))
    return sorted(unread)
