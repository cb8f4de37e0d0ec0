"""Stores what is derived from a complete run's rows: when each instrument was seen, and how it moved."""

from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.db.copying import copy_rows
from indexer.metrics import smoothness
from indexer.metrics.trajectories import trajectories

SPEED_DECIMALS = 4
CLEAR = """
    DELETE FROM store.trajectory WHERE run_id = :run;
    DELETE FROM store.movement WHERE run_id = :run;
    SELECT end_ms::float / greatest(next_sample, 1), next_sample * 1000.0 >= store.min_smoothness_rate() * end_ms
      FROM store.run WHERE run_id = :run"""
# The lateral join keeps this linear, although a new run has no statistics yet.
STEPS = """
    SELECT track_id, instrument_id, steps
      FROM (SELECT track_id, array_agg(ARRAY[time_ms, step_ms, x, dx, dy]::float[] ORDER BY time_ms) AS steps
              FROM store.flow WHERE run_id = :run AND step_ms IS NOT NULL GROUP BY track_id) f,
   LATERAL (SELECT instrument_id FROM store.track t WHERE t.run_id = :run AND t.track_id = f.track_id OFFSET 0) t
     WHERE instrument_id <> store.bag_id()"""


class TrajectoryRow(NamedTuple):
    track_id: int
    start_ms: int
    end_ms: int
    mean_x: float
    speeds: list[float]
    sudden_ms: list[int]


class MovementRow(NamedTuple):
    instrument_id: int
    start_ms: int
    end_ms: int
    sparc: float
    ldlj: float
    track_id: int


def sum_up(connection: Connection, run_id: int) -> None:
    """Stores the sums that the timelines and the measures are made from."""
    period_ms, has_smoothness = execute(connection, CLEAR, run=run_id).one()
    trajectory_rows, movement_rows = [], []
    for track_id, instrument_id, steps in execute(connection, STEPS, run=run_id).all():
        for part in trajectories(np.array(steps), period_ms):
            speeds = part.speeds().round(SPEED_DECIMALS).tolist()
            row = TrajectoryRow(track_id, part.start_ms, part.end_ms, part.mean_x, speeds, part.sudden_times_ms())
            trajectory_rows.append(row)
            if has_smoothness:
                movement_rows += [MovementRow(instrument_id, *found, track_id) for found in smoothness.movements(part)]
    copy_rows(connection, "trajectory", run_id, trajectory_rows)
    copy_rows(connection, "movement", run_id, movement_rows)
    execute(connection, "SELECT store.summarise_run(:run)", run=run_id)
