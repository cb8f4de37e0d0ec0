"""Backs the index up with pg_dump, and restores it with pg_restore."""

import logging
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

from psycopg2.extensions import make_dsn
from sqlalchemy import Connection

from indexer.db import job_runs, schema
from indexer.db.connection import Database, execute, take_turn
from indexer.errors import IndexerError
from indexer.services.postgres_tools import folder_with, installed
from indexer.utils.atomic import replacing

COMMON_OPTIONS = ("--no-owner", "--no-privileges")
COPY_STATEMENT = re.compile(rb"COPY .* FROM stdin;$")
END_OF_COPY = b"\\.\n"
SET_STATEMENT = re.compile(rb"SET (\w+) = .*;$")
PSQL_COMMAND = re.compile(rb"\\(un)?restrict \w+$")


log = logging.getLogger(__name__)


def back_up(database: Database, target: Path) -> None:
    """Writes a backup, and then records for `status` how that went."""
    started_at, succeeded = datetime.now(UTC), False
    try:
        dump(database, target)
        succeeded = True
    finally:
        try:
            job_runs.record(database, "backup", started_at, succeeded=succeeded)
        except IndexerError:
            if succeeded:
                log.warning("`indexer status` will not know of this backup, because the database cannot be written to.")


def dump(database: Database, target: Path) -> None:
    """Writes a consistent dump of the index. The file appears whole or not at all."""
    with database.connect() as connection:
        server_version = int((connection.dialect.server_version_info or (0,))[0])
    folder = installed("pg_dump").get(server_version) or folder_with("pg_dump")
    parameters = database.libpq_parameters()
    environment = dict(os.environ)
    # Other users can read a command line, but not the environment.
    if password := parameters.pop("password", None):
        environment["PGPASSWORD"] = password
    command = [str(folder / "pg_dump"), *COMMON_OPTIONS, "--no-password", f"--dbname={make_dsn(**parameters)}"]
    with replacing(target) as unfinished:
        command += ["--format=custom", "--schema=store", "--schema=archive", f"--file={unfinished}"]
        command.append("--exclude-table-data=store.login")  # a restore must not bring revoked logins back
        done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            raise IndexerError(done.stderr.strip() or f"pg_dump ended with status {done.returncode}.")


def restore(database: Database, source: Path) -> None:
    """Reads a backup into a migrated, empty database, and migrates it. Any failure leaves the database as it was.

    pg_restore only turns the backup into SQL. We run that ourselves, so that dropping the empty schemas, loading
    and migrating are one transaction.
    """
    with database.transaction() as connection:
        take_turn(connection, "migration")
        require_empty(connection)
        execute(connection, "DROP SCHEMA archive, store CASCADE")
        with script_of(source) as script:
            run_script(connection, script)
        execute(connection, "RESET ALL")  # the script has changed the search path, among other settings
        if not schema.stored_version(connection):
            raise IndexerError(f"{source} is not a backup of an index.")
        schema.upgrade(connection)
        tables = "SELECT format('store.%I', tablename) FROM pg_tables WHERE schemaname = 'store'"
        execute(connection, "ANALYZE " + ", ".join(execute(connection, tables).scalars()))


def require_empty(connection: Connection) -> None:
    """Raises IndexerError if there is an index. Otherwise, nobody can start one until the transaction ends."""
    tables = ("store.file", "store.video", "store.erased", "store.account")
    used = "SELECT " + " OR ".join(f"EXISTS (SELECT FROM {table})" for table in tables)
    if not execute(connection, used).scalar():
        execute(connection, f"LOCK {', '.join(tables)}")
    if execute(connection, used).scalar():
        raise IndexerError(
            "This database already holds an index or accounts. Restore into a new INDEXER_HOME or an empty database."
        )


@contextmanager
def script_of(source: Path) -> Iterator[IO[bytes]]:
    """Yields the backup as a stream of SQL. Raises IndexerError afterwards if it could not be read to its end."""
    # The newest pg_restore reads the backups of all older versions.
    command = [str(folder_with("pg_restore") / "pg_restore"), *COMMON_OPTIONS, "--file=-", str(source.absolute())]
    with tempfile.TemporaryFile() as messages:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=messages)
        try:
            with process:
                assert process.stdout
                yield process.stdout
        except Exception:
            # If the stream broke off, the server's complaint about half a row is only a consequence.
            if not os.fstat(messages.fileno()).st_size or process.returncode <= 0:
                raise
        if process.returncode:
            messages.seek(0)
            cause = messages.read().decode(errors="replace").strip() or f"status {process.returncode}"
            raise IndexerError(f"Cannot read the backup {source}: {cause}")


def run_script(connection: Connection, script: IO[bytes]) -> None:
    """Runs the output of pg_restore, except for settings that only a newer server knows."""
    known_settings = {name.encode() for name in execute(connection, "SELECT lower(name) FROM pg_settings").scalars()}
    cursor: Any = connection.connection.cursor()
    statements: list[bytes] = []

    def run_statements() -> None:
        cursor.execute(b"".join([*statements, b"SELECT"]))  # the driver refuses a query that has only comments
        statements.clear()

    for line in script:
        setting = SET_STATEMENT.match(line)
        if PSQL_COMMAND.match(line) or (setting and setting[1].lower() not in known_settings):
            continue
        if COPY_STATEMENT.match(line):
            run_statements()
            cursor.copy_expert(line, CopyData(script), size=1 << 16)
        else:
            statements.append(line)
    run_statements()


class CopyData:
    """The rows of one COPY statement in a script, as a file that ends where they do."""

    def __init__(self, script: IO[bytes]) -> None:
        self._lines = iter(script.readline, END_OF_COPY)

    def read(self, size: int) -> bytes:
        block = bytearray()
        while len(block) < size and (line := next(self._lines, b"")):
            block += line
        return bytes(block)
