"""Runs the analysis stages on one video's batches of pictures, and cuts the results into chunks."""

import json
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from typing import Any

from indexer.pipeline.stage import BaseStage, Frame, Models
from indexer.pipeline.stages import ANALYSIS_STAGES
from indexer.pipeline.stopwatch import Stopwatch
from indexer.structures.chunks import Chunk, Table
from indexer.structures.frames import FrameBatch, Sample
from indexer.structures.recipe import Recipe

CHUNK_SAMPLES = 128  # a whole number of batches, so that a resumed run forms the same batches


class Analysis:
    def __init__(self, models: Models, recipe: Recipe, saved_state: str | None, stopwatch: Stopwatch) -> None:
        """`saved_state` is the `Chunk.state` after which the run resumes, or None at the start of a video."""
        self._stopwatch = stopwatch
        self._stages: dict[str, BaseStage] = {
            name: import_module(f"indexer.pipeline.stages.{name}").Stage(recipe, models) for name in ANALYSIS_STAGES
        }
        for name, state in json.loads(saved_state or "{}").items():
            self._stages[name].load_state(state)

    def chunks(self, batches: Iterable[FrameBatch], first_sample: int = 0) -> Iterator[Chunk]:
        samples: list[Sample] = []
        for batch in batches:
            self._process(batch, first_sample + len(samples))
            samples += batch.samples
            if len(samples) >= CHUNK_SAMPLES:
                yield self._cut(first_sample, samples)
                first_sample, samples = first_sample + len(samples), []
        if samples:
            yield self._cut(first_sample, samples)

    def _process(self, batch: FrameBatch, first_number: int) -> None:
        if batch.preceding:
            for stage in self._stages.values():
                stage.resume_after(*batch.preceding)
        pairs = zip(batch.samples, batch.pictures, strict=True)
        frames = [Frame(number, sample, picture) for number, (sample, picture) in enumerate(pairs, first_number)]
        for name, stage in self._stages.items():
            with self._stopwatch.timing(name):
                stage.process(frames)

    def _cut(self, first_sample: int, samples: list[Sample]) -> Chunk:
        rows: dict[Table[Any], Sequence[Any]] = {}
        for name, stage in self._stages.items():
            with self._stopwatch.timing(name):
                rows |= stage.take_rows()
        # JSON keeps floats exactly, so a resumed run gives the same rows as an uninterrupted one.
        state = json.dumps({name: stage.save_state() for name, stage in self._stages.items()})
        return Chunk(first_sample, samples, rows, state)
