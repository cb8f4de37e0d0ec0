"""The decoder process. It answers requests until its owner closes the connection or dies."""

import sys
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import BinaryIO

import av
import cv2

from indexer.errors import IndexerError, TransientError, UnreadableVideoError
from indexer.pipeline.decoder_messages import (
    BATCH_SAMPLES,
    RING_BATCHES,
    CheckRequest,
    DigestRequest,
    Filled,
    Finished,
    ProbeRequest,
    ReadRequest,
    map_ring,
)
from indexer.pipeline.stages.decode import DecodeStage
from indexer.pipeline.stages.scene import SceneStage, warm_up_start
from indexer.structures.frames import Ending, Sample
from indexer.utils.lifetime import end_with_parent
from indexer.video.container import probe
from indexer.video.digest import footage_digest
from indexer.video.fixes import check
from indexer.video.packets import is_the_disks_fault

HEARTBEAT_SECONDS = 0.25


class Worker:
    def __init__(self, owner: Connection, ring_descriptor: int) -> None:
        self._owner = owner
        self._ring_descriptor = ring_descriptor
        self._next_heartbeat = 0.0

    def serve(self) -> None:
        self._heartbeat()
        while True:
            request = self._owner.recv()
            if request is not None:  # None is a late answer to a batch
                self._owner.send(self._answer(request))

    def _answer(self, request: ProbeRequest | DigestRequest | CheckRequest | ReadRequest) -> object:
        try:
            with open(request.path, "rb") as file:
                if isinstance(request, DigestRequest):
                    return footage_digest(file, self._heartbeat)
                if isinstance(request, CheckRequest):
                    return check(file, request.facts)
                return probe(file) if isinstance(request, ProbeRequest) else self._read(file, request)
        except IndexerError as error:
            return error
        except (OSError, av.FFmpegError) as error:
            if isinstance(error, av.FFmpegError) and not is_the_disks_fault(error):
                return UnreadableVideoError(f"damaged: {error.strerror}")
            return TransientError(f"cannot be read: {error.strerror}")

    def _heartbeat(self) -> None:
        if (now := time.monotonic()) > self._next_heartbeat:
            self._next_heartbeat = now + HEARTBEAT_SECONDS
            self._owner.send(None)

    def _read(self, file: BinaryIO, request: ReadRequest) -> Finished:
        started = time.process_time()
        ring = map_ring(self._ring_descriptor, request.picture)
        batch: list[Sample] = []
        sent = 0
        decode, scene = DecodeStage(file, request, self._heartbeat), SceneStage(request.inside_ms)
        start = warm_up_start(request.first_sample)
        for number, (sample, pixels) in enumerate(decode.samples(start), start):
            described = scene.process(sample, pixels, ring[sent % RING_BATCHES, len(batch)])
            if number >= request.first_sample:
                batch.append(described)
            if len(batch) == BATCH_SAMPLES:
                self._owner.send(Filled(sent % RING_BATCHES, batch))
                batch.clear()
                sent += 1
                if sent >= RING_BATCHES:
                    self._owner.recv()
        if batch:
            self._owner.send(Filled(sent % RING_BATCHES, batch))
        ending = Ending(decode.end_ms, decode.is_cut_off, decode.clock_origin)
        return Finished(decode.decoder, time.process_time() - started, ending)


if __name__ == "__main__":
    # A decoder that hangs would never notice that its owner has gone.
    end_with_parent()
    cv2.setNumThreads(0)
    with suppress(EOFError, ConnectionError):
        Worker(Connection(int(sys.argv[1])), int(sys.argv[2])).serve()
