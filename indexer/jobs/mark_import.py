"""Imports a table of marks: all of it or nothing. A mark that the index already has is not added again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import intervals, marks, operations
from indexer.db.connection import take_turn
from indexer.db.marks import Mark
from indexer.errors import IndexerError
from indexer.jobs.marks_file import REQUIRED_COLUMNS, ListedMark, Placer, marks_in
from indexer.jobs.teaching_file import locator
from indexer.structures.clock import exact_clock
from indexer.utils.faults import Faults
from indexer.utils.tablefile import read_table, table_in
from indexer.utils.wording import counted

MAX_OVERRUN_MS = 1000  # a typed end may be rounded up past the operation's
DIFFERS = "the index has this mark with other values, and keeps those. `indexer mark import --update` takes the file's."


@dataclass
class Imported:
    """How many of a file's marks were added, were updated, and were there before."""

    added: int = 0
    updated: int = 0
    known: int = 0
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{counted(self.added, 'new mark')}, {self.updated:,} updated, {self.known:,} already there."


def placer(context: Context, connection: Connection, folder: Path, default: str | None) -> Placer:
    """Returns a function that places a row as `teach` does: by an operation or a file, and a time from its start."""
    locate = locator(context, connection, folder)
    place_of_video = cache(partial(operations.place_of_video, connection))

    def place(typed: str, time_ms: int) -> tuple[str, int]:
        if not typed and default:
            return default, time_ms
        if not typed:
            raise IndexerError("it names no operation. Fill the column `operation`, or give one for the whole file.")
        found = locate(typed, time_ms, None)
        operation, offset_ms, duration_ms = place_of_video(found.video_id)
        if found.time_ms > duration_ms:
            raise IndexerError(f"it starts after the end of its video, which lasts {exact_clock(duration_ms)}.")
        if default and operation != default:
            raise IndexerError(f"it is for another operation than {default}.")
        return operation, offset_ms + found.time_ms

    return place


def checked(connection: Connection, listed: Sequence[ListedMark]) -> list[ListedMark]:
    """Returns the marks in their stored form, each only once. Raises one IndexerError for all invalid rows."""
    distinct: dict[object, ListedMark] = {}
    stored_name = cache(partial(intervals.checked_name, connection))
    whole = cache(partial(intervals.stretch_of, connection))
    faults = Faults()
    for item in listed:
        with faults.collecting(f"{item.row.place}: "):
            named = item.entry._replace(name=stored_name(item.entry.name))
            entry = marks.checked_within(named, whole(item.operation).end_ms)
            if item.entry.span[1] - entry.span[1] > MAX_OVERRUN_MS:
                raise IndexerError(f"it ends after its operation, which lasts {exact_clock(entry.span[1])}.")
            distinct.setdefault((item.operation, entry, item.author), item._replace(entry=entry))
    faults.raise_if_any()
    return list(distinct.values())


def is_equal(item: ListedMark, mark: Mark) -> bool:
    return mark.entry == item.entry and item.author in (None, mark.author)


def is_version_of(item: ListedMark, mark: Mark, user_name: str) -> bool:
    """Tells whether a row and a stored mark of its name are the same mark, though they differ."""
    if item.kind == mark.kind == intervals.KIND:
        return True
    return mark.span == item.entry.span and mark.author == (item.author or user_name)


def paired(connection: Connection, listed: list[ListedMark], user_name: str) -> list[Mark | None]:
    """Returns for each row the stored mark that it stands for, if any. Equal ones are paired first."""
    stored: dict[tuple[str, str], list[Mark]] = defaultdict(list)
    for operation in {item.operation for item in listed}:
        for mark in marks.of_operation(connection, operation):
            stored[operation, intervals.stored_form(mark.name)].append(mark)
    twins: list[Mark | None] = [None] * len(listed)
    for fits in (is_equal, lambda item, mark: is_version_of(item, mark, user_name)):
        for number, item in enumerate(listed):
            candidates = stored[item.operation, item.entry.name]
            if not twins[number] and (twin := next((mark for mark in candidates if fits(item, mark)), None)):
                twins[number] = twin
                candidates.remove(twin)
    return twins


def store(context: Context, connection: Connection, listed: list[ListedMark], *, update: bool) -> Imported:
    """Adds the marks that are new. With `update`, a stored mark that differs from its row takes the row's values."""
    take_turn(connection, "catalog")
    distinct = checked(connection, listed)
    result = Imported(known=len(listed) - len(distinct))
    changed = set()
    for item, twin in zip(distinct, paired(connection, distinct, context.user.name), strict=True):
        try:
            if twin is None:
                marks.add(connection, item.operation, item.entry, item.author or context.user.name, item.kind)
                result.added += 1
                changed.add(item.operation)
            elif twin.entry != item.entry and update:
                marks.change(connection, twin, item.entry)
                result.updated += 1
                changed.add(item.operation)
            else:
                result.known += 1
                if twin.entry != item.entry:
                    result.notes.append(f"{item.row.place}: {DIFFERS}")
        except IndexerError as error:
            raise item.row.error(str(error)) from None
    if changed:
        context.log_change(connection, "marks imported", changed)
    return result


def import_file(
    context: Context, path: Path, operation: str | None = None, *, update: bool = False, dry_run: bool = False
) -> Imported:
    """Imports a CSV or xlsx file. With an operation's pseudonym, all rows are for that one, and need not name it."""
    rows = read_table(path, REQUIRED_COLUMNS)
    with context.database.transaction() as connection:
        listed, notes = marks_in(path, rows, placer(context, connection, path.parent, operation))
        result = store(context, connection, listed, update=update)
        if dry_run:
            connection.rollback()
    result.notes += notes
    return result


def import_upload(context: Context, content: bytes, file_name: str, operation: str) -> Imported:
    """Imports a file from the page into one operation. The user becomes the author, whatever the file says.

    A row cannot name its operation by a path, because the answer would tell which paths exist.
    """

    def place(typed: str, time_ms: int) -> tuple[str, int]:
        if typed.lower() not in ("", operation):
            raise IndexerError(f"its operation must be {operation} or empty. `indexer mark import` takes others too.")
        return operation, time_ms

    path = Path(file_name)
    listed, notes = marks_in(path, table_in(content, path, REQUIRED_COLUMNS), place)
    with context.database.transaction() as connection:
        result = store(context, connection, [item._replace(author=None) for item in listed], update=False)
    result.notes += notes
    return result
