"""What passes between a decoder process and its owner."""

import math
import mmap
import os
from dataclasses import dataclass
from typing import Any

import numpy as np

from indexer.structures.files import IndexedFacts
from indexer.structures.frames import Ending, Sample
from indexer.structures.geometry import PICTURE, Pixels, Size

BATCH_SAMPLES = 16
RING_BATCHES = 3


@dataclass(frozen=True)
class ProbeRequest:
    path: bytes


@dataclass(frozen=True)
class DigestRequest:
    path: bytes


@dataclass(frozen=True)
class CheckRequest:
    path: bytes
    facts: IndexedFacts


@dataclass(frozen=True)
class ReadRequest:
    path: bytes
    fps: float | None  # None for every frame
    first_sample: int = 0
    decoder: str = "pyav"
    threads: int = 1
    picture: Size = PICTURE  # the size to which each sample's field is drawn
    inside_ms: tuple[tuple[int, int], ...] = ()  # stretches that a person has declared to be inside the body

    @classmethod
    def at_rate(
        cls, path: bytes, fps: str, first_sample: int, decoder: str, threads: int, **more: Any
    ) -> "ReadRequest":
        return cls(path, None if fps == "all" else float(fps), first_sample, decoder, threads, **more)


@dataclass(frozen=True)
class Filled:
    """A batch lies in the ring. The owner answers when it has finished with it."""

    slot: int
    samples: list[Sample]
    preceding: tuple[Sample, Pixels] | None = None  # see FrameBatch


@dataclass(frozen=True)
class Finished:
    decoder: str
    cpu_seconds: float
    ending: Ending


def map_ring(descriptor: int, picture: Size) -> Pixels:
    """Returns the shared memory as (slot, sample, row, column, RGB). It grows if the pictures need more room."""
    shape = RING_BATCHES, BATCH_SAMPLES, picture.height, picture.width, 3
    size = math.prod(shape)
    if os.fstat(descriptor).st_size < size:
        os.ftruncate(descriptor, size)
    return np.frombuffer(mmap.mmap(descriptor, size), np.uint8).reshape(shape)
