"""Finds the moments in other operations that look like an instrument or a scene."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.appearance.embeddings import Vectors
from indexer.context import Context
from indexer.db import embeddings, places, queries
from indexer.db.embeddings import Embedded
from indexer.db.places import NothingThereError, Place
from indexer.db.queries import Query
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.jobs.nearest import nearest, reranked
from indexer.structures.geometry import Floats
from indexer.utils.wording import counted

COLUMNS = ["operation", "start_ms", "end_ms", "score"]
MAX_LIMIT = 10_000
MIN_PER_OPERATION, SHARE_PER_OPERATION = 3, 0.15  # one operation may fill this much of the results
CANDIDATES_PER_RESULT = 10
MIN_RERANKED = 1500  # in a large archive, the expanded query finds its best matches far down the first ranking
MAX_SCORE_DROP = 0.1  # within one span
HITS = """
    SELECT o.pseudonym AS operation, p.offset_ms + s.start_ms AS start_ms, p.offset_ms + s.end_ms AS end_ms,
           o.recipe_id AS recipe, n.*
      FROM unnest(CAST(%(runs)s AS int[]), CAST(%(keys)s AS int[]), CAST(%(scores)s AS float[])) n (run_id, key, score),
   LATERAL (SELECT video_id, s.start_ms, s.end_ms FROM store.{spans} s JOIN store.run USING (run_id)
             WHERE run_id = n.run_id AND s.{key} = n.key OFFSET 0) s
      JOIN store.part p USING (video_id)
      JOIN store.operation o USING (operation_id)"""


class Match(NamedTuple):
    """A span that looks like what was asked for. Its first four fields are the COLUMNS that people are shown."""

    operation: str
    start_ms: int
    end_ms: int
    score: float  # the cosine to the query. That of an instrument is expanded first, by `reranked`.
    run_id: int  # with the key, this is the item that `places.view_of` finds a thumbnail for
    key: int


class Similar(NamedTuple):
    matches: list[Match]  # best first
    caveats: list[str]


def find_similar(context: Context, connection: Connection, place: Place, filters: Question, limit: int) -> Similar:
    """Returns up to `limit` spans of other operations that look like the instrument or the scene at that place.

    `filters` is a checked question without an instrument. Unless it names an operation, each has only a few spans.
    """
    if not 1 <= limit <= MAX_LIMIT:
        raise IndexerError(f"The limit must be from 1 to {MAX_LIMIT:,}.")
    kind = embeddings.kind_of(place.is_scene)
    item = places.item_at(connection, place)
    encoder = embeddings.encoder_of(connection, item[0])
    own = embeddings.of_items(connection, kind, [item])
    if encoder is None:
        raise NothingThereError(places.NO_EMBEDDINGS)
    if not own.items:
        raise NothingThereError("That instrument is never seen well enough to be compared.")

    among, left_out = other_runs(connection, filters, place, encoder)
    per_operation = limit if filters.operation else max(MIN_PER_OPERATION, math.ceil(SHARE_PER_OPERATION * limit))
    matches: list[Match] = []
    for ranked in candidates(context, connection, place, encoder, own.vectors, CANDIDATES_PER_RESULT * limit, among):
        hits = hits_of(connection, *ranked, replace(filters, min_seconds=0), is_scene=place.is_scene)
        matches = best_spans(hits, limit, per_operation, round(filters.min_seconds * 1000))
        if len(matches) == limit:
            break

    caveats = filters.caveats(connection, is_empty=False)
    if left_out:
        caveats.append(
            f"Not compared: {counted(left_out, 'video')} without embeddings from the same encoder. "
            "`indexer status` tells what is waiting, and how to upgrade."
        )
    if not matches:
        caveats.append(f"Nothing to compare it with was found in {counted(len(among), 'other video')}.")
    return Similar(matches, caveats)


def candidates(
    context: Context, connection: Connection, place: Place, encoder: str, query: Vectors, count: int, among: set[int]
) -> Iterator[tuple[Embedded, Floats]]:
    """Yields the `count` best embeddings with their scores, and then ever longer such lists."""
    search = partial(nearest, connection, context.home, embeddings.kind_of(place.is_scene), encoder, query)
    if place.is_scene:
        yield from search(count, among)
        return
    for found, _ in search(max(count, MIN_RERANKED), among):
        if count < min(len(found.keys), MIN_RERANKED):  # placing a hit costs far more than ranking it
            yield reranked(found, query, count)
        yield reranked(found, query)


def other_runs(connection: Connection, filters: Question, place: Place, encoder: str) -> tuple[set[int], int]:
    """Returns the encoder's live runs in the other chosen operations, and how many of their videos have none."""
    chosen, values = filters.narrowed_operations()
    sql = f"""
        SELECT coalesce(array_agg(run_id) FILTER (WHERE encoder = %(encoder)s), '{{}}'), count(*)
          FROM store.part JOIN store.operation USING (operation_id)
          LEFT JOIN (SELECT run_id, encoder FROM store.run JOIN store.recipe USING (recipe_id)) r USING (run_id)
         WHERE pseudonym IN (SELECT operation FROM ({chosen}) chosen)
           AND operation_id <> (SELECT operation_id FROM store.video WHERE video_id = %(video)s)"""
    query = Query(sql, {**(values or {}), "encoder": encoder, "video": place.video_id})
    ((run_ids, videos),) = queries.read_only(connection, query)
    return set(run_ids), videos - len(run_ids)


def hits_of(
    connection: Connection, found: Embedded, scores: Floats, filters: Question, *, is_scene: bool
) -> list[Match]:
    """Returns what the filters leave of these embeddings' spans, best first."""
    source = HITS.format(spans="scene_span", key="key") if is_scene else HITS.format(spans="track_span", key="track_id")
    values = {"runs": found.run_ids.tolist(), "keys": found.keys.tolist(), "scores": scores.tolist()}
    text, all_values = filters.narrow(Query(source, values), "h.score, h.run_id, h.key")
    rows = queries.read_only(connection, Query(f"{text} ORDER BY h.score DESC, 1, 2", all_values))
    return [Match(operation, start, end, round(score, 4), *item) for operation, start, end, score, *item in rows]


def continues(span: Match, hit: Match) -> bool:
    """Tells whether a hit touches a better span in the same video, and is nearly as good."""
    is_touching = span.run_id == hit.run_id and span.start_ms <= hit.end_ms and hit.start_ms <= span.end_ms
    return is_touching and hit.score >= span.score - MAX_SCORE_DROP


def best_spans(hits: Iterable[Match], limit: int, per_operation: int, min_ms: int) -> list[Match]:
    """Returns the best spans, from hits that come best first.

    A hit that continues a span lengthens it. One that lies within a better span, as the other hand does, adds nothing.
    """
    spans: dict[str, list[Match]] = defaultdict(list)
    shown: dict[str, list[Match]] = defaultdict(list)
    count = 0
    for hit in hits:
        own = spans[hit.operation]
        if any(span.start_ms <= hit.start_ms and hit.end_ms <= span.end_ms for span in own):
            continue
        touching = [span for span in own if continues(span, hit)]
        joined = [*touching, hit]
        start_ms, end_ms = min(span.start_ms for span in joined), max(span.end_ms for span in joined)
        own[:] = [span for span in own if span not in touching]
        own.append(joined[0]._replace(start_ms=start_ms, end_ms=end_ms))
        own.sort(key=lambda span: -span.score)
        count -= len(shown[hit.operation])
        shown[hit.operation] = [span for span in own if span.end_ms - span.start_ms >= min_ms][:per_operation]
        count += len(shown[hit.operation])
        if count >= limit:
            break
    return sorted((span for own in shown.values() for span in own), key=lambda span: -span.score)
