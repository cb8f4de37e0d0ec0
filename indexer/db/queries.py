"""Reads. Everything here uses only the `archive` views, so a reader role is enough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import psycopg2.extensions
from sqlalchemy import Connection, Row

from indexer.db.connection import execute

FETCH_ROWS = 5000
Cells = Sequence[str | None]


@dataclass(frozen=True)
class Table:
    """An answer in PostgreSQL's own text. It streams, while its transaction lasts."""

    columns: list[str]
    pages: Iterator[Sequence[Cells]]


def read_only(connection: Connection, query: str, values: dict[str, object] | None = None) -> Table:
    """The server opens the query as a cursor, which refuses a second statement such as a COMMIT before a write."""
    cursor: Any = connection.connection.cursor()
    if values:
        query = cursor.mogrify(query, values).decode()
    cursor.execute("SET TRANSACTION READ ONLY; SET LOCAL search_path = archive, public")
    cursor.execute("SELECT set_config('indexer.query', %s, true)", [query])
    cursor.execute(
        """DO $$ DECLARE answer refcursor := 'answer';
           BEGIN OPEN answer NO SCROLL FOR EXECUTE current_setting('indexer.query'); END $$"""
    )
    as_text = psycopg2.extensions.new_type(tuple(psycopg2.extensions.string_types), "TEXT", lambda value, _: value)
    psycopg2.extensions.register_type(as_text, cursor)
    fetch = f"FETCH {FETCH_ROWS} FROM answer"
    cursor.execute(fetch)

    def pages() -> Iterator[Sequence[Cells]]:
        while rows := cursor.fetchall():
            yield rows
            cursor.execute(fetch)

    return Table([column.name for column in cursor.description or ()], pages())


def usage(connection: Connection, *, instrument: str | None = None, operation: str | None = None) -> Table:
    query = """
        SELECT operation, instrument, start_ms, end_ms, recipe FROM archive.usage
         WHERE (%(instrument)s IS NULL OR instrument = %(instrument)s)
           AND (%(operation)s IS NULL OR operation = %(operation)s)
         ORDER BY operation, start_ms, instrument"""
    return read_only(connection, query, {"instrument": instrument, "operation": operation})


def instruments(connection: Connection) -> dict[str, bool]:
    """Each name, and whether the live model can recognise it."""
    rows = execute(connection, "SELECT instrument, recognisable FROM archive.instruments")
    return {row.instrument: row.recognisable for row in rows}


def videos_by_state(connection: Connection) -> dict[str, tuple[int, int]]:
    """How many videos, and how many milliseconds, are in each state."""
    rows = execute(connection, "SELECT state, count(*), sum(duration_ms) FROM archive.videos GROUP BY state")
    return {state: (count, duration_ms) for state, count, duration_ms in rows}


def usage_totals(connection: Connection) -> Sequence[Row[*tuple[Any, ...]]]:
    sql = """SELECT instrument, count(DISTINCT operation) AS operations, sum(end_ms - start_ms) AS total_ms
               FROM archive.usage GROUP BY instrument ORDER BY total_ms DESC"""
    return execute(connection, sql).all()


def recipes(connection: Connection) -> Sequence[Row[*tuple[Any, ...]]]:
    return execute(connection, "SELECT * FROM archive.recipes ORDER BY recipe").all()


def may_see_paths(connection: Connection) -> bool:
    return bool(execute(connection, "SELECT has_table_privilege('archive.files', 'SELECT')").scalar())


def problems(connection: Connection) -> Sequence[Row[*tuple[Any, ...]]]:
    """What is wrong, by path where this role may see paths. Last come the missing files that have no copy."""
    sql = "SELECT 'video ' || video_id AS name, problem FROM archive.videos WHERE problem IS NOT NULL ORDER BY video_id"
    if may_see_paths(connection):
        sql = """SELECT path || ' (file ' || file_id || coalesce(', video ' || video_id, '') || ')' AS name, problem
                   FROM archive.files
                  WHERE problem IS NOT NULL AND (missing_since IS NULL OR video_id IN (
                        SELECT video_id FROM archive.files GROUP BY 1 HAVING every(missing_since IS NOT NULL)))
                  ORDER BY missing_since IS NOT NULL, path"""
    return execute(connection, sql).all()


def operation_of(connection: Connection, pseudonym: str, path: str) -> str | None:
    sql = "SELECT operation FROM archive.videos WHERE operation = :pseudonym"
    if may_see_paths(connection):
        sql += " OR video_id = (SELECT video_id FROM archive.files WHERE path = :path LIMIT 1)"
    return execute(connection, sql, pseudonym=pseudonym, path=path).scalar()
