"""Writes a chunk of a run: the rows of every stage, together with the point at which to resume."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.db.copying import as_bytea_text, copy_rows
from indexer.db.runs import Run, require_run
from indexer.structures.chunks import Chunk, Table


def write_chunk(connection: Connection, run: Run, chunk: Chunk) -> None:
    # A crash may lose the last chunks, but only together with the resume point, so they need not wait for the disk.
    advance = """
        SET LOCAL synchronous_commit = off;
        UPDATE store.run SET next_sample = :next, end_ms = :end_ms, saved_state = :state
         WHERE run_id = :run AND next_sample = :first AND completed_at IS NULL RETURNING 1"""
    values = {"first": chunk.first_sample, "next": chunk.next_sample, "end_ms": chunk.samples[-1].end_ms}
    require_run(execute(connection, advance, run=run.run_id, state=chunk.state, **values).first())
    for table, rows in chunk.rows.items():
        if rows and table.key:
            upsert_rows(connection, table, run.run_id, rows)
        elif rows:
            copy_rows(connection, table.name, run.run_id, rows)


def upsert_rows(connection: Connection, table: Table[Any], run_id: int, rows: Sequence[Any]) -> None:
    """Inserts the rows, or updates those that an earlier chunk has written."""
    records = [row._asdict() for row in rows]
    if "instrument" in records[0]:
        ids = dict(execute(connection, "SELECT name, instrument_id FROM store.instrument").all())
        for record in records:
            record["instrument_id"] = ids[record.pop("instrument")]
    columns = ", ".join(records[0])
    updated = [column for column in records[0] if column not in (*table.key, *table.set_once)]
    sql = f"""
        INSERT INTO store.{table.name} (run_id, {columns})
        SELECT :run, {columns} FROM json_populate_recordset(NULL::store.{table.name}, :records)
            ON CONFLICT (run_id, {", ".join(table.key)})
            DO UPDATE SET {", ".join(f"{column} = excluded.{column}" for column in updated)}"""
    execute(connection, sql, run=run_id, records=json.dumps(records, default=as_bytea_text))
