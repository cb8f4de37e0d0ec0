"""The private tables and the public views."""

import tomllib
from pathlib import Path

from alembic import op

revision = "0001"
down_revision = None

COLUMNS = """SELECT table_name, column_name FROM information_schema.columns
              WHERE table_schema = 'archive' AND table_name <> 'schema_version'"""


def upgrade() -> None:
    connection = op.get_bind()
    for part in ("store", "operations", "archive", "measures"):
        sql = Path(__file__).with_name(f"0001_{part}.sql").read_text()
        connection.exec_driver_sql(sql, execution_options={"no_parameters": True})
    comments = tomllib.loads(Path(__file__).with_name("0001_columns.toml").read_text())
    for view, column in connection.exec_driver_sql(COLUMNS).all():
        comment = comments.get(f"{view}.{column}") or comments[column]
        connection.exec_driver_sql(f'COMMENT ON COLUMN archive.{view}."{column}" IS %s', (comment,))
