"""What the page asks about the archive and an operation, answered as JSON."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from indexer.db import intervals, measures, queries
from indexer.db.search import Question
from indexer.exports.charts import row_colour, timeline_rows
from indexer.exports.report import render_report
from indexer.jobs.ratings import ratings_shown_to
from indexer.jobs.upgrades import offers
from indexer.playback.colours import colour_of
from indexer.web.parameters import Bound, Json, Pseudonym, Site, SiteWithWithheld
from indexer.web.permissions import WATCH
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
            "marks": queries.mark_names(connection),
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
        stretch = intervals.with_known_name(connection, intervals.stretch_of(connection, operation, start_ms, end_ms))
        ratings = ratings_shown_to(connection, context.user, operation)
        page = render_report(connection, stretch, context.settings.audit, ratings)
    context.log_watch("report", operation)
    return page
