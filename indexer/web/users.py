"""The administrator's requests: accounts, and the access log."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel

from indexer.db import access_log, queries
from indexer.db.accounts import every_account
from indexer.errors import IndexerError
from indexer.jobs import accounts
from indexer.structures.users import GRANTS, Role
from indexer.web.parameters import Json, Site
from indexer.web.permissions import MANAGE

PAGE_ENTRIES = 100
Printable = Annotated[str | None, Query(pattern=r"^[^\x00]*$")]
router = APIRouter(dependencies=MANAGE)


class Change(BaseModel):
    """What is left out stays as it is."""

    name: str
    role: Role | None = None
    paths: bool | None = None
    surgeons: bool | None = None
    is_disabled: bool | None = None


@router.get("/users")
def users(context: Site) -> Json:
    with context.database.transaction() as connection:
        found = every_account(connection)
    return {
        "users": [
            {"name": user.name, "role": user.role, "is_local": not subject, "is_disabled": is_disabled}
            | {grant: user.may(grant) for grant in GRANTS}
            | {"last_login_at": last_login_at and last_login_at.astimezone()}
            for user, _, subject, is_disabled, last_login_at in found
        ]
    }


@router.post("/users/change")
def change(context: Site, asked: Change) -> None:
    # So the page can never lose its last administrator, and nobody gives a grant to themselves.
    if accounts.plain_name(asked.name) == context.user.name:
        raise IndexerError("Your own account can be changed only by another administrator, or with `indexer user set`.")
    grants = {grant: is_held for grant in GRANTS if (is_held := getattr(asked, grant)) is not None}
    accounts.change(context, asked.name, asked.role, grants, asked.is_disabled)


@router.post("/users/logout")
def end_logins(context: Site, name: Annotated[str, Body(embed=True)]) -> None:
    accounts.end_logins(context, name)


@router.get("/access-log")
def entries(
    context: Site,
    user_name: Printable = None,
    operation: Printable = None,
    since: date | None = None,
    until: date | None = None,
    before_entry: int | None = None,
) -> Json:
    """Returns one page of entries, newest first, with the times in this machine's zone."""
    query = access_log.entries(user_name, operation, since, until, before_entry, PAGE_ENTRIES + 1)
    with context.database.transaction() as connection:
        found = queries.records(connection, query)
    page = [entry | {"logged_at": entry["logged_at"].astimezone()} for entry in found[:PAGE_ENTRIES]]
    return {"entries": page, "more": len(found) > PAGE_ENTRIES}
