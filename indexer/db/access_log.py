"""The access log: who watched, exported or changed what, and when."""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy import Connection

from indexer.db.connection import execute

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
