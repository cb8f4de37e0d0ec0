"""The page's requests for logging in and out with a password, and about the current user."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from indexer.context import Context
from indexer.db import accounts as stored
from indexer.errors import ForbiddenError, TooManyAttemptsError
from indexer.jobs import accounts, logins
from indexer.utils.wording import counted
from indexer.web.gate import set_cookie
from indexer.web.parameters import Json, Site
from indexer.web.permissions import WATCH, WITHOUT_LOGIN

# One machine is stopped well before it can lock a person out on all the others.
ATTEMPTS_FOR_NAME_AND_ADDRESS = parse("5 per 15 minutes")
ATTEMPTS_FOR_NAME = parse("20 per 15 minutes")
ATTEMPTS_FOR_ADDRESS = parse("100 per 15 minutes")
Typed = Annotated[str, Body(max_length=accounts.MAX_PASSWORD_LENGTH)]
router = APIRouter()
limiter = MovingWindowRateLimiter(MemoryStorage())


@contextmanager
def password_attempt(context: Context, name: str) -> Iterator[None]:
    """Counts an attempt before it is made, so that parallel ones count too. If it succeeds, the name starts afresh."""
    name, address = accounts.plain_name(name), context.address or ""
    for_name = [(ATTEMPTS_FOR_NAME_AND_ADDRESS, f"{address} {name}"), (ATTEMPTS_FOR_NAME, name)]
    for limit, key in [(ATTEMPTS_FOR_ADDRESS, address), *for_name]:
        if not limiter.hit(limit, key):
            minutes = math.ceil((limiter.get_window_stats(limit, key).reset_time - time.time()) / 60)
            raise TooManyAttemptsError(f"There were too many attempts. Try again in {counted(minutes, 'minute')}.")
    yield
    for limit, key in for_name:
        limiter.clear(limit, key)


@router.get("/login", dependencies=WITHOUT_LOGIN)
def ways_to_log_in(context: Site, request: Request) -> Json:
    """Returns what the login page offers, and why the last single sign-on failed, if it did."""
    with context.database.transaction() as connection:
        has_passwords = any(account.password_hash for account in stored.every_account(connection))
    return {
        "is_logged_in": bool(request.state.user),
        "has_passwords": has_passwords,
        "has_single_sign_on": bool(context.settings.single_sign_on.issuer),
        "problem": request.session.pop("problem", None),
    }


@router.post("/login", dependencies=WITHOUT_LOGIN)
def log_in(context: Site, request: Request, response: Response, name: Typed, password: Typed) -> None:
    if not request.app.state.has_accounts:
        raise ForbiddenError("This server was started without accounts.")
    with password_attempt(context, name):
        set_cookie(request.app, response, logins.with_password(context, name, password))


@router.post("/logout", dependencies=WATCH)
def log_out(context: Site, request: Request) -> None:
    logins.log_out(context, request.cookies.get(request.app.state.cookie, ""))


@router.get("/me", dependencies=WATCH)
def me(context: Site, request: Request) -> Json:
    user = context.user
    with context.database.transaction() as connection:
        account = stored.named(connection, user.name) if request.app.state.has_accounts else None
    return {
        "name": user.name,
        "role": user.role,
        "permissions": sorted(user.permissions),
        "has_account": bool(account),
        "has_password": bool(account and account.password_hash),
    }


@router.post("/me/password", dependencies=WATCH)
def change_password(context: Site, request: Request, response: Response, old: Typed, new: Typed) -> None:
    """Changes the user's own password. This browser stays logged in, and all others are logged out."""
    name = context.user.name
    with password_attempt(context, name), context.database.transaction() as connection:
        if not logins.is_password(stored.named(connection, name), old):
            raise ForbiddenError("Your present password is wrong.")
    accounts.set_password(context, name, new)
    set_cookie(request.app, response, logins.with_password(context, name, new))
