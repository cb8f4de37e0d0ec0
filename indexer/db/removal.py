"""Purges the runs that nobody sees. What people have entered belongs to the videos, and stays."""

import logging

from indexer.db.connection import Database, execute, take_turn
from indexer.db.rewriting import UNFINISHED_ERASURE, finish_erasures, vacuuming
from indexer.errors import IndexerError

log = logging.getLogger(__name__)

RUNS_PER_TRANSACTION = 20


def purge(database: Database, recipe_id: int | None) -> int:
    """Deletes runs that are not live, and returns how many.

    Without a recipe, those of replaced content, of videos that were indexed again, and of rates no longer in use.
    With one, that recipe's: they are the way back from a promotion, or a re-index under way, so it must be named.
    """
    unused = """
        SELECT run_id FROM store.run r JOIN store.video v USING (video_id)
         WHERE run_id IS DISTINCT FROM live_run_id
           AND CASE WHEN CAST(:recipe AS int) IS NOT NULL THEN recipe_id = :recipe
                    ELSE r.fps <> (SELECT coalesce(v.fps, c.fps) FROM store.recipe c WHERE c.recipe_id = r.recipe_id)
                         OR withdrawn OR run_id IN (SELECT run_id FROM store.replaced_run) END"""
    purged = 0
    with database.connect() as connection:
        while True:
            with connection.begin():
                take_turn(connection, "catalog")
                promoted = execute(connection, "SELECT recipe_id FROM store.promotion FOR UPDATE").scalar()
                if recipe_id and recipe_id == promoted:
                    raise IndexerError(f"Recipe {recipe_id} is the promoted one. Promote another before purging it.")
                sql = f"DELETE FROM store.run WHERE run_id IN ({unused} LIMIT {RUNS_PER_TRANSACTION}) RETURNING run_id"
                deleted = execute(connection, sql, recipe=recipe_id).scalars().all()
            if not deleted:
                break
            purged += len(deleted)
    if not finish_erasures(database):
        log.warning(UNFINISHED_ERASURE)
    free_space(database)
    return purged


def free_space(database: Database) -> None:
    """Rewrites the tables and partitions from which runs were deleted.

    An erasure leaves this to a purge, because rewriting a partition of the masks holds up every reader for minutes.
    """
    with vacuuming(database) as connection:
        first_runs = execute(connection, "SELECT DISTINCT first_run FROM store.hollow_partition").scalars().all()
        if not first_runs:
            return
        tables = execute(connection, "SELECT name, is_partitioned FROM store.run_table").all()
        for table in tables:
            if not table.is_partitioned:
                execute(connection, f"VACUUM FULL store.{table.name}")
        for first_run in first_runs:
            partitions = [f"store.{table.name}_{first_run}" for table in tables if table.is_partitioned]
            for partition in partitions:
                if execute(connection, "SELECT to_regclass(:name)", name=partition).scalar():
                    execute(connection, f"VACUUM FULL {partition}")
            execute(connection, "DELETE FROM store.hollow_partition WHERE first_run = :first", first=first_run)
