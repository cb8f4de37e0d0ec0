"""Stores what is derived from a complete run's rows: when each instrument was seen, and how it moved."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import recipes
from indexer.db.connection import execute
from indexer.db.copying import copy_rows
from indexer.metrics import smoothness
from indexer.structures.chunks import TrackSummary
from indexer.structures.geometry import Box
from indexer.tracking.joining import PartTracks, joined_names

# For each recipe and rate, the operation's parts in order. A part without such a run has a null one.
PARTS = """
    SELECT k.recipe_id, k.fps, r.run_id, r.end_ms, r.end_ms::float / r.next_sample AS period_ms
      FROM (SELECT DISTINCT recipe_id, fps FROM store.part JOIN store.run USING (video_id)
             WHERE operation_id = :operation AND completed_at IS NOT NULL) k
      JOIN store.part p ON p.operation_id = :operation
      LEFT JOIN store.run r ON (r.video_id, r.recipe_id, r.fps) = (p.video_id, k.recipe_id, k.fps)
       AND r.completed_at IS NOT NULL AND r.outdated IS NULL
     ORDER BY 1, 2, p.part"""
TRACKS_AT_THE_ENDS = """
    SELECT run_id, track_id, name, votes, hits, first_ms, first_box, last_ms, last_box
      FROM store.run JOIN store.track USING (run_id) JOIN store.instrument USING (instrument_id)
     WHERE run_id = ANY(:runs) AND least(first_ms, end_ms - last_ms) <= greatest(:coast_ms, 2 * end_ms / next_sample)"""


class MovementRow(NamedTuple):
    instrument_id: int
    start_ms: int
    end_ms: int
    sparc: float
    ldlj: float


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
            MovementRow(instrument_id, *movement)
            for (_, instrument_id), steps in tracks
            for movement in smoothness.movements([step[2:] for step in steps])
        ]
        copy_rows(connection, "movement", run_id, rows)


def settle_across_joins(connection: Connection, operation_id: int) -> None:
    """Names the tracks at the ends of an operation's files. The result does not depend on the order of indexing."""
    execute(connection, "SELECT FROM store.operation WHERE operation_id = :id FOR NO KEY UPDATE", id=operation_id)
    rename = """UPDATE store.track t SET instrument_id = n.instrument_id FROM store.instrument n
                 WHERE run_id = :run AND track_id = :track AND n.name = :name"""
    changed_runs = set()
    rows = execute(connection, PARTS, operation=operation_id).all()
    for (recipe_id, _), group in groupby(rows, lambda row: (row.recipe_id, row.fps)):
        runs = list(group)
        recipe = recipes.by_id(connection, recipe_id).recipe
        tracks = tracks_at_the_ends(connection, [run.run_id for run in runs], recipe.coast_seconds * 1000)
        parts = [PartTracks(run.end_ms or 0, run.period_ms or 0, tracks[run.run_id]) for run in runs]
        for (place, track_id), name in joined_names(parts, recipe).items():
            if name != parts[place].tracks[track_id].name:
                execute(connection, rename, run=runs[place].run_id, track=track_id, name=name)
                changed_runs.add(runs[place].run_id)
    for run_id in sorted(changed_runs):
        sum_up(connection, run_id)
    if changed_runs:
        execute(connection, "SELECT store.refresh_operations(ARRAY[:id])", id=operation_id)


def tracks_at_the_ends(
    connection: Connection, run_ids: list[int], coast_ms: float
) -> dict[int, dict[int, TrackSummary]]:
    """Returns, by run and track id, the tracks that begin near their video's start or stop near its end."""
    tracks: dict[int, dict[int, TrackSummary]] = defaultdict(dict)
    for run_id, track_id, *columns in execute(connection, TRACKS_AT_THE_ENDS, runs=run_ids, coast_ms=coast_ms):
        track = TrackSummary(*columns)
        tracks[run_id][track_id] = track._replace(first_box=Box(*track.first_box), last_box=Box(*track.last_box))
    return tracks
