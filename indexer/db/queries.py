"""Runs read-only queries. They use only the views in `archive`, so a reader's role is enough."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import IO, Any, NamedTuple

import psycopg2.extensions
from sqlalchemy import Connection, Row

from indexer.db.connection import execute

FETCH_ROWS = 5000
CURSORS = count()
Cells = Sequence[Any]


class Query(NamedTuple):
    text: str
    values: Mapping[str, object] | None = None  # for its %(name)s


@dataclass(frozen=True)
class Table:
    """A query's result. Its rows are fetched as they are read, so read them before the transaction ends."""

    columns: list[str]
    pages: Iterator[Sequence[Cells]]

    def __iter__(self) -> Iterator[Cells]:
        return chain.from_iterable(self.pages)


def read_only(connection: Connection, query: Query, *, as_text: bool = False) -> Table:
    """Runs one statement that cannot write. With `as_text`, values come as PostgreSQL prints them.

    The server opens the statement as a cursor. That refuses a second statement, such as a COMMIT before a write.
    """
    cursor: Any = connection.connection.cursor()
    cursor.execute("SET TRANSACTION READ ONLY; SET LOCAL search_path = archive, public")
    cursor.execute("SELECT set_config('indexer.query', %s, true)", [cursor.mogrify(*query).decode()])
    name = f"answer_{next(CURSORS)}"
    cursor.execute(
        f"""DO $$ DECLARE answer refcursor := '{name}';
            BEGIN OPEN answer NO SCROLL FOR EXECUTE current_setting('indexer.query'); END $$"""
    )
    if as_text:
        types = psycopg2.extensions.new_type(tuple(psycopg2.extensions.string_types), "TEXT", lambda value, _: value)
        psycopg2.extensions.register_type(types, cursor)
    fetch = f"FETCH {FETCH_ROWS} FROM {name}"
    cursor.execute(fetch)

    def pages() -> Iterator[Sequence[Cells]]:
        while rows := cursor.fetchall():
            yield rows
            cursor.execute(fetch)

    return Table([column.name for column in cursor.description or ()], pages())


def records(connection: Connection, query: Query) -> list[dict[str, Any]]:
    """Returns the query's rows as dictionaries."""
    table = read_only(connection, query)
    return [dict(zip(table.columns, row, strict=True)) for row in table]


def copy_csv(connection: Connection, query: Query, out: IO[bytes]) -> int:
    """Writes the query's rows as CSV, and returns how many there are.

    This is several times faster than going through Python. It does not disarm spreadsheet formulas, so use it only
    for our own queries whose cells hold no free text.
    """
    cursor: Any = connection.connection.cursor()
    cursor.copy_expert(f"COPY ({cursor.mogrify(*query).decode()}) TO STDOUT WITH (FORMAT csv, HEADER)", out)
    return int(cursor.rowcount)


def instruments(connection: Connection) -> dict[str, bool]:
    """Returns each instrument's name, and whether the live model can recognise it."""
    rows = execute(connection, "SELECT instrument, recognisable FROM archive.instruments")
    return {row.instrument: row.recognisable for row in rows}


def videos_by_state(connection: Connection) -> dict[str, tuple[int, int]]:
    """Returns for each state how many videos are in it, and their milliseconds.

    A file that cannot even be opened has no video. It counts as one that is set aside, as `index` reports it.
    """
    sql = """SELECT state, count(*), sum(duration_ms)
               FROM (SELECT state, duration_ms FROM archive.videos UNION ALL
                     SELECT 'set aside', 0 FROM archive.problems WHERE video_id IS NULL AND missing_since IS NULL) v
              GROUP BY state"""
    return {state: (videos, duration_ms) for state, videos, duration_ms in execute(connection, sql)}


def usage_totals(connection: Connection) -> Sequence[Row[*tuple[Any, ...]]]:
    """Returns for each instrument its operations, its time in use and its share of all instances."""
    sql = """SELECT instrument, count(*) FILTER (WHERE total_ms > 0) AS operations, sum(total_ms)::bigint AS total_ms,
                    sum(instances)::float / sum(sum(instances)) OVER () AS share
               FROM archive.usage_spans GROUP BY instrument ORDER BY total_ms DESC"""
    return execute(connection, sql).all()


def recipes(connection: Connection) -> Sequence[Row[*tuple[Any, ...]]]:
    return execute(connection, "SELECT * FROM archive.recipes ORDER BY recipe").all()


def model_names(connection: Connection) -> set[str]:
    """Returns the names of all recipes' detectors and encoders."""
    sql = "SELECT model FROM archive.recipes UNION SELECT encoder FROM archive.recipes WHERE encoder IS NOT NULL"
    return set(execute(connection, sql).scalars())


def taught_names(connection: Connection) -> dict[str, Row[*tuple[Any, ...]]]:
    """Returns the rows of `archive.taught_names`, by name."""
    return {row.name: row for row in execute(connection, "SELECT * FROM archive.taught_names ORDER BY kind, name")}


def mark_names(connection: Connection) -> list[str]:
    """Returns the names of marks and intervals, the most frequent first."""
    return list(execute(connection, "SELECT name FROM archive.mark_names ORDER BY occurrences DESC, name").scalars())


def current_teaching(connection: Connection) -> int | None:
    """Returns the number of the teaching that the names reflect, or None if nothing was ever taught."""
    return execute(connection, "SELECT max(teaching) FROM archive.teachings").scalar()


def with_teaching(connection: Connection, query: Query) -> Query:
    """Returns the query for an export. Once anything was taught, a last column says which teaching it reflects."""
    if current_teaching(connection) is None:
        return query
    # It is part of the same statement, so it is right even if a teaching ends meanwhile.
    sql = f"SELECT *, (SELECT max(teaching) FROM archive.teachings) AS teaching FROM ({query.text}) exported"
    return Query(sql, query.values)


def may_see_paths(connection: Connection) -> bool:
    return bool(execute(connection, "SELECT has_table_privilege('archive.files', 'SELECT')").scalar())


def problems(connection: Connection) -> Sequence[Row[*tuple[Any, ...]]]:
    """Returns what is wrong with files, by their ids. Missing files come last."""
    sql = "SELECT file_id, video_id, problem FROM archive.problems ORDER BY missing_since IS NOT NULL, file_id"
    return execute(connection, sql).all()


def paths_by_id(connection: Connection, file_ids: list[int]) -> dict[int, str]:
    """Returns the paths of those files, or none if this role may not see paths."""
    if not may_see_paths(connection):
        return {}
    sql = "SELECT file_id, path FROM archive.files WHERE file_id = ANY(:files)"
    return dict(execute(connection, sql, files=file_ids).all())


def operation_of(connection: Connection, pseudonym: str, path: str) -> str | None:
    """Returns the pseudonym of the operation that has this pseudonym or this file, if there is one."""
    sql = "SELECT operation FROM archive.videos WHERE operation = :pseudonym"
    if may_see_paths(connection):
        sql += " OR video_id = (SELECT video_id FROM archive.files WHERE path = :path LIMIT 1)"
    return execute(connection, sql, pseudonym=pseudonym, path=path).scalar()


def videos_with_path(connection: Connection, path: str) -> list[int]:
    sql = "SELECT video_id FROM archive.files WHERE path = :path AND video_id IS NOT NULL"
    return list(execute(connection, sql, path=path).scalars())


def videos_with_path_ending(connection: Connection, ending: str) -> list[int]:
    """Returns the videos with a file whose path ends like that, in any case and in either Unicode form."""
    sql = """SELECT DISTINCT video_id FROM archive.files
              WHERE video_id IS NOT NULL
                AND right(lower(normalize(path)), length(normalize(:ending))) = lower(normalize(:ending))"""
    return list(execute(connection, sql, ending=ending).scalars())
