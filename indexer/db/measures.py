"""The measures of quality: an operation's, its peers', and the intervals that they can be taken over."""

from typing import Any, NamedTuple

from sqlalchemy import Connection

from indexer.db import queries
from indexer.db.connection import execute
from indexer.db.queries import Query
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.structures.clock import clock

WHOLE_OPERATION = "whole operation"
MAX_PEERS = 200  # the newest
MAX_NAME_CHARACTERS = 80
Record = dict[str, Any]


class Stretch(NamedTuple):
    operation: str
    start_ms: int
    end_ms: int
    name: str | None  # None for a mere range of time, which other operations do not have


def describe(connection: Connection, operation: str) -> Record:
    for record in queries.records(connection, Question(operation=operation).operations()):
        return record
    raise IndexerError("There is no such operation.")


def stretch_of(
    connection: Connection,
    operation: str,
    start_ms: int | None = None,
    end_ms: int | None = None,
    name: str | None = None,
) -> Stretch:
    """A range of time, a named interval, or else the whole operation."""
    sql = "SELECT interval_name, start_ms, end_ms FROM archive.intervals WHERE operation = :operation"
    named = {
        row[0].casefold(): Stretch(operation, row[1], row[2], row[0])
        for row in execute(connection, sql, operation=operation)
    }
    if not named:
        raise IndexerError("There is no such operation.")
    if start_ms is None and end_ms is None:
        if found := named.get(" ".join((name or WHOLE_OPERATION).split()).casefold()):
            return found
        raise IndexerError(f"{operation} has no interval {name!r}. It has: {', '.join(named)}.")
    if name:
        raise IndexerError("Give either an interval's name or a range of time.")
    length_ms = named[WHOLE_OPERATION].end_ms
    stretch = Stretch(operation, start_ms or 0, length_ms if end_ms is None else min(end_ms, length_ms), None)
    if not 0 <= stretch.start_ms < stretch.end_ms:
        raise IndexerError(
            f"That range is empty: it must end after it starts, within the operation's {clock(length_ms)}."
        )
    return stretch


def measures(stretch: Stretch) -> Query:
    return Query("SELECT * FROM archive.measures_between(%(operation)s, %(start_ms)s, %(end_ms)s)", stretch._asdict())


def tips(stretch: Stretch) -> Query:
    sql = """SELECT instrument, x, y, speed IS NOT NULL AS follows, archive.heat_cell(x), archive.heat_cell(y)
               FROM archive.tips_between(%(operation)s, %(start_ms)s, %(end_ms)s)
                 ORDER BY video_id, track_id, operation_ms"""
    return Query(sql, stretch._asdict())


def not_analysed(operation: str) -> Query:
    sql = "SELECT start_ms, end_ms FROM archive.not_analysed WHERE operation = %(operation)s ORDER BY 1"
    return Query(sql, {"operation": operation})


def peers(stretch: Stretch) -> Query:
    """The same interval of the other whole operations with the same procedure, rate and model."""
    sql = f"""
        SELECT m.* FROM (
            SELECT i.* FROM archive.operations own
              JOIN archive.operations o
                ON (lower(o.procedure), o.fps, o.model) = (lower(own.procedure), own.fps, own.model)
              JOIN archive.intervals i ON i.operation = o.operation AND i.interval_name = %(name)s
             WHERE own.operation = %(operation)s AND o.operation <> own.operation AND o.indexed_parts = o.parts
             ORDER BY o.recorded_at DESC LIMIT {MAX_PEERS}) i,
        archive.measures_between(i.operation, i.start_ms, i.end_ms) m WHERE m.instrument IS NULL"""
    return Query(sql, stretch._asdict())


def summary(connection: Connection, question: Question) -> Query:
    """One row for each operation. An instrument has 0 only where the model could have seen it, and did not."""
    columns = "".join(
        f""", CASE WHEN m.analysed_ms > 0
                    AND (m.uses ? '{name}' OR r.spec -> 'model' -> 'types' ? '{name}' OR '{name}' = 'Other')
                   THEN coalesce((m.uses ->> '{name}')::bigint, 0) END AS "{name.lower().replace("-", "_")}_ms" """
        for name in queries.instruments(connection)  # a name has no quotes: see TYPE_NAME
    )
    chosen, values = question.operations()
    sql = f"""
        SELECT o.operation, o.recorded_at, o.procedure, nullif(o.details, '{{}}')::text AS details,
          o.parts, o.indexed_parts,
               o.recipe, o.model, o.fps, nullif(o.duration_ms, 0) AS duration_ms,
               CASE WHEN o.indexed_parts > 0 THEN o.analysed_ms END AS analysed_ms, m.in_use_ms, m.idle_ms, m.changes,
               m.tracked_ms, m.path_length, m.mean_speed, m.sudden_movements, m.coordination, m.sparc, m.ldlj {columns}
          FROM ({chosen} ORDER BY operation) o
          LEFT JOIN (SELECT recipe, spec FROM archive.recipes) r USING (recipe)
          LEFT JOIN LATERAL (
               SELECT * FROM (SELECT *, jsonb_object_agg(coalesce(instrument, ''), in_use_ms) OVER () AS uses
                                FROM archive.measures_between(o.operation, 0, o.duration_ms)) each
                WHERE instrument IS NULL) m ON true
         ORDER BY operation"""
    return Query(sql, values)


def name_interval(connection: Connection, stretch: Stretch, name: str) -> None:
    """Names are kept in lower case, so that operations compare however they were typed."""
    name = " ".join(name.split()).casefold()
    if not 0 < len(name) <= MAX_NAME_CHARACTERS or name == WHOLE_OPERATION:
        raise IndexerError(f"A name needs 1 to {MAX_NAME_CHARACTERS} characters, and cannot be {WHOLE_OPERATION!r}.")
    remove_interval(connection, stretch.operation, name)
    sql = """INSERT INTO store.named_interval
             SELECT video_id, :name, :start_ms - offset_ms, :end_ms - :start_ms FROM archive.videos
              WHERE operation = :operation AND offset_ms <= :start_ms ORDER BY part DESC LIMIT 1"""
    execute(connection, sql, **stretch._replace(name=name)._asdict())


def remove_interval(connection: Connection, operation: str, name: str) -> None:
    sql = """DELETE FROM store.named_interval
              WHERE name = :name AND video_id IN (SELECT video_id FROM archive.videos WHERE operation = :operation)"""
    execute(connection, sql, operation=operation, name=name)
