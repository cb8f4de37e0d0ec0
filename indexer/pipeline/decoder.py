"""Owns one decoder process: starts it, reads its batches from shared memory, and kills it when it hangs."""

import os
from collections.abc import Generator

from indexer.pipeline.decoder_messages import (
    CheckRequest,
    DigestRequest,
    Filled,
    Finished,
    ProbeRequest,
    ReadRequest,
    map_ring,
)
from indexer.structures.files import CheckResult, FootageDigest, IndexedFacts, VideoInfo
from indexer.structures.frames import FrameBatch
from indexer.structures.geometry import Size
from indexer.utils.decoder_process import START_SECONDS, DecoderProcess


class Decoder:
    """Probes and reads videos in a process of its own, for one thread at a time.

    After a crash, the next request starts a new process.
    """

    worker_module = "indexer.pipeline.decoder_worker"

    def __init__(self, stall_seconds: float = START_SECONDS) -> None:
        self.stall_seconds = stall_seconds
        self._ring = os.memfd_create("pictures")
        self._process = DecoderProcess(self.worker_module, self._ring)
        self._is_busy = False  # a read that its caller left half done cannot be taken up again
        self.finished: Finished | None = None  # how the last complete read went

    def __enter__(self) -> "Decoder":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.close()
        os.close(self._ring)

    def warm_up(self) -> "Decoder":
        """Starts the process now, so that it loads its libraries while the owner does."""
        self._process.start()
        return self

    def probe(self, path: bytes) -> VideoInfo:
        self._request(ProbeRequest(path))
        info = self._receive()
        assert isinstance(info, VideoInfo)
        return info

    def digest(self, path: bytes) -> FootageDigest:
        """Returns what identifies the file's pictures in any container. It reads the whole file."""
        self._request(DigestRequest(path))
        digest = self._receive()
        assert isinstance(digest, FootageDigest)
        return digest

    def check(self, path: bytes, facts: IndexedFacts) -> CheckResult:
        """Tells whether a decoding fix affects the rows that are stored for a file. It reads little of the file."""
        self._request(CheckRequest(path, facts))
        result = self._receive()
        assert isinstance(result, CheckResult)
        return result

    def read(self, request: ReadRequest) -> Generator[FrameBatch]:
        """Returns the samples in batches. Decoding begins at once, and stays a few batches ahead of the caller."""
        self._request(request)
        return self._batches(request.picture)

    def interrupt(self) -> None:
        """Makes a waiting `probe` or `read` fail. Any thread may call it."""
        self._process.kill()

    def _batches(self, picture: Size) -> Generator[FrameBatch]:
        ring = map_ring(self._ring, picture)
        while isinstance(message := self._receive(), Filled):
            yield FrameBatch(message.samples, ring[message.slot, : len(message.samples)], message.preceding)
            self._process.send(None)
        assert isinstance(message, Finished)
        self.finished = message

    def _request(self, request: ProbeRequest | DigestRequest | CheckRequest | ReadRequest) -> None:
        if not self._process.is_running or self._is_busy:
            self._process.start()
        self._is_busy = True
        self._process.send(request)

    def _receive(self) -> object:
        message = self._process.receive(self.stall_seconds)
        self._is_busy = isinstance(message, Filled)
        self._process.raise_if_error(message)
        return message
