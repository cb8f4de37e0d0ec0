"""Accounts, logins and the access log."""

from alembic import op

revision = "0006"
down_revision = "0005"

ACCESS_LOG = """
    -- It refers to no other table, because it outlives operations and accounts.
    CREATE TABLE store.access_log (
        entry_id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        logged_at     timestamptz NOT NULL DEFAULT now(),
        user_name     text NOT NULL,
        action        text NOT NULL CHECK (action IN ('watch', 'export', 'change', 'login')),
        what          text NOT NULL,
        operation     text,  -- its pseudonym
        address       text,  -- of the browser; null for the command line and Python
        database_role text NOT NULL DEFAULT session_user
    );
    CREATE INDEX ON store.access_log (operation, entry_id);
    CREATE INDEX ON store.access_log (user_name, entry_id);
"""


def upgrade() -> None:
    op.execute(ACCESS_LOG)
