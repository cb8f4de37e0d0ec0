"""The parameters that several of the page's requests share, and their limits."""

import re
from dataclasses import replace
from datetime import date
from typing import Annotated, Any

from fastapi import Body, Depends, Path, Query, Request
from pydantic import AfterValidator

from indexer.context import Context
from indexer.db import blinding, surgeons
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.structures.users import UNKNOWN_USER

PAGE_HITS = 24
DETAIL_PREFIX = "details."  # of a parameter that filters on a kept column, as in details.ward=4b
MAX_ID, MAX_MS = 2**31 - 1, 2**40
Json = dict[str, Any]


async def context_of(request: Request) -> Context:
    """Returns the server's context, with the user who makes this request."""
    return replace(
        request.app.state.context,
        user=request.state.user or UNKNOWN_USER,
        address=request.client and request.client.host,
    )


async def context_with_withheld(request: Request) -> Context:
    return (await context_of(request)).showing_withheld()


def checked_pseudonym(text: str) -> str:
    if not re.fullmatch("op-[0-9a-f]{12}", text):
        raise IndexerError("There is no such operation.")
    return text


def revealed_cases(context: Context, surgeon: str) -> frozenset[str]:
    """Returns those of a surgeon's operations that the user may know to be theirs. The page never takes a name."""
    if not surgeons.PSEUDONYM.fullmatch(surgeon):
        raise IndexerError("There is no such surgeon.")
    with context.database.transaction() as connection:
        return frozenset(blinding.reveal(connection, context.user, surgeons.cases_of(connection, surgeon)))


def question_of(
    request: Request,
    context: Annotated[Context, Depends(context_of)],
    instrument: str | None = None,
    together_with: str | None = None,
    without: str | None = None,
    then: str | None = None,
    within_seconds: float = Question.within_seconds,
    min_seconds: float = 0,
    since: date | None = None,
    until: date | None = None,
    procedure: str | None = None,
    surgeon: str | None = None,
) -> Question:
    """Returns what the search form asks. The caller must check it."""
    columns = [key for key in request.query_params if key.startswith(DETAIL_PREFIX)]
    return Question(
        instrument=instrument,
        together_with=together_with,
        without=without,
        then=then,
        within_seconds=within_seconds,
        min_seconds=min_seconds,
        since=since,
        until=until,
        procedure=procedure,
        surgeon=surgeon,
        details={key.removeprefix(DETAIL_PREFIX): request.query_params.getlist(key) for key in columns},
        only_operations=None if surgeon is None else revealed_cases(context, surgeon),
    )


Site = Annotated[Context, Depends(context_of)]
# For looking only. A user who may see paths is shown withheld operations too, and the answer must mark them.
SiteWithWithheld = Annotated[Context, Depends(context_with_withheld)]
Asked = Annotated[Question, Depends(question_of)]
Pseudonym = Annotated[str, Path(), AfterValidator(checked_pseudonym)]
Milliseconds = Annotated[int, Query(ge=0, le=MAX_MS)]
Bound = Annotated[int | None, Query(ge=0, le=MAX_MS)]
PathId = Annotated[int, Path(ge=0, le=MAX_ID)]
BodyId = Annotated[int, Body(ge=0, le=MAX_ID)]
Number = Annotated[int, Query(ge=0, le=MAX_ID)]
OptionalNumber = Annotated[int | None, Query(ge=0, le=MAX_ID)]
