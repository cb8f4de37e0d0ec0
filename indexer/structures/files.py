"""Files of the archive, as the file system and their headers report them."""

import os
from datetime import UTC, datetime
from typing import NamedTuple

from indexer.errors import TransientError

# Containers round times differently, and some give only the times of decoding.
MAX_SPAN_DIFFERENCE_MS = 200


class FileState(NamedTuple):
    path: bytes  # names need not be UTF-8
    size_bytes: int
    mtime_ns: int

    @classmethod
    def of(cls, path: bytes) -> "FileState":
        status = os.stat(path)
        # Windows shares report an unset time as the year 1601, which the database's column cannot hold.
        return cls(path, status.st_size, min(max(status.st_mtime_ns, 0), 2**63 - 1))

    def is_current(self) -> bool:
        try:
            return self == FileState.of(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError as error:
            raise TransientError(f"cannot be read: {error.strerror}") from None


class VideoInfo(NamedTuple):
    fingerprint: bytes
    duration_ms: int  # as the header has it, or 0
    created_at: datetime | None
    date_source: str = "container"

    def date(self, file: FileState) -> tuple[datetime, str]:
        """When it was recorded, as far as the file can tell, and where that comes from."""
        if self.created_at:
            return self.created_at, self.date_source
        return min(datetime.fromtimestamp(file.mtime_ns / 1e9, UTC), datetime.now(UTC)), "modification time"


class IndexedFacts(NamedTuple):
    """What a stored run says about its video."""

    decode_version: int
    end_ms: int
    is_damaged: bool
    last_frame_index: int  # of the last sample
    last_time_ms: int


class CheckResult(NamedTuple):
    """What a probe after an upgrade has found."""

    info: VideoInfo
    reason: str | None  # why the stored rows may be wrong; it quotes no path


class FootageDigest(NamedTuple):
    """Identifies a video's coded pictures, whatever container they are in."""

    digest: bytes  # empty if the file could not be read
    span_ms: int  # from the first frame to the last

    def matches(self, other: "FootageDigest") -> bool:
        """Returns whether both are the same pictures at the same speed."""
        has_same_pictures = bool(self.digest) and self.digest == other.digest
        return has_same_pictures and abs(self.span_ms - other.span_ms) <= MAX_SPAN_DIFFERENCE_MS


def is_bare(folder: bytes) -> bool:
    """Whether a folder is absent or has nothing but hidden files, as the mount point of an unmounted share has."""
    try:
        return all(name.startswith(b".") for name in os.listdir(folder))
    except OSError:
        return True


def first_current(copies: list[FileState]) -> FileState | None:
    """None if all of them have changed or been deleted."""
    current = next(filter(FileState.is_current, copies), None)
    if not current and any(is_bare(os.path.dirname(copy.path)) for copy in copies):
        raise TransientError("its folder is gone or empty, as if the share were not mounted")
    return current


def shown_path(path: bytes) -> str:
    return path.decode("utf-8", "backslashreplace")
