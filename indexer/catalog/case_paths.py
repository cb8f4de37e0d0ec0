"""Finds the files or folders that a path in the case list names. docs/case-list.md states the rules.

A path from another machine starts with that machine's name for the share, which we do not know. It is dangerous to
drop names until the rest fits, because recorders reuse names: 2023/0313/VID001.mp4 would find the file of 2024.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os.path import commonprefix
from typing import NamedTuple
from urllib.parse import unquote

Names = tuple[str, ...]

QUOTES = "\"'“”‘’„«»"  # noqa: RUF001
DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")  # Windows puts these into copied paths
# An editor turns a typed apostrophe or hyphen into one of these, and a reader cannot see the difference.
LOOK_ALIKES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'") | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014", "-")
)
URL = re.compile(r"(?:file|smb):(?://localhost(?=/)|//(?=[\\/]))?", re.IGNORECASE)
LONG_PATH_PREFIX = re.compile(r"^[\\/]{2}\?[\\/](?:unc(?=[\\/]))?", re.IGNORECASE)
DRIVE = re.compile(r"[\\/]*([a-z]:[\\/].*)", re.IGNORECASE | re.DOTALL)


class ListedPath(NamedTuple):
    """A path as the case list gives it."""

    names: Names
    drive_length: int  # how many names stand for the drive: 1 for Z: or /Volumes, 2 for a UNC share, 0 if relative
    is_local: bool = False  # known to be a path of this machine

    @property
    def drive(self) -> Names:
        return self.names[: self.drive_length]


class Target(NamedTuple):
    """A file or a folder of the archive."""

    path: str
    names: Names
    content: object  # equal for the copies of one video
    is_folder: bool = False


class Match(NamedTuple):
    """What one path names. With no target, `is_doubtful` says that only its end fits something."""

    targets: Sequence[Target] = ()
    length: int = 0  # how many names agree
    is_doubtful: bool = False


class Alignment(NamedTuple):
    """The claim that a folder of another machine is a certain folder here."""

    drive: Names
    there: Names
    here: Names
    root: Names
    target: Target


def names_in(path: str) -> Names:
    """Splits a path into names that compare equal whatever their case, spacing, typography and Unicode form."""
    names: list[str] = []
    for name in re.split(r"[\\/]+", unicodedata.normalize("NFC", path).casefold()):
        name = " ".join(name.translate(LOOK_ALIKES).split())
        if name == ".." and names:
            names.pop()
        elif name not in ("", "."):
            names.append(name)
    return tuple(names)


def parse_path(text: str) -> ListedPath:
    """Reads a POSIX, Windows or UNC path or a file: URL, with or without quotes around it."""
    text = DIRECTION_MARKS.sub("", text).strip()
    if len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES:
        text = text.strip(QUOTES).strip()
    if url := URL.match(text):
        text = unquote(text[url.end() :])
    text = LONG_PATH_PREFIX.sub("/", text)  # leaves a drive, or the two slashes of a UNC path
    if on_drive := DRIVE.fullmatch(text):
        return ListedPath(names_in(on_drive[1]), 1)
    if re.match(r"[\\/]{2}", text):
        return ListedPath(names_in(text), 2)
    return ListedPath(names_in(text), 1 if text.startswith(("/", "\\")) else 0)


def starts_with(names: Names, start: Names) -> bool:
    return names[: len(start)] == start


def common_start(paths: Iterable[Names]) -> Names:
    return tuple(commonprefix(list(paths)))  # noqa: RUF071 (it compares tuples name by name)


def common_end_length(one: Names, other: Names) -> int:
    return len(common_start([one[::-1], other[::-1]]))


def have_different_numbers(one: str, other: str) -> bool:
    """True for 2023 and 2024, or OR1 and OR2. Such folders are neighbours, not two names for one share."""
    numbers, other_numbers = re.findall(r"\d+", one), re.findall(r"\d+", other)
    return bool(numbers and other_numbers) and numbers != other_numbers


class Archive:
    """The known files and their folders, by each ending of their paths."""

    def __init__(self, files: Sequence[tuple[str, object]], roots: Iterable[str]) -> None:
        given = set(map(names_in, roots))
        self._has_roots = bool(given)
        self._roots = [root for root in given if not any(starts_with(root, other) for other in given - {root})]
        if not given:
            self._roots = [common_start(names_in(path)[:-1] for path, _ in files)]
        self._by_ending: dict[Names, list[Target]] = defaultdict(list)
        self._by_path_below_root: dict[Names, list[tuple[Names, Target]]] = defaultdict(list)
        self._by_whole_path: dict[Names, list[Target]] = defaultdict(list)
        for path, content in files:
            self._add_file(path, content)
        for folder in sorted({folder for path, _ in files for folder in folders_above(path)}):
            self._add(Target(folder, names_in(folder), content=folder, is_folder=True))

    def match_all(self, paths: Sequence[ListedPath]) -> list[Match]:
        """Returns a match for each path. They are judged together, because a drive has only one place here."""
        list_folders = ListFolders(paths)
        alignments = [self._alignments(path, list_folders) for path in paths]
        contradicted = contradicted_folders([alignment for found in alignments for alignment in found])
        matches = []
        for path, found in zip(paths, alignments, strict=True):
            lookup = self._by_whole_path if path.drive_length else self._by_ending
            trusted = [item for item in found if (item.there, item.root) not in contradicted]
            if targets := lookup.get(path.names):
                matches.append(Match(targets, len(path.names)))
            elif trusted:
                matches.append(Match([item.target for item in trusted], len(path.names) - len(trusted[0].there)))
            else:
                matches.append(Match(is_doubtful=self._is_foreign(path) and path.names[-1:] in self._by_ending))
        return matches

    def with_same_name(self, path: ListedPath) -> Sequence[Target]:
        """Returns all that a doubtful path could mean: the files and folders that have its last name."""
        return self._by_ending.get(path.names[-1:], ())

    def _add_file(self, path: str, content: object) -> None:
        if not (names := names_in(path)):
            return
        self._add(Target(path, names, content))
        if stem := names[-1].rpartition(".")[0]:
            self._add(Target(path, (*names[:-1], stem), content))

    def _add(self, target: Target) -> None:
        names = target.names
        if self._has_roots and any(len(names) < len(root) and starts_with(root, names) for root in self._roots):
            return  # a patient called "Home" must not get everything below /home
        self._by_whole_path[names].append(target)
        for start in range(len(names)):
            self._by_ending[names[start:]].append(target)
        for root in self._roots:
            if starts_with(names, root) or starts_with(root, names):
                self._by_path_below_root[names[len(root) :] or names[-1:]].append((root, target))

    def _is_foreign(self, path: ListedPath) -> bool:
        if path.is_local or not path.drive_length or path.names in self._by_whole_path:
            return False
        return not any(root and starts_with(path.names, root) for root in self._roots)

    def _alignments(self, path: ListedPath, list_folders: "ListFolders") -> list[Alignment]:
        """Returns the plausible targets whose whole path below their root is the end of `path`."""
        if not self._is_foreign(path):
            return []
        for start in range(1, len(path.names)):
            alignments = []
            for root, target in self._by_path_below_root.get(path.names[start:], ()):
                length = common_end_length(path.names[1:], target.names)
                alignments.append(Alignment(path.drive, path.names[:-length], target.names[:-length], root, target))
            if alignments:
                return [item for item in alignments if self._is_plausible(item, list_folders)]
        return []

    def _is_plausible(self, alignment: Alignment, list_folders: "ListFolders") -> bool:
        """Whether the names that differ can be two names for the share, and not two places within it."""
        drive, there, here, root, target = alignment
        root_end = root[len(here) :]
        if any(other != root and other[len(other) - len(root_end) :] == root_end for other in self._roots):
            return False  # the path does not say which root it means
        if len(there) > 1 and here and have_different_numbers(there[-1], here[-1]):
            return False
        if len(there) > 1 and there[-2:-1] == here[-2:-1]:
            return False  # two folders with the same parent
        dropped = there[len(drive) :]
        if not dropped:
            return True
        if (*here, dropped[-1]) in self._by_whole_path:
            return False  # the archive has that folder itself, and the file is not in it
        only_file_name_agrees = len(target.names) - len(here) == 1 and not target.is_folder
        if not self._has_roots and (only_file_name_agrees or len(dropped) > 1):
            return False
        if only_file_name_agrees or not self._has_roots:
            return list_folders.all_lie_in(there, among=drive)
        return list_folders.all_lie_in(there, among=there[: len(drive) + 1])


class ListFolders:
    """The folder that all listed paths have in common, for each drive and each top folder on it."""

    def __init__(self, paths: Iterable[ListedPath]) -> None:
        self._common: dict[Names, Names] = {}
        for path in paths:
            for start in (path.drive, path.names[: path.drive_length + 1]):
                self._common[start] = common_start([self._common.get(start, path.names), path.names])

    def all_lie_in(self, folder: Names, *, among: Names) -> bool:
        """Whether the paths that start with `among` all lie in `folder`. If not, it is only a part of the share."""
        return starts_with(self._common[among], folder)


def contradicted_folders(alignments: Sequence[Alignment]) -> set[tuple[Names, Names]]:
    """Returns the folders of other machines, each with a root, that lose against or tie with another such folder.

    Two folders on one drive cannot both be the same root. If one contains the other, the outer one explains more.
    """
    claims = {(item.there, item.root): item.drive for item in alignments}
    contradicted = set()
    rivals = defaultdict(list)
    for (there, root), drive in claims.items():
        if any((there[:length], root) in claims for length in range(len(there))):
            contradicted.add((there, root))
        else:
            rivals[drive, root].append((there, root))
    for tied in rivals.values():
        if len(tied) > 1:
            contradicted.update(tied)
    return contradicted


def folders_above(path: str) -> Iterator[str]:
    """Yields the folders that contain a path, the nearest first."""
    while path := path.rpartition("/")[0]:
        yield path
