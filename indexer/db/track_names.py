"""Gives the tracks of complete runs their names: first the models', and then what people have taught."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from indexer.appearance.classifier import Classifier
from indexer.appearance.embeddings import Embeddings
from indexer.appearance.naming import Naming
from indexer.appearance.taught import Item, answered_name, current_answers, final_names
from indexer.db import examples, possible_hits
from indexer.db.connection import execute
from indexer.db.embeddings import as_vectors
from indexer.db.possible_hits import PossibleHit
from indexer.db.summaries import sum_up
from indexer.structures.geometry import Floats

Renamings = Counter[tuple[str, str]]  # how many tracks went from one name to another

TRACKS = """
    SELECT t.* FROM unnest(CAST(:runs AS int[])) r (id), LATERAL (
           SELECT run_id, track_id, instrument_id, coalesce(untaught_instrument_id, instrument_id), start_ms, end_ms,
                  hits, votes, vector
             FROM store.track JOIN store.track_span USING (run_id, track_id)
             LEFT JOIN store.track_embedding USING (run_id, track_id)
            WHERE run_id = r.id ORDER BY track_id) t"""
RENAME = """
    UPDATE store.track t
       SET instrument_id = n.instrument_id, untaught_instrument_id = nullif(u.instrument_id, n.instrument_id)
      FROM unnest(CAST(:runs AS int[]), CAST(:tracks AS int[]), CAST(:names AS text[]), CAST(:untaught AS text[]))
           c (run_id, track_id, name, untaught)
      JOIN store.instrument n ON n.name = c.name JOIN store.instrument u ON u.name = c.untaught
     WHERE (t.run_id, t.track_id) = (c.run_id, c.track_id)"""
WITHOUT_MOTION = "Specimen-Bag"  # see store.bag_id()


class StoredTrack(NamedTuple):
    item: Item
    name: str
    untaught_name: str
    start_ms: int
    end_ms: int
    hits: int
    votes: list[float]
    vector: memoryview | None


def load_tracks(connection: Connection, run_ids: Sequence[int]) -> list[StoredTrack]:
    names = dict(execute(connection, "SELECT instrument_id, name FROM store.instrument").all())
    return [
        StoredTrack((run_id, track_id), names[shown], names[untaught], *rest)
        for run_id, track_id, shown, untaught, *rest in execute(connection, TRACKS, runs=list(run_ids))
    ]


def write_names(connection: Connection, changes: Sequence[tuple[Item, str, str]]) -> None:
    """Stores for each item its name and its untaught name. The caller must sum up their runs again."""
    if changes:
        items, names, untaught = map(list, zip(*changes, strict=True))
        run_ids, track_ids = map(list, zip(*items, strict=True))
        execute(connection, RENAME, runs=run_ids, tracks=track_ids, names=names, untaught=untaught)


def with_vectors(tracks: Sequence[StoredTrack]) -> tuple[list[StoredTrack], Embeddings]:
    embedded = [track for track in tracks if track.vector]
    return embedded, as_vectors(track.vector for track in embedded if track.vector)


def untaught_probabilities(naming: Naming, tracks: Sequence[StoredTrack], vectors: Embeddings) -> Floats:
    votes = np.array([track.votes for track in tracks], np.float32)
    return naming.probabilities(votes / np.array([[track.hits] for track in tracks]), vectors)


def name_by_models(connection: Connection, run_id: int, naming: Naming) -> None:
    """Replaces the detector's names of a new run's tracks with those of the detector and the encoder together."""
    if naming.calibration is None:
        return
    tracks, vectors = with_vectors(load_tracks(connection, [run_id]))
    if tracks:
        pairs = zip(tracks, naming.names(untaught_probabilities(naming, tracks, vectors)), strict=True)
        write_names(connection, [(track.item, name, name) for track, name in pairs if name != track.name])


def name_by_teaching(
    connection: Connection, run_ids: Sequence[int], naming: Naming, classifiers: Mapping[str, Classifier]
) -> dict[int, Renamings]:
    """Applies the classifiers and the answers to runs of one recipe. Returns what has changed, by run."""
    tracks = load_tracks(connection, run_ids)
    embedded, vectors = with_vectors(tracks)
    names = {track.item: track.untaught_name for track in tracks}
    probabilities: dict[str, Floats] = {}
    if embedded:
        taught = {name: classifier.probabilities(vectors) for name, classifier in classifiers.items()}
        decided = final_names([track.untaught_name for track in embedded], taught)
        names |= {track.item: name for track, name in zip(embedded, decided, strict=True)}
        untaught = untaught_probabilities(naming, embedded, vectors)
        probabilities = dict(zip(naming.detector.types, untaught.T, strict=True)) | taught
    answers = current_answers(examples.in_runs(connection, run_ids, is_scene=False))
    names |= {item: answered_name(names[item], given) for item, given in answers.items()}

    def is_open(track: StoredTrack, name: str) -> bool:
        given = answers.get(track.item, {})
        return names[track.item] != name and name not in given and not any(given.values())

    hits = [
        PossibleHit(*track.item, track.start_ms, track.end_ms, score, name)
        for name, values in probabilities.items()
        for row, score in possible_hits.likely_rows(values)
        if is_open(track := embedded[row], name)
    ]
    possible_hits.replace_for_tracks(connection, run_ids, hits)
    return rename(connection, [(track, names[track.item]) for track in tracks if names[track.item] != track.name])


def rename(connection: Connection, renamed: Sequence[tuple[StoredTrack, str]]) -> dict[int, Renamings]:
    """Gives tracks other names, and brings the sums of their runs into line."""
    write_names(connection, [(track.item, name, track.untaught_name) for track, name in renamed])
    by_run: dict[int, Renamings] = {}
    for track, name in renamed:
        by_run.setdefault(track.item[0], Counter())[track.name, name] += 1
    if not by_run:
        return by_run
    # Summing up by track is far quicker, but it cannot add or remove a track's motion.
    quick = [run_id for run_id, pairs in by_run.items() if not any(WITHOUT_MOTION in pair for pair in pairs)]
    sql = """SELECT id, store.sum_by_instrument(id) FROM unnest(CAST(:runs AS int[])) id
              WHERE EXISTS (SELECT FROM store.track_sums WHERE run_id = id)"""
    for run_id in sorted(by_run.keys() - set(execute(connection, sql, runs=quick).scalars())):
        sum_up(connection, run_id)
    return by_run
