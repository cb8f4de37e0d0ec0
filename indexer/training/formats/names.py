"""What an image's path says about its operation and its frame.

Labelling tools add random text to names. If that stayed, each frame would count as an operation, and frames of one
operation would be both trained on and tested on.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

# Label Studio adds "0a1b2c3d-" when a file is uploaded, and "0a1b2c3d__" when it is exported. A date is no prefix.
DATE = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d"
RANDOM_PREFIX = re.compile(rf"(?!{DATE})[0-9a-f]{{8}}(?:-|__)")
ADDED_SUFFIXES = re.compile(
    r"""(?: (?:_(?:jpe?g|png|bmp|tiff?|webp))? \.rf\.[0-9a-z]+  # Roboflow
          | (?<=\d) [ ]?\(\d+\)                                 # a second download of a numbered frame
          | [ _-]+ (?:copy|aug) [ _]? \(?\d*\)?                 # a copy, or an augmented copy
        )+$""",
    re.IGNORECASE | re.VERBOSE,
)
FRAME_WORD = r"(?:frame|image|img)"
FRAME_NUMBER = re.compile(rf"[\W_]*{FRAME_WORD}?[\W_]*(\d+)\)?$", re.IGNORECASE)
FRAME_NUMBER_AND_TEXT = re.compile(rf"(?:^|[\W_]+|[\W_]*{FRAME_WORD}[\W_]*)(\d+)\D+$", re.IGNORECASE)
TEXT_AFTER_A_NUMBER = re.compile(r"(?<=\d)\D+$")
# `export coco` names a frame by its operation's pseudonym, the number of the video, and the number of the frame.
EXPORTED_FRAME = re.compile(r"(op-[0-9a-f]{12})-\d+_\d+")

IMAGE_FOLDERS = frozenset({"images", "image", "imgs", "img", "jpegimages", "frames"})
# Tools make these folders, so they name no operation.
LAYOUT_FOLDERS = IMAGE_FOLDERS | {"default", "data", "obj_train_data", "train", "val", "valid", "validation", "test"}


def without_additions(stem: str, real_prefixes: frozenset[str] = frozenset()) -> str:
    """Returns a file's name as it was before labelling tools added to it."""
    stem = ADDED_SUFFIXES.sub("", stem)
    while (prefix := RANDOM_PREFIX.match(stem)) and prefix[0] not in real_prefixes:
        stem = stem[prefix.end() :]
    return stem


def spelling_key(stem: str) -> str:
    """Returns the form in which a name in the labels is compared with the files, when no file has that exact name."""
    text = unicodedata.normalize("NFC", unquote(stem))
    while prefix := RANDOM_PREFIX.match(text):
        text = text[prefix.end() :]
    return text.replace(" ", "_").casefold()


def shared_prefixes(stems: Iterable[str]) -> frozenset[str]:
    """Returns the prefixes that look random but stand before different names. They are part of those names."""
    names_after = defaultdict(set)
    for stem in stems:
        rest = ADDED_SUFFIXES.sub("", stem)
        while prefix := RANDOM_PREFIX.match(rest):
            rest = rest[prefix.end() :]
            names_after[prefix[0]].add(rest)
    return frozenset(prefix for prefix, names in names_after.items() if len(names) > 1)


def frame_number(stem: str) -> int | None:
    """Returns the number that ends a name, as in "case7_012", or nearly ends it, as in "case7_012_left"."""
    match = FRAME_NUMBER.search(stem) or FRAME_NUMBER_AND_TEXT.search(stem)
    return int(match[1]) if match else None


def operation_in_name(stem: str) -> str:
    """Returns what stands before the frame number: "case7" for "case7_012", "case7_012_left" and "case7_left"."""
    if exported := EXPORTED_FRAME.fullmatch(stem):
        return exported[1]
    for ending in (FRAME_NUMBER, FRAME_NUMBER_AND_TEXT, TEXT_AFTER_A_NUMBER):
        if match := ending.search(stem):
            return stem[: match.start()]
    return stem


def operation_in_folders(image: Path, root: Path) -> str:
    """Returns the name of the image's nearest folder below `root` that a person, and not a tool, has named."""
    for folder in image.parents:
        if folder == root:
            break
        if folder.name.casefold() not in LAYOUT_FOLDERS:
            return folder.name
    return image.parent.name
