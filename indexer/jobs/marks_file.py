"""Reads a table of marks with the columns `operation,name,start,end,severity,comment,author`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from indexer.db import intervals, marks
from indexer.db.marks import Entry
from indexer.errors import IndexerError
from indexer.exports.tables import revived
from indexer.structures.cells import check_workbook_times, milliseconds_in, time_ms_in
from indexer.utils.faults import Faults
from indexer.utils.tablefile import Row, column_key

REQUIRED_COLUMNS = ["name"]  # the others can have several titles
MAX_MARKS = 20_000
# Our own export has the titles that end in _ms.
TITLES = {
    "operation": ("operation", "video"),
    "start": ("start", "start_ms", "start time", "time"),
    "end": ("end", "end_ms", "end time"),
    "comment": ("comment", "comments", "note", "notes"),
    "name": ("name",),
    "severity": ("severity",),
    "author": ("author",),
    "kind": ("kind",),
}
ONLY_EXPORTED = ("created_at", "mark_id", "problem")

# Takes what the row calls its operation, and a time from the start of that. Returns a pseudonym and a time in it.
Placer = Callable[[str, int], tuple[str, int]]


class ListedMark(NamedTuple):
    row: Row
    operation: str
    entry: Entry
    author: str | None
    kind: str


def title_in(row: Row, column: str) -> str:
    """Returns the title under which the row has that column."""
    titles = [title for title in TITLES[column] if row.text(title)]
    if len(titles) > 1:
        raise row.error(f"it has both `{titles[0]}` and `{titles[1]}`. Keep one of those columns.")
    return titles[0] if titles else column


def text_in(row: Row, column: str) -> str:
    return revived(row.text(title_in(row, column)))


def time_in(row: Row, column: str) -> int | None:
    title = title_in(row, column)
    # A spreadsheet's error, such as #REF!, is refused, because an end that is missing would make the mark a moment.
    if row.is_blank(title) and not row.text(title).startswith(("0", "#")):
        return None
    return milliseconds_in(row, title) if title.endswith("_ms") else time_ms_in(row, title)


def mark_in(row: Row, place: Placer) -> ListedMark:
    start_ms, end_ms = time_in(row, "start"), time_in(row, "end")
    if start_ms is None:
        raise row.error("it has no start.")
    typed, name, comment, author = (text_in(row, column) for column in ("operation", "name", "comment", "author"))
    try:
        operation, placed_ms = place(typed, start_ms)
    except IndexerError as error:
        raise row.error(str(error)) from None
    severity = None if row.is_blank("severity") else row.text("severity")
    entry = Entry(name, placed_ms, None if end_ms is None else placed_ms + end_ms - start_ms, severity, comment)
    kind = intervals.KIND if row.text("kind").casefold() == intervals.KIND else marks.KIND
    return ListedMark(row, operation, entry, marks.stored_text(author), kind)


def unread_columns(rows: Sequence[Row]) -> list[str]:
    """Returns the titles of the filled columns that mean nothing to us. One of them may hold the marks' ends."""
    known = {column_key(title) for titles in (*TITLES.values(), ONLY_EXPORTED) for title in titles}
    return sorted({title for row in rows for title in row.cells.keys() - known if row.text(title)})


def marks_in(path: Path, rows: list[Row], place: Placer) -> tuple[list[ListedMark], list[str]]:
    """Returns the marks in a file's rows, and notes on what was not read."""
    if len(rows) > MAX_MARKS:
        raise IndexerError(f"{path} has more than {MAX_MARKS:,} marks. Divide it.")
    check_workbook_times(rows, (*TITLES["start"], *TITLES["end"]))
    unread = ", ".join(unread_columns(rows))
    if unread and not any(column_key(title) in row.cells for row in rows for title in TITLES["end"]):
        raise IndexerError(
            f"{path} has no column `end`, and these are not understood: {unread}. "
            "Name the column of the ends `end`, or add an empty one if all marks are single moments."
        )
    notes = [f"These columns were not read: {unread}."] if unread else []
    listed, faults = [], Faults()
    for row in rows:
        with faults.collecting():
            if row.text("problem") and not text_in(row, "start"):  # exported after it had lost its place
                notes.append(f"{row.place}: it has no place in its operation, and was left out.")
            else:
                listed.append(mark_in(row, place))
    faults.raise_if_any()
    return listed, notes
