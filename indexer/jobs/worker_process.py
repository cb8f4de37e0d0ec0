"""Runs some of a command's workers in another Python process, because one interpreter keeps only a few busy.

Each worker there has a connection to a thread of the command. The thread sends it a video's id, and receives its
progress, its log messages and at last its outcome.
"""

import logging
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import NamedTuple

from indexer.context import Context, database_at
from indexer.errors import IndexerError, TransientError
from indexer.jobs.outcomes import Outcome
from indexer.jobs.workers import Assignment, Progress, Workers
from indexer.settings import Settings
from indexer.utils.lifetime import collect_garbage_seldom, end_with_parent


@dataclass(frozen=True)
class Setup:
    """The first message to a process. The URL holds a password, so it is not put on the command line."""

    settings: Settings
    home: Path
    url: str | None  # None for the private cluster
    assignment: Assignment


class Advanced(NamedTuple):
    video_id: int
    time_ms: int


class Logged(NamedTuple):
    logger: str
    level: int
    message: str


class Done(NamedTuple):
    outcome: Outcome
    cpu_seconds: dict[str, float]  # of the whole process so far


class WorkerProcess:
    """Has the interface of `Workers`, whose work it lets another process do."""

    def __init__(self, context: Context, assignment: Assignment, report: Progress) -> None:
        self._report = report
        self._cpu_seconds: dict[str, float] = {}
        pipes = [Pipe() for _ in range(assignment.workers)]
        self._connections = [ours for ours, _ in pipes]
        descriptors = [theirs.fileno() for _, theirs in pipes]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import main; main()", *map(str, descriptors)],
            pass_fds=descriptors,
            stdin=subprocess.DEVNULL,
            process_group=0,  # Ctrl-C is for the command
        )
        for _, theirs in pipes:
            theirs.close()
        database = context.database
        url = None if database.is_private else database.url.render_as_string(hide_password=False)
        with suppress(ConnectionError):  # the first `index` reports it
            self._connections[0].send(Setup(context.settings, context.home, url, assignment))

    def index(self, worker: int, video_id: int) -> Outcome:
        connection = self._connections[worker]
        try:
            connection.send(video_id)
            while not isinstance(message := connection.recv(), Done | Exception):
                if isinstance(message, Advanced):
                    self._report(*message)
                else:
                    logging.getLogger(message.logger).log(message.level, "%s", message.message)
        except (EOFError, ConnectionError) as error:
            raise TransientError("An indexing process was killed, perhaps for lack of memory.") from error
        if isinstance(message, Exception):
            raise message
        self._cpu_seconds = message.cpu_seconds
        return message.outcome

    def cpu_seconds(self) -> dict[str, float]:
        return self._cpu_seconds

    def interrupt(self) -> None:
        """Kills the process. That loses at most one chunk of each video, like any other kill."""
        self._process.kill()

    def close(self) -> None:
        self.interrupt()
        with suppress(subprocess.TimeoutExpired):  # a read from a dead share cannot be killed
            self._process.wait(5)
        for connection in self._connections:
            connection.close()


class Sender(threading.local):
    """Each worker thread's way to the command."""

    send: Callable[[object], None]


class ForwardingHandler(logging.Handler):
    def __init__(self, sender: Sender) -> None:
        super().__init__()
        self._sender = sender

    def emit(self, record: logging.LogRecord) -> None:
        self._sender.send(Logged(record.name, record.levelno, self.format(record)))


def as_message(error: Exception) -> Exception:
    """Returns the error in a form that can be sent. A bug keeps its traceback."""
    if isinstance(error, IndexerError):
        return error
    return RuntimeError("An indexing process failed:\n" + "".join(traceback.format_exception(error)))


def serve(workers: Workers, worker: int, connection: Connection, sender: Sender) -> None:
    """Indexes each video that the command names, until it closes the connection."""
    sender.send = connection.send
    with suppress(EOFError, ConnectionError):
        while True:
            video_id = connection.recv()
            try:
                connection.send(Done(workers.index(worker, video_id), workers.cpu_seconds()))
            except Exception as error:
                connection.send(as_message(error))


def main() -> None:
    end_with_parent()
    collect_garbage_seldom()
    connections = [Connection(int(descriptor)) for descriptor in sys.argv[1:]]
    try:
        setup: Setup = connections[0].recv()
    except EOFError:  # the command has ended already
        return
    sender = Sender()
    sender.send = connections[0].send
    logger = logging.getLogger("indexer")
    logger.addHandler(ForwardingHandler(sender))
    logger.setLevel(logging.INFO)
    context = Context(setup.settings, setup.home, database_at(setup.home, setup.url))
    workers = Workers(context, setup.assignment, lambda *progress: sender.send(Advanced(*progress)))
    threads = [
        threading.Thread(target=serve, args=(workers, worker, connection, sender))
        for worker, connection in enumerate(connections)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
