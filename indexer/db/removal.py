"""Takes rows away for good: erasing an operation, and purging runs that nobody sees."""

import logging

from sqlalchemy import Connection, exc

from indexer.db.connection import Database, execute, take_turn
from indexer.errors import IndexerError

log = logging.getLogger(__name__)

RUNS_PER_TRANSACTION = 20


def erase(database: Database, pseudonym: str) -> None:
    """Deletes the operation with its videos, paths and rows, and keeps only its videos' fingerprints."""
    with database.transaction() as connection:
        take_turn(connection, "catalog")
        # What its files held before, such as the first half of a recording, goes too.
        sql = """
            WITH RECURSIVE doomed AS (
                SELECT video_id FROM store.video JOIN store.operation USING (operation_id) WHERE pseudonym = :name
                 UNION
                SELECT v.video_id FROM store.video v JOIN doomed ON v.replaced_by = doomed.video_id)
            SELECT video_id FROM doomed"""
        videos = list(execute(connection, sql, name=pseudonym).scalars())
        sql = "SELECT run_id FROM store.run WHERE video_id = ANY(:videos)"
        run_ids = list(execute(connection, sql, videos=videos).scalars())
        sql = """
            INSERT INTO store.erased SELECT fingerprint FROM store.video JOIN store.operation USING (operation_id)
             WHERE pseudonym = :name;
            DELETE FROM store.operation o USING store.video v
             WHERE v.operation_id = o.operation_id AND video_id = ANY(:videos)"""
        execute(connection, sql, name=pseudonym, videos=videos)
    # Rewriting the table of files takes the deleted paths out of its pages too.
    compact(database, run_ids, "file")


def allow_again(connection: Connection, fingerprint: bytes) -> bool:
    sql = "DELETE FROM store.erased WHERE fingerprint = :fingerprint RETURNING 1"
    return bool(execute(connection, sql, fingerprint=fingerprint).first())


def purge(database: Database, recipe_id: int | None) -> int:
    """Deletes runs that are not live, and returns how many.

    Without a recipe, those of replaced content and of rates that a video no longer has.
    With one, that recipe's: they are the way back from a promotion, or a re-index under way, so it must be named.
    """
    doomed = """
        SELECT run_id FROM store.run r JOIN store.video v USING (video_id)
         WHERE run_id IS DISTINCT FROM live_run_id
           AND CASE WHEN CAST(:recipe AS int) IS NOT NULL THEN recipe_id = :recipe
                    ELSE r.fps <> (SELECT coalesce(v.fps, c.fps) FROM store.recipe c WHERE c.recipe_id = r.recipe_id)
                         OR NOT EXISTS (SELECT FROM store.file f WHERE f.video_id = v.video_id) END"""
    purged: list[int] = []
    with database.connect() as connection:
        while True:
            with connection.begin():
                take_turn(connection, "catalog")
                promoted = execute(connection, "SELECT recipe_id FROM store.promotion FOR UPDATE").scalar()
                if recipe_id and recipe_id == promoted:
                    raise IndexerError(f"Recipe {recipe_id} is the promoted one. Promote another before purging it.")
                sql = f"DELETE FROM store.run WHERE run_id IN ({doomed} LIMIT {RUNS_PER_TRANSACTION}) RETURNING run_id"
                deleted = execute(connection, sql, recipe=recipe_id).scalars().all()
            if not deleted:
                break
            purged += deleted
    if purged:
        compact(database, purged, "chunk", "track", "presence")
    return len(purged)


def compact(database: Database, run_ids: list[int], *tables: str) -> None:
    """Gives the space of deleted runs back to the file system, one partition at a time."""
    with database.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        sql = "SELECT DISTINCT store.first_run_of_partition(id) FROM unnest(CAST(:runs AS int[])) id"
        firsts = execute(connection, sql, runs=run_ids).scalars().all()
        execute(connection, "SET lock_timeout = '5s'")
        for table in (*(f"{parent}_{first}" for first in firsts for parent in ("instance", "mask")), *tables):
            try:
                execute(connection, f"VACUUM FULL store.{table}")
            except exc.OperationalError:
                log.warning("store.%s could not be rewritten now. PostgreSQL will reuse its space for new rows.", table)
