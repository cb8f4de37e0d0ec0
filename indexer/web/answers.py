"""The page's questions, answered as JSON."""

import random
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Path, Query, Request
from fastapi.responses import HTMLResponse

from indexer.context import Context
from indexer.db import audit, intervals, measures, queries
from indexer.db.footage import Part
from indexer.db.search import Question
from indexer.exports.charts import row_colour, timeline_rows
from indexer.exports.report import render_report
from indexer.jobs.upgrades import offers
from indexer.playback.colours import colour_of
from indexer.playback.visibility import Visibility

PAGE_HITS = 24
MAX_ID, MAX_MS = 2**31 - 1, 2**40
Json = dict[str, Any]


def context_of(request: Request) -> Context:
    return request.app.state.context


Site = Annotated[Context, Depends(context_of)]
Pseudonym = Annotated[str, Path(pattern="^op-[0-9a-f]{12}$")]
Milliseconds = Annotated[int, Query(ge=0, le=MAX_MS)]
Bound = Annotated[int | None, Query(ge=0, le=MAX_MS)]
router = APIRouter()


@router.get("/archive")
def archive(context: Site) -> Json:
    with context.database.transaction() as connection:
        known = queries.instruments(connection)
        procedures = queries.Query(
            "SELECT DISTINCT procedure FROM operations WHERE procedure IS NOT NULL ORDER BY 1 LIMIT 500"
        )
        return {
            "instruments": [{"name": name, "colour": colour_of(name), "known": known[name]} for name in known],
            "upgrades": [str(offer) for offer in offers(connection)],
            "procedures": [name for (name,) in queries.read_only(connection, procedures)],
        }


@router.get("/search")
def search(
    context: Site,
    instrument: str | None = None,
    together_with: str | None = None,
    without: str | None = None,
    then: str | None = None,
    within_seconds: float = Question.within_seconds,
    min_seconds: float = 0,
    since: date | None = None,
    until: date | None = None,
    procedure: str | None = None,
    skip: Annotated[int, Query(ge=0, le=MAX_ID)] = 0,
) -> Json:
    """Returns one page of hits. Without an instrument, each hit is a whole operation."""
    with context.database.transaction() as connection:
        question = Question(
            instrument=instrument,
            together_with=together_with,
            without=without,
            then=then,
            within_seconds=within_seconds,
            min_seconds=min_seconds,
            since=since,
            until=until,
            procedure=procedure,
        ).checked(connection)
        hits = queries.records(connection, question.newest(skip, PAGE_HITS + 1))
        caveats = question.caveats(connection, is_empty=not hits and not skip)
    return {"hits": hits[:PAGE_HITS], "more": len(hits) > PAGE_HITS, "caveats": caveats}


@router.get("/operations/{operation}")
def describe(context: Site, operation: Pseudonym) -> Json:
    with context.database.transaction() as connection:
        rows = timeline_rows(connection, Question(operation=operation))
        timeline = [{"name": name, "colour": row_colour(name), "spans": spans} for name, spans in rows.items()]
        return measures.describe(connection, operation) | {"timeline": timeline}


@router.get("/operations/{operation}/report", response_class=HTMLResponse)
def report(context: Site, operation: Pseudonym, start_ms: Bound = None, end_ms: Bound = None) -> str:
    with context.database.transaction() as connection:
        return render_report(connection, intervals.stretch_of(connection, operation, start_ms, end_ms))


@router.get("/audit")
def next_to_audit(context: Site) -> Json:
    """Draws a frame to review. It does not say what the model found, which would sway the reviewer."""

    def is_hidden(part: Part, time_ms: int) -> bool:
        return Visibility(context, part.operation, trust_samples=True).hides(part, time_ms)

    with context.database.transaction() as connection:
        drawn = audit.draw(connection, random.SystemRandom(), is_hidden)
        return {"frame": drawn and drawn._asdict(), "accuracy": audit.accuracy(connection)}


@router.post("/audit")
def audited(
    context: Site,
    video_id: Annotated[int, Body(ge=0, le=MAX_ID)],
    frame_index: Annotated[int, Body(ge=0, le=MAX_ID)],
    visible: Annotated[list[str], Body()],
) -> Json:
    with context.database.transaction() as connection:
        audit.record(connection, audit.Drawn(video_id, frame_index), visible)
    return next_to_audit(context)
