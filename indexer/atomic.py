"""Writes files so that a reader, or a later run after a kill, never finds half of one."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from indexer.errors import IndexerError


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yields a file, private to this user, that becomes `target` if the block succeeds."""
    if target.exists() and not target.is_file():
        raise IndexerError(f"Cannot write {target}: it is not an ordinary file.")
    try:
        descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    except OSError as error:
        raise IndexerError(f"Cannot write {target}: {error.strerror}.") from error
    try:
        yield Path(name)
        os.fsync(descriptor)
        Path(name).replace(target)
    finally:
        os.close(descriptor)
        Path(name).unlink(missing_ok=True)
