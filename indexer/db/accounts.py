"""The accounts of the review page's users, and their logins."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row

from indexer.db.connection import execute
from indexer.structures.users import Permission, Role, User


class Account(NamedTuple):
    user: User
    password_hash: str | None = None  # a local account has this
    subject: str | None = None  # and one from single sign-on has this: who the person is for the provider
    is_disabled: bool = False
    last_login_at: datetime | None = None


def as_user(row: Row[*tuple[Any, ...]]) -> User:
    return User(row.name, Role(row.role), frozenset(map(Permission, row.grants)))


def matching(connection: Connection, condition: str, **values: object) -> list[Account]:
    rows = execute(connection, f"SELECT * FROM store.account WHERE {condition}", **values)
    return [Account(as_user(row), row.password_hash, row.subject, row.is_disabled, row.last_login_at) for row in rows]


def every_account(connection: Connection) -> list[Account]:
    return matching(connection, "true ORDER BY name")


def named(connection: Connection, name: str) -> Account | None:
    """Returns the account, and keeps others from changing it until the transaction ends."""
    return next(iter(matching(connection, "name = :name FOR NO KEY UPDATE", name=name)), None)


def of_subject(connection: Connection, subject: str) -> Account | None:
    """Like `named`, but finds an account from single sign-on by its subject."""
    return next(iter(matching(connection, "subject = :subject FOR NO KEY UPDATE", subject=subject)), None)


def columns_of(account: Account) -> dict[str, object]:
    user = account.user
    return account._asdict() | {"name": user.name, "role": str(user.role), "grants": sorted(map(str, user.grants))}


def add(connection: Connection, account: Account) -> bool:
    """Stores a new account. Returns False if its name is taken."""
    sql = """INSERT INTO store.account (name, role, grants, password_hash, subject)
             VALUES (:name, :role, CAST(:grants AS text[]), :password_hash, :subject)
                 ON CONFLICT DO NOTHING RETURNING 1"""
    return bool(execute(connection, sql, **columns_of(account)).first())


def update(connection: Connection, account: Account) -> None:
    sql = """UPDATE store.account
                SET role = :role, grants = CAST(:grants AS text[]), password_hash = :password_hash,
                    is_disabled = :is_disabled
              WHERE name = :name"""
    execute(connection, sql, **columns_of(account))


def remove(connection: Connection, name: str) -> None:
    execute(connection, "DELETE FROM store.account WHERE name = :name", name=name)


def token_hash(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()


def begin_login(connection: Connection, name: str, lifetime: timedelta) -> str:
    """Returns the token of a new login, for the browser's cookie. Only its hash is stored."""
    token = secrets.token_urlsafe(32)
    sql = """DELETE FROM store.login WHERE name = :name AND expires_at < now();
             UPDATE store.account SET last_login_at = now() WHERE name = :name;
             INSERT INTO store.login (token_hash, name, expires_at) VALUES (:hash, :name, now() + :lifetime)"""
    execute(connection, sql, hash=token_hash(token), name=name, lifetime=lifetime)
    return token


def user_of_login(connection: Connection, token: str, max_idle: timedelta) -> User | None:
    """Returns the user if the login is valid, and notes that it is in use, at most once a minute."""
    sql = """
        WITH valid AS (
            SELECT * FROM store.login JOIN store.account USING (name)
             WHERE token_hash = :hash AND expires_at > now() AND last_seen_at > now() - :max_idle AND NOT is_disabled),
        noted AS (
            UPDATE store.login SET last_seen_at = now()
             WHERE token_hash IN (SELECT token_hash FROM valid) AND last_seen_at < now() - interval '1 minute')
        SELECT name, role, grants FROM valid"""
    row = execute(connection, sql, hash=token_hash(token), max_idle=max_idle).first()
    return as_user(row) if row else None


def end_login(connection: Connection, token: str) -> None:
    execute(connection, "DELETE FROM store.login WHERE token_hash = :hash", hash=token_hash(token))


def end_logins(connection: Connection, name: str) -> None:
    execute(connection, "DELETE FROM store.login WHERE name = :name", name=name)
