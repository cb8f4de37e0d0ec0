"""Queries that list and measure the marks of many operations."""

from dataclasses import dataclass, replace

from indexer.db.intervals import Stretch
from indexer.db.marks import checked_severity
from indexer.db.queries import Query
from indexer.db.search import Question
from indexer.errors import IndexerError


@dataclass(frozen=True)
class ChosenMarks:
    """The marks in the operations of a checked question. If the question has a name, only the marks of that name."""

    question: Question
    severity: str | None = None

    def __post_init__(self) -> None:
        if self.question.instrument and not self.question.finds_marks:
            raise IndexerError(f"No mark is called {self.question.instrument}.")
        if self.question.names.keys() - {"instrument"} or self.question.min_seconds:
            raise IndexerError(
                "Marks are chosen by their name and their operation. The other filters are for `search`."
            )

    def _select(self, view: str, order: str, columns: str = "m.*") -> Query:
        operations, values = replace(self.question, instrument=None).operations()
        named = "AND name = ANY(%(instrument_marks)s)" if self.question.finds_marks else ""
        severe = "AND severity = %(severity)s" if self.severity else ""
        # OFFSET 0 makes the server work out the view for the chosen operations only.
        sql = f"""SELECT {columns} FROM (SELECT operation AS chosen FROM ({operations}) o) o,
                  LATERAL (SELECT * FROM archive.{view} WHERE operation = chosen {named} {severe} OFFSET 0) m
                   ORDER BY {order}"""
        return Query(sql, {**(values or {}), "severity": checked_severity(self.severity)})

    def rows(self) -> Query:
        """Selects the rows of `archive.marks`."""
        return self._select("marks", "operation, start_ms, mark_id")

    def operations(self) -> Query:
        """Selects the pseudonyms of the operations that have any of the marks."""
        return self._select("marks", "operation", "DISTINCT operation")

    def for_export(self) -> Query:
        """Selects the columns of a file of marks. A single moment has no end."""
        columns = """operation, name, start_ms, start_ms + duration_ms AS end_ms, severity, author, created_at, kind,
                     mark_id, problem, comment"""
        return self._select("marks", "operation, start_ms, mark_id", columns)

    def measures(self) -> Query:
        """Selects the rows of `archive.mark_measures`."""
        return self._select("mark_measures", "operation, start_ms, mark_id, instrument NULLS FIRST")

    def totals(self) -> Query:
        """Selects the rows of `archive.mark_totals`."""
        if self.severity:
            raise IndexerError("The totals count the marks of every severity. Leave the severity out.")
        return self._select("mark_totals", "operation, name, author")


def measures_within(stretch: Stretch) -> Query:
    """Selects the measures, for all instruments together, of each marked stretch that overlaps this one."""
    sql = """SELECT * FROM archive.mark_measures
              WHERE operation = %(operation)s AND start_ms < %(end_ms)s AND end_ms > %(start_ms)s AND instrument IS NULL
              ORDER BY name, author, start_ms"""
    return Query(sql, stretch._asdict())
