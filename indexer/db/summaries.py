"""Stores what is derived from a complete run's rows: when each instrument was seen, and how it moved."""

from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.db.copying import copy_rows
from indexer.metrics import smoothness


class MovementRow(NamedTuple):
    instrument_id: int
    start_ms: int
    end_ms: int
    sparc: float
    ldlj: float
    track_id: int


def sum_up(connection: Connection, run_id: int) -> None:
    """Stores the sums that the timelines and the measures are made from."""
    sql = """DELETE FROM store.movement WHERE run_id = :run;
             SELECT store.summarise_run(:run);
             SELECT end_ms, next_sample FROM store.run WHERE run_id = :run"""
    end_ms, samples = execute(connection, sql, run=run_id).one()
    if samples * 1000 >= smoothness.MIN_RATE * end_ms:
        sql = "SELECT track_id, instrument_id, time_ms, speed FROM store.steps(:run, 0, :end_ms) ORDER BY 1, 3"
        tracks = groupby(execute(connection, sql, run=run_id, end_ms=end_ms), lambda step: step[:2])
        rows = [
            MovementRow(instrument_id, *movement, track_id)
            for (track_id, instrument_id), steps in tracks
            for movement in smoothness.movements([step[2:] for step in steps])
        ]
        copy_rows(connection, "movement", run_id, rows)
