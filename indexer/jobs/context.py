"""What every job works with."""

import itertools
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection

from indexer.db import catalog
from indexer.db.connection import Database
from indexer.errors import PassingFaultError
from indexer.records.files import FileState
from indexer.settings import Settings

T = TypeVar("T")
PAUSES_SECONDS = (0.2, 1, 3)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Context:
    settings: Settings
    home: Path
    database: Database

    def files_of(self, connection: Connection, video_id: int) -> list[FileState]:
        """The video's copies, where this machine has them."""
        files = catalog.readable_files(connection, video_id)
        return [file._replace(path=self.settings.archive.here(file.path)) for file in files]


def with_retries(subject: str, attempt: Callable[[], T]) -> T:
    """Tries again after a passing fault, a few times. `subject` is logged, so it is an id and never a path."""
    for failures in itertools.count():
        try:
            return attempt()
        except PassingFaultError as error:
            if failures == len(PAUSES_SECONDS):
                raise
            log.info("%s: %s; trying again.", subject, str(error).partition("\n")[0].rstrip("."))
            time.sleep(PAUSES_SECONDS[failures])
    raise AssertionError
