"""Turns what was typed into a question or a stretch of an operation."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import Connection

from indexer.cli.terminal import say
from indexer.context import Context, find_operation, open_context, question_from
from indexer.db import intervals
from indexer.db.intervals import Stretch
from indexer.db.search import Question


class Asked(NamedTuple):
    context: Context
    connection: Connection
    question: Question

    def say_caveats(self, found: int) -> None:
        for line in self.question.caveats(self.connection, is_empty=not found):
            say(line)


@contextmanager
def asking(**filters: Any) -> Iterator[Asked]:
    context = open_context()
    with context.database.transaction() as connection:
        yield Asked(context, connection, question_from(context, connection, **filters))


@contextmanager
def within(operation: str, **when: Any) -> Iterator[tuple[Context, Connection, Stretch]]:
    context = open_context()
    with context.database.transaction() as connection:
        yield (
            context,
            connection,
            intervals.stretch_of(connection, find_operation(context, connection, operation), **when),
        )
