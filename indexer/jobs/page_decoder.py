"""A decoder process of the review page. It does one task at a time, until its owner closes the connection or dies."""

import gc
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import av
import cv2
import numpy as np

import indexer.exports.clip
import indexer.playback.stills  # noqa: F401  (so that the first task need not wait for these)
from indexer.context import Context, private_cluster
from indexer.db.connection import Database
from indexer.errors import IndexerError, UnreadableVideoError
from indexer.scene.body import outside_probability
from indexer.scene.redaction import Redactor
from indexer.settings import Settings
from indexer.structures.users import User
from indexer.utils.decoder_process import Failed, Owner
from indexer.utils.lifetime import collect_garbage_seldom

MODULE = "indexer.jobs.page_decoder"
CANCEL = "cancel"  # the owner sends this when nobody waits for the task any more
FINISHED = "finished"


class Item(NamedTuple):
    value: Any


@dataclass(frozen=True)
class Task:
    """A call of `work(context, *arguments)`. If that returns an iterator, each of its items is sent."""

    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    niceness: int
    settings: Settings
    home: Path
    user: User
    url: str
    is_private: bool
    shows_withheld: bool

    @classmethod
    def of(cls, context: Context, work: Callable[..., Any], arguments: tuple[Any, ...], niceness: int) -> "Task":
        database = context.database
        where = database.url.render_as_string(hide_password=False), database.is_private, database.shows_withheld
        return cls(work, arguments, niceness, context.settings, context.home, context.user, *where)

    def context(self, heartbeat: Callable[[], None]) -> Context:
        database = pooled_database(self.url, self.home if self.is_private else None)
        if self.shows_withheld:
            database = database.showing_withheld()
        return Context(self.settings, self.home, database, self.user, heartbeat=heartbeat)


class Cancelled(BaseException):
    """Ends a task. It is no Exception, so that the task's own handlers let it pass."""


@cache
def pooled_database(url: str, private_home: Path | None) -> Database:
    return Database(url, private_cluster(private_home).start if private_home else None, kept=1)


def run(task: Task, owner: Owner) -> object:
    """Sends the task's items, and returns the message that ends it."""

    def heartbeat() -> None:
        if owner.has_sent():
            raise Cancelled
        owner.heartbeat()

    try:
        result = task.work(task.context(heartbeat), *task.arguments)
        for value in result if isinstance(result, Iterator) else [result]:
            owner.send(Item(value))
    except Cancelled:
        pass
    except IndexerError as error:
        return error
    except av.InvalidDataError as error:
        return UnreadableVideoError(f"damaged: {error.strerror}")
    except Exception as error:
        return Failed.of(error)
    return FINISHED


def load_networks() -> None:
    """Compiles the networks for the commonest size of frame."""
    frame = np.zeros((540, 960, 3), np.uint8)
    outside_probability(frame)
    Redactor().cover(frame)


def main() -> None:
    owner = Owner()
    collect_garbage_seldom()
    cv2.setNumThreads(0)
    load_networks()
    gc.freeze()  # so that each collection below is quick
    with suppress(EOFError, ConnectionError):
        owner.heartbeat()
        while True:
            task = owner.receive()
            if task != CANCEL:
                # On Linux, niceness is a thread's own, and FFmpeg's threads inherit it.
                with ThreadPoolExecutor(1, initializer=os.nice, initargs=(task.niceness,)) as thread:
                    owner.send(thread.submit(run, task, owner).result())
                gc.collect()  # a playback has reference cycles, which would keep its file and its decoder open


if __name__ == "__main__":
    from indexer.jobs import page_decoder  # so that the owner can unpickle the messages' classes

    page_decoder.main()
