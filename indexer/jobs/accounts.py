"""Adds, changes and removes accounts. Each change goes into the access log."""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from argon2 import PasswordHasher
from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import accounts
from indexer.db.accounts import Account
from indexer.errors import IndexerError
from indexer.structures.users import Permission, Role, User

MAX_NAME_LENGTH = 254  # that of an e-mail address
MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH = 12, 1024
hasher = PasswordHasher()  # Argon2id


def plain_name(typed: str) -> str:
    """Returns a name as accounts have it. Case, surrounding spaces and the encoding of accents do not matter."""
    name = unicodedata.normalize("NFKC", typed).strip().lower()
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise IndexerError(f"A user's name must have from 1 to {MAX_NAME_LENGTH} printable characters.")
    return name


def plain_password(typed: str) -> bytes:
    """Returns the same bytes for a password, however a keyboard encodes its accents."""
    return unicodedata.normalize("NFKC", typed).encode(errors="surrogatepass")


def hashed(password: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise IndexerError(f"A password must have from {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH} characters.")
    return hasher.hash(plain_password(password))


def rights_of(user: User) -> str:
    """Returns the role and the grants in words."""
    return ", ".join([user.role, *sorted(user.grants)])


def existing(connection: Connection, name: str) -> Account:
    account = accounts.named(connection, plain_name(name))
    if account is None:
        raise IndexerError(f"There is no account called {name!r}.")
    return account


def require_local(account: Account) -> None:
    if account.subject:
        raise IndexerError(
            f"{account.user.name} logs in through single sign-on, so the provider holds the password, "
            "and its groups decide the role and the grants."
        )


def add(context: Context, user: User, password: str) -> User:
    """Adds a local account, and returns its user with the name as it is stored."""
    user = replace(user, name=plain_name(user.name))
    account = Account(user, hashed(password))
    with context.database.transaction() as connection:
        if not accounts.add(connection, account):
            raise IndexerError(f"There is already an account called {user.name!r}.")
        context.log_change(connection, f"account {user.name} added: {rights_of(user)}")
    return user


def change(
    context: Context, name: str, role: Role | None, grants: Mapping[Permission, bool], is_disabled: bool | None
) -> Account:
    """Changes what is given, and keeps the rest. The change also applies to logins that have begun already."""
    with context.database.transaction() as connection:
        account = existing(connection, name)
        old = account.user
        held = dict.fromkeys(old.grants, True) | dict(grants)
        new = User(old.name, role or old.role, frozenset(grant for grant, is_held in held.items() if is_held))
        if new != old:
            require_local(account)
            account = account._replace(user=new)
            context.log_change(connection, f"account {old.name} changed: {rights_of(new)}")
        if is_disabled is not None and is_disabled != account.is_disabled:
            account = account._replace(is_disabled=is_disabled)
            accounts.end_logins(connection, old.name)
            context.log_change(connection, f"account {old.name} {'disabled' if is_disabled else 'enabled'}")
        accounts.update(connection, account)
    return account


def set_password(context: Context, name: str, password: str) -> None:
    """Sets a local account's password, and ends its logins."""
    password_hash = hashed(password)
    with context.database.transaction() as connection:
        account = existing(connection, name)
        require_local(account)
        accounts.update(connection, account._replace(password_hash=password_hash))
        accounts.end_logins(connection, account.user.name)
        context.log_change(connection, f"account {account.user.name} has a new password")


def end_logins(context: Context, name: str) -> None:
    with context.database.transaction() as connection:
        name = existing(connection, name).user.name
        accounts.end_logins(connection, name)
        context.log_change(connection, f"account {name} logged out everywhere")


def remove(context: Context, name: str) -> None:
    with context.database.transaction() as connection:
        name = existing(connection, name).user.name
        accounts.remove(connection, name)
        context.log_change(connection, f"account {name} removed")
