"""Files of the archive, as the file system reports them."""

import os
from typing import NamedTuple

from indexer.errors import PassingFaultError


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
            raise PassingFaultError(f"cannot be read: {error.strerror}") from None


def shown_path(path: bytes) -> str:
    return path.decode("utf-8", "backslashreplace")
