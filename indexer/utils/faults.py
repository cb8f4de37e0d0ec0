"""Collects the faults of many rows, so that a person can mend them all in one go."""

from collections.abc import Iterator
from contextlib import contextmanager

from indexer.errors import IndexerError, TransientError
from indexer.utils.wording import counted

MAX_LISTED = 20


class Faults:
    def __init__(self) -> None:
        self._messages: list[str] = []

    @contextmanager
    def collecting(self, prefix: str = "") -> Iterator[None]:
        """Keeps the message of an IndexerError in the block, with that text before it."""
        try:
            yield
        except TransientError:
            raise
        except IndexerError as error:
            self._messages.append(f"{prefix}{error}")

    def raise_if_any(self) -> None:
        """Raises one IndexerError with a line for each fault."""
        lines = self._messages[:MAX_LISTED]
        if unlisted := len(self._messages) - len(lines):
            lines.append(f"And {counted(unlisted, 'further fault')}.")
        if lines:
            raise IndexerError("\n".join(lines))
