"""A timeline as Parquet."""

import tempfile
from pathlib import Path

import pyarrow
import pyarrow.csv
import pyarrow.parquet
from sqlalchemy import Connection

from indexer.db.queries import Query, copy_csv
from indexer.utils.atomic import replacing

SCHEMA = {"operation": "string", "instrument": "string", "start_ms": "int64", "end_ms": "int64", "recipe": "int32"}
BLOCK_BYTES = 16 << 20


def write_timeline(connection: Connection, spans: Query, out: Path) -> int:
    """By way of CSV on disk, so that no row becomes a Python object."""
    with replacing(out) as unfinished, tempfile.TemporaryFile(dir=unfinished.parent) as text:
        count = copy_csv(connection, spans, text)
        text.seek(0)
        types = pyarrow.csv.ConvertOptions(column_types=SCHEMA)
        batches = pyarrow.csv.open_csv(text, pyarrow.csv.ReadOptions(block_size=BLOCK_BYTES), None, types)
        with pyarrow.parquet.ParquetWriter(unfinished, batches.schema) as writer:
            for batch in batches:
                writer.write_batch(batch)
    return count
