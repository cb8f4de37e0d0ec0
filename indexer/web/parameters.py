"""The parameters that several of the page's requests share, and their limits."""

import re
from dataclasses import replace
from datetime import date
from typing import Annotated, Any

from fastapi import Body, Depends, Path, Query, Request
from pydantic import AfterValidator

from indexer.context import Context
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.structures.users import UNKNOWN_USER

PAGE_HITS = 24
MAX_ID, MAX_MS = 2**31 - 1, 2**40
Json = dict[str, Any]


async def context_of(request: Request) -> Context:
    """Returns the server's context, with the user who makes this request."""
    return replace(
        request.app.state.context,
        user=request.state.user or UNKNOWN_USER,
        address=request.client and request.client.host,
    )


def checked_pseudonym(text: str) -> str:
    if not re.fullmatch("op-[0-9a-f]{12}", text):
        raise IndexerError("There is no such operation.")
    return text


def question_of(
    instrument: str | None = None,
    together_with: str | None = None,
    without: str | None = None,
    then: str | None = None,
    within_seconds: float = Question.within_seconds,
    min_seconds: float = 0,
    since: date | None = None,
    until: date | None = None,
    procedure: str | None = None,
) -> Question:
    """Returns what the search form asks. The caller must check it."""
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
    )


Site = Annotated[Context, Depends(context_of)]
Asked = Annotated[Question, Depends(question_of)]
Pseudonym = Annotated[str, Path(), AfterValidator(checked_pseudonym)]
Milliseconds = Annotated[int, Query(ge=0, le=MAX_MS)]
Bound = Annotated[int | None, Query(ge=0, le=MAX_MS)]
PathId = Annotated[int, Path(ge=0, le=MAX_ID)]
BodyId = Annotated[int, Body(ge=0, le=MAX_ID)]
Number = Annotated[int, Query(ge=0, le=MAX_ID)]
OptionalNumber = Annotated[int | None, Query(ge=0, le=MAX_ID)]
