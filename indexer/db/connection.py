"""Connections, and PostgreSQL's errors in this program's terms."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psycopg2
import psycopg2.errors
from sqlalchemy import Connection, NullPool, Result, create_engine, event, exc, make_url, text

from indexer.errors import IndexerError, OutOfSpaceError, TransientError

# The keepalives let the server release a dead machine's locks within about two minutes.
SESSION = """
    SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 6;
    SET jit = off; SET cursor_tuple_fraction = 1
"""
CLIENT = {"connect_timeout": "15", "keepalives_idle": "60", "application_name": "indexer", "client_encoding": "utf8"}
POOL = {"max_overflow": -1, "pool_pre_ping": True, "pool_reset_on_return": None}


def translated(error: BaseException) -> IndexerError:
    """Only the main message is kept: the details can quote a row, and so a path."""
    if not isinstance(error, psycopg2.Error):
        return IndexerError(f"The database driver failed: {error}")
    message = error.diag.message_primary or str(error).strip()
    if isinstance(error, psycopg2.errors.DiskFull):
        return OutOfSpaceError(f"The database's disk is full: {message}. Free some space, and indexing will resume.")
    if isinstance(error, psycopg2.OperationalError | psycopg2.InterfaceError) or not error.pgcode:
        return TransientError(f"The database is not available: {message}")
    return IndexerError(" ".join(filter(None, [f"PostgreSQL: {message}.", error.diag.message_hint])))


def make_as_new(connection: Any, *_: object) -> None:
    """Above all, this lets go of the session's locks."""
    try:
        connection.rollback()
        connection.autocommit = True
        connection.cursor().execute("DISCARD ALL")
        connection.autocommit = False
    except psycopg2.Error:
        connection.close()  # the pool's next ping replaces it


class Database:
    def __init__(self, url: str, start: Callable[[], None] | None = None, *, kept: int = 0) -> None:
        """`start` brings up a server that is ours, before each new connection. `kept` connections are used again."""
        try:
            parsed = make_url(url)
        except (exc.ArgumentError, ValueError) as error:
            raise IndexerError("The database URL is not of the form postgresql://user:password@host/name.") from error
        if parsed.get_backend_name() not in ("postgresql", "postgres"):
            raise IndexerError(f"The database must be PostgreSQL, not {parsed.get_backend_name()}.")
        self.url = parsed.set(drivername="postgresql")
        self._start = start
        self._engine = create_engine(
            parsed.set(drivername="postgresql+psycopg2", query=CLIENT | dict(parsed.query)),
            hide_parameters=True,
            isolation_level="READ COMMITTED",
            **(POOL | {"pool_size": kept} if kept else {"poolclass": NullPool}),
        )
        if start:
            event.listen(self._engine, "do_connect", lambda *_: start())
        if kept:
            event.listen(self._engine, "reset", make_as_new)

    @property
    def is_private(self) -> bool:
        return self._start is not None

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql(SESSION)
                connection.commit()
                yield connection
        except exc.DBAPIError as error:
            raise translated(error.orig or error) from None
        except psycopg2.Error as error:
            raise translated(error) from None

    @contextmanager
    def reusing(self, connections: int) -> Iterator["Database"]:
        """For many small jobs: a new server process takes longer to warm up than a short video to store."""
        database = Database(self.url.render_as_string(hide_password=False), self._start, kept=connections)
        try:
            yield database
        finally:
            database._engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self.connect() as connection, connection.begin():
            yield connection


def execute(connection: Connection, sql: str, **values: object) -> Result[*tuple[Any, ...]]:
    return connection.execute(text(sql), values)


def take_turn(connection: Connection, name: str) -> None:
    """Waits for a lock of that name, and holds it until the transaction ends."""
    execute(connection, "SELECT pg_advisory_xact_lock(hashtext(:name))", name=f"indexer.{name}")
