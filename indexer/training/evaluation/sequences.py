"""Scores the whole pipeline, with tracking and recovery, on runs of labelled frames that are a second apart."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from indexer.pipeline.analysis import Analysis
from indexer.pipeline.decoder_messages import BATCH_SAMPLES
from indexer.pipeline.stages.store import INSTANCES, TRACKS
from indexer.pipeline.stopwatch import Stopwatch
from indexer.structures.detections import Detector
from indexer.structures.frames import FrameBatch, Sample
from indexer.structures.geometry import Size
from indexer.structures.recipe import Recipe
from indexer.training.datasets import Example, LabelledSet
from indexer.training.evaluation.measures import presence_rates
from indexer.training.inputs import picture_loader
from indexer.training.plan import Split

MAX_STEP_MS = 1000
MIN_FRAMES = 3  # two give the motion, and the third can be recovered
Run = list[tuple[int, Example]]  # with each frame's time
Rates = dict[str, dict[str, float]]


def runs_of(labelled: LabelledSet, split: Split) -> list[Run]:
    rate, runs = labelled.plan.frames_per_second, list[Run]()
    numbered = sorted(labelled.split(split) if rate else [], key=lambda item: (item.operation, item.frame or 0))
    for _, examples in groupby(numbered, lambda item: item.operation):
        runs.append([])
        for example in examples:
            time_ms = round((example.frame or 0) * 1000 / (rate or 1))
            if runs[-1] and time_ms - runs[-1][-1][0] > MAX_STEP_MS:
                runs.append([])
            runs[-1].append((time_ms, example))
    return [run for run in runs if len(run) >= MIN_FRAMES]


def batches_of(run: Run, size: Size) -> Iterator[FrameBatch]:
    load = picture_loader(size)
    for start in range(0, len(run), BATCH_SAMPLES):
        samples, pictures = [], []
        for number, (time_ms, example) in enumerate(run[start : start + BATCH_SAMPLES], start):
            picture = load(example)
            samples.append(Sample(number, time_ms, time_ms + 1, picture.field_size))
            pictures.append(picture.pixels)
        yield FrameBatch(samples, np.array(pictures))


def sequence_rates(detector: Detector, recipe: Recipe, runs: list[Run]) -> Rates:
    """Of the types present in each frame, as `archive.instrument_frames` would list them."""
    frames, types = [], set(recipe.model.types)
    for run in runs:
        batches = batches_of(run, recipe.picture_size)
        chunks = list(Analysis({"model": detector}, recipe, None, Stopwatch()).chunks(batches))
        names = {track.track_id: track.instrument for chunk in chunks for track in chunk.rows_of(TRACKS)}
        found = defaultdict(set)
        for instance in (instance for chunk in chunks for instance in chunk.rows_of(INSTANCES)):
            found[instance.frame_index].add(names[instance.track_id])
        frames += [({t.name for t in item.things} & types, found[n] & types) for n, (_, item) in enumerate(run)]
    return presence_rates(frames)


def recovery_scores(detector: Detector, runs: list[Run]) -> dict[str, Rates]:
    """The rival is the threshold with the best F1 on these very frames, among a few down to recovery's."""
    model = detector.spec
    lower = np.linspace(min(model.min_recovery_score, model.min_score), model.min_score, 4, endpoint=False)
    lowered = (Recipe(model=model, recovery=False, min_score=float(score)) for score in lower)
    return {
        "without recovery": sequence_rates(detector, Recipe(model=model, recovery=False), runs),
        "with recovery": sequence_rates(detector, Recipe(model=model), runs),
        "a lower threshold instead": max(
            (sequence_rates(detector, recipe, runs) for recipe in lowered), key=lambda rates: rates["all"]["f1"]
        ),
    }
