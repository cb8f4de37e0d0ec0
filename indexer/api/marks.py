"""Marks from Python, as `Archive().marks`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from indexer.api.common import Rows, with_dates
from indexer.context import Context, find_annotated_operation, question_from
from indexer.db import queries
from indexer.db.mark_queries import ChosenMarks
from indexer.db.marks import Entry, Mark
from indexer.db.queries import Query
from indexer.jobs import marking
from indexer.utils.atomic import output

if TYPE_CHECKING:
    from indexer.jobs.mark_import import Imported


class Marks:
    """The stretches and moments that people have named. Times count from the operation's start.

    The filters are `name`, `severity`, `since`, `until`, `procedure`, `surgeon` and `details`.
    A reader's role is enough to read and export.
    """

    def __init__(self, context: Context) -> None:
        self._context = context

    def _pseudonym(self, operation: object) -> str:
        with self._context.database.transaction() as connection:
            return find_annotated_operation(self._context, connection, str(operation))

    def _chosen(
        self, connection: Connection, name: str | None = None, severity: str | None = None, **filters: Any
    ) -> ChosenMarks:
        return ChosenMarks(question_from(self._context, connection, instrument=name, **with_dates(filters)), severity)

    def _rows(self, select: Callable[[ChosenMarks], Query], **filters: Any) -> Rows:
        with self._context.database.transaction() as connection:
            return Rows(queries.read_only(connection, select(self._chosen(connection, **filters))))

    def find(self, operation: object = None, **filters: Any) -> Rows:
        """Returns the rows of `archive.marks`, for one operation or for all."""
        return self._rows(ChosenMarks.rows, operation=operation, **filters)

    def measures(self, operation: object = None, **filters: Any) -> Rows:
        """Returns the rows of `archive.mark_measures`: the measures of each marked stretch."""
        return self._rows(ChosenMarks.measures, operation=operation, **filters)

    def totals(self, operation: object = None, **filters: Any) -> Rows:
        """Returns the rows of `archive.mark_totals`: for each operation and name, the count and the times."""
        return self._rows(ChosenMarks.totals, operation=operation, **filters)

    def add(
        self,
        operation: object,
        name: str,
        start_ms: int,
        end_ms: int | None = None,
        *,
        severity: str | None = None,
        comment: str | None = None,
    ) -> Mark:
        """Marks a stretch, or without an end a single moment, and returns the mark. You become its author."""
        entry = Entry(name, start_ms, end_ms, severity, comment)
        return marking.add_mark(self._context, self._pseudonym(operation), entry)

    def edit(self, operation: object, mark_id: int, **changes: Any) -> Mark:
        """Changes any of `name`, `start_ms`, `end_ms`, `severity` and `comment`, and returns the mark."""
        return marking.edit_mark(self._context, self._pseudonym(operation), int(mark_id), **changes)

    def remove(self, operation: object, mark_id: int) -> Mark:
        """Removes a mark, and returns it as it was."""
        return marking.remove_mark(self._context, self._pseudonym(operation), int(mark_id))

    def import_file(
        self, path: str | Path, operation: object = None, *, update: bool = False, dry_run: bool = False
    ) -> "Imported":
        """Imports a CSV or xlsx file as `indexer mark import` does. Returns `added`, `updated`, `known` and `notes`."""
        from indexer.jobs.mark_import import import_file

        pseudonym = None if operation is None else self._pseudonym(operation)
        return import_file(self._context, Path(path), pseudonym, update=update, dry_run=dry_run)

    def export(self, out: str | Path, operation: object = None, **filters: Any) -> int:
        """Writes the marks as .csv, or those of one operation as .vtt or .eaf. Returns how many there are."""
        from indexer.exports.timelines import write_marks

        with self._context.database.transaction() as connection, output(Path(out)) as file:
            chosen = self._chosen(connection, operation=operation, **filters)
            return write_marks(self._context, connection, chosen, Path(out).suffix.lower(), file)
