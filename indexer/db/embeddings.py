"""Reads the stored embeddings of tracks and scenes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from indexer.appearance.embeddings import Embeddings
from indexer.appearance.layout import DIMENSIONS
from indexer.appearance.taught import Item
from indexer.db.connection import execute

IS_USABLE = "NOT withdrawn AND video_id NOT IN (SELECT video_id FROM store.withheld_video)"
SAMPLE_ROWS = 2000
SAMPLE_HOURS = 150  # the sample is drawn from random videos of this total length


class Kind(NamedTuple):
    """The embeddings of tracks, or those of scenes."""

    name: str
    table: str
    key: str  # the column that tells a run's embeddings apart


TRACKS = Kind("tracks", "store.track_embedding", "track_id")
SCENES = Kind("scenes", "store.scene_embedding", "start_ms")


class Embedded(NamedTuple):
    """Embeddings, each with its run and its key in that run."""

    run_ids: NDArray[np.int64]
    keys: NDArray[np.int64]
    vectors: Embeddings

    @property
    def items(self) -> list[Item]:
        return list(zip(self.run_ids.tolist(), self.keys.tolist(), strict=True))


class EmbeddedRun(NamedTuple):
    run_id: int
    encoder: str
    end_ms: int
    completed_at: str


class LivePart(NamedTuple):
    """Where a live run lies in its operation."""

    operation: str
    operation_id: int
    offset_ms: int
    encoder: str | None


def kind_of(is_scene: bool) -> Kind:
    return SCENES if is_scene else TRACKS


def as_vectors(contents: Iterable[bytes | memoryview]) -> Embeddings:
    return np.frombuffer(b"".join(contents), np.int8).reshape(-1, DIMENSIONS)


def read(connection: Connection, rows_sql: str, **values: object) -> Embedded:
    """Returns the rows of a query for `run_id, key, vector`, sorted by run and key."""
    # Fetching each run as one row is several times faster than fetching each embedding.
    sql = f"""SELECT run_id, array_agg(key ORDER BY key), string_agg(vector, '' ORDER BY key)
                FROM ({rows_sql}) chosen GROUP BY run_id ORDER BY run_id"""
    rows = execute(connection, sql, **values).all()
    run_ids = np.repeat(np.array([row[0] for row in rows], np.int64), [len(row[1]) for row in rows])
    keys = np.array([key for row in rows for key in row[1]], np.int64)
    return Embedded(run_ids, keys, as_vectors(row[2] for row in rows))


def of_runs(connection: Connection, kind: Kind, run_ids: Sequence[int]) -> Embedded:
    sql = f"SELECT run_id, {kind.key} AS key, vector FROM {kind.table} WHERE run_id = ANY(CAST(:runs AS int[]))"
    return read(connection, sql, runs=list(run_ids))


def of_items(connection: Connection, kind: Kind, items: Sequence[Item]) -> Embedded:
    """Returns the embeddings of those items that have one."""
    sql = f"""SELECT i.run_id, i.key, e.vector FROM unnest(CAST(:runs AS int[]), CAST(:keys AS int[])) i (run_id, key),
              LATERAL (SELECT vector FROM {kind.table} WHERE run_id = i.run_id AND {kind.key} = i.key OFFSET 0) e"""
    return read(connection, sql, runs=[item[0] for item in items], keys=[item[1] for item in items])


def sample(connection: Connection, kind: Kind, encoder: str) -> Embedded:
    """Returns a random sample of an encoder's embeddings. The same archive always gives the same sample."""
    sql = f"""
        WITH run AS (
            SELECT DISTINCT ON (video_id) video_id, run_id, end_ms
              FROM store.run JOIN store.recipe USING (recipe_id) JOIN store.video USING (video_id)
             WHERE encoder = :encoder AND completed_at IS NOT NULL AND {IS_USABLE}
             ORDER BY video_id, run_id IS DISTINCT FROM live_run_id, run_id DESC),
        drawn AS (SELECT *, sum(end_ms) OVER (ORDER BY hashint4(video_id)) - end_ms AS before_ms FROM run)
        SELECT run_id, e.* FROM drawn,
       LATERAL (SELECT {kind.key} AS key, vector FROM {kind.table} WHERE run_id = drawn.run_id OFFSET 0) e
         WHERE before_ms < :hours * 3.6e6 ORDER BY hashint4(hashint4(video_id) # key) LIMIT :rows"""
    return read(connection, sql, encoder=encoder, hours=SAMPLE_HOURS, rows=SAMPLE_ROWS)


def videos_of(connection: Connection, run_ids: Iterable[int]) -> list[int]:
    sql = "SELECT DISTINCT video_id FROM store.run WHERE run_id = ANY(CAST(:runs AS int[])) ORDER BY 1"
    return list(execute(connection, sql, runs=list(set(run_ids))).scalars())


def encoder_of(connection: Connection, run_id: int) -> str | None:
    sql = "SELECT encoder FROM store.run JOIN store.recipe USING (recipe_id) WHERE run_id = :run"
    return execute(connection, sql, run=run_id).scalar()


def live_runs(connection: Connection) -> list[EmbeddedRun]:
    """Returns the live runs that have embeddings and are not withheld, in the order of their ids."""
    sql = f"""SELECT run_id, encoder, end_ms, CAST(extract(epoch FROM completed_at) AS text)
                FROM store.video JOIN store.run USING (video_id) JOIN store.recipe USING (recipe_id)
               WHERE run_id = live_run_id AND encoder IS NOT NULL AND {IS_USABLE} ORDER BY run_id"""
    return [EmbeddedRun(*row) for row in execute(connection, sql)]


def main_encoder(connection: Connection, run_ids: Sequence[int]) -> str | None:
    """Returns the encoder that most of these runs have, or else the one that most live runs have."""
    sql = """SELECT encoder FROM store.part JOIN store.run USING (video_id, run_id) JOIN store.recipe USING (recipe_id)
              WHERE encoder IS NOT NULL GROUP BY encoder
              ORDER BY count(*) FILTER (WHERE run_id = ANY(CAST(:runs AS int[]))) DESC, count(*) DESC, encoder
              LIMIT 1"""
    return execute(connection, sql, runs=list(run_ids)).scalar()


def parts_of(connection: Connection, run_ids: Iterable[int]) -> dict[int, LivePart]:
    """Returns, for those of these runs that are live, where they lie."""
    sql = """SELECT run_id, pseudonym, operation_id, offset_ms, encoder
               FROM store.run JOIN store.recipe USING (recipe_id) JOIN store.part USING (video_id, run_id)
               JOIN store.shown_operation USING (operation_id) WHERE run_id = ANY(CAST(:runs AS int[]))"""
    return {run_id: LivePart(*rest) for run_id, *rest in execute(connection, sql, runs=list(run_ids))}
