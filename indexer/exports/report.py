"""An operation's report: one HTML file, with its charts as inline SVG."""

from collections.abc import Callable, Sequence
from statistics import median, quantiles
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import audit, measures, queries
from indexer.db.intervals import WHOLE_OPERATION, Stretch
from indexer.db.measures import Record
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.exports.charts import timeline_chart, tip_chart
from indexer.playback.colours import colour_of
from indexer.settings import AuditSettings
from indexer.structures.clock import clock
from indexer.utils import pages

MIN_PEERS_FOR_A_SPREAD = 10


class Measure(NamedTuple):
    column: str
    title: str
    format: Callable[[float], str]
    needs_fps: int = 0
    by_instrument: bool = True

    def shown(self, row: Record, lacking_fps: int | None) -> str:
        """Returns the measure's value in that row as text, or why it has none."""
        if row[self.column] is not None:
            return self.format(row[self.column])
        return "withheld" if lacking_fps and self.needs_fps >= lacking_fps else "too little seen"


MEASURES = [
    Measure("in_use_ms", "Time in use", clock),
    Measure("idle_ms", "Idle time", clock, by_instrument=False),
    Measure("changes", "Changes of instrument", "{:,.0f}".format, by_instrument=False),
    Measure("path_length", "Tip path length", "{:,.1f}".format, 5),
    Measure("mean_speed", "Mean tip speed, a second", "{:.3f}".format, 5),
    Measure("sudden_movements", "Sudden movements", "{:,.0f}".format, 5),
    Measure("coordination", "Bimanual coordination, -1 to 1", "{:.2f}".format, 5, by_instrument=False),
    Measure("sparc", "Smoothness, SPARC", "{:.2f}".format, 20),
    Measure("ldlj", "Smoothness, log jerk", "{:.2f}".format, 20),
]


class Line(NamedTuple):
    title: str
    own: str
    median: str
    spread: str
    peers: int


def compared(measure: Measure, total: Record, peers: list[Record]) -> Line:
    """Returns a line with the operation's own value, and the median and interquartile range of its peers."""
    values = [peer[measure.column] for peer in peers if peer[measure.column] is not None]
    spread = ""
    if len(values) >= MIN_PEERS_FOR_A_SPREAD:
        lower, _, upper = quantiles(values)
        spread = f"{measure.format(lower)} to {measure.format(upper)}"
    middle = measure.format(median(values)) if values else ""
    return Line(measure.title, measure.shown(total, total["needs_fps"]), middle, spread, len(values))


def render_report(
    connection: Connection, stretch: Stretch, limits: AuditSettings | None = None, ratings: Sequence[Record] = ()
) -> str:
    """Returns the report as HTML. `ratings` are those of the operation that its reader may see."""
    rows = queries.records(connection, measures.measures(stretch))
    if not rows:
        raise IndexerError("Nothing of that was analysed: it is not indexed yet, or shows no surgery.")
    total, *instruments = rows
    peers = queries.records(connection, measures.peers(stretch))
    return pages.render(
        "report.html",
        stretch=stretch,
        whole=WHOLE_OPERATION,
        operation=measures.describe(connection, stretch.operation),
        total=total,
        instruments=instruments,
        lines=[compared(measure, total, peers) for measure in MEASURES],
        by_instrument=[measure for measure in MEASURES if measure.by_instrument],
        comparable=bool(peers),
        max_peers=measures.MAX_PEERS,
        min_peers=MIN_PEERS_FOR_A_SPREAD,
        unknown=measures.not_searched(connection, stretch.operation),
        teaching=queries.current_teaching(connection),
        audit=audit.accuracy(connection, limits or AuditSettings()),
        ratings=ratings,
        chart=timeline_chart(connection, Question(operation=stretch.operation), stretch),
        tips=tip_chart(connection, stretch),
        clock=clock,
        colour_of=colour_of,
    )
