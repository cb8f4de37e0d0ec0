"""Finds the spans of the taught scenes in complete runs."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from sqlalchemy import Connection

from indexer.appearance.classifier import SURE, Classifier
from indexer.appearance.taught import current_answers
from indexer.db import embeddings, examples, possible_hits
from indexer.db.connection import execute
from indexer.db.possible_hits import PossibleHit

# Returns, for each run, how many milliseconds the scene has gained.
REPLACE = """
    WITH seen AS (
        SELECT run_id, range_agg(int8range(start_ms, end_ms)) AS seen_ms
          FROM unnest(CAST(:of_runs AS int[]), CAST(:starts AS int[]), CAST(:ends AS int[]))
               s (run_id, start_ms, end_ms)
         GROUP BY run_id),
    earlier AS (SELECT run_id, seen_ms FROM store.scene_presence WHERE run_id = ANY(:runs) AND name = :name),
    removed AS (
        DELETE FROM store.scene_presence
         WHERE run_id = ANY(:runs) AND name = :name AND run_id NOT IN (SELECT run_id FROM seen)),
    added AS (
        INSERT INTO store.scene_presence SELECT run_id, :name, seen_ms FROM seen
            ON CONFLICT (run_id, name) DO UPDATE SET seen_ms = excluded.seen_ms)
    SELECT run_id, coalesce(store.length_of(seen.seen_ms * analysed_ms), 0)
                   - coalesce(store.length_of(earlier.seen_ms * analysed_ms), 0)
      FROM seen FULL JOIN earlier USING (run_id) JOIN store.run USING (run_id)"""


def name_scenes(
    connection: Connection, run_ids: Sequence[int], names: Sequence[str], classifiers: Mapping[str, Classifier]
) -> dict[int, Counter[str]]:
    """Stores where these scenes are in runs of one encoder. Returns by run how many milliseconds each has gained.

    A scene that has no classifier is only where a person has said so.
    """
    scenes = embeddings.of_runs(connection, embeddings.SCENES, run_ids)
    sql = "SELECT run_id, end_ms FROM store.run WHERE run_id = ANY(:runs)"
    run_ends = dict(execute(connection, sql, runs=list(run_ids)).all())
    is_last = np.diff(scenes.run_ids, append=0) != 0
    starts, ends = scenes.keys, np.roll(scenes.keys, -1)
    ends[is_last] = [run_ends[run_id] for run_id in scenes.run_ids[is_last].tolist()]
    answers = current_answers(examples.in_runs(connection, run_ids, is_scene=True))

    gained: dict[int, Counter[str]] = {}
    for name in names:
        scores = np.zeros(len(starts), np.float32)
        if name in classifiers and len(scores):
            scores[:] = classifiers[name].probabilities(scenes.vectors)
        for (run_id, key), given in answers.items():
            if name in given:
                scores[(scenes.run_ids == run_id) & (starts == key)] = given[name]
        is_sure = scores >= SURE
        spans = {"of_runs": scenes.run_ids[is_sure], "starts": starts[is_sure], "ends": ends[is_sure]}
        values = {key: column.tolist() for key, column in spans.items()}
        for run_id, change_ms in execute(connection, REPLACE, runs=list(run_ids), name=name, **values):
            gained.setdefault(run_id, Counter())[name] = change_ms
        hits = [
            PossibleHit(int(scenes.run_ids[row]), None, int(starts[row]), int(ends[row]), score, name)
            for row, score in possible_hits.likely_rows(np.where(is_sure, 0, scores))
        ]
        possible_hits.replace_for_scene(connection, run_ids, name, hits)
    return gained
