"""Loads named tuples into a table with COPY, which is several times faster than INSERT."""

import io
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

NULL = r"\N"
PLAIN_TYPES = {int, float, bool}  # `str` writes these as COPY reads them
BUFFER_BYTES = 1 << 20


def as_bytea_text(value: bytes) -> str:
    return rf"\x{value.hex()}"


def as_copy_text(value: object) -> str:
    """Returns a number, a string, bytes, None or a list of numbers in COPY's text format."""
    if value is None:
        return NULL
    if isinstance(value, bytes):
        value = as_bytea_text(value)
    if isinstance(value, str):
        return value.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r")
    if isinstance(value, list | tuple):
        return "{" + ",".join("NULL" if item is None else str(item) for item in value) + "}"
    return str(value)


def copy_rows(connection: Connection, table: str, run_id: int, rows: Sequence[Any]) -> None:
    """Adds a run's rows to a table in the schema `store`. The rows' fields name the columns."""
    if not rows:
        return
    columns = [
        column if PLAIN_TYPES.issuperset(map(type, column)) else map(as_copy_text, column)
        for column in zip(*rows, strict=True)
    ]
    template = f"{run_id:d}" + "\t%s" * len(columns) + "\n"
    text = "".join([template % values for values in zip(*columns, strict=True)])
    cursor: Any = connection.connection.cursor()
    statement = f"COPY store.{table} (run_id, {', '.join(rows[0]._fields)}) FROM STDIN"
    cursor.copy_expert(statement, io.BytesIO(text.encode()), size=BUFFER_BYTES)
