"""Stores which videos make an operation."""

import json
import os

from sqlalchemy import Connection

from indexer.catalog.grouping import Operation, Recording
from indexer.db.connection import execute
from indexer.db.summaries import settle_across_joins


def recordings(connection: Connection) -> list[Recording]:
    """Every file that holds a video: first those that are there, in the order in which they were found."""
    sql = """SELECT path, video_id, operation_id, duration_ms, own_date, date_source
               FROM store.file JOIN store.video USING (video_id) ORDER BY missing_since IS NOT NULL, file_id"""
    return [Recording(os.fsdecode(bytes(path)), *rest) for path, *rest in execute(connection, sql)]


def regroup(connection: Connection, operations: list[Operation]) -> None:
    """An operation keeps the oldest pseudonym among its videos', unless it was split and another part has that."""
    taken: set[int] = set()
    videos, described = [], []
    for operation in operations:
        operation_id = min({part.operation_id for part in operation.parts if part.operation_id} - taken, default=None)
        if operation_id is None:
            sql = "INSERT INTO store.operation DEFAULT VALUES RETURNING operation_id"
            operation_id = execute(connection, sql).scalar_one()
        taken.add(operation_id)
        described.append({"id": operation_id, "procedure": operation.procedure, "details": operation.details})
        date = operation.listed_date
        for position, part in enumerate(operation.parts):
            # The file's own time of day is kept where it is of the listed day.
            listed = date and (part.date if part.date.astimezone().date() == date.astimezone().date() else date)
            videos.append(
                {
                    "video": part.content,
                    "id": operation_id,
                    "was": part.operation_id,
                    "position": position,
                    "date": listed,
                }
            )
    sql = """
        UPDATE store.operation o SET procedure = n.procedure, details = n.details
          FROM json_to_recordset(:described) n (id int, procedure text, details jsonb)
         WHERE operation_id = id AND (o.procedure, o.details) IS DISTINCT FROM (n.procedure, n.details);
        WITH changed AS (
            UPDATE store.video v SET operation_id = id, position = n.position, listed_date = date
              FROM json_to_recordset(:videos) n (video int, id int, was int, position int, date timestamptz)
             WHERE video_id = video AND (operation_id, v.position, listed_date) IS DISTINCT FROM (id, n.position, date)
            RETURNING id, was, live_run_id)
        SELECT DISTINCT unnest(ARRAY[id, was]) FROM changed WHERE live_run_id IS NOT NULL ORDER BY 1"""
    changed = execute(connection, sql, described=json.dumps(described), videos=json.dumps(videos, default=str))
    for operation_id in changed.scalars().all():
        settle_across_joins(connection, operation_id)
    # Intervals and audits belong to the videos, so nothing is lost with these.
    sql = """DELETE FROM store.operation o
              WHERE parts = 0 AND NOT EXISTS (SELECT FROM store.video v WHERE v.operation_id = o.operation_id)"""
    execute(connection, sql)
