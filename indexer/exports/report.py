"""An operation's report: one HTML file, with its charts as inline SVG."""

from collections.abc import Sequence

from sqlalchemy import Connection

from indexer.db import audit, measures, queries
from indexer.db.intervals import WHOLE_OPERATION, Stretch
from indexer.db.measures import Record
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.exports.charts import timeline_chart, tip_chart
from indexer.exports.report_marks import marks_section
from indexer.exports.report_measures import measure_tables
from indexer.playback.colours import colour_of
from indexer.settings import AuditSettings
from indexer.structures.clock import clock
from indexer.utils import pages


def player_link(page: str, stretch: Stretch) -> str:
    """Returns the address that opens a stretch in the player of the review page at `page`."""
    span = "" if stretch.name == WHOLE_OPERATION else f"&from={stretch.start_ms}&until={stretch.end_ms}"
    return f"{page}#/operation/{stretch.operation}?at={stretch.start_ms}{span}"


def render_report(
    connection: Connection,
    stretch: Stretch,
    limits: AuditSettings | None = None,
    ratings: Sequence[Record] = (),
    *,
    page: str = "/",
) -> str:
    """Returns the report as HTML.

    `ratings` are those of the operation that its reader may see. `page` is the review page's address, for the links.
    """
    rows = queries.records(connection, measures.measures(stretch))
    if not rows:
        raise IndexerError("Nothing of that was analysed: it is not indexed yet, or shows no surgery.")
    total, *instruments = rows
    return pages.render(
        "report.html",
        stretch=stretch,
        whole=WHOLE_OPERATION,
        operation=measures.describe(connection, stretch.operation),
        total=total,
        instruments=instruments,
        tables=measure_tables(connection, stretch, total, instruments),
        page=page,
        player=player_link(page, stretch),
        player_link=lambda peer: player_link(page, Stretch(*(peer[field] for field in Stretch._fields))),
        unknown=measures.not_searched(connection, stretch.operation),
        teaching=queries.current_teaching(connection),
        audit=audit.accuracy(connection, limits or AuditSettings()),
        ratings=ratings,
        chart=timeline_chart(connection, Question(operation=stretch.operation), stretch),
        marked=marks_section(connection, stretch),
        tips=tip_chart(connection, stretch),
        clock=clock,
        colour_of=colour_of,
    )
