"""A child process that decodes video, and that its owner kills when it hangs.

Indexing and the review page both decode in such processes. `DecoderProcess` is the owner's end of the connection,
and `Owner` is the child's end.
"""

import faulthandler
import logging
import os
import subprocess
import sys
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe

from indexer.errors import DecoderBugError, DecoderLostError, IndexerError, TransientError
from indexer.utils.lifetime import end_with_parent

START_SECONDS = 60
HEARTBEAT_SECONDS = 0.25
MAX_TRACEBACK_BYTES = 20_000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failed:
    """A request ended with an exception that nobody expected."""

    exception_name: str
    traceback: str

    @classmethod
    def of(cls, error: Exception) -> "Failed":
        return cls(type(error).__name__, "".join(traceback.format_exception(error)))


class DecoderProcess:
    """Runs a module as a child process. The child ends with the thread that has started it."""

    def __init__(self, module: str, *descriptors: int) -> None:
        """The child gets the `descriptors`, and their numbers as its arguments after the first."""
        self._module, self._descriptors = module, descriptors
        self._stderr = os.memfd_create("stderr")  # gets only the traceback of a failed start or of a crash
        self._last_traceback = ""
        self._process: subprocess.Popen[bytes] | None = None
        self._connection: Connection
        self._has_spoken = False

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def start(self) -> None:
        """Starts a new child, in place of any earlier one."""
        self._stop()
        self._connection, theirs = Pipe()
        self._has_spoken = False
        os.ftruncate(self._stderr, 0)
        os.lseek(self._stderr, 0, os.SEEK_SET)
        with theirs:
            descriptors = theirs.fileno(), *self._descriptors
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", self._module, *map(str, descriptors)],
                pass_fds=descriptors,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=self._stderr,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                process_group=0,  # Ctrl-C is for the owner
            )

    def kill(self) -> None:
        """Makes a waiting `receive` fail. Any thread may call it."""
        if process := self._process:
            process.kill()

    def close(self) -> None:
        self._stop()
        os.close(self._stderr)

    def send(self, message: object) -> None:
        with suppress(OSError):  # the next `receive` reports it
            self._connection.send(message)

    def receive(self, stall_seconds: float) -> object:
        """Returns the child's next message. Raises DecoderLostError if it has crashed, or is silent for that long."""
        message = None
        while message is None:  # a heartbeat
            try:
                if not self._connection.poll(stall_seconds + (0 if self._has_spoken else START_SECONDS)):
                    self._stop()
                    raise DecoderLostError(f"the decoder hung for {stall_seconds:g} s and was killed")
                message = self._connection.recv()
            except (EOFError, OSError) as error:
                self._stop()
                self._log_traceback(os.pread(self._stderr, MAX_TRACEBACK_BYTES, 0).decode(errors="replace"))
                if not self._has_spoken:  # no file is to blame
                    raise TransientError("the decoder process did not start") from error
                raise DecoderLostError("the decoder crashed") from error
            self._has_spoken = True
        return message

    def raise_if_error(self, message: object) -> None:
        """Raises the error with which a request has ended, if the message is one."""
        if isinstance(message, IndexerError):
            raise message
        if isinstance(message, Failed):
            self._log_traceback(message.traceback)
            cause = f"a bug in the indexer ({message.exception_name}), not a fault of the file"
            raise DecoderBugError(f"{cause}; the log has its traceback")

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            self._connection.close()
            process.kill()
            with suppress(subprocess.TimeoutExpired):  # a read from a dead share cannot be killed
                process.wait(5)

    def _log_traceback(self, text: str) -> None:
        """Logs a traceback of the child, but not again for each retry."""
        if text and text != self._last_traceback:
            log.error("The decoder process failed:\n%s", text.rstrip())
            self._last_traceback = text


class Owner:
    """The child's connection to its owner. The child creates it first of all."""

    def __init__(self) -> None:
        # A decoder that hangs would never notice that its owner has gone.
        end_with_parent()
        keep_stderr_for_tracebacks()
        connection: Connection = Connection(int(sys.argv[1]))
        self.send, self.receive, self.has_sent = connection.send, connection.recv, connection.poll
        self._next_heartbeat = 0.0

    def heartbeat(self) -> None:
        """Tells the owner that the work goes on. It is cheap to call often."""
        if (now := time.monotonic()) > self._next_heartbeat:
            self._next_heartbeat = now + HEARTBEAT_SECONDS
            self.send(None)


def keep_stderr_for_tracebacks() -> None:
    """Sends only the traceback of a crash to the owner's stderr file. FFmpeg's messages can quote a file's tags."""
    faulthandler.enable(os.dup(sys.stderr.fileno()), all_threads=False)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
