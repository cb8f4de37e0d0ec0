"""What an upgrade of the indexer means for the videos that are already indexed."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute


class Backlog(NamedTuple):
    """Videos that could be indexed again, or are waiting for it."""

    video_ids: list[int]
    duration_ms: int


def backlog_where(connection: Connection, condition: str, **values: object) -> Backlog:
    sql = f"""SELECT coalesce(array_agg(video_id), '{{}}'), coalesce(sum(duration_ms), 0)
                FROM archive.videos WHERE state = 'indexed' AND {condition}"""
    return Backlog(*execute(connection, sql, **values).one())


def with_older_methods(connection: Connection, methods: Mapping[str, int]) -> Backlog:
    """Returns the videos whose live rows come from other methods, and that are not in the backlog yet."""
    recipes = execute(connection, "SELECT recipe, methods FROM archive.recipes")
    older = [recipe for recipe, own_methods in recipes if own_methods != methods]
    if not older:
        return Backlog([], 0)
    condition = "recipe = ANY(:recipes) AND video_id NOT IN (SELECT video_id FROM archive.outdated)"
    return backlog_where(connection, condition, recipes=older)


def all_indexed(connection: Connection) -> Backlog:
    return backlog_where(connection, "true")


def outdated_by_reason(connection: Connection) -> dict[str, int]:
    sql = "SELECT reason, count(*) FROM archive.outdated GROUP BY reason ORDER BY 2 DESC"
    return dict(execute(connection, sql).tuples().all())


def measured_speed(connection: Connection) -> float | None:
    """Returns how many times faster than real time indexing has been here, once that is known."""
    return execute(connection, "SELECT times_real_time FROM archive.indexing_speed").scalar()


def add_throughput(connection: Connection, video_ids: Iterable[int], elapsed_ms: int) -> None:
    sql = """UPDATE store.throughput SET elapsed_ms = elapsed_ms + :elapsed_ms, video_ms = video_ms + (
                    SELECT coalesce(sum(duration_ms), 0) FROM store.video WHERE video_id = ANY(:videos))"""
    execute(connection, sql, videos=list(video_ids), elapsed_ms=elapsed_ms)
