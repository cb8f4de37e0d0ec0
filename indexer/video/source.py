"""Reads the bytes of a video file. A failed read is always a `TransientError`, whatever its error number is."""

import bisect
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import BinaryIO, NamedTuple

from indexer.errors import TransientError


class Span(NamedTuple):
    """A range of bytes in a file."""

    start: int
    length: int


def read_error(error: OSError) -> TransientError:
    """Returns the error to raise when the disk or the share fails. It leaves out the path."""
    return TransientError(f"cannot be read: {error.strerror}")


def open_file(path: bytes) -> BinaryIO:
    """Opens a file for reading. Raises `TransientError` if that fails."""
    try:
        return open(path, "rb")
    except OSError as error:
        raise read_error(error) from None


class Source:
    """A whole file, or several spans of it joined together.

    FFmpeg's demuxers and pydicom treat a failed read as damage or as the end of the file. So they do not get the
    file itself. They get this object, which remembers the failure, and `checked` raises it afterwards.
    """

    def __init__(self, file: BinaryIO, spans: Sequence[Span] | None = None) -> None:
        self._descriptor = file.fileno()
        if spans is None:
            try:
                spans = [Span(0, os.fstat(self._descriptor).st_size)]
            except OSError as error:
                raise read_error(error) from None
        self._spans = spans
        self._offsets = list(accumulate((span.length for span in spans), initial=0))
        self._position = 0
        self._failure: TransientError | None = None
        self.size = self._offsets[-1]
        self.allowance: int | None = None  # if it is set, `read` gives this many more bytes and then pretends to end

    def read_at(self, offset: int, count: int) -> bytes:
        """Returns `count` bytes, or fewer at the end of the source. Raises `TransientError` if the read fails."""
        end = min(offset + count, self.size)
        parts = []
        while offset < end:
            number = bisect.bisect_right(self._offsets, offset) - 1
            length = min(end, self._offsets[number + 1]) - offset
            try:
                part = os.pread(self._descriptor, length, self._spans[number].start + offset - self._offsets[number])
            except OSError as error:
                raise read_error(error) from None
            if not part:
                raise TransientError("cannot be read: it ended before its stated size")
            parts.append(part)
            offset += len(part)
        return b"".join(parts)

    def read(self, count: int = -1) -> bytes:
        """Reads for a library. After a failure it returns nothing more, and `raise_if_failed` raises."""
        if self._failure:
            return b""
        if count < 0:
            count = self.size
        if self.allowance is not None:
            count = min(count, self.allowance)
            self.allowance -= count
        try:
            content = self.read_at(self._position, count)
        except TransientError as error:
            self._failure = error
            return b""
        self._position += len(content)
        return content

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_CUR:
            offset += self._position
        elif whence == os.SEEK_END:
            offset += self.size
        self._position = max(offset, 0)
        return self._position

    def tell(self) -> int:
        return self._position

    def raise_if_failed(self) -> None:
        if self._failure:
            raise self._failure from None

    @contextmanager
    def checked(self) -> Iterator[None]:
        """Raises a failed read when the block ends, in place of any error that the failure has caused."""
        try:
            yield
        except Exception:
            self.raise_if_failed()
            raise
        self.raise_if_failed()
