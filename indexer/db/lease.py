"""The lock that makes one connection a video's only writer, and that a dead writer loses.

TCP keepalives are not enough to notice the death. Behind a pooler, they reach only the pooler, which is alive.
So the server ends a writer's session when it has been silent for too long, and a live writer sends heartbeats.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg2
import psycopg2.extensions
from sqlalchemy import Connection, event

from indexer.db.connection import execute

VIDEO_LOCKS = 0x56494445  # the first half of each video's advisory lock
MAX_SILENCE_SECONDS = 120
HEARTBEATS_PER_SILENCE = 6


def claim(connection: Connection, video_id: int) -> bool:
    """Makes this connection the video's only writer until it is closed or reset. Returns whether that succeeded.

    Use it within `kept_alive`.
    """
    values = {"kind": VIDEO_LOCKS, "id": video_id, "silence": f"{MAX_SILENCE_SECONDS}s"}
    sql = """SET idle_session_timeout = :silence; SET idle_in_transaction_session_timeout = :silence;
             SELECT pg_try_advisory_lock(:kind, :id)"""
    if execute(connection, sql, **values).scalar():
        return True
    # A writer that died in the middle of a COPY does not count as idle, so no timeout ends its session.
    sql = """SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
              WHERE locktype = 'advisory' AND (classid, objid, objsubid) = (:kind, :id, 2) AND granted
                AND datname = current_database() AND usename = session_user
                AND state = 'active' AND wait_event = 'ClientRead'
                AND query_start < now() - CAST(:silence AS interval)"""
    execute(connection, sql, **values)
    return False


@contextmanager
def kept_alive(connection: Connection) -> Iterator[None]:
    """Sends heartbeats on the connection between its transactions, however long the work between them takes."""
    driver: Any = connection.connection.dbapi_connection
    turn, in_transaction, done = threading.Lock(), threading.Event(), threading.Event()

    def begin(_: Connection) -> None:
        with turn:
            in_transaction.set()

    def send_heartbeats() -> None:
        with suppress(psycopg2.Error):  # the writer's next statement reports it
            while not done.wait(MAX_SILENCE_SECONDS / HEARTBEATS_PER_SILENCE):
                with turn:
                    # SQLAlchemy announces the end of a transaction before it ends it, so the driver is asked too.
                    if not in_transaction.is_set() and driver.status == psycopg2.extensions.STATUS_READY:
                        driver.cursor().execute("SELECT")
                        driver.rollback()

    event.listen(connection, "begin", begin)
    for ending in ("commit", "rollback"):
        event.listen(connection, ending, lambda _: in_transaction.clear())
    thread = threading.Thread(target=send_heartbeats, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
