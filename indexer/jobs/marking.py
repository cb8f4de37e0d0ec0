"""Adds, edits and removes marks for the current user, and logs that."""

from typing import Any

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import annotations, marks
from indexer.db.connection import take_turn
from indexer.db.marks import Entry, Mark
from indexer.errors import ForbiddenError, IndexerError
from indexer.structures.users import Permission, User


def may_change(user: User, mark: Mark) -> bool:
    """Tells whether the user may edit or remove the mark. Intervals from the first release have no author."""
    return user.may(Permission.MANAGE) or (user.may(Permission.ANNOTATE) and mark.author in (None, user.name))


def mark_to_change(context: Context, connection: Connection, operation: str, mark_id: int) -> Mark:
    take_turn(connection, "catalog")
    mark = marks.by_id(connection, operation, mark_id)
    if not may_change(context.user, mark):
        raise ForbiddenError("Only a mark's author or an administrator may change it.")
    return mark


def add_mark(context: Context, operation: str, entry: Entry) -> Mark:
    with context.database.transaction() as connection:
        take_turn(connection, "catalog")
        mark_id = marks.add(connection, operation, marks.checked(connection, operation, entry), context.user.name)
        context.log_change(connection, "mark added", [operation])
        return marks.by_id(connection, operation, mark_id)


def edit_mark(context: Context, operation: str, mark_id: int, **changes: Any) -> Mark:
    """Changes the given fields of `Entry`, keeps the others, and returns the mark."""
    if unknown := changes.keys() - set(Entry._fields):
        raise IndexerError(f"A mark has no {min(unknown)}. You can change: {', '.join(Entry._fields)}.")
    with context.database.transaction() as connection:
        mark = mark_to_change(context, connection, operation, mark_id)
        end_ms = mark.end_ms if mark.duration_ms else None
        stored = Entry._make(getattr(mark, field) for field in Entry._fields)._replace(end_ms=end_ms)
        entry = stored._replace(**changes)
        if entry.start_ms is None:
            raise IndexerError(f"Mark {mark_id} has no place in {operation} any more. Give it a new start.")
        mark_id = marks.change(connection, mark, entry)
        context.log_change(connection, "mark edited", [operation])
        return marks.by_id(connection, operation, mark_id)


def remove_mark(context: Context, operation: str, mark_id: int) -> Mark:
    """Removes a mark and returns it. A share that a split left in another operation stays."""
    with context.database.transaction() as connection:
        mark = mark_to_change(context, connection, operation, mark_id)
        annotations.remove(connection, mark_id, operation)
        context.log_change(connection, "mark removed", [operation])
        return mark
