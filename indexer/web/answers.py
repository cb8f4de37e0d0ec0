"""What the page asks about the archive, an operation and the audit, answered as JSON."""

import random
from typing import Annotated

from anyio import from_thread
from fastapi import APIRouter, Body
from fastapi.responses import HTMLResponse

from indexer.db import audit, intervals, measures, queries
from indexer.db.footage import Part
from indexer.db.search import Question
from indexer.exports.charts import row_colour, timeline_rows
from indexer.exports.report import render_report
from indexer.jobs.upgrades import offers
from indexer.playback import stills
from indexer.playback.colours import colour_of
from indexer.web.decoders import Decoders, Kind
from indexer.web.parameters import BodyId, Bound, Json, Pseudonym, Site, SiteWithWithheld
from indexer.web.permissions import ANNOTATE, WATCH
from indexer.web.records import marked_if_withheld, with_day

router = APIRouter(dependencies=WATCH)


@router.get("/archive")
def archive(context: Site) -> Json:
    def described(known: dict[str, bool]) -> list[Json]:
        return [{"name": name, "colour": colour_of(name), "known": known[name]} for name in known]

    with context.database.transaction() as connection:
        taught = queries.taught_names(connection).values()
        procedures = queries.Query(
            "SELECT DISTINCT procedure FROM operations WHERE procedure IS NOT NULL ORDER BY 1 LIMIT 500"
        )
        return {
            "instruments": described(queries.instruments(connection)),
            "scenes": described({row.name: row.recognisable for row in taught if row.kind == "scene"}),
            "upgrades": [str(offer) for offer in offers(connection)],
            "procedures": [name for (name,) in queries.read_only(connection, procedures)],
        }


@router.get("/operations/{operation}")
def describe(context: SiteWithWithheld, operation: Pseudonym) -> Json:
    with context.database.transaction() as connection:
        rows = timeline_rows(connection, Question(operation=operation))
        timeline = [{"name": name, "colour": row_colour(name), "spans": spans} for name, spans in rows.items()]
        (record,) = marked_if_withheld(connection, [measures.describe(connection, operation)])
        return with_day(record) | {"timeline": timeline}


@router.get("/operations/{operation}/report", response_class=HTMLResponse)
def report(context: Site, operation: Pseudonym, start_ms: Bound = None, end_ms: Bound = None) -> str:
    with context.database.transaction() as connection:
        return render_report(connection, intervals.stretch_of(connection, operation, start_ms, end_ms))


@router.get("/audit", dependencies=ANNOTATE)
def next_to_audit(context: Site, decoders: Decoders) -> Json:
    """Draws a frame to review. It does not say what the model found, which would sway the reviewer."""

    def is_hidden(part: Part, time_ms: int) -> bool:
        return from_thread.run(decoders.call, Kind.FRAME, context, stills.is_hidden, part, time_ms)

    with context.database.transaction() as connection:
        drawn = audit.draw(connection, random.SystemRandom(), is_hidden)
        return {"frame": drawn and drawn._asdict(), "accuracy": audit.accuracy(connection)}


@router.post("/audit", dependencies=ANNOTATE)
def audited(
    context: Site, decoders: Decoders, video_id: BodyId, frame_index: BodyId, visible: Annotated[list[str], Body()]
) -> Json:
    with context.database.transaction() as connection:
        audit.record(connection, audit.Drawn(video_id, frame_index), visible)
    return next_to_audit(context, decoders)
