"""Indexes many videos side by side. Each lane has a decoder process, and all share one model."""

import functools
import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack

from indexer.db.recipes import StoredRecipe
from indexer.jobs.context import Context
from indexer.jobs.one_video import VideoJob
from indexer.jobs.outcomes import Observer, Report, Result
from indexer.jobs.recipe_choice import stored_weights
from indexer.video.decoder import Decoder
from indexer.vision.detect import Detector, load_detector

MOST_LANES = 8  # beyond that, the lanes wait for the interpreter, and the cores go to decoder threads
BUSY_PAUSE_SECONDS = 0.5

log = logging.getLogger(__name__)


def detector_on_demand(context: Context, recipe: StoredRecipe) -> Callable[[], Detector]:
    """The model loads while the first frames are being decoded."""
    model, turn = recipe.recipe.model, threading.Lock()

    @functools.cache
    def load() -> Detector:
        fetch = functools.partial(stored_weights, context.database, model)
        loaded = load_detector(model, fetch, context.home, context.settings.runtime)
        log.info("Recipe %d: model %s, %s.", recipe.recipe_id, model.name, loaded.engine.description)
        return loaded

    def detector() -> Detector:
        with turn:
            return load()

    return detector


def index_videos(
    context: Context,
    recipe: StoredRecipe,
    video_ids: Sequence[int],
    observer: Observer,
    *,
    go_live: bool = False,
    deadline: float = float("inf"),
    spare_decoder: Decoder | None = None,
) -> Report:
    """Returns when every video has an outcome. One that another writer has is waited for, in case that one dies."""
    runtime = context.settings.runtime
    lanes = max(min(len(video_ids), runtime.cores, MOST_LANES), 1)
    detector = detector_on_demand(context, recipe)
    job = VideoJob(context, recipe, detector, go_live, deadline, runtime.cores // lanes, observer.advanced)
    waiting, outcomes, turn = deque(video_ids), [], threading.Lock()
    announce_wait = functools.cache(lambda video_id: log.info("Video %d: waiting for another writer.", video_id))

    def take() -> int | None:
        with turn:
            return waiting.popleft() if waiting else None

    def lane(decoder: Decoder) -> None:
        while not job.stopping.is_set() and (video_id := take()) is not None:
            outcome = job.index(video_id, decoder)
            if outcome.result == Result.BUSY:
                announce_wait(video_id)
                waiting.append(video_id)
                job.stopping.wait(BUSY_PAUSE_SECONDS / len(waiting or [0]))
                continue
            outcomes.append(outcome)
            observer.finished(outcome)

    with ExitStack() as stack:
        decoders = [spare_decoder] if spare_decoder else []
        decoders += [stack.enter_context(Decoder(runtime.stall_seconds)) for _ in range(lanes - len(decoders))]
        pool = stack.enter_context(ThreadPoolExecutor(lanes))
        futures = [pool.submit(lane, decoder) for decoder in decoders]
        try:
            for future in wait(futures, return_when=FIRST_EXCEPTION).done:
                future.result()
        except BaseException:
            job.stopping.set()
            for decoder in decoders:
                decoder.interrupt()
            raise
    return Report(outcomes, job.stopwatch.totals())
