"""Indexes many videos side by side: shares the cores among workers, and gives each worker its next video."""

import functools
import logging
import math
import threading
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

from indexer.context import Context
from indexer.db.recipes import StoredRecipe
from indexer.db.upgrades import add_throughput
from indexer.jobs import teaching
from indexer.jobs.outcomes import Observer, Report, Result
from indexer.jobs.worker_process import WorkerProcess
from indexer.jobs.workers import Assignment, Workers
from indexer.pipeline.decoder import Decoder

MAX_WORKERS = 32  # each holds a connection to the database, and PostgreSQL allows 100 by default
WORKERS_PER_PROCESS = 4  # more would wait for the interpreter
MAX_DECODER_THREADS = 16  # in all, unless there are more workers; each holds frames, 25 MB of them at 4K
BUSY_PAUSE_SECONDS = 0.5

log = logging.getLogger(__name__)


def share_out(videos: int, cores: int) -> list[int]:
    """Returns the number of workers in each process. The first process is the command's own."""
    workers = max(min(videos, cores, MAX_WORKERS), 1)
    processes = math.ceil(workers / WORKERS_PER_PROCESS)
    return [len(range(process, workers, processes)) for process in range(processes)]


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
    cores = context.settings.runtime.cores
    counts = share_out(len(video_ids), cores)
    threads = max(min(cores, MAX_DECODER_THREADS) // sum(counts), 1)
    own, *others = (Assignment(recipe, go_live, deadline, count, cores // len(counts), threads) for count in counts)
    waiting = deque(video_ids)
    outcomes = []
    lock, stopping = threading.Lock(), threading.Event()
    announce_wait = functools.cache(lambda video_id: log.info("Video %d: waiting for another writer.", video_id))

    def take() -> int | None:
        with lock:
            return waiting.popleft() if waiting else None

    def work(team: Workers | WorkerProcess, worker: int) -> None:
        while not stopping.is_set() and (video_id := take()) is not None:
            outcome = team.index(worker, video_id)
            if outcome.result == Result.BUSY:
                announce_wait(video_id)
                waiting.append(video_id)
                stopping.wait(BUSY_PAUSE_SECONDS / max(len(waiting), 1))
                continue
            outcomes.append(outcome)
            observer.finished(outcome)

    with ExitStack() as stack:
        teams: list[Workers | WorkerProcess] = []
        teams.append(stack.enter_context(closing(Workers(context, own, observer.advanced, spare_decoders))))
        teams += [stack.enter_context(closing(WorkerProcess(context, other, observer.advanced))) for other in others]
        pool = stack.enter_context(ThreadPoolExecutor(sum(counts)))
        futures = [
            pool.submit(work, team, worker)
            for team, count in zip(teams, counts, strict=True)
            for worker in range(count)
        ]
        try:
            for future in wait(futures, return_when=FIRST_EXCEPTION).done:
                future.result()
        except BaseException:
            stopping.set()
            for team in teams:
                team.interrupt()
            raise
        cpu_seconds: defaultdict[str, float] = defaultdict(float)
        for team in teams:
            for stage, seconds in team.cpu_seconds().items():
                cpu_seconds[stage] += seconds
    report = Report(outcomes, dict(cpu_seconds))
    if len(report.having(Result.INDEXED)) == len(video_ids):
        with context.database.transaction() as connection:
            add_throughput(connection, video_ids, round((time.monotonic() - started) * 1000))
    teaching.catch_up(context)
    return report
