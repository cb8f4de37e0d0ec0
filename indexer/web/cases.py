"""What the page asks about cases: the choices of its filters, a case by its number, and the withheld ones."""

from typing import Annotated

from fastapi import APIRouter, Body

from indexer.db import blinding, cases, queries, surgeons
from indexer.errors import IndexerError
from indexer.structures.users import Permission
from indexer.web.parameters import Json, Site
from indexer.web.permissions import WATCH, needs
from indexer.web.records import with_day

MAX_NUMBER_CHARACTERS = 200
router = APIRouter(prefix="/cases", dependencies=WATCH)


@router.get("/filters")
def filters(context: Site) -> Json:
    """Returns the kept columns with their values, and the surgeons. It ties no surgeon to an operation."""
    with context.database.transaction() as connection:
        listed = surgeons.listing(with_names=context.user.may(Permission.SURGEONS))
        return {
            "columns": [{"column": key, "values": values} for key, values in cases.kept_values(connection).items()],
            "surgeons": queries.records(connection, listed),
            "is_kept_blind": blinding.is_kept_blind(context.user),
        }


# It is a POST so that the number is in no address, which a proxy would log.
@router.post("/look-up", dependencies=needs(Permission.PATHS))
def look_up(context: Site, number: Annotated[str, Body(embed=True, max_length=MAX_NUMBER_CHARACTERS)]) -> list[Json]:
    with context.showing_withheld().database.transaction() as connection:
        found = queries.records(connection, cases.with_number(connection, number))
        if not found:
            raise IndexerError(cases.why_not_found(connection))
    for record in found:
        context.log_watch("case number", record["operation"])
    return list(map(with_day, found))


@router.get("/withheld", dependencies=needs(Permission.PATHS))
def withheld(context: Site) -> list[Json]:
    context.log_watch("list of withheld cases")
    with context.showing_withheld().database.transaction() as connection:
        return list(map(with_day, queries.records(connection, cases.withheld(connection))))
