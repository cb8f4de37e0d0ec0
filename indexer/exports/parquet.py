"""Writes a timeline or a summary as Parquet."""

import tempfile
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.csv
import pyarrow.parquet
from sqlalchemy import Connection

from indexer.db.queries import Query, copy_csv, read_only
from indexer.utils.atomic import replacing

TIMELINE_TYPES = {
    "operation": "string",
    "instrument": "string",
    "start_ms": "int64",
    "end_ms": "int64",
    "recipe": "int32",
}
BLOCK_BYTES = 16 << 20
ARROW_TYPES = {
    "bool": pyarrow.bool_(),
    "int2": pyarrow.int16(),
    "int4": pyarrow.int32(),
    "int8": pyarrow.int64(),
    "float4": pyarrow.float32(),
    "float8": pyarrow.float64(),
    "numeric": pyarrow.float64(),
    "text": pyarrow.string(),
    "date": pyarrow.date32(),
    "timestamptz": pyarrow.timestamp("us", "UTC"),
}


def write_timeline(connection: Connection, spans: Query, out: Path) -> int:
    """Writes the spans and returns their number. They pass through CSV on disk, so no row becomes a Python object."""
    with replacing(out) as unfinished, tempfile.TemporaryFile(dir=unfinished.parent) as text:
        count = copy_csv(connection, spans, text)
        text.seek(0)
        types = pyarrow.csv.ConvertOptions(column_types=TIMELINE_TYPES)
        batches = pyarrow.csv.open_csv(text, pyarrow.csv.ReadOptions(block_size=BLOCK_BYTES), None, types)
        with unfinished.open("wb") as file, pyarrow.parquet.ParquetWriter(file, batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
    return count


def write_query(connection: Connection, query: Query, out: Path) -> int:
    """Writes a query's rows and returns their number. The types are the server's, even for a column of nulls."""
    schema = schema_of(connection, query)
    count = 0
    with (
        replacing(out) as unfinished,
        unfinished.open("wb") as file,
        pyarrow.parquet.ParquetWriter(file, schema) as writer,
    ):
        for page in read_only(connection, query).pages:
            columns = zip(zip(*page, strict=True), schema.types, strict=True)
            arrays = [pyarrow.array(values).cast(arrow_type) for values, arrow_type in columns]
            writer.write_batch(pyarrow.record_batch(arrays, schema=schema))
            count += len(page)
    return count


def schema_of(connection: Connection, query: Query) -> pyarrow.Schema:
    """Returns the names and types of a query's columns, without computing its rows."""
    cursor: Any = connection.connection.cursor()
    cursor.execute("SELECT oid, typname FROM pg_type WHERE typname = ANY(%s)", [list(ARROW_TYPES)])
    arrow_types = {oid: ARROW_TYPES[name] for oid, name in cursor.fetchall()}
    cursor.execute(f"SELECT * FROM ({query.text}) answer LIMIT 0", query.values)
    return pyarrow.schema(
        (column.name, arrow_types.get(column.type_code, pyarrow.string())) for column in cursor.description
    )
