"""Finds the video files below a folder."""

import os
from dataclasses import dataclass, field

from indexer.records.files import FileState

EXTENSIONS = (
    *(b".mp4", b".m4v", b".mov", b".qt", b".3gp", b".mkv", b".webm", b".avi", b".divx", b".wmv", b".asf", b".flv"),
    *(b".mpg", b".mpeg", b".mpe", b".m2p", b".m2v", b".vob", b".mod", b".tod", b".ts", b".mts", b".m2t", b".m2ts"),
    *(b".mxf", b".dv"),
)


@dataclass
class Listing:
    files: list[FileState] = field(default_factory=list)
    unreadable: dict[bytes, str] = field(default_factory=dict)  # why, for each folder or file that gave an error


def is_video_name(name: bytes) -> bool:
    # macOS leaves a "._" sidecar with the same extension beside each file on a share.
    return name.lower().endswith(EXTENSIONS) and not name.startswith(b"._")


def walk(root: bytes) -> Listing:
    """A file that is named itself counts as a video, whatever its extension. Links are followed, once."""
    listing = Listing()
    visited = set()
    waiting = [root]
    while waiting:
        path = waiting.pop()
        try:
            if os.path.isfile(path):
                listing.files.append(FileState.of(path))
                continue
            status = os.stat(path)
            if (status.st_dev, status.st_ino) in visited:
                continue
            visited.add((status.st_dev, status.st_ino))
            with os.scandir(path) as entries:
                found = [entry.path for entry in entries if is_video_name(entry.name) or is_folder(entry)]
            waiting += sorted(found, reverse=True)
        except OSError as error:
            listing.unreadable[path] = f"cannot be read: {error.strerror}"
    return listing


def is_folder(entry: os.DirEntry[bytes]) -> bool:
    return os.path.isdir(entry.path) if entry.is_symlink() else entry.is_dir()
