"""Runs all the page's decoding in child processes, so that a decoder that hangs or crashes costs only one request."""

import asyncio
import queue
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from indexer.context import Context
from indexer.errors import DecoderLostError, TransientError
from indexer.jobs.page_decoder import CANCEL, FINISHED, MODULE, Item, Task
from indexer.settings import Settings
from indexer.utils.decoder_process import DecoderProcess
from indexer.utils.wording import counted

MAX_PROCESSES_OF_A_KIND = 8
WARM_PROCESSES = 2
REUSE_WAIT_SECONDS = 0.3  # for a process whose task was just cancelled; a new one takes longer to start
PLAYER_WAIT_SECONDS = 2  # a player that seeks asks again before its old stream has ended
MAX_UNREAD_SECONDS = 60  # a browser that reads nothing for so long loses its stream
# Long work gives way to searches and single frames. Only a little, or indexing on the same machine would starve it.
NICENESS = 3
T = TypeVar("T")


class Kind(Enum):
    """Each kind of work has its own limit, so that none has to wait for another."""

    PLAYING = auto()
    FRAME = auto()
    THUMBNAIL = auto()
    CLIP = auto()


class Job:
    """Carries one task's items from a process to a request, no faster than the request takes them."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._loop = asyncio.get_running_loop()
        self._messages: asyncio.Queue[object] = asyncio.Queue()
        self._room = threading.Semaphore(2)
        self._lock = threading.Lock()
        self._process: DecoderProcess | None = None  # while it works on this job
        self.is_cancelled = False

    async def items(self) -> AsyncIterator[Any]:
        while isinstance(message := await self._messages.get(), Item):
            yield message.value
            self._room.release()
        if isinstance(message, Exception):
            raise message

    def deliver(self, message: object) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._messages.put_nowait, message)

    def cancel(self) -> None:
        with self._lock:
            if self._process and not self.is_cancelled:
                self._process.send(CANCEL)
            self.is_cancelled = True
        self._room.release()

    def run_in(self, process: DecoderProcess) -> None:
        """Returns when the process is free again, or is lost."""
        with self._lock:
            if self.is_cancelled:
                return
            self._process = process
            process.send(self._task)
        try:
            while isinstance(message := process.receive(self._task.settings.playback.stall_seconds), Item):
                if not self.is_cancelled and not self._room.acquire(timeout=MAX_UNREAD_SECONDS):
                    self.cancel()
                if not self.is_cancelled:
                    self.deliver(message)
        except DecoderLostError as error:
            raise TransientError(f"This video cannot be shown now: {error}.") from error
        finally:
            with self._lock:
                self._process = None
        process.raise_if_error(message)


class DecoderPool:
    def __init__(self, settings: Settings) -> None:
        cores = min(settings.runtime.cores, MAX_PROCESSES_OF_A_KIND)
        self._max_players = settings.playback.max_players
        limits = dict.fromkeys(Kind, max(cores, 2)) | {Kind.PLAYING: self._max_players}
        self._turns = {kind: asyncio.Semaphore(limit) for kind, limit in limits.items()}
        self._threads = ThreadPoolExecutor(sum(limits.values()))  # they never end, so neither do their children
        self._idle: queue.LifoQueue[DecoderProcess] = queue.LifoQueue()
        self._processes: list[DecoderProcess] = []

    def __enter__(self) -> "DecoderPool":
        for _ in range(WARM_PROCESSES):
            self._idle.put(process := self._new_process())
            process.start()
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()

    async def start(self, kind: Kind, job: Job) -> None:
        """Waits for the job's turn, and starts it. A player past the limit is refused."""
        try:
            await asyncio.wait_for(self._turns[kind].acquire(), PLAYER_WAIT_SECONDS if kind is Kind.PLAYING else None)
        except TimeoutError:
            raise TransientError(
                f"The server is already playing {counted(self._max_players, 'video')}, which is its limit. "
                "Try again in a moment. You can still search, and step through the frames."
            ) from None
        running = asyncio.wrap_future(self._threads.submit(self._run, job))
        running.add_done_callback(lambda _: self._turns[kind].release())

    def _new_process(self) -> DecoderProcess:
        self._processes.append(process := DecoderProcess(MODULE))
        return process

    def _run(self, job: Job) -> None:
        try:
            process = self._idle.get(timeout=REUSE_WAIT_SECONDS)
        except queue.Empty:
            process = self._new_process()
        ending: object = FINISHED
        try:
            if not process.is_running:
                process.start()
            job.run_in(process)
        except Exception as error:
            ending = error
        self._idle.put(process)
        job.deliver(TransientError("The request was given up.") if job.is_cancelled else ending)


@dataclass
class RequestDecoders:
    """Runs functions whose first parameter is a context in the decoder processes, for one request."""

    request: Request

    async def stream(
        self, kind: Kind, context: Context, work: Callable[..., Any], *arguments: Any
    ) -> AsyncIterator[Any]:
        """Yields the items of a generator. The work stops when the browser goes away."""
        job = Job(Task.of(context, work, arguments, 0 if kind is Kind.FRAME else NICENESS))
        self._watcher = asyncio.create_task(self._cancel_at_the_end(job))
        await self.request.app.state.decoders.start(kind, job)
        async for item in job.items():
            yield item

    async def call(self, kind: Kind, context: Context, work: Callable[..., T], *arguments: Any) -> T:
        (result,) = [item async for item in self.stream(kind, context, work, *arguments)]
        return result

    async def _cancel_at_the_end(self, job: Job) -> None:
        try:
            while (await self.request.receive())["type"] != "http.disconnect":
                pass
        finally:
            job.cancel()


async def decoders_of(request: Request) -> RequestDecoders:
    return RequestDecoders(request)


Decoders = Annotated[RequestDecoders, Depends(decoders_of)]
