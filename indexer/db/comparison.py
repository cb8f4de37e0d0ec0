"""Two operations side by side: each figure of the one beside that of the other."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import intervals, measures, queries
from indexer.db.figures import DURATION, Figure, all_figures, unit_of_number
from indexer.db.intervals import WHOLE_OPERATION, Stretch
from indexer.db.measures import Record
from indexer.db.queries import Query, Table
from indexer.metrics.definitions import Measure


class Cell(NamedTuple):
    value: float | None
    why_missing: str | None = None

    def text(self, measure: Measure) -> str | None:
        return None if self.value is None else measure.text(self.value)


class Comparison(NamedTuple):
    operations: list[Record]  # their rows of archive.operations
    stretches: list[Stretch]
    rows: list[tuple[Measure, list[Cell]]]  # without the figures that neither has
    caveats: list[str]
    rated: list[str]  # the operations whose scores are among the rows

    def table(self) -> Table:
        """Returns the values as numbers, for programs."""
        rows = [
            (measure.column, unit_of_number(measure), *(cell.value for cell in cells)) for measure, cells in self.rows
        ]
        return Table(["measure", "unit", "first", "second"], iter([rows]))


def cells_of(connection: Connection, stretch: Stretch, figures: Sequence[Figure]) -> list[Cell]:
    """Returns the stretch's value of each figure."""
    together = next(iter(queries.records(connection, measures.measures(stretch))), None)
    values = stretch._asdict() | {"is_whole": stretch.name == WHOLE_OPERATION}
    row = "SELECT %(operation)s AS operation, %(start_ms)s AS start_ms, %(end_ms)s AS end_ms, %(is_whole)s AS is_whole"

    def cell(figure: Figure) -> Cell:
        if figure.is_from_model:
            if together is None:
                return Cell(None, "None of it was analysed.")
            return Cell(together[figure.measure.column], figure.measure.why_missing(together))
        sql = f"SELECT CAST({figure.sql} AS float) FROM ({row}) c"
        ((value,),) = queries.read_only(connection, Query(sql, values | figure.values))
        return Cell(value, "It has not been rated." if value is None else None)

    return list(map(cell, figures))


def caveats_for(first: Record, second: Record) -> list[str]:
    lines = []
    if (first["procedure"] or "").casefold() != (second["procedure"] or "").casefold():
        lines.append("These are different procedures.")
    if (first["model"], first["fps"]) != (second["model"], second["fps"]):
        lines.append("They were indexed with different models or sampling rates, so their measures may not compare.")
    return lines + [
        f"{record['operation']} is not wholly indexed yet."
        for record in (first, second)
        if record["indexed_parts"] < record["parts"]
    ]


def compare(connection: Connection, pair: Sequence[str], interval: str | None, *, with_ratings: bool) -> Comparison:
    """Compares two operations, or the interval of that name in each."""
    stretches = [intervals.stretch_of(connection, operation, name=interval) for operation in pair]
    records = [measures.describe(connection, operation) for operation in pair]
    # The rates come before the totals, which mostly say which of the two is longer.
    figures = sorted(
        all_figures(connection, with_ratings=with_ratings),
        key=lambda figure: not (figure.measure.is_comparable or figure.measure is DURATION),
    )
    columns = [cells_of(connection, stretch, figures) for stretch in stretches]
    rows = [
        (figure.measure, cells)
        for figure, *cells in zip(figures, *columns, strict=True)
        if any(cell.value is not None for cell in cells)
    ]
    rated = [
        operation
        for operation, cells in zip(pair, columns, strict=True)
        if any(figure.scale and cell.value is not None for figure, cell in zip(figures, cells, strict=True))
    ]
    return Comparison(records, stretches, rows, caveats_for(*records), rated)
