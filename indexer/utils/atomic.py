"""Creates private files and folders that appear whole or not at all."""

import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from indexer.errors import IndexerError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# Not the target's name, which may be as long as names can be, or have bytes that some libraries refuse.
UNFINISHED_PREFIX = ".unfinished."


def make_private_folder(folder: Path) -> None:
    """Creates a folder in INDEXER_HOME that only this user can enter. A new home is made private too."""
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise IndexerError(f"Cannot create {folder}: {error.strerror}. Set INDEXER_HOME.") from error
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        raise IndexerError(f"{folder} belongs to another user. Set INDEXER_HOME to a folder of your own.")


def private_model_folder(home: Path, sha256: str) -> Path:
    """Returns the folder in INDEXER_HOME for the files of the model with that hash, and creates it if needed."""
    folder = home / "models" / sha256[:16]
    make_private_folder(folder.parent)
    make_private_folder(folder)
    return folder


@contextmanager
def reporting_full_disk(target: Path) -> Iterator[None]:
    """Turns a lack of room into an error that names the target."""
    try:
        yield
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        raise IndexerError(f"Cannot write {target}: {os.strerror(error.errno)}.") from error


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yields a file, private to this user, that becomes `target` if the block succeeds."""
    if target.exists() and not target.is_file():
        raise IndexerError(f"Cannot write {target}: it is not an ordinary file.")
    try:
        descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=UNFINISHED_PREFIX)
    except OSError as error:
        raise IndexerError(f"Cannot write {target}: {error.strerror}.") from error
    try:
        with reporting_full_disk(target):
            yield Path(name)
            os.fsync(descriptor)
            Path(name).replace(target)
    finally:
        os.close(descriptor)
        Path(name).unlink(missing_ok=True)


@contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """Yields a folder, private to this user, that becomes `target` if the block succeeds."""
    try:
        if target.exists() and any(target.iterdir()):
            raise IndexerError(f"{target} is not empty. Name a new folder.")
        target.absolute().parent.mkdir(parents=True, exist_ok=True)
        unfinished = tempfile.TemporaryDirectory(dir=target.absolute().parent, prefix=UNFINISHED_PREFIX)
    except OSError as error:
        raise IndexerError(f"Cannot write {target}: {error.strerror}.") from error
    with unfinished as name, reporting_full_disk(target):
        yield Path(name)
        Path(name).replace(target)


@contextmanager
def output(target: Path | None) -> Iterator[TextIO]:
    """Yields a text stream to a file that appears whole or not at all, or stdout if `target` is None."""
    if target is None:
        yield sys.stdout
        sys.stdout.flush()
    else:
        with replacing(target) as unfinished, unfinished.open("w", encoding="utf-8", newline="") as file:
            yield file
