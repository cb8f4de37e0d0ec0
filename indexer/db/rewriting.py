"""Rewrites tables, which frees their space and leaves no deleted row in their files."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, exc

from indexer.db.connection import Database, execute

log = logging.getLogger(__name__)

# The tables that can hold a name: paths, the case list's columns, what people typed, and the planner's old samples.
NAMING_TABLES = (
    "store.file",
    "store.home",
    "store.operation",
    "store.surgeon",
    "store.annotation",
    "store.rating",
    "pg_catalog.pg_statistic",
)
UNFINISHED_ERASURE = (
    "Erased names may still lie in the database's files, because another connection was reading or the disk was full. "
    "The next `indexer index`, nightly run or `indexer purge` removes them."
)
# A rewrite keeps the deleted rows that an open transaction could still see. It sets relfrozenxid to the oldest
# transaction that it had to allow for, so an erasure is finished only if it is older than that.
FINISHED = """
    DELETE FROM store.pending_rewrite p
     WHERE rewrite_id = ANY(:rewrites)
       AND age(p.xmin) > (SELECT max(age(relfrozenxid)) FROM pg_class WHERE oid = ANY(CAST(:tables AS regclass[])))"""


@contextmanager
def vacuuming(database: Database) -> Iterator[Connection]:
    """Yields a connection for `VACUUM FULL`. It gives up with a warning if a table is busy or the disk is full."""
    with database.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        execute(connection, "SET lock_timeout = '5s'")
        try:
            yield connection
        except exc.OperationalError:
            log.warning(
                "The rows are deleted, but their tables are busy or the disk is full. "
                "`indexer purge` frees the space later."
            )


def unfinished_erasures(connection: Connection) -> list[int]:
    return list(execute(connection, "SELECT rewrite_id FROM store.pending_rewrite").scalars())


def finish_erasures(database: Database) -> bool:
    """Rewrites the tables that can hold names, if an erasure waits for that. Returns whether none waits any more."""
    with database.transaction() as connection:
        rewrites = unfinished_erasures(connection)
    if not rewrites:
        return True
    with vacuuming(database) as connection:
        # Only the database's owner may rewrite its catalog, and the server passes over it for anyone else.
        sql = """SELECT t FROM unnest(:tables) t JOIN pg_class c ON c.oid = CAST(t AS regclass)
                   JOIN pg_database d ON d.datname = current_database()
                  WHERE pg_has_role(c.relowner, 'USAGE') OR pg_has_role(d.datdba, 'USAGE')"""
        tables = execute(connection, sql, tables=list(NAMING_TABLES)).scalars().all()
        for table in tables:
            execute(connection, f"VACUUM FULL {table}")
        execute(connection, FINISHED, rewrites=rewrites, tables=tables)
        return not set(rewrites).intersection(unfinished_erasures(connection))
    return False
