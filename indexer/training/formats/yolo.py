"""Reads YOLO's text files.

A row is a class number, and then one of these, in shares of the image. A confidence may follow each.

- A box: its centre, width and height.
- A polygon: its corners. A rotated box is a polygon with four corners.
- A pose: a box, and then keypoints, which are not used.
"""

from collections.abc import Container
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from indexer.training.formats.folder import LabelFolder, nearest_image
from indexer.training.formats.shapes import LabelledImage, Shape, box_around, outline, reading
from indexer.training.formats.yolo_classes import ClassList, class_list_for, read_class_lists

BOX_VALUES = 4
ROTATED_BOX_VALUES = 8
MAX_OVERHANG = 0.5  # how far a coordinate may lie outside the image. Further out, the row is probably in pixels.
KEYPOINT_FLAGS = {0, 1, 2}
VISIBLE = 2  # the flag of a visible keypoint. It is the only flag that cannot also be a coordinate.


class Row(NamedTuple):
    label: str
    values: list[float]


class LabelFile(NamedTuple):
    path: Path
    image: Path
    classes: ClassList
    rows: list[Row]


class YoloLabels(NamedTuple):
    images: list[LabelledImage]
    has_drawn_polygons: bool  # Label Studio wrote polygons that are not rotated boxes


def read_yolo(folder: LabelFolder, already_read: Container[Path]) -> YoloLabels:
    """Reads every text file that has the name of an image."""
    files = read_files(folder, already_read)
    pose_lists = lists_with_only_poses(files)
    label_studio_lists = {classes for classes in {file.classes for file in files} if is_from_label_studio(classes)}
    images = []
    has_drawn_polygons = False
    for file in files:
        with reading(file.path):
            shapes = [shape_of(row, file.classes, file.classes in pose_lists) for row in file.rows]
        if file.classes in label_studio_lists and any(map(has_many_corners, shapes)):
            has_drawn_polygons = True
            shapes = with_rectangles_restored(shapes)
        images.append(LabelledImage(file.image, shapes, file.path))
    images += empty_images(folder, files, already_read)
    return YoloLabels(sorted(images, key=lambda item: item.image.parts), has_drawn_polygons)


def read_files(folder: LabelFolder, already_read: Container[Path]) -> list[LabelFile]:
    image_folders = {image.parent for image in folder.images}
    images = {}
    for path in folder.files_ending_in(".txt"):
        with reading(path):
            image = image_of(path, folder, image_folders)
        if image and image not in already_read:
            images[path] = image

    lists = read_class_lists(folder) if images else []
    classes_by_folder: dict[Path, ClassList] = {}
    files = []
    for path, image in images.items():
        with reading(path):
            if path.parent not in classes_by_folder:
                classes_by_folder[path.parent] = class_list_for(path.parent, lists)
            classes = classes_by_folder[path.parent]
            lines = path.read_text("utf-8-sig").splitlines()
            files.append(LabelFile(path, image, classes, [parse_row(line, classes) for line in lines if line.strip()]))
    return files


def swap_folder(folder: Path, old: str, new: str) -> Path | None:
    """Replaces the last folder called `old` in a path. YOLO keeps `labels/train` beside `images/train`."""
    parts = list(folder.parts)
    for index in reversed(range(len(parts))):
        if parts[index] == old:
            parts[index] = new
            return Path(*parts)
    return None


def image_of(path: Path, folder: LabelFolder, image_folders: set[Path]) -> Path | None:
    """Returns the image of a text file, or None if the file holds no labels or its image was deleted."""
    candidates = folder.images_called(path.stem)
    # Where the layout says in which folder the image lies, an image of that name elsewhere is another frame.
    own_folders = {path.parent, swap_folder(path.parent, "labels", "images")} & image_folders
    if own_folders:
        candidates = [image for image in candidates if any(image.is_relative_to(own) for own in own_folders if own)]
    return nearest_image(candidates, path, PurePosixPath()) if candidates else None


def empty_images(folder: LabelFolder, files: list[LabelFile], already_read: Container[Path]) -> list[LabelledImage]:
    """Returns the images that have no text file, which in YOLO means that they show nothing.

    That holds only in folders that were labelled. Other folders hold masks, previews or frames that await labels.
    """
    if not files:
        return []
    labelled = {file.image for file in files}
    labelled_folders = {image.parent for image in labelled}
    for image_folder in {image.parent for image in folder.images}:
        label_folder = swap_folder(image_folder, "images", "labels")
        if label_folder and label_folder.is_dir():
            labelled_folders.add(image_folder)
    return [
        LabelledImage(image, [], image)
        for image in folder.images
        if image.parent in labelled_folders and image not in labelled and image not in already_read
    ]


def parse_row(line: str, classes: ClassList) -> Row:
    try:
        number, *values = map(float, line.split())
    except ValueError:
        raise ValueError(f"{line!r} is not a row of numbers with spaces between them") from None
    if number not in classes.names:
        raise ValueError(f"there is no class {number:g} in {classes.path}")
    return Row(classes.names[int(number)], values)


def keypoint_flags(row: Row) -> set[float]:
    """Returns the flags of a row that could be a box and keypoints of x, y and a flag. For other rows, it is empty."""
    keypoints = row.values[BOX_VALUES:]
    flags = set(keypoints[2::3])
    return flags if len(keypoints) % 3 == 0 and flags <= KEYPOINT_FLAGS else set()


def lists_with_only_poses(files: list[LabelFile]) -> set[ClassList]:
    """Returns the class lists whose rows are all poses, for tools that do not say so.

    One polygon can look like a pose when its corners lie on the image's edge, but a whole set of polygons cannot.
    """
    lengths: dict[ClassList, set[int]] = {file.classes: set() for file in files}
    others = set()
    for file in files:
        for row in file.rows:
            lengths[file.classes].add(len(row.values))
            if not keypoint_flags(row):
                others.add(file.classes)
    return {classes for classes, seen in lengths.items() if len(seen) == 1 and classes not in others}


def shape_of(row: Row, classes: ClassList, has_only_poses: bool) -> Shape:
    values = row.values
    if classes.keypoint_values and len(values) > BOX_VALUES + 1:
        if len(values) - BOX_VALUES - classes.keypoint_values not in (0, 1):
            raise ValueError(f"a row has {len(values)} values, which does not fit the kpt_shape in {classes.path}")
        values = values[:BOX_VALUES]
    elif has_only_poses or VISIBLE in keypoint_flags(row):
        values = values[:BOX_VALUES]
    elif len(values) % 2:
        *values, last = values
        if len(values) >= BOX_VALUES and not 0 <= last <= 1:
            raise ValueError(f"a row ends in {last:g}, which is no confidence. It could be an angle or a track number")

    if len(values) < BOX_VALUES or min(values) < -MAX_OVERHANG or max(values) > 1 + MAX_OVERHANG:
        written = " ".join(f"{value:g}" for value in row.values)
        raise ValueError(f"{written!r} is not a box or a polygon in shares of the image")
    if len(values) > BOX_VALUES:
        return outline(row.label, [tuple(values)])
    x, y, width, height = values
    return Shape(row.label, box_around([x - width / 2, y - height / 2, x + width / 2, y + height / 2]))


def is_from_label_studio(classes: ClassList) -> bool:
    notes = classes.path.with_name("notes.json")
    with reading(notes):
        return notes.is_file() and b"Label Studio" in notes.read_bytes()


def has_many_corners(shape: Shape) -> bool:
    return any(len(polygon) > ROTATED_BOX_VALUES for polygon in shape.polygons)


def with_rectangles_restored(shapes: list[Shape]) -> list[Shape]:
    """Turns upright four-cornered polygons back into rectangles. Label Studio's "YOLO OBB" writes them so."""
    if not all(shape.is_outline for shape in shapes):
        return shapes
    restored = []
    for shape in shapes:
        (polygon,) = shape.polygons
        is_upright = len(set(polygon[0::2])) == len(set(polygon[1::2])) == 2
        restored.append(Shape(shape.label, shape.box) if is_upright else shape)
    return restored
