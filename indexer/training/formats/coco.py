"""Reads COCO documents."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from pycocotools import mask as coco_mask

from indexer.structures.geometry import Box, Size
from indexer.training.formats.folder import LabelFolder
from indexer.training.formats.shapes import (
    MIN_POLYGON_VALUES,
    CocoRle,
    LabelledImage,
    Polygon,
    Shape,
    box_around,
    in_shares,
    outline,
    reading,
    rectangle,
)

Json = dict[str, Any]


def read_coco(folder: LabelFolder, *, wants_tips: bool) -> Iterator[LabelledImage]:
    """Yields the images of every COCO document in the folder. Other JSON files are passed over."""
    for path in folder.files_ending_in(".json"):
        with reading(path):
            document = json.loads(path.read_bytes())
            if describes_objects(document):
                yield from read_document(document, path, folder, wants_tips=wants_tips)


def describes_objects(document: Any) -> bool:
    """Tells a COCO document of objects from other JSON, such as COCO's captions."""
    if not isinstance(document, dict) or "annotations" not in document:
        return False
    return not any("caption" in annotation for annotation in document["annotations"])


def read_document(document: Json, path: Path, folder: LabelFolder, *, wants_tips: bool) -> Iterator[LabelledImage]:
    names = values_by_id(document["categories"], "name", "categories")
    file_names = values_by_id(document["images"], "file_name", "images")
    annotations = defaultdict(list)
    for annotation in document["annotations"]:
        image_id = id_key(annotation["image_id"])
        if image_id not in file_names:
            raise ValueError(f"an annotation belongs to the image with the id {image_id}, and there is no such image")
        annotations[image_id].append(annotation)

    for entry in document["images"]:
        image = folder.find_image(path, str(entry["file_name"]))
        size = folder.labelled_size(image, entry.get("width"), entry.get("height"))
        shapes = []
        for annotation in annotations[id_key(entry["id"])]:
            try:
                label = label_of(annotation, names)
                if wants_tips and "tip_bbox" in annotation:  # our own exports give the tip beside the mask
                    if annotation["tip_bbox"]:
                        shapes.append(rectangle(label, corners_of(annotation["tip_bbox"]), size))
                else:
                    shapes.append(shape_of(annotation, label, size, image, folder))
            except ValueError as error:
                raise ValueError(f"in {image.name}, {error}") from error
        operation = entry.get("video")
        yield LabelledImage(image, shapes, path, None if operation is None else str(operation))


def id_key(value: object) -> str:
    """Returns the form in which ids are compared, so that 1, 1.0 and "1" are the same id."""
    text = str(value).strip()
    digits = text.removesuffix(".0")
    return str(int(digits)) if digits.isdecimal() else text


def values_by_id(entries: list[Json], field: str, plural: str) -> dict[str, str]:
    """Returns one field of each image or category, by its id."""
    values: dict[str, str] = {}
    for entry in entries:
        key, value = id_key(entry["id"]), str(entry[field])
        if values.setdefault(key, value) != value:
            raise ValueError(f"the {plural} {values[key]} and {value} have the same id, {key}")
    return values


def label_of(annotation: Json, names: dict[str, str]) -> str:
    category_id = id_key(annotation["category_id"])
    if category_id not in names:
        raise ValueError(f"there is no category with the id {category_id}")
    return names[category_id]


def shape_of(annotation: Json, label: str, size: Size, image: Path, folder: LabelFolder) -> Shape:
    """Returns an annotation's mask or polygons, or its box if it has neither."""
    segmentation = annotation.get("segmentation") or []
    if isinstance(segmentation, dict):
        # CVAT marks every painted mask as a crowd, so `iscrowd` says nothing here.
        rle = compressed(segmentation)
        height, width = rle["size"]
        mask_size = folder.labelled_size(image, width, height)
        corners = corners_of(coco_mask.toBbox(rle))
        return Shape(label, box_around(in_shares(corners, mask_size)), rle=rle)
    if polygons := polygons_of(segmentation, size):
        return outline(label, polygons)
    if int(annotation.get("iscrowd") or 0):
        raise ValueError(f"a box marks a crowd of {label}, and does not say where each one is")
    attributes = annotation.get("attributes")
    degrees = attributes.get("rotation") if isinstance(attributes, dict) else None  # CVAT's
    return rectangle(label, corners_of(annotation["bbox"]), size, float(degrees or 0))


def corners_of(bbox: Any) -> Box:
    if len(bbox) != 4:
        raise ValueError(f"the box {bbox} is not x, y, width and height")
    x, y, width, height = map(float, bbox)
    return Box(x, y, x + width, y + height)


def compressed(rle: CocoRle) -> CocoRle:
    """Returns an RLE with its counts as text. CVAT writes them as a list of numbers."""
    if not isinstance(rle["counts"], list):
        return rle
    height, width = rle["size"]
    if sum(rle["counts"]) != height * width:
        raise ValueError(f"a mask's runs do not add up to its size of {width}x{height}")
    return coco_mask.frPyObjects(rle, height, width)


def polygons_of(segmentation: list[Any], size: Size) -> list[Polygon]:
    """Returns the polygons that have at least three corners.

    COCO asks for a list of polygons. Scripts often write one polygon alone, as its numbers or as its points.
    """
    is_one_polygon = all(np.size(item) <= 2 for item in segmentation)
    listed = [segmentation] if is_one_polygon else segmentation
    flat = [np.array(polygon, float).ravel().tolist() for polygon in listed]
    return [in_shares(points, size) for points in flat if len(points) >= MIN_POLYGON_VALUES]
