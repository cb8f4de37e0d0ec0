"""Reads Pascal VOC's XML files. Its mask images are not read."""

import math
from collections.abc import Container, Iterator
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from indexer.structures.geometry import Box, Size
from indexer.training.formats.folder import LabelFolder, nearest_image
from indexer.training.formats.shapes import LabelledImage, Shape, reading, rectangle


def read_voc(folder: LabelFolder, already_read: Container[Path]) -> Iterator[LabelledImage]:
    """Yields the image of every VOC file in the folder. Other XML files are passed over."""
    for path in folder.files_ending_in(".xml"):
        with reading(path):
            root = ElementTree.parse(path).getroot()
            if root.tag != "annotation":
                continue
            image = image_of(root, path, folder)
            if image in already_read:
                continue
            size = folder.labelled_size(image, text_of(root, "size/width"), text_of(root, "size/height"))
            # An object's own parts lie deeper, and are no instruments.
            shapes = [shape_of(item, size) for item in root.findall("object")]
            if not shapes and text_of(root, "segmented") == "1":
                raise ValueError(f"the instruments of {image.name} are only in a mask image. Export them as COCO")
            yield LabelledImage(image, shapes, path)


def image_of(root: Element, path: Path, folder: LabelFolder) -> Path:
    """Returns the image with the XML file's own name. The name inside the file is out of date after any renaming."""
    stated = text_of(root, "filename")
    if candidates := folder.images_called(path.stem):
        return nearest_image(candidates, path, PurePosixPath(stated.replace("\\", "/")))
    return folder.find_image(path, stated or f"{path.stem}.jpg")


def shape_of(item: Element, size: Size) -> Shape:
    label = text_of(item, "name")
    if not label:
        raise ValueError("an object has no name")
    if (box := item.find("bndbox")) is not None:
        corners = Box._make(number_of(box, edge) for edge in ("xmin", "ymin", "xmax", "ymax"))
        degrees = text_of(item, "attributes/attribute[name='rotation']/value")  # CVAT's
        return rectangle(label, corners, size, float(degrees or 0))
    if (box := item.find("robndbox")) is not None:  # roLabelImg's
        x, y, width, height, radians = (number_of(box, field) for field in ("cx", "cy", "w", "h", "angle"))
        corners = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        return rectangle(label, corners, size, math.degrees(radians))
    raise ValueError(f"the {label} has no box")


def text_of(element: Element, field: str) -> str:
    return element.findtext(field, "").strip()


def number_of(element: Element, field: str) -> float:
    try:
        return float(text_of(element, field))
    except ValueError:
        raise ValueError(f"a box's {field} is {text_of(element, field)!r}, which is not a number") from None
