"""The decoder process. It answers requests until its owner closes the connection or dies."""

import sys
import time
from contextlib import suppress
from typing import BinaryIO

import av
import cv2

from indexer.errors import IndexerError, UnreadableVideoError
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
from indexer.utils.decoder_process import Failed, Owner
from indexer.video.container import probe
from indexer.video.digest import footage_digest
from indexer.video.fixes import check
from indexer.video.source import open_file


class Worker:
    def __init__(self, owner: Owner, ring_descriptor: int) -> None:
        self._owner = owner
        self._ring_descriptor = ring_descriptor
        self._heartbeat = owner.heartbeat

    def serve(self) -> None:
        self._heartbeat()
        while True:
            request = self._owner.receive()
            if request is not None:  # None is a late answer to a batch
                self._owner.send(self._answer(request))

    def _answer(self, request: ProbeRequest | DigestRequest | CheckRequest | ReadRequest) -> object:
        try:
            with open_file(request.path) as file:
                if isinstance(request, DigestRequest):
                    return footage_digest(file, self._heartbeat)
                if isinstance(request, CheckRequest):
                    return check(file, request.facts, self._heartbeat)
                return probe(file) if isinstance(request, ProbeRequest) else self._read(file, request)
        except IndexerError as error:
            return error
        except av.InvalidDataError as error:
            return UnreadableVideoError(f"damaged: {error.strerror}")
        except (EOFError, BrokenPipeError):
            raise  # the owner has gone
        except Exception as error:
            return Failed.of(error)

    def _read(self, file: BinaryIO, request: ReadRequest) -> Finished:
        started = time.process_time()
        ring = map_ring(self._ring_descriptor, request.picture)
        batch: list[Sample] = []
        sent, preceding = 0, None
        decode, scene = DecodeStage(file, request, self._heartbeat), SceneStage(request.inside_ms)
        start = warm_up_start(request.first_sample)
        for number, (sample, pixels) in enumerate(decode.samples(start), start):
            described = scene.process(sample, pixels, ring[sent % RING_BATCHES, len(batch)])
            if number >= request.first_sample:
                batch.append(described)
            elif number == request.first_sample - 1:
                preceding = described, ring[0, 0].copy()
            if len(batch) == BATCH_SAMPLES:
                self._owner.send(Filled(sent % RING_BATCHES, batch, None if sent else preceding))
                batch.clear()
                sent += 1
                if sent >= RING_BATCHES:
                    self._owner.receive()
        if batch:
            self._owner.send(Filled(sent % RING_BATCHES, batch, None if sent else preceding))
        ending = Ending(decode.end_ms, decode.is_cut_off, decode.clock_origin)
        return Finished(decode.decoder, time.process_time() - started, ending)


def main() -> None:
    owner = Owner()
    cv2.setNumThreads(0)
    with suppress(EOFError, ConnectionError):
        Worker(owner, int(sys.argv[2])).serve()


if __name__ == "__main__":
    main()
