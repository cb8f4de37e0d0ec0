"""The access log: who watched, exported or changed what, and when."""

from collections.abc import Iterable
from datetime import date, datetime, time
from typing import Literal

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.db.queries import Query

Action = Literal["watch", "export", "change", "login"]


def record(
    connection: Connection,
    user_name: str,
    action: Action,
    what: str,
    operations: Iterable[str] = (),
    address: str | None = None,
) -> None:
    """Adds an entry for each operation, or one entry if there is none. A reader's role is enough.

    The log outlives an erasure. So `what` must hold nothing about an operation, such as a mark's name or a time.
    """
    sql = "SELECT archive.log_access(:name, :action, :what, CAST(:operations AS text[]), :address)"
    execute(
        connection, sql, name=user_name, action=action, what=what, operations=sorted(set(operations)), address=address
    )


def entries(
    user_name: str | None = None,
    operation: str | None = None,
    since: date | None = None,
    until: date | None = None,
    before_entry: int | None = None,
    limit: int | None = None,
) -> Query:
    """Returns the query for the matching entries, newest first. Days are those of this machine's time zone."""
    values = {
        "user_name": user_name,
        "operation": operation,
        "since": since and datetime.combine(since, time.min).astimezone(),
        "until": until and datetime.combine(until, time.max).astimezone(),
        "before_entry": before_entry,
        "limit": limit,
    }
    sql = """SELECT entry_id, date_trunc('second', logged_at) AS logged_at, user_name, action, what, operation,
                    address, database_role
               FROM store.access_log
              WHERE (%(user_name)s IS NULL OR lower(user_name) = lower(%(user_name)s))
                AND (%(operation)s IS NULL OR operation = lower(%(operation)s))
                AND (%(since)s IS NULL OR logged_at >= %(since)s)
                AND (%(until)s IS NULL OR logged_at <= %(until)s)
                AND (%(before_entry)s IS NULL OR entry_id < %(before_entry)s)
              ORDER BY entry_id DESC LIMIT %(limit)s"""
    return Query(sql, values)
