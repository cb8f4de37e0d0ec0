"""What passes between a decoder process and its owner."""

import mmap
from dataclasses import dataclass

import numpy as np

from indexer.records.frames import Ending, Sample
from indexer.records.geometry import PICTURE, Pixels

BATCH_SAMPLES = 16
RING_BATCHES = 3
RING_BYTES = RING_BATCHES * BATCH_SAMPLES * PICTURE.height * PICTURE.width * 3


@dataclass(frozen=True)
class ProbeRequest:
    path: bytes


@dataclass(frozen=True)
class ReadRequest:
    path: bytes
    fps: float | None  # None for every frame
    first_sample: int = 0
    decoder: str = "pyav"
    threads: int = 1

    @classmethod
    def at_rate(cls, path: bytes, fps: str, first_sample: int, decoder: str, threads: int) -> "ReadRequest":
        return cls(path, None if fps == "all" else float(fps), first_sample, decoder, threads)


@dataclass(frozen=True)
class Filled:
    """A batch lies in the ring. The owner answers when it has finished with it."""

    slot: int
    samples: list[Sample]


@dataclass(frozen=True)
class Finished:
    decoder: str
    cpu_seconds: float
    ending: Ending


def map_ring(descriptor: int) -> Pixels:
    """The shared memory as (slot, sample, row, column, RGB)."""
    memory = np.frombuffer(mmap.mmap(descriptor, RING_BYTES), np.uint8)
    return memory.reshape(RING_BATCHES, BATCH_SAMPLES, PICTURE.height, PICTURE.width, 3)
