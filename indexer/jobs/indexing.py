"""Indexes many videos side by side. Each worker thread has a decoder process, and all share one model."""

import functools
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace

from indexer.context import Context
from indexer.db.recipes import StoredRecipe
from indexer.db.upgrades import add_throughput
from indexer.jobs.one_video import VideoJob
from indexer.jobs.outcomes import Observer, Report, Result
from indexer.jobs.recipe_choice import Choice, stored_weights
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.stage import Models

MAX_WORKERS = 8  # beyond that, the workers wait for the interpreter, and the cores go to decoder threads
MAX_DECODER_THREADS = 16  # in all; they outrun the interpreter, and each holds frames, 25 MB of them at 4K
BUSY_PAUSE_SECONDS = 0.5

log = logging.getLogger(__name__)


def models_on_demand(context: Context, recipe: StoredRecipe) -> Callable[[], Models]:
    """Returns a function that loads the models once. So they can load while the first frames are being decoded."""
    lock = threading.Lock()

    @functools.cache
    def load() -> Models:
        choice = Choice(recipe.recipe, functools.partial(stored_weights, context.database))
        loaded = choice.load(context.home, context.settings.runtime)
        for model in loaded.values():
            log.info("Recipe %d: model %s, %s.", recipe.recipe_id, model.spec.name, model.description)
        return loaded

    def models() -> Models:
        with lock:
            return load()

    return models


def index_videos(
    context: Context,
    recipe: StoredRecipe,
    video_ids: Sequence[int],
    observer: Observer,
    *,
    go_live: bool = False,
    deadline: float = float("inf"),
    spare_decoders: Sequence[Decoder] = (),
) -> Report:
    """Indexes the videos, and returns when each has an outcome.

    It waits for a video that another writer has, in case that writer dies.
    """
    started = time.monotonic()
    runtime = context.settings.runtime
    workers = max(min(len(video_ids), runtime.cores, MAX_WORKERS), 1)
    models = models_on_demand(context, recipe)
    waiting = deque(video_ids)
    outcomes = []
    lock = threading.Lock()
    announce_wait = functools.cache(lambda video_id: log.info("Video %d: waiting for another writer.", video_id))

    def take() -> int | None:
        with lock:
            return waiting.popleft() if waiting else None

    def work(job: VideoJob, decoder: Decoder) -> None:
        while not job.stopping.is_set() and (video_id := take()) is not None:
            outcome = job.index(video_id, decoder)
            if outcome.result == Result.BUSY:
                announce_wait(video_id)
                waiting.append(video_id)
                job.stopping.wait(BUSY_PAUSE_SECONDS / max(len(waiting), 1))
                continue
            outcomes.append(outcome)
            observer.finished(outcome)

    with ExitStack() as stack:
        context = replace(context, database=stack.enter_context(context.database.reusing(workers)))
        threads = min(runtime.cores, MAX_DECODER_THREADS) // workers
        job = VideoJob(context, recipe, models, go_live, deadline, threads, observer.advanced)
        decoders = list(spare_decoders[:workers])
        decoders += [stack.enter_context(Decoder(runtime.stall_seconds)) for _ in range(workers - len(decoders))]
        pool = stack.enter_context(ThreadPoolExecutor(workers))
        futures = [pool.submit(work, job, decoder) for decoder in decoders]
        try:
            for future in wait(futures, return_when=FIRST_EXCEPTION).done:
                future.result()
        except BaseException:
            job.stopping.set()
            for decoder in decoders:
                decoder.interrupt()
            raise
        report = Report(outcomes, job.stopwatch.totals())
        if len(report.having(Result.INDEXED)) == len(video_ids):
            with context.database.transaction() as connection:
                add_throughput(connection, video_ids, round((time.monotonic() - started) * 1000))
    return report
