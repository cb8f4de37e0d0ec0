"""Prepares the process for any command, and turns its errors into messages and exit statuses."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from indexer.errors import IndexerError, TransientError
from indexer.utils.interrupts import watch_for_interrupts
from indexer.utils.lifetime import collect_garbage_seldom

# Exit statuses, as docs/commands.md lists them.
FAILED = 1
TRANSIENT_ERROR = 75
INTERRUPTED = 130


class StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # The stream is looked up each time, because a progress bar replaces it.
        sys.stderr.write(f"{record.getMessage()}\n")


def restart_in_utf8_mode() -> None:
    """Starts the program again in Python's UTF-8 mode, unless it uses UTF-8 already.

    Paths, arguments and output must mean the same under every locale, and Python fixes their encoding at its start.
    """
    if sys.getfilesystemencoding() != "utf-8":
        os.environ["PYTHONUTF8"] = "1"  # for the processes that we start
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def prepare_streams() -> None:
    """Makes stdout and stderr write UTF-8, and replaces those that were closed."""
    # Writing to this stdout fails with an error, as writing to a closed one should.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def prepare_for_work() -> None:
    """Sets up libraries, garbage collection, Ctrl-C and logging."""
    # The matrices here are tiny, and OpenBLAS's idle threads would spin on the decoders' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Pydantic would read the metadata of every installed package to look for plugins, which takes a fifth of a second.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    collect_garbage_seldom()
    watch_for_interrupts()
    logger = logging.getLogger("indexer")
    logger.handlers = [StderrHandler()]
    logger.setLevel(logging.INFO)
    logger.propagate = False


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Ends the program with a message if the block meets an error that is not a bug of ours."""
    try:
        try:
            yield
        except SystemExit:
            sys.stdout.flush()
            raise
        sys.stdout.flush()
    except KeyboardInterrupt:
        fail("\nInterrupted. Indexing and training resume where they stopped.", INTERRUPTED)
    except TransientError as error:
        fail(f"Error: {error}", TRANSIENT_ERROR)
    except IndexerError as error:
        fail(f"Error: {error}")
    except BrokenPipeError:
        fail(None)  # the reader, such as `head`, has all that it wants
    except OSError as error:
        subject = "Input or output failed" if error.filename is None else f"Cannot use {error.filename}"
        fail(f"Error: {subject}: {error.strerror or error}.")
    except UnicodeEncodeError as error:
        # Python keeps such bytes as surrogates. They are valid in a path, but the database takes only text.
        if error.reason != "surrogates not allowed":
            raise
        fail("Error: An argument, a path or a variable has bytes that are not UTF-8, where text is needed.")


def fail(message: str | None, status: int = FAILED) -> NoReturn:
    """Prints the message and exits. Output that cannot be written is dropped, or Python would complain at its exit."""
    if message:
        with suppress(OSError):
            sys.stderr.write(f"{message}\n")
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
