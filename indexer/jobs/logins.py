"""Logs people in, with a password or with what a single sign-on provider says about them, and out again."""

import os
import threading
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from functools import cache
from typing import Any

from argon2.exceptions import VerificationError
from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import access_log, accounts
from indexer.db.accounts import Account
from indexer.errors import ForbiddenError, IndexerError
from indexer.jobs.accounts import hasher, plain_name, plain_password, rights_of
from indexer.settings import SingleSignOnSettings
from indexer.structures.users import GRANTS, UNKNOWN_USER, Role, User

hashing = threading.Semaphore(2)  # each check takes 64 MB


def log(context: Context, connection: Connection, name: str, what: str) -> None:
    access_log.record(connection, name, "login", what, address=context.address)


def begin(context: Context, connection: Connection, name: str, what: str) -> str:
    log(context, connection, name, what)
    return accounts.begin_login(connection, name, timedelta(hours=context.settings.server.login_hours))


@cache
def decoy_hash() -> str:
    """Returns a hash to check if there is no account, so that an answer's time does not tell which names exist."""
    return hasher.hash(os.urandom(32))


def is_password(account: Account | None, password: str) -> bool:
    with hashing, suppress(VerificationError):
        return hasher.verify((account and account.password_hash) or decoy_hash(), plain_password(password))
    return False


def with_password(context: Context, name: str, password: str) -> str:
    """Returns the token of a new login. Raises ForbiddenError if the name or the password is wrong."""
    with context.database.transaction() as connection:
        account = accounts.named(connection, plain_name(name))
        if is_password(account, password) and account and not account.is_disabled:
            return begin(context, connection, account.user.name, "logged in with a password")
        why = "disabled account" if account and account.is_disabled else "wrong name or password"
        # A name without an account is not logged, because it may be a password in the wrong field.
        log(context, connection, (account.user if account else UNKNOWN_USER).name, f"refused: {why}")
    raise ForbiddenError("The name or the password is wrong, or the account is disabled.")


def claim(claims: Mapping[str, Any], name: str) -> Any:
    """Returns a claim, or None. A name with dots, such as realm_access.roles, can mean a claim within another."""
    if name in claims:
        return claims[name]
    outer, _, inner = name.partition(".")
    return claim(claims[outer], inner) if isinstance(claims.get(outer), Mapping) else None


def user_from_groups(settings: SingleSignOnSettings, name: str, claims: Mapping[str, Any]) -> User | None:
    """Returns the user with the highest role and all the grants of their groups, or None if no group has a role."""
    claimed = claim(claims, settings.groups_claim) or []
    groups = set(map(str, claimed if isinstance(claimed, list) else [claimed]))
    roles = [role for role in Role if groups.intersection(settings.groups_of(role))]
    grants = frozenset(grant for grant in GRANTS if groups.intersection(settings.groups_of(grant)))
    return User(name, roles[-1], grants) if roles else None


def with_claims(context: Context, claims: Mapping[str, Any]) -> str:
    """Returns the token of a new login for the person whom the provider has identified.

    Their first login makes their account, and each later one renews its role and grants. The account keeps its first
    name, so that their work and their entries in the log stay together. Raises ForbiddenError if they may not log in.
    """
    settings = context.settings.single_sign_on
    claimed_name = claim(claims, settings.name_claim)
    if not isinstance(claimed_name, str):
        raise IndexerError(f"The provider sent no {settings.name_claim!r}. Check single_sign_on.name_claim.")
    subject = f"{claims['iss']} {claims['sub']}"
    with context.database.transaction() as connection:
        account = accounts.of_subject(connection, subject)
        name = account.user.name if account else plain_name(claimed_name)
        user = user_from_groups(settings, name, claims)
        if user is None:
            why = "none of the person's groups has a role"
            if account:
                accounts.end_logins(connection, name)
        elif account and account.is_disabled:
            why = "the account is disabled"
        elif not account and not accounts.add(connection, Account(user, subject=subject)):
            why = "another account has that name"
        else:
            accounts.update(connection, Account(user, subject=subject))
            return begin(context, connection, name, f"logged in by single sign-on: {rights_of(user)}")
        log(context, connection, name, f"refused: {why}")
    raise ForbiddenError(f"{name} cannot log in, because {why}. Ask an administrator.")


def current_user(context: Context, token: str) -> User | None:
    """Returns the user of a login, or None if it has expired or was ended."""
    with context.database.transaction() as connection:
        return accounts.user_of_login(connection, token, timedelta(minutes=context.settings.server.idle_minutes))


def log_out(context: Context, token: str) -> None:
    with context.database.transaction() as connection:
        accounts.end_login(connection, token)
        log(context, connection, context.user.name, "logged out")
