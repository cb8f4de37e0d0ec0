"""Indexes one video, from the point that its run has reached."""

import logging
import shutil
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import catalog, corrections, lease, runs
from indexer.db.chunks import write_chunk
from indexer.db.completion import complete
from indexer.db.recipes import StoredRecipe
from indexer.errors import DecoderLostError, OutOfSpaceError, TransientError, UnreadableVideoError
from indexer.jobs.outcomes import Outcome, Result
from indexer.pipeline.analysis import Analysis
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stage import Models
from indexer.pipeline.stopwatch import Stopwatch
from indexer.structures.files import FileState, first_current
from indexer.utils.retries import with_retries

GB = 10**9

log = logging.getLogger(__name__)


@dataclass
class VideoJob:
    """Indexes videos one at a time. The worker threads of a command share one job."""

    context: Context
    recipe: StoredRecipe
    models: Callable[[], Models]
    go_live: bool = False
    deadline: float = float("inf")
    decoder_threads: int = 1
    report: Callable[[int, int], None] = lambda video_id, time_ms: None
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    stopping: threading.Event = field(default_factory=threading.Event)

    def index(self, video_id: int, decoder: Decoder) -> Outcome:
        """Indexes a video, and tries again after transient errors."""
        try:
            return with_retries(f"Video {video_id}", lambda: self._attempt(video_id, decoder))
        except DecoderLostError as error:
            with self.context.database.transaction() as connection:
                catalog.set_aside(connection, video_id, f"{error}, on every attempt")
            return Outcome(video_id, Result.SET_ASIDE, f"{error}, on every attempt")
        except TransientError as error:
            # If the database itself is what failed, this ends the job: every other video would fail slowly too.
            with self.context.database.transaction() as connection:
                catalog.note_fault(connection, video_id, f"{error}; it will be tried again")
            return Outcome(video_id, Result.FAILED, str(error))

    def must_stop(self) -> bool:
        return self.stopping.is_set() or time.time() >= self.deadline

    def _attempt(self, video_id: int, decoder: Decoder) -> Outcome:
        if self.must_stop():
            return Outcome(video_id, Result.POSTPONED)
        with self.context.database.connect() as connection, lease.kept_alive(connection):
            with connection.begin():
                if not lease.claim(connection, video_id):
                    return Outcome(video_id, Result.BUSY)
                self._check_space(connection)
                run = runs.begin(connection, video_id, self.recipe.recipe_id)
                files = self.context.files_of(connection, video_id)
            if run is None:
                return Outcome(video_id, Result.NOT_NEEDED)
            file = first_current(files)
            if file is None:
                return Outcome(video_id, Result.CHANGED, "its file has changed or gone since it was found")
            if run.next_sample:
                log.info("Video %d: resuming at sample %d.", video_id, run.next_sample)

            problem = None
            try:
                if not self._write_chunks(connection, run, file, decoder):
                    return Outcome(video_id, Result.POSTPONED)
            except UnreadableVideoError as error:
                problem = str(error)
            except DecoderLostError:
                if self.stopping.is_set():  # we killed it ourselves
                    return Outcome(video_id, Result.POSTPONED)
                raise
            with self.stopwatch.timing("store"), connection.begin():
                if not first_current([file]):
                    runs.discard(connection, run)
                    return Outcome(
                        video_id, Result.CHANGED, "it changed while it was indexed; the result was discarded"
                    )
                if problem:
                    catalog.set_aside(connection, video_id, problem)
                    runs.discard(connection, run)
                    return Outcome(video_id, Result.SET_ASIDE, problem)
                assert decoder.finished
                complete(connection, run, decoder.finished.ending, go_live=self.go_live)
            return Outcome(video_id, Result.INDEXED, f"with {decoder.finished.decoder}")

    def _write_chunks(self, connection: Connection, run: runs.Run, file: FileState, decoder: Decoder) -> bool:
        """Analyses and stores the rest of the video. Returns False if it had to stop before the end."""
        runtime = self.context.settings.runtime
        with connection.begin():
            inside_ms = tuple(corrections.of_video(connection, run.video_id).inside_ms)
        request = ReadRequest.at_rate(
            file.path,
            run.fps,
            run.next_sample,
            runtime.decoder,
            self.decoder_threads,
            picture=self.recipe.recipe.picture_size,
            inside_ms=inside_ms,
        )
        batches = decoder.read(request)
        analysis = Analysis(self.models(), self.recipe.recipe, run.saved_state, self.stopwatch)
        for chunk in analysis.chunks(batches, run.next_sample):
            if not first_current([file]):
                raise UnreadableVideoError("it changed")
            with self.stopwatch.timing("store"), connection.begin():
                self._check_space(connection)
                write_chunk(connection, run, chunk)
            self.report(run.video_id, chunk.samples[-1].end_ms)
            if self.must_stop():
                return False
        assert decoder.finished
        self.stopwatch.add("decode", decoder.finished.cpu_seconds)
        return True

    def _check_space(self, connection: Connection) -> None:
        limits = self.context.settings.storage
        resume = "Indexing has stopped, and will resume where it was."
        if (
            self.context.database.is_private
            and (free := shutil.disk_usage(self.context.home).free) < limits.min_free_gb * GB
        ):
            raise OutOfSpaceError(
                f"The disk has {free / GB:.2f} GB free, under storage.min_free_gb = {limits.min_free_gb:g}. {resume}"
            )
        if limits.max_database_gb and runs.database_bytes(connection) > limits.max_database_gb * GB:
            raise OutOfSpaceError(
                f"The database has reached storage.max_database_gb = {limits.max_database_gb:g}. {resume}"
            )
