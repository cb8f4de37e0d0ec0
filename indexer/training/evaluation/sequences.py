"""Scores the whole pipeline, with tracking and recovery, on runs of labelled frames up to a second apart."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.pipeline.analysis import Analysis
from indexer.pipeline.decoder_messages import BATCH_SAMPLES
from indexer.pipeline.stages.store import INSTANCES, MASKS, TRACKS
from indexer.pipeline.stopwatch import Stopwatch
from indexer.structures.chunks import Chunk
from indexer.structures.detections import Detector
from indexer.structures.frames import FrameBatch, Sample
from indexer.structures.geometry import Size
from indexer.structures.recipe import Recipe
from indexer.training.datasets import Example, LabelledSet
from indexer.training.evaluation.measures import SAME_MASK_IOU, presence_rates, rates
from indexer.training.formats.shapes import CocoRle
from indexer.training.inputs import picture_loader
from indexer.training.pictures import Picture
from indexer.training.plan import Split
from indexer.utils.matching import match_greedily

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


def analysed(detector: Detector, recipe: Recipe, run: Run) -> list[Chunk]:
    """Returns the rows that `index` would store for the run. A frame's index is its position in the run."""
    analysis = Analysis({"model": detector}, recipe, None, Stopwatch())
    return list(analysis.chunks(batches_of(run, recipe.picture_size)))


def types_present(chunks: list[Chunk], run: Run, types: set[str]) -> Iterator[tuple[set[str], set[str]]]:
    """Yields each frame's labelled types, and the types that `archive.instrument_frames` would list."""
    names = {track.track_id: track.instrument for chunk in chunks for track in chunk.rows_of(TRACKS)}
    found = defaultdict(set)
    for chunk in chunks:
        for instance in chunk.rows_of(INSTANCES):
            found[instance.frame_index].add(names[instance.track_id])
    for number, (_, example) in enumerate(run):
        yield {thing.name for thing in example.things} & types, found[number] & types


def count_right_masks(picture: Picture, found: list[CocoRle]) -> int:
    """Returns how many of the masks, which are in pixels of the field, match a labelled instrument."""
    owners = cv2.resize(picture.owners, picture.field_size, interpolation=cv2.INTER_NEAREST_EXACT)
    labelled = [coco_mask.encode(np.asfortranarray(owners == number + 1)) for number in range(len(picture.tips))]
    if not found or not labelled:
        return 0
    ious = coco_mask.iou(found, labelled, [0] * len(labelled))
    return len(match_greedily(((iou, *pair) for pair, iou in np.ndenumerate(ious)), SAME_MASK_IOU))


def instance_rates(results: list[tuple[list[Chunk], Run]], size: Size) -> Rates:
    """Returns precision, recall and F1 of the single instances, whatever their types."""
    right = detected = labelled = 0
    for chunks, run in results:
        found = defaultdict(list)
        for chunk in chunks:
            for mask in chunk.rows_of(MASKS):
                found[mask.frame_index].append({"size": [mask.height, mask.width], "counts": mask.counts})
        for number, (_, example) in enumerate(run):
            right += count_right_masks(picture_loader(size)(example), found[number])
            detected += len(found[number])
            labelled += len(example.things)
    return {"all": rates(right, detected, labelled)}


def have_masks(runs: list[Run]) -> bool:
    """Tells whether the runs' labels are masks."""
    return any(thing.rle and not thing.tip for run in runs for _, example in run for thing in example.things)


def sequence_rates(detector: Detector, recipe: Recipe, runs: list[Run]) -> Rates:
    """Returns precision, recall and F1: of the instances if the labels are masks, and else of the types present."""
    results = [(analysed(detector, recipe, run), run) for run in runs]
    if have_masks(runs):
        return instance_rates(results, recipe.picture_size)
    types = set(recipe.model.types)
    return presence_rates([frame for chunks, run in results for frame in types_present(chunks, run, types)])


def recovery_scores(detector: Detector, runs: list[Run]) -> dict[str, Rates]:
    """The rival is the threshold with the best F1 on these very frames, among a few down to recovery's."""
    model = detector.spec
    lower = np.linspace(min(model.min_recovery_score, model.min_score), model.min_score, 4, endpoint=False)
    lowered = (Recipe(model=model, recovery=False, min_score=float(score)) for score in lower)
    return {
        "without recovery": sequence_rates(detector, Recipe(model=model, recovery=False), runs),
        "with recovery": sequence_rates(detector, Recipe(model=model), runs),
        "a lower threshold instead": max(
            (sequence_rates(detector, recipe, runs) for recipe in lowered), key=lambda result: result["all"]["f1"]
        ),
    }
