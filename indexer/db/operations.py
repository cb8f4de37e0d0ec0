"""Stores which videos make an operation."""

import json
from datetime import datetime

from sqlalchemy import Connection

from indexer.catalog import identity
from indexer.catalog.grouping import Operation, Recording
from indexer.catalog.videos import KnownVideo
from indexer.db import surgeons
from indexer.db.connection import execute
from indexer.db.joins import settle_across_joins
from indexer.db.states import settle_states
from indexer.errors import IndexerError

STORE_GROUPS = """
    UPDATE store.operation o
       SET procedure = n.procedure, details = n.details, surgeon_id = n.surgeon, case_number = n.number
      FROM json_to_recordset(:operations) n (id int, procedure text, details jsonb, surgeon int, number text)
     WHERE operation_id = id AND (o.procedure, o.details, o.surgeon_id, o.case_number)
           IS DISTINCT FROM (n.procedure, n.details, n.surgeon, n.number);
    WITH changed AS (
        UPDATE store.video v SET operation_id = id, position = n.position, listed_date = date
          FROM json_to_recordset(:videos) n (video int, id int, was int, position int, date timestamptz)
         WHERE video_id = video AND (operation_id, v.position, listed_date) IS DISTINCT FROM (id, n.position, date)
        RETURNING id, was, live_run_id)
    SELECT DISTINCT unnest(ARRAY[id, was]) FROM changed WHERE live_run_id IS NOT NULL ORDER BY 1"""
# The earlier pseudonyms of a retired operation follow it.
RETIRE = """
    UPDATE store.retired_pseudonym r SET joined_into = n.heir
      FROM unnest(:retired, :heirs) n (id, heir) WHERE r.joined_into = n.id;
    INSERT INTO store.retired_pseudonym
    SELECT pseudonym, heir FROM store.operation JOIN unnest(:retired, :heirs) n (id, heir) ON operation_id = id"""


def listed_date(part: Recording, date: datetime | None) -> datetime | None:
    """Returns the part's date under the case list's. The file's own time of day is kept if it is of the listed day."""
    if date and part.date.astimezone().date() == date.astimezone().date():
        return part.date
    return date


def new_operation(connection: Connection) -> int:
    return execute(connection, "INSERT INTO store.operation DEFAULT VALUES RETURNING operation_id").scalar_one()


def regroup(connection: Connection, operations: list[Operation], known: list[KnownVideo]) -> None:
    """Stores a new grouping of the known videos. catalog/identity.py decides which pseudonyms are kept."""
    by_content = {video.content: video for video in known}
    heir_of = identity.heirs(operations, by_content)
    kept = identity.kept_ids(heir_of)
    ids = [kept.get(index) or new_operation(connection) for index in range(len(operations))]

    surgeon_ids = surgeons.ids_of(connection, [operation.surgeon for operation in operations if operation.surgeon])
    described, videos = [], []
    for operation_id, operation in zip(ids, operations, strict=True):
        listed = {"procedure": operation.procedure, "details": operation.details, "number": operation.case_number}
        described.append(listed | {"id": operation_id, "surgeon": surgeon_ids.get(operation.surgeon or "")})
        date = operation.listed_date
        for position, part in enumerate(operation.parts):
            moved = {"video": part.content, "id": operation_id, "was": part.operation_id}
            videos.append(moved | {"position": position, "date": listed_date(part, date)})
    for video, index in identity.places_of_withdrawn(operations, by_content, heir_of):
        videos.append({"video": video.content, "id": ids[index], "position": video.position})
    changed = execute(
        connection, STORE_GROUPS, operations=json.dumps(described), videos=json.dumps(videos, default=str)
    )
    for operation_id in changed.scalars().all():
        settle_states(connection, operation_id)
        settle_across_joins(connection, operation_id)

    if retired := {old_id: ids[index] for old_id, index in heir_of.items() if old_id != ids[index]}:
        execute(connection, RETIRE, retired=list(retired), heirs=list(retired.values()))
    delete_empty(connection)


def delete_empty(connection: Connection) -> None:
    """Deletes the operations that have no video. What people entered belongs to the videos, so none of it is lost."""
    sql = """DELETE FROM store.operation o
              WHERE parts = 0 AND NOT EXISTS (SELECT FROM store.video v WHERE v.operation_id = o.operation_id)"""
    execute(connection, sql)


def joined_into(connection: Connection, pseudonym: str) -> str | None:
    """Returns the pseudonym of the operation that a retired one was joined into."""
    sql = """SELECT o.pseudonym FROM store.retired_pseudonym r JOIN store.operation o ON operation_id = joined_into
              WHERE r.pseudonym = :pseudonym"""
    return execute(connection, sql, pseudonym=pseudonym).scalar()


def video_ids(connection: Connection, pseudonym: str) -> list[int]:
    sql = "SELECT video_id FROM archive.videos WHERE operation = :pseudonym"
    return list(execute(connection, sql, pseudonym=pseudonym).scalars())


def place_of_video(connection: Connection, video_id: int) -> tuple[str, int, int]:
    """Returns a video's operation, where it begins in that, and its length."""
    sql = "SELECT operation, offset_ms, duration_ms FROM archive.videos WHERE video_id = :video"
    row = execute(connection, sql, video=video_id).first()
    if row is None:
        raise IndexerError(f"Video {video_id} is in no operation.")
    return row.operation, row.offset_ms, row.duration_ms
