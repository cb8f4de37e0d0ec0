"""Connections, and PostgreSQL's errors in this program's terms."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psycopg2
import psycopg2.errors
from sqlalchemy import Connection, NullPool, Result, create_engine, event, exc, make_url, text

from indexer.errors import IndexerError, OutOfSpaceError, TransientError
from indexer.utils.interrupts import cancelled_by_interrupt

# The keepalives let the server release a dead machine's locks within about two minutes.
# With the connection check, it ends the query of a client that was killed. Not every server's platform has that.
SESSION = """
    SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 6;
    SET jit = off; SET cursor_tuple_fraction = 1;
    DO $$ BEGIN SET client_connection_check_interval = '2s';
          EXCEPTION WHEN invalid_parameter_value OR undefined_object THEN NULL; END $$
"""
CLIENT = {"connect_timeout": "15", "keepalives_idle": "60", "application_name": "indexer", "client_encoding": "utf8"}
POOL = {"max_overflow": -1, "pool_pre_ping": True, "pool_reset_on_return": None}


def translated(error: BaseException) -> IndexerError:
    """Returns our error for one of the driver. Its details are dropped, because they can quote a row with a path."""
    if not isinstance(error, psycopg2.Error):
        return IndexerError(f"The database driver failed: {error}")
    message = error.diag.message_primary or str(error).strip()
    if isinstance(error, psycopg2.errors.DiskFull):
        return OutOfSpaceError(f"The database's disk is full: {message}. Free some space, and indexing will resume.")
    # Without a code, the error comes from the driver. Only a ProgrammingError is then a fault of the request.
    lost_connection = not error.pgcode and not isinstance(error, psycopg2.ProgrammingError)
    if isinstance(error, psycopg2.OperationalError | psycopg2.InterfaceError) or lost_connection:
        return TransientError(f"The database is not available: {message}")
    hint = error.diag.message_hint or ""
    if isinstance(error, psycopg2.errors.InsufficientPrivilege) and message.endswith(" store"):
        hint = "A reader's role may only query. Pictures and changes need the role that owns the database."
    return IndexerError(f"PostgreSQL: {message}. {hint}".rstrip())


def reset_session(connection: Any, *_: object) -> None:
    """Resets a connection that returns to the pool. Most importantly, this releases its locks."""
    try:
        connection.rollback()
        connection.autocommit = True
        connection.cursor().execute("DISCARD ALL")
        connection.autocommit = False
    except psycopg2.Error:
        connection.close()  # the pool's next ping replaces it


class Database:
    """One PostgreSQL database. Its connections raise only our own errors."""

    def __init__(self, url: str, start: Callable[[], None] | None = None, *, kept: int = 0) -> None:
        """`start` starts a private server before each new connection. Up to `kept` connections are reused."""
        try:
            parsed = make_url(url)
        except (exc.ArgumentError, ValueError) as error:
            raise IndexerError("The database URL is not of the form postgresql://user:password@host/name.") from error
        if parsed.get_backend_name() not in ("postgresql", "postgres"):
            raise IndexerError(f"The database must be PostgreSQL, not {parsed.get_backend_name()}.")
        self.url = parsed.set(drivername="postgresql")
        self._start = start
        self._shows_withheld = False
        pooling: dict[str, Any] = POOL | {"pool_size": kept} if kept else {"poolclass": NullPool}
        self._engine = create_engine(
            parsed.set(drivername="postgresql+psycopg2", query=CLIENT | dict(parsed.query)),
            hide_parameters=True,
            isolation_level="READ COMMITTED",
            **pooling,
        )
        if start:
            event.listen(self._engine, "do_connect", lambda *_: start())
        if kept:
            event.listen(self._engine, "reset", reset_session)

    @property
    def is_private(self) -> bool:
        return self._start is not None

    @property
    def shows_withheld(self) -> bool:
        return self._shows_withheld

    def showing_withheld(self) -> "Database":
        """Returns this database with transactions that are shown withheld operations, if its role may see paths."""
        database = copy.copy(self)
        database._shows_withheld = True
        return database

    def libpq_parameters(self) -> dict[str, Any]:
        """Returns the parameters with which we connect, for PostgreSQL's own programs. They read a URL differently."""
        _, parameters = self._engine.dialect.create_connect_args(self._engine.url)
        return dict(parameters)

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """Yields a connection. In a command, Ctrl-C cancels the query that it is running."""
        try:
            with self._engine.connect() as connection, cancelled_by_interrupt(connection.connection.cancel):
                connection.exec_driver_sql(SESSION)
                connection.commit()
                yield connection
        except exc.DBAPIError as error:
            raise translated(error.orig or error) from None
        except psycopg2.Error as error:
            raise translated(error) from None

    @contextmanager
    def reusing(self, connections: int) -> Iterator["Database"]:
        """Yields this database with a pool, because a new connection costs more than storing a short video."""
        database = Database(self.url.render_as_string(hide_password=False), self._start, kept=connections)
        try:
            yield database
        finally:
            database._engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Yields a connection in a transaction, which is committed if the block succeeds."""
        with self.connect() as connection, connection.begin():
            if self._shows_withheld:  # LOCAL, so that a pool never hands the setting to someone else
                connection.exec_driver_sql("SET LOCAL indexer.show_withheld = 'on'")
            yield connection


def execute(connection: Connection, sql: str, **values: object) -> Result[*tuple[Any, ...]]:
    """Runs SQL in which each `:name` stands for one of the values."""
    return connection.execute(text(sql), values)


def take_turn(connection: Connection, name: str) -> None:
    """Waits for a lock of that name, and holds it until the transaction ends."""
    execute(connection, "SELECT pg_advisory_xact_lock(hashtext(:name))", name=f"indexer.{name}")
