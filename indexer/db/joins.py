"""Names the tracks that run across the joins of an operation's files."""

from collections import defaultdict
from itertools import groupby

import numpy as np
from sqlalchemy import Connection

from indexer.appearance.taught import Item
from indexer.db import embeddings, encoders, recipes
from indexer.db.connection import execute
from indexer.db.summaries import sum_up
from indexer.db.teaching import name_runs
from indexer.db.track_names import write_names
from indexer.structures.chunks import TrackSummary
from indexer.structures.geometry import Box
from indexer.structures.recipe import Recipe
from indexer.tracking.joining import PartTracks, joined_probabilities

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
    SELECT run_id, track_id, n.name, votes, hits, first_ms, first_box, last_ms, last_box
      FROM store.run JOIN store.track t USING (run_id)
      JOIN store.instrument n ON n.instrument_id = coalesce(t.untaught_instrument_id, t.instrument_id)
     WHERE run_id = ANY(:runs) AND least(first_ms, end_ms - last_ms) <= greatest(:coast_ms, 2 * end_ms / next_sample)"""


def settle_across_joins(connection: Connection, operation_id: int) -> None:
    """Names the tracks at the ends of an operation's files. The result does not depend on the order of indexing."""
    execute(connection, "SELECT FROM store.operation WHERE operation_id = :id FOR NO KEY UPDATE", id=operation_id)
    changes = []
    rows = execute(connection, PARTS, operation=operation_id).all()
    for (recipe_id, _), group in groupby(rows, lambda row: (row.recipe_id, row.fps)):
        runs = list(group)
        recipe = recipes.by_id(connection, recipe_id).recipe
        tracks = tracks_at_the_ends(connection, [run.run_id for run in runs], recipe.coast_seconds * 1000)
        parts = [PartTracks(run.end_ms or 0, run.period_ms or 0, tracks[run.run_id]) for run in runs]
        joined = joined_probabilities(parts, recipe)
        detected = {(runs[place].run_id, track_id): values for (place, track_id), values in joined.items()}
        for (run_id, track_id), name in untaught_names(connection, recipe, detected).items():
            if name != tracks[run_id][track_id].name:
                changes.append(((run_id, track_id), name, name))
    if not changes:
        return
    write_names(connection, changes)
    changed_runs = sorted({run_id for (run_id, _), _, _ in changes})
    for run_id in changed_runs:
        sum_up(connection, run_id)
    name_runs(connection, changed_runs, scenes=())
    execute(connection, "SELECT store.refresh_operations(ARRAY[:id])", id=operation_id)


def untaught_names(connection: Connection, recipe: Recipe, detected: dict[Item, list[float]]) -> dict[Item, str]:
    """Returns each track's name, from these probabilities of the detector and from the track's own embedding."""
    names = {item: recipe.model.name_of(probabilities) for item, probabilities in detected.items()}
    naming = encoders.naming_of(connection, recipe)
    if naming.calibration:
        embedded = embeddings.of_items(connection, embeddings.TRACKS, list(detected))
        if items := embedded.items:
            probabilities = naming.probabilities(np.array([detected[item] for item in items]), embedded.vectors)
            names |= zip(items, naming.names(probabilities), strict=True)
    return names


def tracks_at_the_ends(
    connection: Connection, run_ids: list[int], coast_ms: float
) -> dict[int, dict[int, TrackSummary]]:
    """Returns, by run and track id, the tracks that begin near their video's start or stop near its end."""
    tracks: dict[int, dict[int, TrackSummary]] = defaultdict(dict)
    for run_id, track_id, *columns in execute(connection, TRACKS_AT_THE_ENDS, runs=run_ids, coast_ms=coast_ms):
        track = TrackSummary(*columns)
        tracks[run_id][track_id] = track._replace(first_box=Box(*track.first_box), last_box=Box(*track.last_box))
    return tracks
