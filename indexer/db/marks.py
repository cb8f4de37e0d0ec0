"""Marks: the stretches and moments that people have named, such as a phase, a stitch or an error.

They are annotations, so they stay on their footage. An interval is a mark whose name an operation has only once.
"""

import re
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import annotations, intervals
from indexer.db.connection import execute, take_turn
from indexer.errors import IndexerError
from indexer.structures.clock import exact_clock

KIND = "mark"
SEVERITIES = ("minor", "major", "critical")
MAX_COMMENT_CHARACTERS = 10_000
MOMENT_MS = 1  # the stored length of a single moment
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Entry(NamedTuple):
    """What a person enters for a mark. The times count from the operation's start."""

    name: str
    start_ms: int
    end_ms: int | None = None  # None for a single moment
    severity: str | None = None
    comment: str | None = None

    @property
    def span(self) -> tuple[int, int]:
        """The range that is stored."""
        return self.start_ms, self.start_ms + MOMENT_MS if self.end_ms is None else self.end_ms


class Mark(NamedTuple):
    """A row of `archive.marks`."""

    mark_id: int
    operation: str
    name: str
    kind: str
    occurrence: int | None
    start_ms: int | None  # None if it has no place in the operation any more
    end_ms: int | None
    duration_ms: int | None  # None for a single moment
    severity: str | None
    comment: str | None
    author: str | None
    created_at: datetime
    changed_at: datetime | None
    problem: str | None

    @property
    def span(self) -> tuple[int, int] | None:
        return None if self.start_ms is None or self.end_ms is None else (self.start_ms, self.end_ms)

    @property
    def entry(self) -> Entry | None:
        """What was entered, or None if it has lost its place."""
        if self.start_ms is None:
            return None
        return Entry(self.name, self.start_ms, self.end_ms if self.duration_ms else None, self.severity, self.comment)

    @property
    def when(self) -> str:
        """Its time or times, in words."""
        if self.span is None:
            return "no place"
        return " to ".join(map(exact_clock, self.span if self.duration_ms else self.span[:1]))


def of_operation(connection: Connection, operation: str) -> list[Mark]:
    """Returns the operation's marks and intervals, in the order of time. A reader's role is enough."""
    sql = f"SELECT {', '.join(Mark._fields)} FROM archive.marks WHERE operation = :operation ORDER BY start_ms, mark_id"
    return [Mark(*row) for row in execute(connection, sql, operation=operation)]


def within(connection: Connection, stretch: intervals.Stretch) -> list[Mark]:
    """Returns the marks that lie in the stretch, wholly or in part."""
    return [
        mark
        for mark in of_operation(connection, stretch.operation)
        if mark.span and mark.span[0] < stretch.end_ms and mark.span[1] > stretch.start_ms
    ]


def by_id(connection: Connection, operation: str, mark_id: int) -> Mark:
    for mark in of_operation(connection, operation):
        if mark.mark_id == mark_id:
            return mark
    raise IndexerError(f"{operation} has no mark {mark_id}. Someone may have removed it.")


def stored_text(text: str | None) -> str | None:
    """Returns free text with plain line ends, and a placeholder for each character that PostgreSQL cannot store."""
    return UNSTORABLE.sub("\ufffd", re.sub(r"\r\n?", "\n", text or "")).strip() or None


def checked_severity(typed: str | None) -> str | None:
    severity = (typed or "").strip().casefold() or None
    if severity not in (None, *SEVERITIES):
        raise IndexerError(f"The severity must be {', '.join(SEVERITIES)} or empty.")
    return severity


def checked(connection: Connection, operation: str, entry: Entry) -> Entry:
    """Returns the entry as it is stored, with its end cut to the operation's. Raises IndexerError if invalid."""
    length_ms = intervals.stretch_of(connection, operation).end_ms
    return checked_within(entry._replace(name=intervals.checked_name(connection, entry.name)), length_ms)


def checked_within(entry: Entry, length_ms: int) -> Entry:
    """Does the work of `checked` that needs no query: all but the name, for an operation of that length."""
    if not 0 <= entry.start_ms < length_ms:
        raise IndexerError(f"A mark must start within the operation, which lasts {exact_clock(length_ms)}.")
    if entry.end_ms is not None and entry.end_ms < entry.start_ms:
        raise IndexerError("A mark cannot end before it starts.")
    comment = stored_text(entry.comment)
    if len(comment or "") > MAX_COMMENT_CHARACTERS:
        raise IndexerError(f"A comment may have up to {MAX_COMMENT_CHARACTERS:,} characters.")
    start_ms, end_ms = (int(min(edge, length_ms)) for edge in entry.span)  # NumPy's numbers cannot be stored
    is_moment = end_ms - start_ms <= MOMENT_MS
    return Entry(entry.name, start_ms, None if is_moment else end_ms, checked_severity(entry.severity), comment)


def check_as_interval(connection: Connection, operation: str, entry: Entry, *, is_new_name: bool) -> None:
    if entry.end_ms is None:
        raise IndexerError("An interval needs an end.")
    if is_new_name and intervals.has_name(connection, operation, entry.name):
        raise IndexerError(f"{operation} already has an interval {entry.name!r}.")


def add(connection: Connection, operation: str, entry: Entry, author: str, kind: str = KIND) -> int:
    """Stores an entry that was checked, and returns the new mark's id."""
    if kind == intervals.KIND:
        check_as_interval(connection, operation, entry, is_new_name=True)
    mark_id = annotations.add(connection, kind, entry.name, operation, *entry.span, stored_text(author))
    sql = "UPDATE store.annotation SET severity = :severity, comment = :comment WHERE annotation_id = :id"
    execute(connection, sql, id=mark_id, severity=entry.severity, comment=entry.comment)
    return mark_id


def change(connection: Connection, mark: Mark, entry: Entry) -> int:
    """Replaces what was entered for a mark, which then no longer needs attention. Returns its id.

    The id is a new one if a split had left a share of the mark in another operation. That share stays as it is.
    """
    take_turn(connection, "catalog")
    entry = checked(connection, mark.operation, entry)
    if mark.kind == intervals.KIND:
        check_as_interval(connection, mark.operation, entry, is_new_name=entry.name != intervals.stored_form(mark.name))
    mark_id = annotations.detach(connection, mark.mark_id, mark.operation)
    annotations.move(connection, mark_id, mark.operation, *entry.span)
    sql = """UPDATE store.annotation SET name = :name, severity = :severity, comment = :comment, changed_at = now()
              WHERE annotation_id = :id"""
    execute(connection, sql, id=mark_id, name=entry.name, severity=entry.severity, comment=entry.comment)
    return mark_id
