"""The private tables and the public views."""

from pathlib import Path

from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    for part in ("store", "archive"):
        sql = Path(__file__).with_name(f"0001_{part}.sql").read_text()
        op.get_bind().exec_driver_sql(sql, execution_options={"no_parameters": True})
