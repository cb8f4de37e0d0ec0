"""A question, and the one query that answers it for the command line, the Python API, the page and the exports."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta

from sqlalchemy import Connection

from indexer.db import cases, queries, surgeons
from indexer.db.caveats import NO_MARK, caveats
from indexer.db.queries import Query
from indexer.errors import IndexerError
from indexer.structures.clock import MAX_SECONDS
from indexer.structures.names import name_key, resolve_name

OPERATIONS = """
    SELECT * FROM archive.operations
     WHERE (%(operation)s IS NULL OR operation = %(operation)s)
       AND (%(since)s IS NULL OR recorded_at >= %(since)s) AND (%(before)s IS NULL OR recorded_at < %(before)s)
       AND (CAST(%(only_operations)s AS text[]) IS NULL OR operation = ANY(CAST(%(only_operations)s AS text[])))
       AND (%(procedure)s IS NULL OR strpos(lower(procedure), lower(%(procedure)s)) > 0)"""
SPANS = """
    SELECT a.operation, a.instrument, lower(span) AS start_ms, upper(span) AS end_ms, a.recipe
      FROM {source} a {joins}, unnest({spans}) span
     WHERE (%(instrument)s IS NULL OR a.instrument = %(instrument)s)
       AND upper(span) - lower(span) >= %(min_ms)s {among}"""
SCENE_SPANS = "(SELECT operation, scene AS instrument, used_ms, recipe FROM archive.scene_spans)"
# Each mark is a hit of its own, even where it touches the next. `{key}` is the field that has its name.
MARK_SPANS = """(SELECT operation, CAST(%({key})s AS text) AS instrument,
                        int8multirange(int8range(m.start_ms, m.end_ms)) AS used_ms, o.recipe
                   FROM archive.annotations m JOIN archive.operations o USING (operation)
                  WHERE m.kind IN ('mark', 'interval') AND m.name = ANY(%({key}_marks)s) AND m.start_ms IS NOT NULL)"""
MERGED_SPANS = """(SELECT operation, instrument, range_agg(span) AS used_ms
                     FROM ({}) each_kind, unnest(used_ms) span GROUP BY operation, instrument)"""
ONE_HIT = """(SELECT h.operation, CAST(%(instrument)s AS text) AS instrument, h.recipe,
                     int8multirange(int8range(h.start_ms, h.end_ms)) AS used_ms)"""
# Going backwards through each operation's events finds every span's successor in one pass.
FOLLOWED = """
    SELECT operation, instrument, start_ms, next_end AS end_ms, recipe {columns}
      FROM (SELECT *, min(then_start) OVER later AS next_start, min(then_end) OVER later AS next_end
              FROM (SELECT *, end_ms AS at_ms, NULL::bigint AS then_start, NULL::bigint AS then_end FROM ({first}) first
                     UNION ALL
                    SELECT operation, NULL, NULL, NULL, NULL, lower(span), lower(span), upper(span)
                      FROM {source} a, unnest(used_ms) span WHERE instrument = %(then)s {among}) event
            WINDOW later AS (PARTITION BY operation ORDER BY at_ms DESC)) followed
     WHERE next_start - end_ms <= %(within_ms)s"""
BOTH_TIMES = ", end_ms AS first_end_ms, next_start AS then_start_ms"


@dataclass(frozen=True, kw_only=True)
class Question:
    """What a user is searching for. The fields are the options of `indexer search`."""

    instrument: str | None = None  # or a taught scene, or a mark; without one, each instrument's spans
    together_with: str | None = None
    without: str | None = None
    then: str | None = None  # comes into use after the instrument has left
    within_seconds: float = 60
    min_seconds: float = 0
    since: date | None = None  # both days count, in this machine's time zone
    until: date | None = None
    procedure: str | None = None  # a part of its name, in any case
    operation: str | None = None
    surgeon: str | None = None  # a pseudonym, or a name if the role may see names
    details: Mapping[str, str | Collection[str]] | None = None  # by kept column, its value or one of several
    only_operations: frozenset[str] | None = None  # `checked` narrows these by the surgeon and the details
    scenes: frozenset[str] = field(default=frozenset(), compare=False)  # the names that `checked` found to be scenes
    marks: Mapping[str, list[str]] = field(default_factory=dict, compare=False)  # by field, the marks' names it means

    @property
    def names(self) -> dict[str, str]:
        """The instruments, scenes and marks that the question names, by field."""
        given = {key: getattr(self, key) for key in ("instrument", "together_with", "without", "then")}
        return {key: name for key, name in given.items() if name is not None}

    @property
    def finds_marks(self) -> bool:
        return "instrument" in self.marks

    def checked(self, connection: Connection, *, is_filter: bool = False) -> "Question":
        """Returns the question with its names as the index spells them. Raises IndexerError if it is not valid.

        With `is_filter`, it is only used for `narrow`, and needs no instrument of its own.
        """
        if self.names and self.instrument is None and not is_filter:
            raise IndexerError("Name the instrument that the other one goes with.")
        if not all(0 <= seconds < MAX_SECONDS for seconds in (self.within_seconds, self.min_seconds)):
            raise IndexerError("A number of seconds must be from 0 to a billion.")
        if any(day and not 1900 < day.year < 3000 for day in (self.since, self.until)):
            raise IndexerError("A date must be between the years 1900 and 3000.")
        if self.since and self.until and self.until < self.since:
            raise IndexerError(f"The last day, {self.until}, is before the first, {self.since}.")
        scenes = [name for name, row in queries.taught_names(connection).items() if row.kind == "scene"]
        instruments = {name_key(name): name for name in queries.instruments(connection)}
        mark_names = []
        if any(name_key(name) not in instruments for name in self.names.values()):
            mark_names = [name for name in queries.mark_names(connection) if name_key(name) not in instruments]
        known = [*instruments.values(), *scenes, *mark_names]
        names = {key: resolve_name(name, known) for key, name in self.names.items()}
        meant = {key: [mark for mark in mark_names if name_key(mark) == name_key(names[key])] for key in names}
        marks = {key: found for key, found in meant.items() if found}
        procedure = (self.procedure or "").replace("\0", "").strip() or None
        chosen = self._with_cases(connection)
        return replace(chosen, **names, procedure=procedure, scenes=frozenset(scenes), marks=marks)  # type: ignore[arg-type]

    def _with_cases(self, connection: Connection) -> "Question":
        """Returns the question with the surgeon as a pseudonym, and with the operations that its case filters leave."""
        choices = [] if self.only_operations is None else [set(self.only_operations)]
        surgeon = None if self.surgeon is None else surgeons.find(connection, self.surgeon)
        if surgeon:
            choices.append(surgeons.cases_of(connection, surgeon))
        if self.details:
            choices.append(cases.with_details(connection, self.details))
        left = frozenset(set.intersection(*choices)) if choices else None
        return replace(self, surgeon=surgeon, details=self.details or None, only_operations=left)

    def _values(self) -> dict[str, object]:
        def midnight(day: date | None) -> datetime | None:
            return datetime.combine(day, time()).astimezone() if day else None

        return vars(self) | {
            **{f"{key}_marks": names for key, names in self.marks.items()},
            "only_operations": None if self.only_operations is None else sorted(self.only_operations),
            "since": midnight(self.since),
            "before": midnight(self.until and self.until + timedelta(days=1)),
            "min_ms": round(self.min_seconds * 1000),
            "within_ms": round(self.within_seconds * 1000),
        }

    def _sources(self, key: str) -> dict[str, str]:
        """Returns by kind where the spans of one field's name are. A scene and a mark may share a name."""
        sources = {"scene": SCENE_SPANS} if self.names.get(key) in self.scenes else {}
        if key in self.marks:
            sources["mark"] = MARK_SPANS.format(key=key)
        return sources or {"instrument": "archive.usage_spans"}

    def _source(self, key: str, *, is_merged: bool = True) -> str:
        """Returns a table with the spans of that field's name. Unless it is merged, each mark has a row of its own."""
        sources = " UNION ALL ".join(self._sources(key).values())
        if key not in self.marks:
            return sources
        return MERGED_SPANS.format(sources) if is_merged else f"({sources})"

    def _hits(self, among: str = "", followed_columns: str = "") -> str:
        """Selects the spans. For a name that marks have, a last column `kind` tells marks from scenes."""
        spans = {kind: self._spans(among, each, followed_columns) for kind, each in self._sources("instrument").items()}
        if not self.finds_marks:
            return next(iter(spans.values()))
        return " UNION ALL ".join(f"SELECT *, '{kind}' AS kind FROM ({sql}) hits" for kind, sql in spans.items())

    def _spans(self, among: str, source: str, followed_columns: str = "") -> str:
        has_filter = self.operation or self.since or self.until or self.procedure or self.only_operations is not None
        if not among and has_filter:
            among = f"AND a.operation IN (SELECT operation FROM ({OPERATIONS}) chosen)"
        joins, spans = "", "a.used_ms"
        if self.together_with:
            joins += f" JOIN {self._source('together_with')} b"
            joins += " ON b.operation = a.operation AND b.instrument = %(together_with)s"
            spans += " * b.used_ms"
        if self.without:
            joins += f" LEFT JOIN {self._source('without')} c"
            joins += " ON c.operation = a.operation AND c.instrument = %(without)s"
            spans += " - coalesce(c.used_ms, '{}')"
        first = SPANS.format(source=source, joins=joins, spans=spans, among=among)
        if not self.then:
            return first
        return FOLLOWED.format(
            first=first, source=self._source("then", is_merged=False), among=among, columns=followed_columns
        )

    def spans(self) -> Query:
        """Selects the matching spans, with the columns of `archive.usage`, and `kind` if it finds marks."""
        return Query(f"{self._hits()} ORDER BY operation, start_ms, instrument", self._values())

    def operations(self) -> Query:
        """Selects the matching rows of `archive.operations`. With an instrument, an operation needs a matching span."""
        having = f"AND operation IN (SELECT operation FROM ({self._hits()}) found)" if self.instrument else ""
        return Query(f"{OPERATIONS} {having}", self._values())

    def newest(self, skip: int, limit: int) -> Query:
        """Selects one page of spans, newest operation first. Without an instrument, each span is a whole operation.

        It reads only as many operations as it needs to fill the page. With `then`, the columns `first_end_ms` and
        `then_start_ms` tell where the one instrument leaves and the other comes.
        """
        spans = f"{self._hits('AND a.operation = o.operation', BOTH_TIMES)} ORDER BY start_ms"
        whole = (
            "SELECT o.operation, NULL AS instrument, 0 AS start_ms, o.duration_ms AS end_ms WHERE o.indexed_parts > 0"
        )
        sql = f"""SELECT s.*, o.recorded_at, o.procedure FROM ({OPERATIONS} ORDER BY recorded_at DESC, operation) o,
                  LATERAL ({spans if self.instrument else whole}) s OFFSET {skip:d} LIMIT {limit:d}"""
        return Query(sql, self._values())

    def narrowed_operations(self) -> Query:
        """Selects the rows of `archive.operations` in which `narrow` can leave anything."""
        needed = [key for key in ("together_with", "then") if key in self.names]
        having = "".join(
            f" AND operation IN (SELECT operation FROM {self._source(key)} s WHERE instrument = %({key})s)"
            for key in needed
        )
        return Query(OPERATIONS + having, self._values())

    def narrow(self, hits: Query, columns: str) -> Query:
        """Selects what is left of some hits after the filters: `operation, start_ms, end_ms`, and those columns.

        The hits need the columns `operation, start_ms, end_ms, recipe`. In `columns`, their table is called `h`.
        """
        sql = f"""SELECT h.operation, s.start_ms, s.end_ms, {columns} FROM ({hits.text}) h,
                  LATERAL ({self._spans("AND a.operation = h.operation", ONE_HIT)}) s
                   WHERE h.operation IN (SELECT operation FROM ({OPERATIONS}) chosen)"""
        return Query(sql, self._values() | dict(hits.values or {}))

    def possible(self, limit: int, skip: int = 0) -> Query:
        """Selects the hits that are only possible, best first.

        The columns are those of `spans`, and then `score, video_id, track_id`. A scene has no track.
        """
        hits = Query("SELECT * FROM archive.possible_hits WHERE name = %(instrument)s")
        text, values = self.narrow(hits, "h.name, h.recipe, h.score, h.video_id, h.track_id")
        sql = f"""SELECT operation, name AS instrument, start_ms, end_ms, recipe, score, video_id, track_id
                    FROM ({text}) possible ORDER BY score DESC, operation, start_ms OFFSET {skip:d} LIMIT {limit:d}"""
        return Query(sql, values)

    def with_possible(self, limit: int) -> Query:
        """Selects the spans, and then the possible hits. Two more columns tell them apart: `certainty, score`."""
        kind = "'scene', " if self.finds_marks else ""
        sql = f"""SELECT *, 'sure' AS certainty, NULL::real AS score FROM ({self.spans().text}) sure
                   UNION ALL
                  SELECT operation, instrument, start_ms, end_ms, recipe, {kind}'possible', score
                    FROM ({self.possible(limit).text}) possible"""
        return Query(f"SELECT * FROM ({sql}) hits ORDER BY score DESC NULLS FIRST, operation, start_ms", self._values())

    def caveats(self, connection: Connection, *, is_empty: bool) -> list[str]:
        """Returns the sentences that keep "not seen", "not analysed" and "cannot be recognised" apart."""
        is_narrowed = self != Question(instrument=self.instrument)
        names = [name for key, name in self.names.items() if self._sources(key).keys() != {"mark"}]
        chosen = Query(OPERATIONS, self._values())
        if self._sources("instrument").keys() == {"mark"}:
            lines = caveats(connection, names, chosen, is_empty=False, is_narrowed=is_narrowed)
            return [*lines, NO_MARK] if is_empty else lines
        return caveats(connection, names, chosen, is_empty=is_empty, is_narrowed=is_narrowed)
