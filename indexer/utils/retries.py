"""Tries again after a transient error."""

import itertools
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
    for failures in itertools.count():
        try:
            return attempt()
        except TransientError as error:
            if failures == len(PAUSES_SECONDS):
                raise
            log.info("%s: %s; trying again.", subject, str(error).partition("\n")[0].rstrip("."))
            time.sleep(PAUSES_SECONDS[failures])
    raise AssertionError
