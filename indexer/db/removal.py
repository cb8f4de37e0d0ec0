"""Takes rows away for good: erasing an operation, and purging runs that nobody sees."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, exc

from indexer.db.connection import Database, execute, take_turn
from indexer.errors import IndexerError

log = logging.getLogger(__name__)

RUNS_PER_TRANSACTION = 20
NAMING_TABLES = "file", "operation"  # paths, and the case list's columns


def operations_meant(
    connection: Connection, pseudonym: str, paths: list[bytes], fingerprint: bytes | None
) -> list[str]:
    """Replaced operations count too, though no view shows them."""
    sql = """SELECT DISTINCT pseudonym FROM store.operation JOIN store.video USING (operation_id)
              WHERE pseudonym = :pseudonym OR fingerprint = :fingerprint
                 OR video_id IN (SELECT last_video_id FROM store.file WHERE path = ANY(:paths))"""
    return list(execute(connection, sql, pseudonym=pseudonym, paths=paths, fingerprint=fingerprint).scalars())


def erase(database: Database, pseudonyms: list[str], fingerprint: bytes | None) -> None:
    """Deletes the operations with their videos, paths and rows. Only fingerprints stay: theirs, and the one given."""
    sql = """
        INSERT INTO store.erased
        SELECT fingerprint FROM store.video JOIN store.operation USING (operation_id) WHERE pseudonym = ANY(:names)
         UNION SELECT CAST(:fingerprint AS bytea) WHERE :fingerprint IS NOT NULL
            ON CONFLICT DO NOTHING;
        -- What their files held before, such as the first half of a recording, goes too.
        WITH RECURSIVE doomed AS (
            SELECT video_id, operation_id FROM store.video JOIN store.operation USING (operation_id)
             WHERE pseudonym = ANY(:names)
             UNION
            SELECT v.video_id, v.operation_id FROM store.video v JOIN doomed ON v.replaced_by = doomed.video_id)
        DELETE FROM store.operation WHERE operation_id IN (SELECT operation_id FROM doomed)"""
    with database.transaction() as connection:
        take_turn(connection, "catalog")
        execute(connection, sql, names=pseudonyms, fingerprint=fingerprint)
    # Rewriting its partition of the masks would hold up every reader for minutes, so that waits for a purge.
    with vacuuming(database) as connection:
        for table in NAMING_TABLES:
            execute(connection, f"VACUUM FULL store.{table}")


def allow_again(connection: Connection, fingerprint: bytes) -> bool:
    sql = "DELETE FROM store.erased WHERE fingerprint = :fingerprint RETURNING 1"
    return bool(execute(connection, sql, fingerprint=fingerprint).first())


def purge(database: Database, recipe_id: int | None) -> int:
    """Deletes runs that are not live, and returns how many.

    Without a recipe, those of replaced content, of videos that were indexed again, and of rates no longer in use.
    With one, that recipe's: they are the way back from a promotion, or a re-index under way, so it must be named.
    """
    doomed = """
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
                sql = f"DELETE FROM store.run WHERE run_id IN ({doomed} LIMIT {RUNS_PER_TRANSACTION}) RETURNING run_id"
                deleted = execute(connection, sql, recipe=recipe_id).scalars().all()
            if not deleted:
                break
            purged += len(deleted)
    with vacuuming(database) as connection:
        firsts = execute(connection, "SELECT DISTINCT first_run FROM store.hollow_partition").scalars().all()
        run_tables = execute(connection, "SELECT name, is_partitioned FROM store.run_table").all() if firsts else []
        for table in (*NAMING_TABLES, *(table.name for table in run_tables if not table.is_partitioned)):
            execute(connection, f"VACUUM FULL store.{table}")
        for first in firsts:
            for partition in (f"store.{table.name}_{first}" for table in run_tables if table.is_partitioned):
                if execute(connection, "SELECT to_regclass(:name)", name=partition).scalar():
                    execute(connection, f"VACUUM FULL {partition}")
            execute(connection, "DELETE FROM store.hollow_partition WHERE first_run = :first", first=first)
    return purged


@contextmanager
def vacuuming(database: Database) -> Iterator[Connection]:
    """For rewriting tables, which gives space back to the file system and leaves no deleted row in their pages."""
    with database.connect() as connection:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        execute(connection, "SET lock_timeout = '5s'")
        try:
            yield connection
        except exc.OperationalError:
            log.warning(
                "The rows are deleted, but their tables are busy or the disk is full. "
                "`indexer purge` frees the space later."
            )
