"""Finds the stored embeddings that are nearest to a vector."""

from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np
from sqlalchemy import Connection

from indexer.appearance.embeddings import Vectors, unit
from indexer.db import embeddings
from indexer.db.embeddings import Embedded, Kind
from indexer.jobs import neighbour_cache
from indexer.structures.geometry import Floats

MAX_EXACT_HOURS = 50  # up to this much video, every embedding is compared, and no cache is needed
SCANNED_HOURS = {"tracks": 5000, "scenes": 1000}  # a first search reads the cached vectors of about this much video
GROWTH = 5
MAX_COUNT = 20_000  # the lists stop growing here
EXPANSION_ROWS = 3


def best_of(embedded: Embedded, queries: Vectors, count: int) -> tuple[Embedded, Floats]:
    """Returns the rows with the highest cosine to any of the queries, best first, and those cosines."""
    scores = (unit(embedded.vectors) @ unit(queries).T).max(axis=1)
    rows = np.argsort(-scores, kind="stable")[:count]
    return Embedded(embedded.run_ids[rows], embedded.keys[rows], embedded.vectors[rows]), scores[rows]


def reranked(found: Embedded, query: Vectors, count: int | None = None) -> tuple[Embedded, Floats]:
    """Ranks an instrument's nearest embeddings again, after adding the very nearest to its own (query expansion).

    They show the same thing in other poses and light. One that is not very near counts little.
    It returns the best `count`, or else all.
    """
    closest, cosines = best_of(found, query, EXPANSION_ROWS)
    return best_of(found, unit(query) + cosines.clip(0) ** 2 @ unit(closest.vectors), count or len(found.keys))


def nearest(
    connection: Connection,
    home: Path,
    kind: Kind,
    encoder: str,
    queries: Vectors,
    count: int,
    among: Collection[int] | None = None,
) -> Iterator[tuple[Embedded, Floats]]:
    """Yields the `count` nearest embeddings with their cosines, best first, and then ever longer such lists.

    It searches the encoder's live runs, or only those that are `among` these. The vectors and the cosines always come
    from the database, so nothing that has been erased is returned.
    """
    live = embeddings.live_runs(connection)
    shards = neighbour_cache.shards_of(live)
    neighbour_cache.remove_unused(home, shards)
    runs = [run for run in live if run.encoder == encoder and (among is None or run.run_id in among)]
    run_ids = {run.run_id for run in runs}
    hours = sum(run.end_ms for run in runs) / 3.6e6
    if hours <= MAX_EXACT_HOURS:
        everything = embeddings.of_runs(connection, kind, sorted(run_ids))
        yield best_of(everything, queries, count)
        while count < len(everything.keys):
            count *= GROWTH
            yield best_of(everything, queries, count)
        return

    shards = [shard for shard in shards if any(run.run_id in run_ids for run in shard.runs)]
    share = min(SCANNED_HOURS[kind.name] / hours, 1)
    while True:
        found = [
            neighbour_cache.search_shard(connection, home, kind, shard, queries, count, run_ids, share)
            for shard in shards
        ]
        scores, items = (np.concatenate(arrays) for arrays in zip(*found, strict=True))
        rows = np.argsort(-scores)[: count * len(queries)]
        best = {(run_id, key) for run_id, key in items[rows].tolist()}
        yield best_of(embeddings.of_items(connection, kind, list(best)), queries, count)
        if count >= MAX_COUNT or (len(best) < count and share == 1):
            return
        count, share = count * GROWTH, min(share * 2, 1)
