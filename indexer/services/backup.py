"""Backs the index up with pg_dump, and restores it with pg_restore."""

import os
import subprocess
from pathlib import Path

from indexer.db import schema
from indexer.db.connection import Database, execute
from indexer.errors import IndexerError
from indexer.services.postgres_tools import folder_with, installed
from indexer.utils.atomic import replacing


def run_tool(database: Database, program: str, *arguments: str) -> None:
    with database.connect() as connection:
        server = int((connection.dialect.server_version_info or (0,))[0])
    folder = installed(program).get(server) or folder_with(program)
    # The password travels in the environment, where other users cannot read it.
    url = database.url._replace(password=None).render_as_string()
    environment = os.environ | ({"PGPASSWORD": database.url.password} if database.url.password else {})
    command = [str(folder / program), "--no-password", "--no-owner", "--no-privileges", f"--dbname={url}", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise IndexerError(done.stderr.strip())


def back_up(database: Database, target: Path) -> None:
    with replacing(target) as unfinished:
        run_tool(database, "pg_dump", "--format=custom", "--schema=store", "--schema=archive", f"--file={unfinished}")


def restore(database: Database, source: Path) -> None:
    """`database` must be migrated and empty. A failure leaves it empty."""
    with database.transaction() as connection:
        used = """SELECT EXISTS (SELECT FROM store.file UNION ALL SELECT FROM store.video
                                 UNION ALL SELECT FROM store.erased)"""
        if execute(connection, used).scalar():
            raise IndexerError(
                "This database already holds an index. Restore into a new INDEXER_HOME or an empty database."
            )
        execute(connection, "DROP SCHEMA archive, store CASCADE")
    run_tool(database, "pg_restore", "--single-transaction", str(source.absolute()))
    schema.migrate(database)
    with database.transaction() as connection:
        tables = "SELECT format('store.%I', tablename) FROM pg_tables WHERE schemaname = 'store'"
        execute(connection, "ANALYZE " + ", ".join(execute(connection, tables).scalars()))
