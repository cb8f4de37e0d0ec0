"""A surgeon's progress: one figure for each of their cases, beside the department's range."""

from sqlalchemy import Connection

from indexer.db import queries, surgeons
from indexer.db.connection import execute
from indexer.db.figures import SCORES, Figure
from indexer.db.intervals import WHOLE_OPERATION, stored_form
from indexer.db.measures import MAX_PEERS
from indexer.db.queries import Query
from indexer.db.search import Question
from indexer.errors import IndexerError

MIN_PEERS = 5  # a range needs this many other operations with a value
# Operations are alike if they have the same `kind`. It is null without a procedure, and then nothing is alike.
PROGRESS = """
    WITH stretch AS MATERIALIZED (
        SELECT operation, o.recorded_at, o.procedure, i.start_ms, i.end_ms, %(is_whole)s AS is_whole,
               {kind} AS kind, o.indexed_parts = o.parts AS is_indexed
          FROM archive.operations o JOIN archive.intervals i USING (operation)
         WHERE i.interval_name = %(interval)s AND i.problem IS NULL),
    own AS MATERIALIZED (
        SELECT *, CAST(CASE WHEN {has_value} THEN {value} END AS float) AS value
          FROM stretch c WHERE operation = ANY(%(chosen)s)),
    peer AS MATERIALIZED (
        SELECT kind, CAST({value} AS float) AS value
          FROM (SELECT *, row_number() OVER (PARTITION BY kind ORDER BY recorded_at DESC, operation) AS age
                  FROM stretch c
                 WHERE operation <> ALL(%(all_own)s) AND kind IN (SELECT kind FROM own) AND {has_value}) c
         WHERE age <= %(max_peers)s),
    department AS (
        SELECT kind, count(value) AS peers,
               CASE WHEN count(value) >= %(min_peers)s
                    THEN percentile_cont(ARRAY[0.1, 0.5, 0.9]) WITHIN GROUP (ORDER BY value) END AS limits
          FROM peer GROUP BY kind)
    SELECT row_number() OVER (ORDER BY recorded_at, operation) AS position, operation, recorded_at, procedure,
           {rounded}, coalesce(peers, 0) AS compared_with
      FROM own LEFT JOIN department USING (kind) ORDER BY position"""
NUMBERS = {
    "value": "value",
    "department_low": "limits[1]",
    "department_median": "limits[2]",
    "department_high": "limits[3]",
}


def interval_names(connection: Connection, operations: list[str]) -> list[str]:
    """Returns the names of the intervals that any of these operations has, with the whole operation first."""
    sql = """SELECT DISTINCT interval_name FROM archive.intervals
              WHERE operation = ANY(:operations) AND problem IS NULL AND interval_name <> :whole ORDER BY 1"""
    return [WHOLE_OPERATION, *execute(connection, sql, operations=operations, whole=WHOLE_OPERATION).scalars()]


def chosen_cases(connection: Connection, question: Question) -> list[str]:
    return [row["operation"] for row in queries.records(connection, question.operations())]


def progress(connection: Connection, question: Question, figure: Figure, interval: str | None = None) -> Query:
    """Selects a row for each case of a checked question with a surgeon, oldest first.

    The department's range is from the 10th to the 90th percentile of the newest operations that are alike, and are not
    this surgeon's. The question's filters choose the surgeon's cases, and do not change the range.
    """
    if question.surgeon is None:
        raise IndexerError("Name a surgeon.")
    chosen = chosen_cases(connection, question)
    interval = stored_form(interval or WHOLE_OPERATION)
    if chosen and interval not in (names := interval_names(connection, chosen)):
        raise IndexerError(f"None of these cases has an interval {interval!r}. They have: {', '.join(names)}.")
    kind, has_value = "lower(o.procedure)", "true"
    if figure.is_from_model:
        kind, has_value = "o.fps || '|' || o.model || '|' || lower(o.procedure)", "is_indexed"
    elif figure.scale:  # few operations are rated, so those are found first
        rated = "SELECT operation FROM archive.ratings WHERE form = %(form)s"
        has_value = f"CASE WHEN operation IN ({rated}) THEN EXISTS (SELECT {SCORES}) ELSE false END"
    rounded = ", ".join(f"CAST(round(CAST({sql} AS numeric), 4) AS float) AS {name}" for name, sql in NUMBERS.items())
    values = {
        "chosen": chosen,
        "all_own": sorted(surgeons.cases_of(connection, question.surgeon)),
        "interval": interval,
        "is_whole": interval == WHOLE_OPERATION,
        "min_peers": MIN_PEERS,
        "max_peers": MAX_PEERS,
    }
    sql = PROGRESS.format(kind=kind, has_value=has_value, value=figure.sql, rounded=rounded)
    return Query(sql, values | figure.values)
