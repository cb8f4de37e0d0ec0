"""Purges the runs that nobody sees. What people have entered belongs to the videos, and stays."""

import logging
from contextlib import suppress

from sqlalchemy import Connection, exc

from indexer.db.connection import Database, execute, take_turn
from indexer.db.rewriting import UNFINISHED_ERASURE, finish_erasures, vacuuming
from indexer.errors import IndexerError

log = logging.getLogger(__name__)

RUNS_PER_TRANSACTION = 20
UNUSED = """
    SELECT run_id FROM store.run r JOIN store.video v USING (video_id)
     WHERE run_id IS DISTINCT FROM live_run_id
       AND CASE WHEN CAST(:recipe AS int) IS NOT NULL THEN recipe_id = :recipe
                ELSE r.fps <> (SELECT coalesce(v.fps, c.fps) FROM store.recipe c WHERE c.recipe_id = r.recipe_id)
                     OR withdrawn OR run_id IN (SELECT run_id FROM store.replaced_run) END"""
IN_PARTITION = "run_id >= :first AND run_id < :first + store.runs_per_partition()"


def purge(database: Database, recipe_id: int | None) -> int:
    """Deletes runs that are not live, and returns how many.

    Without a recipe, those of replaced content, of videos that were indexed again, and of rates no longer in use.
    With one, that recipe's: they are the way back from a promotion, or a re-index under way, so it must be named.
    """
    purged = 0
    with database.connect() as connection:
        with connection.begin():
            hold_recipes(connection, recipe_id)
            sql = f"SELECT DISTINCT store.first_run_of_partition(run_id) FROM ({UNUSED}) unused ORDER BY 1"
            first_runs = execute(connection, sql, recipe=recipe_id).scalars().all()
        for first_run in first_runs:
            while deleted := delete_some_runs(connection, recipe_id, first_run):
                purged += deleted
    if not finish_erasures(database):
        log.warning(UNFINISHED_ERASURE)
    free_space(database)
    return purged


def hold_recipes(connection: Connection, purged_recipe_id: int | None) -> None:
    """Keeps other runs from going live until the transaction ends. Refuses to purge the promoted recipe."""
    take_turn(connection, "catalog")
    promoted = execute(connection, "SELECT recipe_id FROM store.promotion FOR UPDATE").scalar()
    if purged_recipe_id and purged_recipe_id == promoted:
        raise IndexerError(f"Recipe {purged_recipe_id} is the promoted one. Promote another before purging it.")


def delete_some_runs(connection: Connection, recipe_id: int | None, first_run: int) -> int:
    """Deletes unused runs of one partition in one short transaction, and returns how many."""
    with connection.begin():
        hold_recipes(connection, recipe_id)
        sql = f"{UNUSED} AND {IN_PARTITION} FOR UPDATE OF r"
        run_ids = list(execute(connection, sql, recipe=recipe_id, first=first_run).scalars())
        if run_ids and not truncate_partitions(connection, first_run, run_ids):
            run_ids = run_ids[:RUNS_PER_TRANSACTION]
        execute(connection, "DELETE FROM store.run WHERE run_id = ANY(:runs)", runs=run_ids)
    return len(run_ids)


def truncate_partitions(connection: Connection, first_run: int, run_ids: list[int]) -> bool:
    """Empties the partitions at once, if they hold only these runs and nobody is using them. Returns whether it did.

    That takes a moment, where deleting their rows takes a second for each million.
    """

    def hold_other_runs() -> bool:
        sql = f"SELECT EXISTS (SELECT FROM store.run WHERE {IN_PARTITION} AND run_id <> ALL(:runs))"
        return bool(execute(connection, sql, first=first_run, runs=run_ids).scalar())

    if hold_other_runs() or not (partitions := ", ".join(partitions_of(connection, first_run))):
        return False
    with suppress(exc.OperationalError), connection.begin_nested():
        # The first lock makes autovacuum give way. The second must not wait, because readers would queue behind it.
        sql = f"""SET LOCAL lock_timeout = '2s'; LOCK {partitions} IN SHARE UPDATE EXCLUSIVE MODE;
                  SET LOCAL lock_timeout = DEFAULT; LOCK {partitions} NOWAIT"""
        execute(connection, sql)
        if not hold_other_runs():  # one may have begun meanwhile
            execute(connection, f"TRUNCATE {partitions}")
            return True
    return False


def partitions_of(connection: Connection, first_run: int) -> list[str]:
    """Returns the partition of each large table that starts with that run."""
    sql = """SELECT partition FROM store.run_table, concat('store.', name, '_', :first) partition
              WHERE is_partitioned AND to_regclass(partition) IS NOT NULL ORDER BY name"""
    return list(execute(connection, sql, first=first_run).scalars())


def free_space(database: Database) -> None:
    """Rewrites the tables and partitions from which runs were deleted.

    An erasure leaves this to a purge, because rewriting a partition of the masks holds up every reader for minutes.
    """
    with vacuuming(database) as connection:
        first_runs = execute(connection, "SELECT DISTINCT first_run FROM store.hollow_partition").scalars().all()
        if not first_runs:
            return
        for table in execute(connection, "SELECT name FROM store.run_table WHERE NOT is_partitioned").scalars().all():
            execute(connection, f"VACUUM FULL store.{table}")
        for first_run in first_runs:
            for partition in partitions_of(connection, first_run):
                if execute(connection, "SELECT pg_relation_size(:name)", name=partition).scalar():
                    execute(connection, f"VACUUM FULL {partition}")
            execute(connection, "DELETE FROM store.hollow_partition WHERE first_run = :first", first=first_run)
