"""A question, and the one query that answers it for the command line, the Python API, the page and the exports."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from sqlalchemy import Connection

from indexer.db import queries
from indexer.db.queries import Query
from indexer.errors import IndexerError
from indexer.structures.clock import MAX_SECONDS
from indexer.structures.names import resolve_name

OPERATIONS = """
    SELECT * FROM archive.operations
     WHERE (%(operation)s IS NULL OR operation = %(operation)s)
       AND (%(since)s IS NULL OR recorded_at >= %(since)s) AND (%(before)s IS NULL OR recorded_at < %(before)s)
       AND (%(procedure)s IS NULL OR strpos(lower(procedure), lower(%(procedure)s)) > 0)"""
SPANS = """
    SELECT a.operation, a.instrument, lower(span) AS start_ms, upper(span) AS end_ms, a.recipe
      FROM archive.usage_spans a {joins}, unnest({spans}) span
     WHERE (%(instrument)s IS NULL OR a.instrument = %(instrument)s)
       AND upper(span) - lower(span) >= %(min_ms)s {among}"""
# Going backwards through each operation's events finds every span's successor in one pass.
FOLLOWED = """
    SELECT operation, instrument, start_ms, next_end AS end_ms, recipe
      FROM (SELECT *, min(then_start) OVER later AS next_start, min(then_end) OVER later AS next_end
              FROM (SELECT *, end_ms AS at_ms, NULL::bigint AS then_start, NULL::bigint AS then_end FROM ({first}) first
                     UNION ALL
                    SELECT operation, NULL, NULL, NULL, NULL, start_ms, start_ms, end_ms
                      FROM archive.usage a WHERE instrument = %(then)s {among}) event
            WINDOW later AS (PARTITION BY operation ORDER BY at_ms DESC)) followed
     WHERE next_start - end_ms <= %(within_ms)s"""


@dataclass(frozen=True, kw_only=True)
class Question:
    """What a user is searching for. The fields are the options of `indexer search`."""

    instrument: str | None = None  # without one, each instrument's spans
    together_with: str | None = None
    without: str | None = None
    then: str | None = None  # comes into use after the instrument has left
    within_seconds: float = 60
    min_seconds: float = 0
    since: date | None = None  # both days count, in this machine's time zone
    until: date | None = None
    procedure: str | None = None  # a part of its name, in any case
    operation: str | None = None

    @property
    def names(self) -> dict[str, str]:
        """The instruments that the question names, by field."""
        given = {key: getattr(self, key) for key in ("instrument", "together_with", "without", "then")}
        return {key: name for key, name in given.items() if name is not None}

    def checked(self, connection: Connection) -> "Question":
        """Returns the question with its names as the index spells them. Raises IndexerError if it is not valid."""
        if self.names and self.instrument is None:
            raise IndexerError("Name the instrument that the other one goes with.")
        if not all(0 <= seconds < MAX_SECONDS for seconds in (self.within_seconds, self.min_seconds)):
            raise IndexerError("A number of seconds must be from 0 to a billion.")
        if any(day and not 1900 < day.year < 3000 for day in (self.since, self.until)):
            raise IndexerError("A date must be between the years 1900 and 3000.")
        if self.since and self.until and self.until < self.since:
            raise IndexerError(f"The last day, {self.until}, is before the first, {self.since}.")
        known = queries.instruments(connection)
        names = {key: resolve_name(name, known) for key, name in self.names.items()}
        return replace(self, **names, procedure=(self.procedure or "").replace("\0", "").strip() or None)  # type: ignore[arg-type]

    def _values(self) -> dict[str, object]:
        def midnight(day: date | None) -> datetime | None:
            return datetime.combine(day, time()).astimezone() if day else None

        return vars(self) | {
            "since": midnight(self.since),
            "before": midnight(self.until and self.until + timedelta(days=1)),
            "min_ms": round(self.min_seconds * 1000),
            "within_ms": round(self.within_seconds * 1000),
        }

    def _spans(self, among: str = "") -> str:
        if not among and (self.operation or self.since or self.until or self.procedure):
            among = f"AND a.operation IN (SELECT operation FROM ({OPERATIONS}) chosen)"
        joins, spans = "", "a.used_ms"
        if self.together_with:
            joins += " JOIN archive.usage_spans b ON b.operation = a.operation AND b.instrument = %(together_with)s"
            spans += " * b.used_ms"
        if self.without:
            joins += " LEFT JOIN archive.usage_spans c ON c.operation = a.operation AND c.instrument = %(without)s"
            spans += " - coalesce(c.used_ms, '{}')"
        first = SPANS.format(joins=joins, spans=spans, among=among)
        return FOLLOWED.format(first=first, among=among) if self.then else first

    def spans(self) -> Query:
        """Selects the matching spans, with the columns of `archive.usage`."""
        return Query(f"{self._spans()} ORDER BY operation, start_ms, instrument", self._values())

    def operations(self) -> Query:
        """Selects the matching rows of `archive.operations`. With an instrument, an operation needs a matching span."""
        having = f"AND operation IN (SELECT operation FROM ({self._spans()}) found)" if self.instrument else ""
        return Query(f"{OPERATIONS} {having}", self._values())

    def newest(self, skip: int, limit: int) -> Query:
        """Selects one page of spans, newest operation first. Without an instrument, each span is a whole operation.

        It reads only as many operations as it needs to fill the page.
        """
        spans = f"{self._spans('AND a.operation = o.operation')} ORDER BY start_ms"
        whole = (
            "SELECT o.operation, NULL AS instrument, 0 AS start_ms, o.duration_ms AS end_ms WHERE o.indexed_parts > 0"
        )
        sql = f"""SELECT s.*, o.recorded_at, o.procedure FROM ({OPERATIONS} ORDER BY recorded_at DESC, operation) o,
                  LATERAL ({spans if self.instrument else whole}) s OFFSET {skip:d} LIMIT {limit:d}"""
        return Query(sql, self._values())

    def caveats(self, connection: Connection, *, is_empty: bool) -> list[str]:
        """Returns the sentences that keep "not seen", "not analysed" and "cannot be recognised" apart."""
        known = queries.instruments(connection)
        lines, unsearched = [], 0
        names = list(self.names.values()) if any(known.values()) else []  # an empty index has no model yet
        for name in names:
            if not known[name]:
                lines.append(f"The live model cannot recognise {name}, so this does not tell whether one was used.")
            elif count := self._count_not_searched(connection, name):
                unsearched = max(unsearched, count)
                operations = "1 operation was" if count == 1 else f"{count:,} operations were"
                lines.append(
                    f"{operations} indexed with a model that cannot recognise {name}. "
                    "This does not tell whether one was used there, until the videos are indexed again."
                )
        if not is_empty:
            return lines
        sql = f"""SELECT count(*), count(*) FILTER (WHERE indexed_parts = parts),
                         count(*) FILTER (WHERE analysed_ms > 0),
                         coalesce(sum(duration_ms), 0) / 3.6e6, coalesce(sum(analysed_ms), 0) / 3.6e6
                    FROM ({OPERATIONS}) chosen"""
        ((total, indexed, analysed, hours, analysed_hours),) = queries.read_only(connection, Query(sql, self._values()))
        if self.instrument and analysed > unsearched and all(known[name] for name in self.names.values()):
            how = "" if self == Question(instrument=self.instrument) else " like that"
            where = " in the other operations" if unsearched else ""
            lines.append(f"The live model knows {self.instrument}, but it was not seen in use{how}{where}.")
        extent = f"{indexed:,} of {total:,} operations, and {analysed_hours:,.2f} of their {hours:,.2f} hours"
        return [*lines, f"Analysed: {extent}."]

    def _count_not_searched(self, connection: Connection, name: str) -> int:
        """Counts the question's operations that have a part whose model could not recognise the instrument."""
        sql = f"""SELECT count(DISTINCT operation) FROM archive.not_searched
                   WHERE instrument = %(name)s AND operation IN (SELECT operation FROM ({OPERATIONS}) chosen)"""
        ((count,),) = queries.read_only(connection, Query(sql, self._values() | {"name": name}))
        return int(count)
