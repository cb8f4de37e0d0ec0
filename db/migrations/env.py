"""Alembic's entry point, for both `indexer db migrate` and the `alembic` command."""

from alembic import context
from sqlalchemy import Connection, text

from indexer.db import definitions
from indexer.db.connection import Database
from indexer.db.schema import VERSION_SCHEMA, VERSION_TABLE
from indexer.settings import database_url


def migrate(connection: Connection) -> None:
    if not connection.scalar(text("SELECT to_regnamespace(:name)"), {"name": VERSION_SCHEMA}):
        connection.execute(text(f"CREATE SCHEMA {VERSION_SCHEMA}"))
    context.configure(connection=connection, version_table=VERSION_TABLE, version_table_schema=VERSION_SCHEMA)
    context.run_migrations()
    if context.get_context().get_current_revision() == context.get_head_revision():
        definitions.apply(connection)


if given := context.config.attributes.get("connection"):
    migrate(given)
elif url := database_url():
    with Database(url).transaction() as opened:
        migrate(opened)
else:
    raise SystemExit("Set INDEXER_DATABASE_URL; `indexer db url` prints the private cluster's.")
