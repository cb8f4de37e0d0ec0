"""The rating panel's requests. No answer holds a score that the user may not see yet."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import BaseModel, Field, StrictInt

from indexer.db import annotations, blinding, intervals, ratings
from indexer.errors import IndexerError
from indexer.jobs import ratings as jobs
from indexer.structures.users import Permission
from indexer.web.parameters import MAX_ID, MAX_MS, Json, Pseudonym, Site
from indexer.web.permissions import ANNOTATE, WATCH, needs

router = APIRouter(dependencies=WATCH)
Bound = Annotated[int | None, Field(ge=0, le=MAX_MS)]


class FilledForm(BaseModel):
    form: str
    sha256: str  # of the wording that the rater saw
    scores: dict[str, StrictInt | None]
    comment: str = ""
    start_ms: Bound = None
    end_ms: Bound = None


@router.get("/operations/{operation}/ratings", dependencies=ANNOTATE)
def ratings_of(context: Site, operation: Pseudonym) -> Json:
    """Returns the forms, the ratings that the user may see, and the stretches that are named or that anyone rated."""
    forms = [form.model_dump() | {"sha256": form.sha256} for form in jobs.forms_on_offer(context.settings)]
    with context.database.transaction() as connection:
        intervals.stretch_of(connection, operation)
        shown = jobs.ratings_shown_to(connection, context.user, operation)
        everyones = ratings.with_scores(connection, operation)
        named = annotations.of_kind(connection, intervals.KIND, operation)
        is_blind = not blinding.is_unblinded(connection, context.user, operation)
    stretches = {(one["start_ms"], one["end_ms"]): "" for one in everyones if not one["whole_operation"]}
    stretches |= {(one.start_ms, one.end_ms): one.name for one in named}
    return {
        "forms": forms,
        "ratings": shown,
        "hidden": len(everyones) - len(shown),
        "is_blind": is_blind,
        "stretches": [{"span": span, "name": name} for span, name in stretches.items() if None not in span],
    }


@router.post("/operations/{operation}/ratings", dependencies=ANNOTATE)
def save(context: Site, operation: Pseudonym, filled: FilledForm) -> Json:
    form = jobs.form_called(context.settings, filled.form)
    if form.sha256 != filled.sha256:
        raise IndexerError(f"The form {form.name} has changed since you opened it. Please check your scores again.")
    with context.database.transaction() as connection:
        stretch = intervals.stretch_of(connection, operation, filled.start_ms, filled.end_ms)
        jobs.rate(context, connection, stretch, form, filled.scores, comment=filled.comment)
    return ratings_of(context, operation)


@router.post("/operations/{operation}/ratings/reveal", dependencies=needs(Permission.ANNOTATE, Permission.SURGEONS))
def reveal(context: Site, operation: Pseudonym) -> Json:
    """Shows all ratings to someone who gives up rating this operation blind."""
    with context.database.transaction() as connection:
        intervals.stretch_of(connection, operation)
        blinding.reveal(connection, context.user, [operation])
        context.log_change(connection, "ratings revealed", [operation])
    return ratings_of(context, operation)


@router.post("/ratings/withdraw", dependencies=ANNOTATE)
def withdraw(context: Site, rating_id: Annotated[int, Body(embed=True, ge=0, le=MAX_ID)]) -> Json:
    with context.database.transaction() as connection:
        jobs.withdraw(context, connection, rating_id)
    return {}


@router.get("/ratings/agreement", dependencies=ANNOTATE)
def agreement(context: Site) -> list[Json]:
    with context.database.transaction() as connection:
        return [dict(zip(ratings.AGREEMENT_COLUMNS, row, strict=True)) for row in ratings.agreement_rows(connection)]
