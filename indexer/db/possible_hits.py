"""Stores the tracks and scenes that nearly got a name, so that `search` can offer them without reading any vector."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from indexer.appearance.classifier import POSSIBLE
from indexer.db.connection import execute
from indexer.structures.geometry import Floats

MAX_PER_RUN = 5  # for each name


class PossibleHit(NamedTuple):
    run_id: int
    track_id: int | None  # None for a scene
    start_ms: int
    end_ms: int
    score: float
    name: str


def likely_rows(probabilities: Floats) -> Iterator[tuple[int, float]]:
    """Yields the number and the probability of each row that is at least possible."""
    rows = np.flatnonzero(probabilities >= POSSIBLE)
    yield from zip(rows.tolist(), probabilities[rows].tolist(), strict=True)


def add_best(connection: Connection, hits: Iterable[PossibleHit]) -> None:
    counts: Counter[tuple[int, str]] = Counter()
    best = []
    for hit in sorted(hits, key=lambda hit: -hit.score):
        counts[hit.run_id, hit.name] += 1
        if counts[hit.run_id, hit.name] <= MAX_PER_RUN:
            best.append(hit._asdict() | {"score": round(hit.score, 3)})
    if best:
        sql = "INSERT INTO store.possible_hit SELECT * FROM json_populate_recordset(NULL::store.possible_hit, :rows)"
        execute(connection, sql, rows=json.dumps(best))


def replace_for_tracks(connection: Connection, run_ids: Sequence[int], hits: Iterable[PossibleHit]) -> None:
    sql = "DELETE FROM store.possible_hit WHERE run_id = ANY(:runs) AND track_id IS NOT NULL"
    execute(connection, sql, runs=list(run_ids))
    add_best(connection, hits)


def replace_for_scene(connection: Connection, run_ids: Sequence[int], name: str, hits: Iterable[PossibleHit]) -> None:
    sql = "DELETE FROM store.possible_hit WHERE run_id = ANY(:runs) AND track_id IS NULL AND name = :name"
    execute(connection, sql, runs=list(run_ids), name=name)
    add_best(connection, hits)
