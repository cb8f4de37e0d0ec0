"""Accounts, logins, the access log, and who has taught."""

from alembic import op

revision = "0006"
down_revision = "0005"

ACCOUNTS = """
    CREATE TABLE store.account (
        name          text PRIMARY KEY,
        role          text NOT NULL CHECK (role IN ('viewer', 'reviewer', 'admin')),
        grants        text[] NOT NULL CHECK (grants <@ '{paths, surgeons}'),
        password_hash text,         -- Argon2, for a local account
        subject       text UNIQUE,  -- the provider's issuer and its id of the person, for single sign-on
        is_disabled   boolean NOT NULL DEFAULT false,
        last_login_at timestamptz,
        CHECK ((password_hash IS NULL) <> (subject IS NULL))
    );

    CREATE TABLE store.login (
        token_hash   bytea PRIMARY KEY,
        name         text NOT NULL REFERENCES store.account ON DELETE CASCADE,
        expires_at   timestamptz NOT NULL,
        last_seen_at timestamptz NOT NULL DEFAULT now()
    );
"""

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

AUTHORS = "ALTER TABLE store.teaching ADD author text"  # a user's name; it outlives their account


def upgrade() -> None:
    for statements in (ACCOUNTS, ACCESS_LOG, AUTHORS):
        op.execute(statements)
