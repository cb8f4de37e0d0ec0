"""Writes COCO documents piece by piece, so that a large one needs little memory."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

from indexer.structures.geometry import PixelBox, Size
from indexer.structures.masks import Rle

Json = dict[str, Any]


def corner_and_size(box: PixelBox) -> list[int]:
    """Returns a box as COCO writes it: x, y, width and height."""
    x0, y0, x1, y1 = box
    return [x0, y0, x1 - x0, y1 - y0]


def geometry(rle: Rle, tip_box: PixelBox | None) -> Json:
    """Returns the fields of an annotation that say where it is. `tip_bbox` is our addition to COCO."""
    return {
        "bbox": corner_and_size(rle.box),
        "tip_bbox": corner_and_size(tip_box) if tip_box else None,
        "segmentation": rle.as_coco(),
        "area": rle.area,
        "iscrowd": 0,
    }


class Writer:
    """Adds images and annotations to a document, and counts them.

    Ids start at 1, because pycocotools takes 0 for "unmatched".
    """

    def __init__(self, images: IO[str], annotations: IO[str]) -> None:
        self._images = images
        self._annotations = annotations
        self.images = 0
        self.annotations = 0

    def add_image(self, file_name: str, size: Size, **extra: object) -> None:
        """Adds an image, with any extra fields."""
        self.images += 1
        append_entry(self._images, {"id": self.images, "file_name": file_name, **size._asdict(), **extra})

    def add_annotation(self, annotation: Json) -> None:
        """Adds an annotation to the image that was added last."""
        self.annotations += 1
        append_entry(self._annotations, {"id": self.annotations, "image_id": self.images, **annotation})


def append_entry(out: IO[str], entry: Json) -> None:
    """Writes the next entry of a JSON list, whose first entry has the id 1."""
    if entry["id"] > 1:
        out.write(",\n")
    out.write(json.dumps(entry))


@contextmanager
def writing(out: IO[str], categories: Mapping[int, str], **info: object) -> Iterator[Writer]:
    """Yields a writer for one document. The annotations wait in a temporary file until all images are written."""
    head = {
        "info": {"description": "Model-labelled", **info},
        "licenses": [],
        "categories": [{"id": number, "name": name, "supercategory": ""} for number, name in categories.items()],
    }
    out.write(json.dumps(head).removesuffix("}") + ',\n"images": [')
    with tempfile.TemporaryFile("w+") as annotations:
        yield Writer(out, annotations)
        out.write('],\n"annotations": [')
        annotations.seek(0)
        shutil.copyfileobj(annotations, out)
    out.write("]}\n")
