"""What the index knows about each video's whereabouts, as the rules in identity.py need it."""

import os
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

Content = int | bytes  # a video's id, or the fingerprint of one that has none yet
# A container states the length of its longest stream, so two containers of one recording can differ a little.
MAX_LENGTH_DIFFERENCE_MS = 2000


class Home(NamedTuple):
    """The path by which a video is grouped. It stays when the file is deleted or overwritten."""

    path: str
    mtime_ns: int
    is_present: bool

    @property
    def folder(self) -> str:
        return os.path.dirname(self.path)


class KnownFile(NamedTuple):
    path: str
    size_bytes: int
    mtime_ns: int
    is_present: bool
    has_changed: bool  # it has appeared or gone since the homes were last decided

    @property
    def folder(self) -> str:
        return os.path.dirname(self.path)

    def likeness(self, other: "Home | KnownFile") -> tuple[bool, bool]:
        """Returns a rank for how much this looks like the other after a move, which keeps the time and the name."""
        return self.mtime_ns == other.mtime_ns, os.path.basename(self.path) == os.path.basename(other.path)


@dataclass(slots=True, eq=False)
class KnownVideo:
    content: Content
    operation_id: int | None
    position: int
    duration_ms: int
    date: datetime
    date_source: str
    is_withdrawn: bool = False  # every file that held it was overwritten
    former_home: Home | None = None  # as stored
    home: Home | None = None
    files: list[KnownFile] = field(default_factory=list)
    is_undecided: bool = False  # whether its new files are copies is not known yet

    @property
    def has_moved(self) -> bool:
        return bool(self.former_home and self.home and self.former_home.path != self.home.path)

    def present_files(self) -> list[KnownFile]:
        return [file for file in self.files if file.is_present]

    def file_at(self, path: str) -> KnownFile | None:
        for file in self.files:
            if file.path == path:
                return file
        return None

    def move_home(self, file: KnownFile) -> None:
        self.home = Home(file.path, file.mtime_ns, file.is_present)

    def note_gone(self, file: KnownFile) -> None:
        """Marks one of its present files as missing.

        A file that came and went before the homes were decided is forgotten. It may have been the original on its way
        to another place, so it must not count as a copy.
        """
        index = self.files.index(file)
        if file.has_changed and self.home and self.home.path != file.path and self.file_at(self.home.path):
            del self.files[index]
        else:
            self.files[index] = file._replace(is_present=False, has_changed=True)

    def is_about_as_long_as(self, other: "KnownVideo") -> bool:
        """Returns True also if a length is unknown."""
        if not self.duration_ms or not other.duration_ms:
            return True
        return abs(self.duration_ms - other.duration_ms) <= MAX_LENGTH_DIFFERENCE_MS
