"""Owns one decoder process: starts it, reads its batches from shared memory, and kills it when it hangs."""

import logging
import os
import subprocess
import sys
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe

from indexer.errors import DecoderBugError, DecoderLostError, IndexerError, TransientError
from indexer.pipeline.decoder_messages import (
    CheckRequest,
    DigestRequest,
    Failed,
    Filled,
    Finished,
    ProbeRequest,
    ReadRequest,
    map_ring,
)
from indexer.structures.files import CheckResult, FootageDigest, IndexedFacts, VideoInfo
from indexer.structures.frames import FrameBatch
from indexer.structures.geometry import Size

START_SECONDS = 60
MAX_TRACEBACK_BYTES = 20_000

log = logging.getLogger(__name__)


class Decoder:
    """Probes and reads videos in a process of its own, for one thread at a time.

    After a crash, the next request starts a new process.
    """

    worker_module = "indexer.pipeline.decoder_worker"

    def __init__(self, stall_seconds: float = START_SECONDS) -> None:
        self.stall_seconds = stall_seconds
        self._ring = os.memfd_create("pictures")
        self._stderr = os.memfd_create("stderr")  # gets only the traceback of a failed start or of a crash
        self._last_traceback = ""
        self._process: subprocess.Popen[bytes] | None = None
        self._connection: Connection
        self._has_spoken = False
        self._is_busy = False  # a read that its caller left half done cannot be taken up again
        self.finished: Finished | None = None  # how the last complete read went

    def __enter__(self) -> "Decoder":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        os.close(self._ring)
        os.close(self._stderr)

    def warm_up(self) -> "Decoder":
        """Starts the process now, so that it loads its libraries while the owner does."""
        self._start()
        return self

    def probe(self, path: bytes) -> VideoInfo:
        self._request(ProbeRequest(path))
        info = self._receive()
        assert isinstance(info, VideoInfo)
        return info

    def digest(self, path: bytes) -> FootageDigest:
        """Returns what identifies the file's pictures in any container. It reads the whole file."""
        self._request(DigestRequest(path))
        digest = self._receive()
        assert isinstance(digest, FootageDigest)
        return digest

    def check(self, path: bytes, facts: IndexedFacts) -> CheckResult:
        """Tells whether a decoding fix affects the rows that are stored for a file. It reads little of the file."""
        self._request(CheckRequest(path, facts))
        result = self._receive()
        assert isinstance(result, CheckResult)
        return result

    def read(self, request: ReadRequest) -> Generator[FrameBatch]:
        """Returns the samples in batches. Decoding begins at once, and stays a few batches ahead of the caller."""
        self._request(request)
        return self._batches(request.picture)

    def interrupt(self) -> None:
        """Makes a waiting `probe` or `read` fail. Any thread may call it."""
        if process := self._process:
            process.kill()

    def _batches(self, picture: Size) -> Generator[FrameBatch]:
        ring = map_ring(self._ring, picture)
        while isinstance(message := self._receive(), Filled):
            yield FrameBatch(message.samples, ring[message.slot, : len(message.samples)], message.preceding)
            with suppress(ConnectionError):  # the next receive reports it
                self._connection.send(None)
        assert isinstance(message, Finished)
        self.finished = message

    def _request(self, request: ProbeRequest | DigestRequest | CheckRequest | ReadRequest) -> None:
        if self._process is None or self._process.poll() is not None or self._is_busy:
            self._start()
        self._is_busy = True
        with suppress(ConnectionError):
            self._connection.send(request)

    def _start(self) -> None:
        self._stop()
        self._connection, theirs = Pipe()
        self._has_spoken = False
        os.ftruncate(self._stderr, 0)
        os.lseek(self._stderr, 0, os.SEEK_SET)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", self.worker_module, str(theirs.fileno()), str(self._ring)],
                pass_fds=(theirs.fileno(), self._ring),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._stderr,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                process_group=0,  # Ctrl-C is for the owner
            )

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            self._connection.close()
            process.kill()
            with suppress(subprocess.TimeoutExpired):  # a read from a dead share cannot be killed
                process.wait(5)

    def _receive(self) -> object:
        message = None
        while message is None:  # a heartbeat
            try:
                if not self._connection.poll(self.stall_seconds + (0 if self._has_spoken else START_SECONDS)):
                    self._stop()
                    raise DecoderLostError(f"the decoder hung for {self.stall_seconds:g} s and was killed")
                message = self._connection.recv()
            except (EOFError, OSError) as error:
                self._stop()
                self._log_traceback(os.pread(self._stderr, MAX_TRACEBACK_BYTES, 0).decode(errors="replace"))
                if not self._has_spoken:  # no file is to blame
                    raise TransientError("the decoder process did not start") from error
                raise DecoderLostError("the decoder crashed") from error
            self._has_spoken = True
        self._is_busy = isinstance(message, Filled)
        if isinstance(message, IndexerError):
            raise message
        if isinstance(message, Failed):
            self._log_traceback(message.traceback)
            cause = f"a bug in the indexer ({message.exception_name}), not a fault of the file"
            raise DecoderBugError(f"{cause}; the log has its traceback")
        return message

    def _log_traceback(self, text: str) -> None:
        """Logs a traceback of the process, but not again for each retry."""
        if text and text != self._last_traceback:
            log.error("The decoder process failed:\n%s", text.rstrip())
            self._last_traceback = text
