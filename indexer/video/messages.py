"""What passes between a decoder process and its owner."""

import mmap
from dataclasses import dataclass

import numpy as np

from indexer.records.frames import Sample
from indexer.records.geometry import Pixels, Size

BATCH_SAMPLES = 16
RING_BATCHES = 3


@dataclass(frozen=True)
class ProbeRequest:
    path: bytes


@dataclass(frozen=True)
class ReadRequest:
    path: bytes
    picture: Size
    fps: float | None  # None for every frame
    first_sample: int = 0
    decoder: str = "pyav"
    threads: int = 1


@dataclass(frozen=True)
class Filled:
    """A batch lies in the ring. The owner answers when it has finished with it."""

    slot: int
    samples: list[Sample]


@dataclass(frozen=True)
class Finished:
    decoder: str
    cpu_seconds: float


def ring_bytes(picture: Size) -> int:
    return RING_BATCHES * BATCH_SAMPLES * picture.height * picture.width * 3


def map_ring(descriptor: int, picture: Size) -> Pixels:
    """The shared memory as (slot, sample, row, column, RGB)."""
    memory = np.frombuffer(mmap.mmap(descriptor, ring_bytes(picture)), np.uint8)
    return memory.reshape(RING_BATCHES, BATCH_SAMPLES, picture.height, picture.width, 3)
