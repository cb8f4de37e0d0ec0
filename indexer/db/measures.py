"""Queries for the measures of quality: of one operation, and of the operations that it is compared with."""

from typing import Any

from sqlalchemy import Connection

from indexer.db import queries
from indexer.db.connection import execute
from indexer.db.intervals import Stretch
from indexer.db.queries import Query
from indexer.db.search import Question
from indexer.errors import IndexerError

MAX_PEERS = 200  # the newest
Record = dict[str, Any]


def describe(connection: Connection, operation: str) -> Record:
    """Returns the operation's row of `archive.operations`."""
    records = queries.records(connection, Question(operation=operation).operations())
    if not records:
        raise IndexerError("There is no such operation.")
    return records[0]


def measures(stretch: Stretch) -> Query:
    """Selects the stretch's measures: first for all instruments together, then for each."""
    return Query("SELECT * FROM archive.measures_between(%(operation)s, %(start_ms)s, %(end_ms)s)", stretch._asdict())


def tips(stretch: Stretch) -> Query:
    """Selects each sighting of a tip in the stretch, with whether it follows an earlier one, and its heat-map cell."""
    sql = """SELECT instrument, x, y, speed IS NOT NULL AS follows, archive.heat_cell(x), archive.heat_cell(y)
               FROM archive.tips_between(%(operation)s, %(start_ms)s, %(end_ms)s)
                 ORDER BY video_id, track_id, operation_ms"""
    return Query(sql, stretch._asdict())


def not_analysed(operation: str) -> Query:
    """Selects the stretches of the operation that were not searched for instruments."""
    sql = "SELECT start_ms, end_ms FROM archive.not_analysed WHERE operation = %(operation)s ORDER BY 1"
    return Query(sql, {"operation": operation})


def scenes(operation: str) -> Query:
    """Selects the spans of the operation's taught scenes."""
    sql = "SELECT scene, start_ms, end_ms FROM archive.scenes WHERE operation = %(operation)s ORDER BY 1, 2"
    return Query(sql, {"operation": operation})


def not_searched(connection: Connection, operation: str) -> list[str]:
    """Returns the instruments that the model of some part of the operation could not recognise."""
    sql = "SELECT DISTINCT instrument FROM archive.not_searched WHERE operation = :operation ORDER BY 1"
    return list(execute(connection, sql, operation=operation).scalars())


def peer_intervals(stretch: Stretch, fps: str | None = None) -> Query:
    """Selects the same interval in the other operations that have the same procedure and model, newest first.

    They were sampled at the rate `fps`, or by default at the operation's own.
    """
    sql = f"""
        SELECT i.operation, i.interval_name AS name, i.start_ms, i.end_ms, o.recorded_at FROM archive.operations own
          JOIN archive.operations o
            ON (lower(o.procedure), o.fps, o.model) = (lower(own.procedure), coalesce(%(fps)s, own.fps), own.model)
          JOIN archive.intervals i ON i.operation = o.operation AND i.interval_name = %(name)s AND i.problem IS NULL
         WHERE own.operation = %(operation)s AND o.operation <> own.operation AND o.indexed_parts = o.parts
         ORDER BY o.recorded_at DESC LIMIT {MAX_PEERS}"""
    return Query(sql, stretch._asdict() | {"fps": fps})


def peers(stretch: Stretch) -> Query:
    """Selects the stretch's `peer_intervals`, each with its measures of all instruments together."""
    sql, values = peer_intervals(stretch)
    measured = f"""SELECT * FROM ({sql}) i, archive.measures_between(i.operation, i.start_ms, i.end_ms) m
                    WHERE m.instrument IS NULL ORDER BY recorded_at DESC, operation"""
    return Query(measured, values)


def summary(connection: Connection, question: Question) -> Query:
    """Selects one row of measures for each operation of the question.

    An instrument's time is 0 only where the model could have seen it and did not. Otherwise it is null.
    """
    columns = "".join(
        f""", CASE WHEN m.analysed_ms > 0
                    AND (m.uses ? '{name}' OR '{name}' <> ALL(coalesce(n.instruments, '{{}}')))
                   THEN coalesce((m.uses ->> '{name}')::bigint, 0) END AS "{name.lower().replace("-", "_")}_ms" """
        for name in queries.instruments(connection)  # a name has no quotes: see TYPE_NAME
    )
    chosen, values = question.operations()
    sql = f"""
        SELECT o.operation, o.recorded_at, o.procedure, nullif(o.details, '{{}}')::text AS details,
               o.parts, o.indexed_parts,
               o.recipe, o.model, o.fps, nullif(o.duration_ms, 0) AS duration_ms,
               CASE WHEN o.indexed_parts > 0 THEN o.analysed_ms END AS analysed_ms, m.in_use_ms, m.idle_ms, m.changes,
               m.tracked_ms, m.path_length, m.mean_speed, m.sudden_movements, m.coordination, m.sparc, m.ldlj {columns},
               m.in_use_share, m.idle_share, m.changes_per_minute, m.sudden_per_minute, m.measured_share,
               m.motion_withheld
          FROM ({chosen} ORDER BY operation) o
          LEFT JOIN (SELECT operation, array_agg(instrument) AS instruments FROM archive.not_searched GROUP BY 1) n
               USING (operation)
          LEFT JOIN LATERAL (
               SELECT * FROM (SELECT *, jsonb_object_agg(coalesce(instrument, ''), in_use_ms) OVER () AS uses
                                FROM archive.measures_between(o.operation, 0, o.duration_ms)) each
                WHERE instrument IS NULL) m ON true
         ORDER BY operation"""
    return Query(sql, values)
