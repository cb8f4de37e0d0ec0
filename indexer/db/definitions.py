"""The views, functions and triggers. They are defined by the files `indexer/*/sql/*.sql`, which may be edited.

Migrations change the tables, and then these files are applied in the order of their names. The database keeps their
checksum, so they are applied again whenever one has changed.
"""

import hashlib
import tomllib
from pathlib import Path

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.db.withholding import guard_views

PACKAGE = Path(__file__).parents[1]
COLUMN_COMMENTS = PACKAGE / "db" / "sql" / "columns.toml"
SERVER_RIGHTS = PACKAGE / "db" / "sql" / "server_rights.toml"
VIEW_COLUMNS = """SELECT table_name, column_name FROM information_schema.columns
                   WHERE table_schema = 'archive' AND table_name <> 'schema_version'"""


def sql_files() -> list[Path]:
    return sorted(PACKAGE.glob("*/sql/*.sql"), key=lambda path: path.name)


def checksum() -> str:
    return hashlib.sha256(
        b"".join(path.read_bytes() for path in (*sql_files(), COLUMN_COMMENTS, SERVER_RIGHTS))
    ).hexdigest()


def are_current(connection: Connection) -> bool:
    stored = execute(connection, "SELECT obj_description('archive.schema_version'::regclass, 'pg_class')").scalar()
    return stored == checksum()


def apply(connection: Connection) -> None:
    """Replaces each definition in place, so that grants and users' own views on top of ours are kept."""
    for path in sql_files():
        connection.exec_driver_sql(path.read_text("utf-8"), execution_options={"no_parameters": True})
    guard_views(connection)
    comments = tomllib.loads(COLUMN_COMMENTS.read_text("utf-8"))
    for view, column in execute(connection, VIEW_COLUMNS).all():
        if comment := comments.get(f"{view}.{column}") or comments.get(column):
            connection.exec_driver_sql(f'COMMENT ON COLUMN archive."{view}"."{column}" IS %s', (comment,))
    connection.exec_driver_sql("COMMENT ON TABLE archive.schema_version IS %s", (checksum(),))
