"""The record of the nights of indexing and of the backups."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import Database, execute
from indexer.errors import IndexerError

Job = Literal["night", "backup"]


class JobRun(NamedTuple):
    started_at: datetime
    finished_at: datetime | None
    succeeded: bool | None
    planned: int | None
    done: int | None


@contextmanager
def starting(database: Database, job: Job) -> Iterator[int]:
    """Records that a run begins, and yields its id. If the block raises, the run has failed."""
    with database.transaction() as connection:
        sql = "INSERT INTO store.job_run (job) VALUES (:job) RETURNING job_run_id"
        job_run_id = execute(connection, sql, job=job).scalar_one()
    try:
        yield job_run_id
    except BaseException:
        with suppress(IndexerError):  # the database itself may be the cause
            finish(database, job_run_id, succeeded=False)
        raise


def finish(
    database: Database, job_run_id: int, *, succeeded: bool, planned: int | None = None, done: int | None = None
) -> None:
    sql = """UPDATE store.job_run SET finished_at = now(), succeeded = :succeeded, planned = :planned, done = :done
              WHERE job_run_id = :id"""
    with database.transaction() as connection:
        execute(connection, sql, id=job_run_id, succeeded=succeeded, planned=planned, done=done)


def record(database: Database, job: Job, started_at: datetime, *, succeeded: bool) -> None:
    """Records a run that has just ended."""
    sql = "INSERT INTO store.job_run (job, started_at, finished_at, succeeded) VALUES (:job, :start, now(), :succeeded)"
    with database.transaction() as connection:
        execute(connection, sql, job=job, start=started_at, succeeded=succeeded)


def latest(connection: Connection, job: Job) -> JobRun | None:
    """Returns the run that started last."""
    sql = f"SELECT {', '.join(JobRun._fields)} FROM archive.job_runs WHERE job = :job ORDER BY started_at DESC LIMIT 1"
    row = execute(connection, sql, job=job).first()
    return JobRun(*row) if row else None


def last_success(connection: Connection, job: Job) -> datetime | None:
    """Returns when the last successful run finished."""
    sql = "SELECT max(finished_at) FROM archive.job_runs WHERE job = :job AND succeeded"
    return execute(connection, sql, job=job).scalar()
