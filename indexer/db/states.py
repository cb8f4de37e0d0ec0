"""Settles which samples are outside the body, over an operation's whole timeline.

The pipeline judges each picture alone, in one file. The judgement over time needs later samples and neighbouring
files, so it is made here: when a run completes, when files are regrouped, and when a person corrects a stretch.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from indexer.db import corrections
from indexer.db.connection import execute
from indexer.db.summaries import sum_up
from indexer.db.teaching import name_runs
from indexer.scene.corrections import Corrections, lies_in
from indexer.scene.judging import outside_flags
from indexer.structures.frames import State

NOT_ANALYSED_YET = "a stretch that was left out counts as surgery now"
# For each recipe, the operation's runs in order. A part that the recipe has not reached stands in with its live run.
TIMELINES = """
    WITH part AS (SELECT * FROM store.part WHERE operation_id = :operation)
    SELECT DISTINCT array_agg(ARRAY[r.run_id, p.offset_ms] ORDER BY p.part), bool_or(r.outside_ms IS NOT NULL)
      FROM part p
      JOIN store.needed_run n USING (video_id)
      JOIN store.run r ON r.run_id = coalesce(n.complete_run_id, p.run_id)
     GROUP BY n.recipe_id"""
SAMPLES = """
    SELECT array_agg(frame_index ORDER BY sample), array_agg(time_ms ORDER BY sample), array_agg(state ORDER BY sample),
           array_agg(outside_probability ORDER BY sample)
      FROM store.sample WHERE run_id = :run"""
MARK_OUTSIDE = """
    UPDATE store.chunk
       SET states = ARRAY(SELECT CASE WHEN frame_index = ANY(:frames) THEN store.state_out_of_body() ELSE state END
                            FROM unnest(frame_indexes, states) WITH ORDINALITY s (frame_index, state, place)
                           ORDER BY place)
     WHERE run_id = :run AND frame_indexes && :frames;
    SELECT store.delete_rows_of_frames(:run, :frames)"""


class RunSamples(NamedTuple):
    run_id: int
    frame_indexes: NDArray[np.int64]
    times_ms: NDArray[np.int64]  # from the operation's start
    states: NDArray[np.int64]
    probabilities: NDArray[np.float64]  # NaN where the learned test has not judged


def settle_states(connection: Connection, operation_id: int) -> None:
    """Brings the states of the operation's complete runs into line with the judgement over time and the corrections.

    A sample that turns out to be outside loses its instances at once. A video with a sample that turns out to be
    inside has to be analysed again, so it joins the backlog.
    """
    execute(connection, "SELECT FROM store.operation WHERE operation_id = :id FOR NO KEY UPDATE", id=operation_id)
    corrected = corrections.of_operation(connection, operation_id)
    has_changed = False
    for runs, has_outside_view in execute(connection, TIMELINES, operation=operation_id).all():
        # Only a sample that is outside by itself makes its neighbours outside, so most operations need no work.
        if has_outside_view or any(corrected):
            timeline = [load_samples(connection, run_id, offset_ms) for run_id, offset_ms in runs]
            for run, is_outside in zip(timeline, judge(timeline, corrected), strict=True):
                has_changed |= apply_judgement(connection, run, is_outside, corrected)
    if has_changed:
        execute(connection, "SELECT store.refresh_operations(ARRAY[:id])", id=operation_id)


def load_samples(connection: Connection, run_id: int, offset_ms: int) -> RunSamples:
    frame_indexes, times_ms, states, probabilities = execute(connection, SAMPLES, run=run_id).one()
    times = np.array(times_ms, np.int64) + offset_ms
    return RunSamples(run_id, np.array(frame_indexes), times, np.array(states), np.array(probabilities, np.float64))


def judge(timeline: list[RunSamples], corrected: Corrections) -> list[NDArray[np.bool_]]:
    """Returns for each run which of its samples are outside the body."""
    times_ms = np.concatenate([run.times_ms for run in timeline])
    probabilities = np.concatenate([run.probabilities for run in timeline])
    is_corrected_inside = lies_in(corrected.inside_ms, times_ms)
    flags = outside_flags(times_ms, np.where(is_corrected_inside, 0, probabilities))
    flags = (flags | lies_in(corrected.outside_ms, times_ms)) & ~is_corrected_inside
    return np.split(flags, np.cumsum([len(run.times_ms) for run in timeline[:-1]]))


def apply_judgement(
    connection: Connection, run: RunSamples, is_outside: NDArray[np.bool_], corrected: Corrections
) -> bool:
    """Returns whether the run's rows have changed."""
    was_judged_outside = (run.states == State.OUT_OF_BODY) & ~np.isnan(run.probabilities)
    was_left_out = ~np.isin(run.states, (State.SURGERY, State.UNREADABLE, State.INCOMPLETE))
    if (was_judged_outside & ~is_outside).any() or (was_left_out & lies_in(corrected.inside_ms, run.times_ms)).any():
        sql = "UPDATE store.run SET outdated = :reason WHERE run_id = :run"
        execute(connection, sql, run=run.run_id, reason=NOT_ANALYSED_YET)

    newly_outside = run.frame_indexes[is_outside & (run.states == State.SURGERY)].tolist()
    if newly_outside:
        execute(connection, MARK_OUTSIDE, run=run.run_id, frames=newly_outside)
        sum_up(connection, run.run_id)
        name_runs(connection, [run.run_id])
    return bool(newly_outside)
