"""Finds operations by what the case list says about them: a case number, or the value of a kept column."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import Connection

from indexer.catalog.case_list import number_key, tidy
from indexer.db import queries
from indexer.db.connection import execute
from indexer.db.queries import Query
from indexer.errors import IndexerError
from indexer.utils.tablefile import column_key

MAX_LISTED_VALUES = 200  # of one column, as suggestions in the page
NUMBERS = """
    SELECT DISTINCT operation, case_number FROM archive.files JOIN archive.videos USING (video_id)
     WHERE case_number IS NOT NULL"""
CASES = f"""
    SELECT operation, case_number, recorded_at, procedure, duration_ms, w.reason AS withheld
      FROM archive.operations
      LEFT JOIN ({NUMBERS}) numbers USING (operation) LEFT JOIN archive.withheld w USING (operation)
     WHERE {{}} ORDER BY recorded_at DESC, operation"""


def comparable(text: str) -> str:
    """Returns the form in which values are compared: case and spacing do not count."""
    return tidy(text.replace("\0", "")).casefold()


def kept_values(connection: Connection) -> dict[str, list[str]]:
    """Returns each kept column with its commonest values, in one spelling each."""
    sql = """SELECT key, value FROM archive.operations, jsonb_each_text(details)
              GROUP BY key, value ORDER BY key, count(*) DESC, value"""
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    for column, value in execute(connection, sql):
        if len(spellings[column]) < MAX_LISTED_VALUES:
            spellings[column].setdefault(comparable(value), value)
    return {column: sorted(values.values(), key=comparable) for column, values in spellings.items()}


def with_details(connection: Connection, wanted: Mapping[str, str | Collection[str]]) -> set[str]:
    """Returns the operations that have the wanted value in each of these columns, or one of several."""
    sql = """SELECT key, value, array_agg(operation) FROM archive.operations, jsonb_each_text(details)
              GROUP BY key, value"""
    rows = execute(connection, sql).all()
    found = []
    for column, values in wanted.items():
        in_column = [row for row in rows if column_key(row.key) == column_key(column)]
        if not in_column:
            kept = ", ".join(sorted({row.key for row in rows})) or "none"
            raise IndexerError(f"No operation has a kept column {column!r}. The kept columns are: {kept}.")
        allowed = {comparable(str(value)) for value in ([values] if isinstance(values, str | int) else values)}
        found.append(
            {item for _, value, operations in in_column if comparable(value) in allowed for item in operations}
        )
    return set.intersection(*found)


def with_number(connection: Connection, number: str) -> Query:
    """Selects the operations with that case number."""
    require_paths(connection)
    if not comparable(number):
        raise IndexerError("Give a case number.")
    wanted = number_key(number)
    found = [row.operation for row in execute(connection, NUMBERS) if number_key(row[1]) == wanted]
    return Query(CASES.format("operation = ANY(%(found)s)"), {"found": found})


def why_not_found(connection: Connection) -> str:
    if execute(connection, f"SELECT EXISTS ({NUMBERS})").scalar():
        return "No recording has that case number."
    return "The index has no case numbers. They come from the case list's operations.operation_column."


def withheld(connection: Connection) -> Query:
    """Selects the withheld operations, with the columns of `with_number`. The transaction must be shown them."""
    require_paths(connection)
    return Query(CASES.format("w.reason IS NOT NULL"))


def require_paths(connection: Connection) -> None:
    if not queries.may_see_paths(connection):
        raise IndexerError("Case numbers and withheld operations need the right to see paths.")
