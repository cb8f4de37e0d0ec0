"""The workers of one Python process. Each is a thread with a decoder process, and all share the models."""

import functools
import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace

from indexer.context import Context
from indexer.db.recipes import StoredRecipe
from indexer.jobs.one_video import VideoJob
from indexer.jobs.outcomes import Outcome
from indexer.jobs.recipe_choice import stored_choice
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.stage import Models

Progress = Callable[[int, int], None]  # a video's id, and the time up to which its rows are stored

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Assignment:
    """What one process does, and its share of the machine."""

    recipe: StoredRecipe
    go_live: bool
    deadline: float
    workers: int
    cores: int  # for the networks
    decoder_threads: int  # for each worker


def models_on_demand(context: Context, recipe: StoredRecipe) -> Callable[[], Models]:
    """Returns a function that loads the models once. So they can load while the first frames are being decoded."""
    lock = threading.Lock()

    @functools.cache
    def load() -> Models:
        loaded = stored_choice(context.database, recipe.recipe).load(context.home, context.settings.runtime)
        for model in filter(None, [loaded["model"], loaded.get("segmenter"), loaded.get("encoder")]):
            log.info("Recipe %d: model %s, %s.", recipe.recipe_id, model.spec.name, model.description)
        return loaded

    def models() -> Models:
        with lock:
            return load()

    return models


class Workers:
    """Indexes up to `assignment.workers` videos at a time in this process."""

    def __init__(
        self, context: Context, assignment: Assignment, report: Progress, spare_decoders: Sequence[Decoder] = ()
    ) -> None:
        self._resources = ExitStack()
        runtime = context.settings.runtime.model_copy(update={"cores": assignment.cores})
        settings = context.settings.model_copy(update={"runtime": runtime})
        database = self._resources.enter_context(context.database.reusing(assignment.workers))
        context = replace(context, settings=settings, database=database)
        self._job = VideoJob(
            context,
            assignment.recipe,
            models_on_demand(context, assignment.recipe),
            assignment.go_live,
            assignment.deadline,
            assignment.decoder_threads,
            report,
        )
        self._decoders = list(spare_decoders[: assignment.workers])
        while len(self._decoders) < assignment.workers:
            self._decoders.append(self._resources.enter_context(Decoder(runtime.stall_seconds)))

    def index(self, worker: int, video_id: int) -> Outcome:
        """Indexes a video with that worker's decoder. Each worker must be used by one thread only."""
        return self._job.index(video_id, self._decoders[worker])

    def cpu_seconds(self) -> dict[str, float]:
        """Returns the processor's time so far, by stage."""
        return self._job.stopwatch.totals()

    def interrupt(self) -> None:
        """Makes every call of `index` return soon. Any thread may call it."""
        self._job.stopping.set()
        for decoder in self._decoders:
            decoder.interrupt()

    def close(self) -> None:
        self._resources.close()
