"""Puts the index's records into the form in which the page gets them."""

from collections.abc import Iterable

from sqlalchemy import Connection

from indexer.db import footage, queries, withholding
from indexer.db.places import View
from indexer.web.parameters import Json


def with_day(record: Json) -> Json:
    """Adds the operation's day in this machine's time zone, as searches and reports have it."""
    return record | {"day": record["recorded_at"].astimezone().date()}


def marked_if_withheld(connection: Connection, records: list[Json]) -> list[Json]:
    withheld = withholding.among(connection, [record["operation"] for record in records])
    return [record | {"is_withheld": record["operation"] in withheld} for record in records]


def with_titles(connection: Connection, records: Iterable[Json]) -> list[Json]:
    """Adds to each record the day and the procedure of its operation."""
    records = list(records)
    sql = "SELECT operation, recorded_at, procedure FROM operations WHERE operation = ANY(%(operations)s)"
    rows = queries.records(connection, queries.Query(sql, {"operations": [item["operation"] for item in records]}))
    titles = {row["operation"]: with_day(row) for row in rows}
    return [record | titles[record["operation"]] for record in records if record["operation"] in titles]


def view_record(connection: Connection, view: View) -> Json:
    """Returns what the page needs to show a track or a scene, to open it in the player, and to answer about it."""
    part = footage.part_of(connection, view.place.video_id)
    return {
        "place": view.place._asdict(),
        "frame_index": view.frame_index,
        "track_id": view.track_id,
        "operation": part.operation,
        "at_ms": part.offset_ms + view.place.time_ms,
    }
