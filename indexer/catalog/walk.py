"""Finds the video files below a folder."""

import fnmatch
import os
import re
import stat
from dataclasses import dataclass, field

from indexer.structures.files import FileState

EXTENSIONS = (
    *(b".mp4", b".m4v", b".mov", b".qt", b".3gp", b".mkv", b".webm", b".avi", b".divx", b".wmv", b".asf", b".flv"),
    *(b".mpg", b".mpeg", b".mpe", b".m2p", b".m2v", b".vob", b".mod", b".tod", b".ts", b".mts", b".m2t", b".m2ts"),
    *(b".mxf", b".dv", b".dif", b".ogv", b".nut", b".h264", b".264", b".h265", b".265", b".hevc"),
    *(b".f4v", b".3g2", b".xvid", b".wm", b".mpv", b".m1v", b".mp2v", b".mpeg2", b".mpeg4", b".mpg2", b".mpg4"),
    *(b".tts", b".trp", b".dcm", b".dicom", b".dic"),
    *(b".ogm", b".vro", b".dvr-ms", b".mj2", b".ismv", b".m4s"),
    # Video in formats that are not supported. These files are opened too, so that they are named.
    *(b".rm", b".rmvb", b".dav", b".mjpeg", b".mjpg", b".y4m", b".wtv", b".ivf", b".r3d", b".braw"),
)
# Sidecars, snapshots, bins and system folders: they hold old or deleted copies, or cannot be read.
IGNORED_NAMES = (
    *("._*", ".AppleDouble", "@eaDir", ".@__thumb", "lost+found", "System Volume Information", "DfsrPrivate"),
    *(".snapshot", ".snapshots", ".zfs", "~snapshot", "#snapshot", "@Recently-Snapshot"),
    *("$RECYCLE.BIN", "RECYCLER", "#recycle", "@Recycle", ".recycle", ".Trash*"),
)
# DICOM exports name their files IM000001, or by a UID.
NO_EXTENSION = re.compile(rb"[^.]+|[\w.]*\d+\.\d+\.\d+")
MAX_DEPTH = 64


@dataclass
class Listing:
    files: list[FileState] = field(default_factory=list)
    unreadable: dict[bytes, str] = field(default_factory=dict)  # why, for each folder or file that gave an error


def walk(root: bytes, exclude: tuple[str, ...] = ()) -> Listing:
    """Lists the files below the root that may be videos. Links are followed, but no folder is entered twice.

    A root that is itself a file counts as a video, whatever its extension.
    """
    listing = Listing()
    patterns = [fnmatch.translate(name) for name in (*IGNORED_NAMES, *exclude)]
    unwanted = re.compile(os.fsencode("|".join(patterns)), re.IGNORECASE)
    visited = set()
    waiting = [(root, 0)]
    while waiting:
        path, depth = waiting.pop()
        try:
            if os.path.isfile(path):
                listing.files.append(FileState.of(path))
                continue
            status = os.stat(path)
            is_special_file = depth > 0 and not stat.S_ISDIR(status.st_mode)  # such as a pipe or a socket
            if is_special_file or (status.st_dev, status.st_ino) in visited:
                continue
            if depth > MAX_DEPTH:
                listing.unreadable[path] = f"cannot be read: deeper than the limit of {MAX_DEPTH} folders"
                continue
            visited.add((status.st_dev, status.st_ino))
            with os.scandir(path) as entries:
                wanted = (entry for entry in entries if not unwanted.match(entry.name))
                found = [entry.path for entry in wanted if may_be_video(entry.name) or is_folder(entry)]
            waiting += [(child, depth + 1) for child in sorted(found, reverse=True)]
        except OSError as error:
            listing.unreadable[path] = f"cannot be read: {error.strerror}"
    return listing


def has_video_extension(path: bytes) -> bool:
    return path.lower().endswith(EXTENSIONS)


def may_be_video(name: bytes) -> bool:
    return has_video_extension(name) or bool(NO_EXTENSION.fullmatch(name))


def is_folder(entry: os.DirEntry[bytes]) -> bool:
    return os.path.isdir(entry.path) if entry.is_symlink() else entry.is_dir()
