"""What is worked out from a complete run's rows: when each instrument was seen, and how it moved."""

from collections import defaultdict
from itertools import groupby

from sqlalchemy import Connection

from indexer.db import recipes
from indexer.db.connection import copy, execute
from indexer.quality import smoothness
from indexer.records.chunks import TrackSummary
from indexer.records.frames import State
from indexer.records.geometry import Box
from indexer.tracking.joining import PartTracks, joined_names

# A sample stands for the time until the next. The lateral join keeps this linear though a new run has no statistics.
SUM_UP = f"""
    DELETE FROM store.presence WHERE run_id = :run;
    DELETE FROM store.motion WHERE run_id = :run;
    DELETE FROM store.movement WHERE run_id = :run;
    WITH sample AS MATERIALIZED (
        SELECT frame_index, state, int8range(CASE WHEN sample > 0 THEN time_ms ELSE 0 END,
                                             lead(time_ms, 1, :end_ms) OVER (ORDER BY sample)) AS span
          FROM store.sample WHERE run_id = :run),
    seen AS (
        INSERT INTO store.presence
        SELECT instrument_id, :run, store.smoothed(range_agg(span), :bridge_ms, 0), count(*)
          FROM sample s,
        LATERAL (SELECT (SELECT instrument_id FROM store.track t WHERE t.run_id = :run AND t.track_id = i.track_id)
                   FROM store.instance i WHERE run_id = :run AND frame_index = s.frame_index OFFSET 0) i
         GROUP BY instrument_id),
    moved AS (
        INSERT INTO store.motion SELECT :run, sums FROM store.sum_motion(:run, 0, :end_ms) sums)
    UPDATE store.run SET (analysed_ms, outside_ms, unreadable_ms) = (
           SELECT range_agg(span) FILTER (WHERE state = {State.SURGERY:d}),
                  range_agg(span) FILTER (WHERE state = {State.OUT_OF_BODY:d}),
                  range_agg(span) FILTER (WHERE state = {State.UNREADABLE:d}) FROM sample)
     WHERE run_id = :run"""
# For each recipe and rate, the operation's parts in order. A part without such a run has a null one.
PARTS = """
    SELECT k.recipe_id, k.fps, r.run_id, r.end_ms, r.end_ms::float / r.next_sample AS period_ms
      FROM (SELECT DISTINCT recipe_id, fps FROM store.part JOIN store.run USING (video_id)
             WHERE operation_id = :operation AND completed_at IS NOT NULL) k
      JOIN store.part p ON p.operation_id = :operation
      LEFT JOIN store.run r ON (r.video_id, r.recipe_id, r.fps) = (p.video_id, k.recipe_id, k.fps)
       AND r.completed_at IS NOT NULL
     ORDER BY 1, 2, p.part"""
TRACKS_AT_THE_ENDS = """
    SELECT run_id, track_id, name, votes, hits, first_ms, first_box, last_ms, last_box
      FROM store.run JOIN store.track USING (run_id) JOIN store.instrument USING (instrument_id)
     WHERE run_id = ANY(:runs) AND least(first_ms, end_ms - last_ms) <= greatest(:coast_ms, 2 * end_ms / next_sample)"""


def sum_up(connection: Connection, run_id: int) -> None:
    sql = """SELECT end_ms, next_sample, ((spec ->> 'bridge_seconds')::float * 1000)::int
               FROM store.run JOIN store.recipe USING (recipe_id) WHERE run_id = :run"""
    end_ms, samples, bridge_ms = execute(connection, sql, run=run_id).one()
    execute(connection, SUM_UP, run=run_id, end_ms=end_ms, bridge_ms=bridge_ms)
    if samples * 1000 >= smoothness.LEAST_RATE * end_ms:
        sql = "SELECT track_id, instrument_id, time_ms, speed FROM store.steps(:run, 0, :end_ms) ORDER BY 1, 3"
        tracks = groupby(execute(connection, sql, run=run_id, end_ms=end_ms), lambda step: step[:2])
        rows = [
            (run_id, instrument_id, *movement)
            for (_, instrument_id), steps in tracks
            for movement in smoothness.movements([step[2:] for step in steps])
        ]
        copy(connection, "store.movement", rows)


def settle_across_joins(connection: Connection, operation_id: int) -> None:
    """Names the tracks at the ends of an operation's files. The result does not depend on the order of indexing."""
    execute(connection, "SELECT FROM store.operation WHERE operation_id = :id FOR NO KEY UPDATE", id=operation_id)
    renamed = defaultdict(list)
    for (recipe_id, _), group in groupby(execute(connection, PARTS, operation=operation_id).all(), lambda row: row[:2]):
        runs, recipe = list(group), recipes.by_id(connection, recipe_id).recipe
        tracks: dict[int, dict[int, TrackSummary]] = defaultdict(dict)
        values = {"runs": [run.run_id for run in runs], "coast_ms": recipe.coast_seconds * 1000}
        for run_id, track_id, *columns in execute(connection, TRACKS_AT_THE_ENDS, **values):
            track = TrackSummary(*columns)
            tracks[run_id][track_id] = track._replace(first_box=Box(*track.first_box), last_box=Box(*track.last_box))
        parts = [PartTracks(run.end_ms or 0, run.period_ms or 0, tracks[run.run_id]) for run in runs]
        for (place, track_id), name in joined_names(parts, recipe).items():
            if name != parts[place].tracks[track_id].name:
                renamed[runs[place].run_id].append((track_id, name))
    for run_id, changes in renamed.items():
        for track_id, name in changes:
            sql = """UPDATE store.track t SET instrument_id = n.instrument_id FROM store.instrument n
                      WHERE run_id = :run AND track_id = :track AND n.name = :name"""
            execute(connection, sql, run=run_id, track=track_id, name=name)
        sum_up(connection, run_id)
    if renamed:
        execute(connection, "SELECT store.refresh_operations(ARRAY[:id])", id=operation_id)
