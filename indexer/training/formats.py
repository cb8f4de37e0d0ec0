"""Reads COCO, Pascal VOC and YOLO labels, in the folders that labelling tools export."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import yaml
from pycocotools import mask as coco_mask

from indexer.errors import IndexerError
from indexer.pipeline.stills import images_below, read_image
from indexer.structures.geometry import Box, Size

Rle = dict[str, Any]


class Shape(NamedTuple):
    label: str
    box: Box  # in shares of the image
    rle: Rle | None = None


class LabelledImage(NamedTuple):
    image: Path
    shapes: list[Shape]
    operation: str | None = None


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, LookupError, TypeError, SyntaxError, RecursionError, yaml.YAMLError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise IndexerError(f"Cannot read the labels in {path}: {cause}") from error


class Images:
    """Finds the image that a label means. Tools write bare names, relative paths or another machine's paths."""

    def __init__(self, folder: Path) -> None:
        self.all = images_below(folder)
        self._by_stem = defaultdict(list)
        for image in self.all:
            self._by_stem[image.stem].append(image)

    def has(self, stem: str) -> bool:
        return stem in self._by_stem

    def find(self, labels: Path, name: str | None = None) -> Path:
        """Among images of one name, the one that shares most folder names with the label."""
        stated = PurePosixPath((name or labels.name).replace("\\", "/"))
        if name and (labels.parent / stated).is_file():
            return labels.parent / stated
        folders = {*labels.parent.parts, *stated.parent.parts}
        ranked = sorted((len(set(image.parent.parts) - folders), image) for image in self._by_stem.get(stated.stem, ()))
        if not ranked:
            raise ValueError(f"there is no image called {stated.stem}")
        if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
            raise ValueError(f"it could mean {ranked[0][1]} or {ranked[1][1]}")
        return ranked[0][1]


def size_of(image: Path, width: object, height: object) -> Size:
    stated = Size(*(int(float(str(side or 0))) for side in (width, height)))
    return stated if all(stated) else Size.of(read_image(image))


def bounds(points: Any, size: tuple[int, int] = (1, 1)) -> Box:
    shares = (np.array(points, float).reshape(-1, 2) / size).clip(0, 1)
    if np.isnan(shares).any():
        raise ValueError("a coordinate is not a number")
    return Box(*shares.min(axis=0).tolist(), *shares.max(axis=0).tolist())


def rle_of(segmentation: Any, size: Size) -> Rle | None:
    """From polygons, or from RLE with its counts as text or as a list."""
    if isinstance(segmentation, dict):
        if isinstance(segmentation["counts"], list):
            return coco_mask.frPyObjects(segmentation, *segmentation["size"])
        return segmentation
    polygons = [polygon for polygon in segmentation or () if len(polygon) >= 6]
    return coco_mask.merge(coco_mask.frPyObjects(polygons, size.height, size.width)) if polygons else None


def read_voc(folder: Path, images: Images) -> Iterator[LabelledImage]:
    for labels in sorted(folder.rglob("[!.]*.xml")):
        with reading(labels):
            root = ElementTree.parse(labels).getroot()
            if root.tag != "annotation":
                continue
            image = images.find(labels)
            size = size_of(image, root.findtext("size/width"), root.findtext("size/height"))
            shapes = []
            for item in root.findall("object"):
                corners = [float(item.findtext(f"bndbox/{edge}", "")) for edge in ("xmin", "ymin", "xmax", "ymax")]
                shapes.append(Shape(item.findtext("name", ""), bounds(corners, size)))
            yield LabelledImage(image, shapes)


def yolo_classes(folder: Path) -> dict[int, str]:
    for pattern in ("[!.]*.yaml", "[!.]*.yml", "[!.]*.names", "classes.txt"):
        for path in sorted(folder.rglob(pattern)):
            with reading(path):
                text = path.read_text("utf-8-sig")
                content = yaml.safe_load(text) if pattern.endswith("ml") else {"names": text.strip().splitlines()}
                if names := isinstance(content, dict) and content.get("names"):
                    pairs = names.items() if isinstance(names, dict) else enumerate(names)
                    return {int(number): str(name) for number, name in pairs}
    return {}


def read_yolo(folder: Path, images: Images, *, masks: bool) -> Iterator[LabelledImage]:
    """An image without a label file shows nothing."""
    classes = yolo_classes(folder)
    shapes: dict[Path, list[Shape]] = {image: [] for image in images.all if classes}
    for labels in sorted(path for path in folder.rglob("*.txt") if classes and images.has(path.stem)):
        with reading(labels):
            image = images.find(labels)
            size = Size.of(read_image(image)) if masks else Size(1, 1)
            for line in filter(str.strip, labels.read_text("utf-8-sig").splitlines()):
                number, *values = map(float, line.split())
                if number not in classes:
                    raise ValueError(f"there is no class {number:g}")
                if len(values) < 4 or max(values) > 1.5:
                    raise ValueError(f"{line!r} is not a box or a polygon in shares of the image")
                points = np.array(values[: len(values) // 2 * 2]).reshape(-1, 2)  # a last odd one is a confidence
                rle = rle_of([(points * size).ravel().tolist()], size) if masks else None
                if len(points) == 2:  # a centre and a size
                    points = points[0] + points[1] * [[-0.5], [0.5]]
                shapes[image].append(Shape(classes[int(number)], bounds(points), rle))
    return map(LabelledImage._make, ((image, row, None) for image, row in shapes.items()))


def read_coco(folder: Path, images: Images) -> Iterator[LabelledImage]:
    for labels in sorted(folder.rglob("[!.]*.json")):
        with reading(labels):
            document = json.loads(labels.read_bytes())
            if not isinstance(document, dict) or "annotations" not in document:
                continue
            names = {category["id"]: category["name"] for category in document["categories"]}
            annotations = defaultdict(list)
            for item in document["annotations"]:
                annotations[item["image_id"]].append(item)
            for entry in document["images"]:
                image = images.find(labels, entry["file_name"])
                size = size_of(image, entry.get("width"), entry.get("height"))
                shapes = []
                for item in annotations[entry["id"]]:
                    rle = rle_of(item.get("segmentation"), size)
                    x, y, width, height = coco_mask.toBbox(rle) if rle else item["bbox"]
                    shapes.append(Shape(names[item["category_id"]], bounds([x, y, x + width, y + height], size), rle))
                yield LabelledImage(image, shapes, entry.get("video"))


def read_labels(folder: Path, *, polygons_are_masks: bool) -> list[LabelledImage]:
    if not folder.is_dir():
        raise IndexerError(f"There is no folder {folder}.")
    images = Images(folder)
    found = (
        list(read_coco(folder, images))
        or list(read_voc(folder, images))
        or list(read_yolo(folder, images, masks=polygons_are_masks))
    )
    if not found:
        raise IndexerError(f"{folder} holds no COCO, Pascal VOC or YOLO labels. YOLO needs its list of classes.")
    return found
