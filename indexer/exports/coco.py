"""COCO documents."""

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
    return [box[0], box[1], box[2] - box[0], box[3] - box[1]]


def geometry(rle: Rle, tip_box: PixelBox | None) -> Json:
    return {
        "bbox": corner_and_size(rle.box),
        "tip_bbox": tip_box and corner_and_size(tip_box),
        "segmentation": rle.as_coco(),
        "area": rle.area,
        "iscrowd": 0,
    }


class Writer:
    """Ids start at 1, because pycocotools takes 0 for "unmatched"."""

    def __init__(self, images: IO[str], annotations: IO[str]) -> None:
        self._images, self._annotations = images, annotations
        self.images = self.annotations = 0

    def add_image(self, file_name: str, size: Size, **extra: object) -> None:
        self.images += 1
        image = {"id": self.images, "file_name": file_name, **size._asdict(), **extra}
        self._images.write(",\n" * (self.images > 1) + json.dumps(image))

    def add_annotation(self, annotation: Json) -> None:
        """To the last image."""
        self.annotations += 1
        numbered = {"id": self.annotations, "image_id": self.images, **annotation}
        self._annotations.write(",\n" * (self.annotations > 1) + json.dumps(numbered))


@contextmanager
def writing(out: IO[str], categories: Mapping[int, str], **info: object) -> Iterator[Writer]:
    """Streams one document."""
    head = {
        "info": {"description": "Model-labelled", **info},
        "licenses": [],
        "categories": [{"id": number, "name": name, "supercategory": ""} for number, name in categories.items()],
    }
    out.write(json.dumps(head)[:-1] + ',\n"images": [')
    with tempfile.TemporaryFile("w+") as annotations:
        yield Writer(out, annotations)
        out.write('],\n"annotations": [')
        annotations.seek(0)
        shutil.copyfileobj(annotations, out)
    out.write("]}\n")
