"""The files of a labelled set: which image a label means, and whether the label fits that image."""

import os
from collections import defaultdict
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from PIL import ExifTags, Image

from indexer.errors import IndexerError
from indexer.pipeline.stills import EXTENSIONS, read_image
from indexer.structures.geometry import Size
from indexer.training.formats.names import IMAGE_FOLDERS, spelling_key

UPRIGHT = 1  # the EXIF orientation of an image that is shown as it is stored
MAX_ASPECT_ERROR = 0.01  # a resized image's sides are rounded


class ImageSize(NamedTuple):
    shown: Size  # with its EXIF orientation applied, as `read_image` and the labelling tools show it
    stored: Size


class LabelFolder:
    """Lists a set's files once, and finds the image that a label means."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._files = visible_files(root)
        self.images = self.files_ending_in(*EXTENSIONS)
        self._by_stem: dict[str, list[Path]] = defaultdict(list)
        self._by_spelling: dict[str, list[Path]] = defaultdict(list)
        for image in self.images:
            self._by_stem[image.stem].append(image)
            self._by_spelling[spelling_key(image.stem)].append(image)
        self._sizes: dict[Path, ImageSize] = {}

    def files_ending_in(self, *suffixes: str) -> list[Path]:
        return [path for path in self._files if path.name.lower().endswith(suffixes)]

    def images_called(self, stem: str) -> list[Path]:
        """Returns the images of that name. If there is none, it returns those that a tool could have renamed to it."""
        return self._by_stem.get(stem) or self._by_spelling.get(spelling_key(stem), [])

    def find_image(self, labels: Path, name: str) -> Path:
        """Returns the image that a file of labels calls `name`.

        Tools write bare names, relative paths, URLs or another machine's paths.
        """
        stated = PurePosixPath(name.replace("\\", "/").rpartition("?d=")[2])
        if (labels.parent / stated).is_file():
            return labels.parent / stated
        candidates = self.images_called(stated.stem)
        if not candidates:
            raise ValueError(f"there is no image called {stated.stem}")
        return nearest_image(candidates, labels, stated)

    def size_of(self, image: Path) -> ImageSize:
        if image not in self._sizes:
            self._sizes[image] = read_size(image)
        return self._sizes[image]

    def labelled_size(self, image: Path, width: object, height: object) -> Size:
        """Returns the size of the image on which the labels were drawn, which they may state.

        The image may have been scaled since then. With any other difference, nobody can tell where the shapes lie.
        """
        size = self.size_of(image)
        stated = Size(int(float(str(width or 0))), int(float(str(height or 0))))
        if not stated.width or not stated.height:
            return size.shown
        if has_same_aspect(stated, size.shown):
            return stated
        problem = (
            f"they give the size of {image.name} as {stated.width}x{stated.height}, "
            f"but it is {size.shown.width}x{size.shown.height}"
        )
        if has_same_aspect(stated, size.stored):
            problem += " once its EXIF orientation is applied. Save the image upright, and check its labels"
        elif has_same_aspect(Size(stated.height, stated.width), size.shown):
            problem += ". The width and the height are swapped, or the image was rotated after it was labelled"
        raise ValueError(problem)


def visible_files(root: Path) -> list[Path]:
    """Returns the files below a folder, except hidden ones. Editors and macOS keep their own copies in those."""
    files = []
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".") and name != "__MACOSX"]
        parent = Path(folder)
        files += [parent / name for name in names if not name.startswith(".")]
    return sorted(files, key=lambda path: path.parts)


def nearest_image(candidates: list[Path], labels: Path, stated: PurePosixPath) -> Path:
    """Chooses among images of one name, such as the first frames of two operations, or a frame and its mask."""
    if len(candidates) == 1:
        return candidates[0]
    known_folders = {*labels.parent.parts, *stated.parent.parts}

    def distance(image: Path) -> tuple[int, bool, int]:
        other_folders = set(image.parent.parts) - known_folders
        unusual_folders = [name for name in other_folders if name.casefold() not in IMAGE_FOLDERS]
        has_other_suffix = image.suffix.lower() != stated.suffix.lower()
        return len(unusual_folders), has_other_suffix, len(other_folders)

    best, second, *_ = sorted(candidates, key=distance)
    if distance(best) == distance(second):
        raise ValueError(f"it could mean {best} or {second}")
    return best


def read_size(image: Path) -> ImageSize:
    """Reads an image's size from its header. Only an image with an EXIF orientation has to be decoded."""
    try:
        with Image.open(image) as opened:
            stored = Size(*opened.size)
            has_exif = "exif" in opened.info or opened.format == "TIFF"
            is_upright = not has_exif or opened.getexif().get(ExifTags.Base.Orientation, UPRIGHT) == UPRIGHT
    except (OSError, Image.DecompressionBombError) as error:
        raise IndexerError(f"{image} is not a readable image.") from error
    shown = stored if is_upright else Size.of(read_image(image))
    return ImageSize(shown, stored)


def has_same_aspect(first: Size, second: Size) -> bool:
    return abs(first.width * second.height / (first.height * second.width) - 1) <= MAX_ASPECT_ERROR
