"""Index files for nearest neighbours, in the home folder. They are only a cache of the database's embeddings.

Each file covers a fixed set of live runs, and its name is a hash of that set. So a file is never updated: when its
runs change it has no use any more, and is deleted.
"""

import fcntl
import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from indexer.appearance.embeddings import Vectors
from indexer.db import embeddings
from indexer.db.embeddings import EmbeddedRun, Kind
from indexer.structures.geometry import Floats
from indexer.utils.atomic import make_private_folder, replacing

FOLDER, LOCK = "neighbours", "lock"
RUNS_PER_SHARD = 250

log = logging.getLogger(__name__)


class Shard(NamedTuple):
    """The runs of one file."""

    encoder: str
    runs: list[EmbeddedRun]
    digest: str


def shards_of(runs: Sequence[EmbeddedRun]) -> list[Shard]:
    shards = []
    ordered = sorted(runs, key=lambda run: (run.encoder, run.run_id))
    for (encoder, _), group in groupby(ordered, lambda run: (run.encoder, run.run_id // RUNS_PER_SHARD)):
        members = list(group)
        identity = " ".join([encoder, *(f"{run.run_id}@{run.completed_at}" for run in members)])
        shards.append(Shard(encoder, members, hashlib.sha256(identity.encode()).hexdigest()[:24]))
    return shards


@contextmanager
def locked(home: Path) -> Iterator[Path]:
    """Yields the cache's folder, while no other process uses it."""
    folder = home / FOLDER
    make_private_folder(folder)
    with (folder / LOCK).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder


def remove_unused(home: Path, shards: Sequence[Shard]) -> None:
    """Deletes every file that belongs to none of these shards, and with it any vector that has been erased."""
    if (home / FOLDER).is_dir():
        wanted = {LOCK, *(shard.digest for shard in shards)}
        with locked(home) as folder:
            for path in folder.iterdir():
                if path.name.partition(".")[0] not in wanted:
                    path.unlink()


def build(connection: Connection, kind: Kind, shard: Shard, index_path: Path, items_path: Path) -> None:
    from indexer.appearance.neighbours import write_index

    log.info("Building the cache of similar %s for %d videos.", kind.name, len(shard.runs))
    embedded = embeddings.of_runs(connection, kind, [run.run_id for run in shard.runs])
    if len(embedded.keys):
        with replacing(index_path) as unfinished:
            write_index(embedded.vectors, unfinished)
    with replacing(items_path) as unfinished, unfinished.open("wb") as file:
        np.save(file, np.stack([embedded.run_ids, embedded.keys]).astype(np.int32))


def search_shard(
    connection: Connection,
    home: Path,
    kind: Kind,
    shard: Shard,
    queries: Vectors,
    count: int,
    run_ids: set[int],
    share: float,
) -> tuple[Floats, NDArray[np.int32]]:
    """Returns the scores and the (run, key) of the nearest embeddings in those runs. It builds missing files."""
    from indexer.appearance.neighbours import search_index  # FAISS is slow to load, and a small archive needs none

    def search() -> tuple[Floats, NDArray[np.int32]]:
        items = np.load(items_path, mmap_mode="r")
        if not items.size:
            return np.zeros(0, np.float32), np.zeros((0, 2), np.int32)
        starts = np.searchsorted(items[0], np.array([run.run_id for run in shard.runs], np.int32))
        is_allowed = np.repeat([run.run_id in run_ids for run in shard.runs], np.diff(starts, append=items.shape[1]))
        scores, rows = search_index(index_path, queries, count, is_allowed, share)
        return scores, items[:, rows].T

    with locked(home) as folder:
        index_path, items_path = (folder / f"{shard.digest}.{kind.name}.{ending}" for ending in ("faiss", "npy"))
        try:
            return search()
        except (OSError, RuntimeError, ValueError, EOFError):  # the files are missing or damaged
            build(connection, kind, shard, index_path, items_path)
            return search()
