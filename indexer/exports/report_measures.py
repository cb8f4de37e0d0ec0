"""The report's tables of measures, and their comparison with other operations."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import median, quantiles
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import measures, queries
from indexer.db.intervals import Stretch, stretch_of
from indexer.db.measures import Record
from indexer.metrics.definitions import MEASURES, Measure

MIN_PEERS_FOR_A_SPREAD = 10
RATES = {5: "5", 20: "all"}  # the value of --fps for each `needs_fps`


class Line(NamedTuple):
    """One measure of the stretch, and the same of its peers. A text is empty if there are too few of those."""

    measure: Measure
    own: str
    median: str
    spread: str
    peer_count: int


class MeasureTables(NamedTuple):
    rates: list[Line]
    totals: list[Line]
    withheld: dict[str, list[str]]  # for each reason, the labels of the measures that the stretch lacks
    instrument_columns: list[Measure]  # those that at least one instrument has
    instrument_gaps: dict[str, list[str]]  # for each reason, the instruments that lack one of those columns
    peers: list[Record]
    advised_fps: str | None  # the rate that would give more measures
    max_peers: int = measures.MAX_PEERS


def compared(measure: Measure, total: Record, peers: list[Record]) -> Line:
    """Returns a line with the stretch's own value, and the median and interquartile range of its peers."""
    values = [peer[measure.column] for peer in peers if peer[measure.column] is not None]
    spread = ""
    if len(values) >= MIN_PEERS_FOR_A_SPREAD:
        lower, _, upper = quantiles(values)
        spread = f"{measure.text(lower)} to {measure.text(upper)}"
    middle = measure.text(median(values)) if values else ""
    return Line(measure, measure.text(total[measure.column]), middle, spread, len(values))


def by_reason(pairs: Iterable[tuple[str | None, str]]) -> dict[str, list[str]]:
    """Groups names by the reason that goes with each. A name without a reason is left out."""
    groups = defaultdict(list)
    for reason, name in dict.fromkeys(pairs):
        if reason:
            groups[reason].append(name)
    return dict(groups)


def advised_fps(connection: Connection, stretch: Stretch, total: Record) -> str | None:
    """Returns the rate that would give more measures, unless it would leave no operation to compare with.

    A rate applies to the whole operation, so the whole operation's comparison must remain too.
    """
    if not (fps := RATES.get(total["needs_fps"])):
        return None

    def has_peers(part: Stretch, rate: str | None = None) -> bool:
        return bool(queries.records(connection, measures.peer_intervals(part, rate)))

    parts = {stretch, stretch_of(connection, stretch.operation)}
    return None if any(has_peers(part) and not has_peers(part, fps) for part in parts) else fps


def measure_tables(connection: Connection, stretch: Stretch, total: Record, instruments: list[Record]) -> MeasureTables:
    """Returns the tables for the stretch's rows of `archive.measures`. Only rates and shares are compared."""
    peers = queries.records(connection, measures.peers(stretch))
    known = [measure for measure in MEASURES.values() if total[measure.column] is not None]
    columns = [
        measure
        for measure in MEASURES.values()
        if measure.by_instrument and any(row[measure.column] is not None for row in instruments)
    ]
    return MeasureTables(
        rates=[compared(measure, total, peers) for measure in known if measure.is_comparable],
        totals=[compared(measure, total, []) for measure in known if not measure.is_comparable],
        withheld=by_reason((measure.why_missing(total), measure.label) for measure in MEASURES.values()),
        instrument_columns=columns,
        instrument_gaps=by_reason(
            (measure.why_missing(row), row["instrument"]) for row in instruments for measure in columns
        ),
        peers=peers,
        advised_fps=advised_fps(connection, stretch, total),
    )
