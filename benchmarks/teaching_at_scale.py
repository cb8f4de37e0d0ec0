"""Times `similar` and teaching on a generated index, and measures the embeddings' size. Prints Markdown.

The embeddings are drawn at random. Each is the sum of its type's look, its operation's, a pose in 16 dimensions that
drifts over time, and noise. A third of the Bipolar tracks are really a sealer, and a tenth of the scenes show bleeding.
Teaching and `similar` read no instance but that of a track's best close-up, so most operations are given no others.
"""

import argparse
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import fmean, median
from typing import Any, TypeVar

import numpy as np
from harness import Bench, print_columns, warm_bench

from indexer.appearance.embeddings import Embeddings, quantised, unit
from indexer.context import Context, open_context
from indexer.db import embeddings, places, queries
from indexer.db.copying import copy_rows
from indexer.db.embeddings import Embedded
from indexer.db.examples import Answer
from indexer.db.places import Place
from indexer.db.search import Question
from indexer.jobs import nearest, similar, teaching, wall
from indexer.pipeline.stages.embed import SCENE_PERIOD_MS, SceneEmbeddingRow, TrackEmbeddingRow
from indexer.structures.geometry import Box, Size
from indexer.structures.masks import Mask
from indexer.utils.packaged import DEFAULT_ENCODER

T = TypeVar("T")
HERE = Path(__file__).parent
STEP_OPERATIONS, OPERATION_MS, QUERIES, ROUNDS, LIMIT = 100, 5_760_000, 20, 3, 20
WHOLE_OPERATIONS = 100  # these have all their instances, and the sizes are measured on them
EXACT_CANDIDATES = 5000
MASK_BYTES = 900  # of a row of store.mask, with its index entry
HANDS = Box(0.1, 0.2, 0.25, 0.3), Box(0.3, 0.4, 0.45, 0.5)
LOOKS = unit(np.random.default_rng(0).normal(size=(40, 128)))  # by instrument_id, and then the further ones
SEALER, BLEEDING, FIRST_PHASE = 20, 21, 22
POSES = unit(np.random.default_rng(1).normal(size=(16, 128))) / 4


def is_sealer(name: str, track_id: int) -> bool:
    return name == "Bipolar" and track_id % 3 == 0


def is_bleeding(run_id: int, start_ms: int) -> bool:
    return (start_ms // 60_000 + run_id) % 10 == 0


def drawn(rng: np.random.Generator, looks: list[int], memory: float) -> Embeddings:
    """Returns one operation's embeddings. `memory` is the correlation of each pose with the one before."""
    fading = np.sqrt(1 - memory**2) * memory ** np.arange(64)
    poses = np.column_stack([np.convolve(rng.normal(size=len(looks)), fading, "same") for _ in POSES])
    own, noise = unit(rng.normal(size=128)), unit(rng.random((len(looks), 128), np.float32) - 0.5)
    return quantised(LOOKS[looks] + 0.4 * own + 0.8 * poses @ POSES + 0.4 * noise)


def generate(context: Context, cursor: Any, after: int, until: int) -> None:
    masks = [rle.counts for hand in HANDS if (rle := Mask.ellipse(hand).encode(Size(1920, 1080)))]
    starts = range(0, OPERATION_MS, SCENE_PERIOD_MS)
    for first in range(after + 1, until, STEP_OPERATIONS):
        values = {"first": first, "last": first + STEP_OPERATIONS - 1, "last_whole": WHOLE_OPERATIONS, "masks": masks}
        for script in ("hospital.sql", "teaching_at_scale.sql"):
            cursor.execute((HERE / script).read_text(), values)
        with context.database.transaction() as connection:
            for run_id in range(first, first + STEP_OPERATIONS):
                rng = np.random.default_rng(run_id)
                sql = """SELECT track_id, first_frame, instrument_id, name
                           FROM store.track JOIN store.instrument USING (instrument_id) WHERE run_id = %s ORDER BY 1"""
                cursor.execute(sql, [run_id])
                tracks = cursor.fetchall()
                looks = [SEALER if is_sealer(name, track_id) else look for track_id, _, look, name in tracks]
                vectors = map(bytes, drawn(rng, looks, 0))
                rows = [TrackEmbeddingRow(row[0], row[1], vector) for row, vector in zip(tracks, vectors, strict=True)]
                copy_rows(connection, "track_embedding", run_id, rows)
                looks = [BLEEDING if is_bleeding(run_id, ms) else FIRST_PHASE + ms // 600_000 for ms in starts]
                vectors = map(bytes, drawn(rng, looks, 0.9))
                scenes = [SceneEmbeddingRow(ms, ms // 40, vector) for ms, vector in zip(starts, vectors, strict=True)]
                copy_rows(connection, "scene_embedding", run_id, scenes)
    cursor.execute("VACUUM ANALYZE")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def sizes(cursor: Any) -> dict[str, str]:
    """The generated index has few masks, so theirs is the size that they would have."""
    cursor.execute("""
        SELECT sum(bytes) FILTER (WHERE relname ~ '^(track|scene)_embedding_'),
               sum(bytes) FILTER (WHERE relname !~ '^((track|scene)_embedding|mask)_'),
               (SELECT sum(instances) FROM archive.usage_spans)
          FROM pg_class, pg_total_relation_size(oid) bytes WHERE relnamespace = 'store'::regnamespace AND relkind = 'r'
           AND relname <> 'weights'""")
    embedded, rest, instances = map(float, cursor.fetchone())
    return {
        "The embeddings of one operation": f"{embedded / WHOLE_OPERATIONS / 1e6:.2f} MB",
        "As a share of the index; of one without masks": (
            f"{embedded / (rest + instances * MASK_BYTES):.1%}; {embedded / rest:.0%}"
        ),
    }


def exact_matches(context: Context, asked: list[Place], operations: int) -> Iterator[list[similar.Match]]:
    """Yields for each place what `similar` should find, from comparing it with every embedding."""
    is_scene = asked[0].is_scene
    kind = embeddings.kind_of(is_scene)
    with context.database.transaction() as connection:
        vectors = [embeddings.of_items(connection, kind, [places.item_at(connection, at)]).vectors for at in asked]
        best = [embeddings.of_runs(connection, kind, [])] * len(asked)
        for first in range(1, operations, STEP_OPERATIONS):
            step = embeddings.of_runs(connection, kind, range(first, first + STEP_OPERATIONS))
            for number, place in enumerate(asked):
                is_other = step.run_ids != place.video_id
                joined = Embedded(
                    np.concatenate([best[number].run_ids, step.run_ids[is_other]]),
                    np.concatenate([best[number].keys, step.keys[is_other]]),
                    np.concatenate([best[number].vectors, step.vectors[is_other]]),
                )
                best[number], _ = nearest.best_of(joined, vectors[number], EXACT_CANDIDATES)
        for found, vector in zip(best, vectors, strict=True):
            ranked = nearest.best_of(found, vector, EXACT_CANDIDATES) if is_scene else nearest.reranked(found, vector)
            hits = similar.hits_of(connection, *ranked, Question(), is_scene=is_scene)
            yield similar.best_spans(hits, LIMIT, similar.MIN_PER_OPERATION, 0)


def measure_similar(bench: Bench, context: Context, operations: int, *, is_scene: bool) -> dict[str, str]:
    def find(place: Place) -> list[similar.Match]:
        with context.database.transaction() as connection:
            return similar.find_similar(context, connection, place, Question(), LIMIT).matches

    pixel = () if is_scene else (720, 486)  # on the second hand
    asked = [Place(1 + n * operations // QUERIES, n * 4 * 64_000, *pixel) for n in range(QUERIES)]
    _, first_seconds = timed(partial(find, asked[0]))
    answers, seconds = zip(*(timed(partial(find, place)) for place in asked), strict=True)
    shares = [
        len({match[-2:] for match in found} & {match[-2:] for match in exact}) / len(exact)
        for found, exact in zip(answers, exact_matches(context, asked, operations), strict=True)
    ]
    at = ("--at", ",".join(map(str, pixel))) if pixel else ()
    command = median(bench.timed("similar", "/none/1", 0, *at) for _ in range(3))
    what = "a scene" if is_scene else "an instrument"
    return {
        f"`similar` for {what}: median; slowest of {QUERIES}": f"{median(seconds):.2f} s; {max(seconds):.2f} s",
        f"The same for {what}, as a command with its start": f"{command:.2f} s",
        f"Its share of the exact first twenty, for {what}": f"{fmean(shares):.0%}",
        f"The first search for {what}, which builds the cache": f"{first_seconds:.1f} s",
    }


def slowest_search_during(context: Context, work: Callable[[], object]) -> tuple[float, float]:
    """Returns the time of the work, and that of the slowest of the searches that run meanwhile."""
    done, times = threading.Event(), [0.0]

    def search() -> None:
        with context.database.transaction() as connection:
            queries.records(connection, Question(instrument="Bipolar").checked(connection).newest(0, 25))

    def keep_searching() -> None:
        while not done.wait(0.5):
            times.append(timed(search)[1])

    searcher = threading.Thread(target=keep_searching)
    searcher.start()
    try:
        return timed(work)[1], max(times)
    finally:
        done.set()
        searcher.join()


def measure_teaching(context: Context, cursor: Any, name: str, first: Place) -> dict[str, str]:
    """Teaches a name from one example, by answering some rounds of the wall rightly."""

    def next_round() -> list[wall.Candidate]:
        with context.database.transaction() as connection:
            return wall.next_round(context, connection, name, answers, is_scene=first.is_scene)

    def is_right(view: places.View) -> bool:
        if view.track_id is None:
            return is_bleeding(view.place.video_id, view.place.time_ms)
        sql = """SELECT name FROM store.track JOIN store.instrument USING (instrument_id)
                  WHERE (run_id, track_id) = (%s, %s)"""
        cursor.execute(sql, [view.place.video_id, view.track_id])
        return is_sealer(cursor.fetchone()[0], view.track_id)

    answers, round_seconds = [Answer(first, name)], []
    for _ in range(ROUNDS):
        candidates, seconds = timed(next_round)
        answers += [Answer(candidate.view.place, name, is_right(candidate.view)) for candidate in candidates]
        round_seconds.append(seconds)
    _, preview_seconds = timed(partial(teaching.preview, context, answers))
    apply_seconds, search_seconds = slowest_search_during(context, partial(teaching.apply, context, answers))
    with context.database.transaction() as connection:
        spans = Question(instrument=name).checked(connection).spans()
        found = sum(1 for _ in queries.read_only(connection, spans))
    return {
        f"{name}: the slowest of {ROUNDS} rounds": f"{max(round_seconds):.2f} s",
        f"{name}: the preview": f"{preview_seconds:.1f} s",
        f"{name}: applying it; the spans that it gets": f"{apply_seconds:.0f} s; {found:,}",
        f"{name}: the slowest search meanwhile": f"{search_seconds:.2f} s",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--operations", type=int, default=10_000, help="a multiple of 100")
    parser.add_argument("--encoder", type=Path, default=DEFAULT_ENCODER)
    options = parser.parse_args()
    with warm_bench(f'recipe.encoder = "{options.encoder.absolute()}"') as bench, bench.cursor() as cursor:
        context = open_context()
        cursor.execute("SET synchronous_commit = off; SET jit = off")
        generate(context, cursor, 0, WHOLE_OPERATIONS)
        figures = sizes(cursor)
        generate(context, cursor, WHOLE_OPERATIONS, options.operations)
        for is_scene in (False, True):
            figures |= measure_similar(bench, context, options.operations, is_scene=is_scene)
        sql = """SELECT run_id, first_ms FROM store.track JOIN store.instrument USING (instrument_id)
                  WHERE name = 'Bipolar' AND track_id % 3 = 0 LIMIT 1"""
        cursor.execute(sql)
        run_id, first_ms = cursor.fetchone()
        figures |= measure_teaching(context, cursor, "Sealer-Divider", Place(run_id, first_ms, 720, 486))
        figures |= measure_teaching(context, cursor, "Bleeding", Place(10, 0))
        print_columns({f"{options.operations:,} operations": figures})


if __name__ == "__main__":
    main()
