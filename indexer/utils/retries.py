"""Tries again after a transient error."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from indexer.errors import TransientError

T = TypeVar("T")
PAUSES_SECONDS = (0.2, 1, 3)

log = logging.getLogger(__name__)


def with_retries(subject: str, attempt: Callable[[], T]) -> T:
    """Returns the result of `attempt`, retrying after transient errors. `subject` is logged, so it is never a path."""
    for pause in PAUSES_SECONDS:
        try:
            return attempt()
        except TransientError as error:
            first_line = str(error).partition("\n")[0]
            log.info("%s: %s; trying again.", subject, first_line.rstrip("."))
            time.sleep(pause)
    return attempt()
