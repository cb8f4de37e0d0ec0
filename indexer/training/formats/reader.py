"""Reads a folder of labels in any of the formats, and gives each instrument in each image once."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from pycocotools import mask as coco_mask

from indexer.errors import IndexerError
from indexer.training.formats.coco import read_coco
from indexer.training.formats.folder import LabelFolder
from indexer.training.formats.pairing import Instrument, has_same_name, pair_shapes, unpaired
from indexer.training.formats.shapes import LabelledImage, Shape, has_area, mask_of, reading
from indexer.training.formats.voc import read_voc
from indexer.training.formats.yolo import read_yolo

LabelKind = Literal["tips", "masks"]


class Labels(NamedTuple):
    images: list[LabelledImage]
    has_masks: bool  # if so, each shape's `rle` is a whole instrument. Otherwise each shape's `box` is a tip.


def read_labels(root: Path, kind: LabelKind | None) -> Labels:
    """Reads the labels below a folder. Without a `kind`, the labels decide whether they are tips or masks.

    An image that is labelled in several formats is read from the first of COCO, Pascal VOC and YOLO.
    """
    if not root.is_dir():
        raise IndexerError(f"There is no folder {root}.")
    folder = LabelFolder(root)
    images = each_once(list(read_coco(folder, wants_tips=kind == "tips")))
    has_coco_outlines = any(shape.is_outline for item in images for shape in item.shapes)
    images += each_once(list(read_voc(folder, normal_paths(images, root))))
    yolo = read_yolo(folder, normal_paths(images, root))
    images += each_once(yolo.images)
    if not images:
        raise IndexerError(f"{root} holds no COCO, Pascal VOC or YOLO labels that belong to its images.")

    instruments = [pair_shapes(item.shapes) for item in images]
    has_pairs = most_rectangles_are_paired(instruments)
    # Other YOLO sets often outline only the tip, so their polygons alone do not make a set of masks.
    looks_like_masks = has_coco_outlines or yolo.has_drawn_polygons or has_pairs
    has_masks = looks_like_masks if kind is None else kind == "masks"
    if not has_masks and not has_pairs:
        instruments = [unpaired(item.shapes) for item in images]  # the few overlaps are different instruments

    chosen = []
    for item, found in zip(images, instruments, strict=True):
        with reading(item.source):
            check_names(item.image, found)
            shapes = masks_of(item.image, found, folder) if has_masks else tips_of(found)
        chosen.append(item._replace(shapes=shapes))
    return Labels(chosen, has_masks)


def normal_paths(images: list[LabelledImage], root: Path) -> set[Path]:
    """Returns the images' paths as the folder lists them, without the detours of a name such as "../images/a.jpg"."""
    return {root / os.path.relpath(item.image, root) if ".." in item.image.parts else item.image for item in images}


def each_once(images: list[LabelledImage]) -> list[LabelledImage]:
    """Drops repeated images, repeated shapes, and the shapes without an area that a stray click leaves."""
    by_path: dict[str, LabelledImage] = {}
    for item in images:
        shapes: list[Shape] = []
        for shape in item.shapes:
            if has_area(shape.box) and shape not in shapes:
                shapes.append(shape)
        first = by_path.setdefault(os.path.normpath(item.image), item._replace(shapes=shapes))
        if len(first.shapes) != len(shapes) or any(shape not in first.shapes for shape in shapes):
            places = " and in ".join(dict.fromkeys([str(first.source), str(item.source)]))
            raise IndexerError(f"{item.image} is labelled twice in different ways, in {places}. Keep one of the two.")
    return list(by_path.values())


def most_rectangles_are_paired(instruments: list[list[Instrument]]) -> bool:
    with_rectangle = [item for found in instruments for item in found if item.rectangle]
    paired = [item for item in with_rectangle if item.outline]
    return len(paired) > len(with_rectangle) / 2


def check_names(image: Path, instruments: list[Instrument]) -> None:
    for rectangle, outline in instruments:
        if rectangle and outline and not has_same_name(rectangle, outline):
            raise ValueError(
                f"in {image.name}, one instrument is {rectangle.label} by its rectangle and {outline.label} by its "
                "polygon. Give both the same name, or delete the rectangle"
            )


def masks_of(image: Path, instruments: list[Instrument], folder: LabelFolder) -> list[Shape]:
    shapes = []
    for rectangle, outline in instruments:
        if outline:
            rle = mask_of(outline, folder.size_of(image).shown)
            if coco_mask.area(rle):
                shapes.append(Shape(outline.label, outline.box, rle=rle))
        elif rectangle:
            raise ValueError(
                f"{image.name} has a box without a mask, for a {rectangle.label}. Outline the instrument or delete "
                'the box. If the set is one of tip boxes, set labels = "tips"'
            )
    return shapes


def tips_of(instruments: list[Instrument]) -> list[Shape]:
    drawn = [rectangle or outline for rectangle, outline in instruments]
    return [Shape(shape.label, shape.box) for shape in drawn if shape]
