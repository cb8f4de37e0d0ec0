"""Turns what was typed into a question or a stretch of an operation."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from sqlalchemy import Connection

from indexer.cli.terminal import say
from indexer.context import Context, find_operation, open_context, question_from
from indexer.db import intervals, queries
from indexer.db.intervals import Stretch
from indexer.db.search import Question
from indexer.exports.tables import write_aligned, write_csv


class Asked(NamedTuple):
    """A checked question, with the open transaction in which to answer it."""

    context: Context
    connection: Connection
    question: Question

    def log_export(self, what: str) -> None:
        """Logs the export of a table. It gets one entry, however many operations it covers."""
        self.context.log_export(what, [self.question.operation] if self.question.operation else [])

    def say_caveats(self, found: int) -> None:
        """Prints what limits the answer, such as videos that are not analysed. `found` is the number of rows."""
        for line in self.question.caveats(self.connection, is_empty=not found):
            say(line)


@contextmanager
def asking(**filters: Any) -> Iterator[Asked]:
    """Opens the index, and yields the question that the filters of `search` describe."""
    context = open_context()
    with context.database.transaction() as connection:
        yield Asked(context, connection, question_from(context, connection, **filters))


@contextmanager
def within(operation: str, **when: Any) -> Iterator[tuple[Context, Connection, Stretch]]:
    """Opens the index, and yields the part of an operation that --from, --to or --interval describe."""
    context = open_context()
    with context.database.transaction() as connection:
        pseudonym = find_operation(context, connection, operation)
        yield context, connection, intervals.stretch_of(connection, pseudonym, **when)


def print_table(query: queries.Query, *, as_csv: bool) -> None:
    """Opens the index, and prints the result of a read-only query."""
    write = write_csv if as_csv else write_aligned
    with open_context().database.transaction() as connection:
        write(queries.read_only(connection, query, as_text=True), sys.stdout)
