"""Estimates what indexing some folders would take, from a sample of them. Nothing is recorded."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from statistics import fmean

from sqlalchemy import Connection

from indexer.catalog.grouping import Grouping
from indexer.catalog.videos import Content
from indexer.context import Context
from indexer.db import catalog, erasure, recipes, runs
from indexer.errors import TransientError, UnreadableVideoError
from indexer.jobs.preview import preview_grouping
from indexer.jobs.recipe_choice import Choice, choose_recipe
from indexer.jobs.surveying import Survey, look_at, survey
from indexer.pipeline.analysis import Analysis
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stages.store import MASKS
from indexer.pipeline.stopwatch import Stopwatch
from indexer.structures.recipe import rate_text

TRIAL_VIDEOS = 5
TRIAL_CHUNKS = 2
BYTES_PER_INSTANCE = 210  # its two rows and their index entries, without the mask's text
BYTES_PER_FRAME = 36


@dataclass
class Estimate:
    files: int = 0
    grouping: Grouping = field(default_factory=lambda: Grouping([], []))  # of the operations that have a file there
    videos: int = 0
    video_ms: int = 0
    seconds: float = 0
    disk_bytes: float = 0
    problems: dict[bytes, str] = field(default_factory=dict)


def estimate(context: Context, paths: Iterable[Path], fps: str | None) -> Estimate:
    """Returns what `index` would find below the paths, and how much time and disk it would need."""
    choice = choose_recipe(context.settings.recipe, context.database)
    found = survey(context, paths)
    result = Estimate(problems=found.unreadable)
    with Decoder(context.settings.runtime.stall_seconds) as decoder:
        with context.database.connect() as connection:
            to_index = look_ahead(context, connection, decoder, found, result)
            with connection.begin():
                for video_id, (path, duration_ms) in catalog.paths_and_durations(connection, found.video_ids).items():
                    to_index[video_id] = context.settings.archive.here(path), duration_ms
                if stored := recipes.with_any_methods(connection, choice.recipe):
                    for video_id in runs.completed(connection, stored[-1].recipe_id, fps):
                        to_index.pop(video_id, None)
        result.videos = len(to_index)
        result.video_ms = sum(duration_ms for _, duration_ms in to_index.values())
        if to_index:
            step = max(len(to_index) // TRIAL_VIDEOS, 1)
            trial_paths = [path for path, _ in to_index.values()][::step][:TRIAL_VIDEOS]
            rate = fps or rate_text(choice.recipe.fps)
            seconds, disk_bytes = cost_per_ms(context, choice, rate, trial_paths, decoder)
            result.seconds = seconds * result.video_ms
            result.disk_bytes = disk_bytes * result.video_ms
    return result


def look_ahead(
    context: Context, connection: Connection, decoder: Decoder, found: Survey, result: Estimate
) -> dict[Content, tuple[bytes, int]]:
    """Opens the changed files, and fills in the result's files, problems and grouping.

    Returns a path and a duration for each content in those files.
    """
    contents = {}
    sightings = []
    for state in found.changed:
        sighting = look_at(context, decoder.probe, state, found)
        found.files -= sighting.is_other_kind
        info, content = sighting.info, None
        with connection.begin():
            if erasure.is_erased(connection, sighting.state, info.fingerprint if info else None):
                sighting = catalog.Sighting(sighting.state)
            elif info:
                content = catalog.video_with(connection, info.fingerprint) or info.fingerprint
                contents[content] = state.path, info.duration_ms
            elif sighting.problem:
                result.problems[state.path] = sighting.problem
        sightings.append((sighting, content))
    operations, remarks = preview_grouping(context, connection, decoder, sightings, found.gone)
    present = found.video_ids | contents.keys()
    operations = [operation for operation in operations if any(part.content in present for part in operation.parts)]
    result.files = found.files
    result.grouping = Grouping(operations, remarks)
    return contents


def cost_per_ms(
    context: Context, choice: Choice, fps: str, paths: list[bytes], decoder: Decoder
) -> tuple[float, float]:
    """Returns the seconds and bytes for each millisecond of video, measured on the beginning of each of these files."""
    runtime = context.settings.runtime
    models = choice.load(context.home, runtime)
    costs = []
    for path in paths:
        with suppress(UnreadableVideoError, TransientError):
            duration_ms = decoder.probe(path).duration_ms
            started = time.perf_counter()
            batches = decoder.read(
                ReadRequest.at_rate(path, fps, 0, runtime.decoder, runtime.cores, picture=choice.recipe.picture_size)
            )
            first = next(batches)
            scanned = time.perf_counter()  # the whole file's packets are listed before the first batch comes
            analysis = Analysis(models, choice.recipe, None, Stopwatch())
            chunks = list(islice(analysis.chunks(chain([first], batches)), TRIAL_CHUNKS))
            tried_ms = chunks[-1].samples[-1].end_ms
            seconds = (scanned - started) / max(duration_ms, tried_ms) + (time.perf_counter() - scanned) / tried_ms
            frame_bytes = sum(BYTES_PER_FRAME * len(chunk.samples) for chunk in chunks)
            mask_bytes = sum(BYTES_PER_INSTANCE + len(mask.counts) for chunk in chunks for mask in chunk.rows_of(MASKS))
            costs.append((seconds, (frame_bytes + mask_bytes) / tried_ms))
    if not costs:
        return 0, 0
    return fmean(seconds for seconds, _ in costs), fmean(disk_bytes for _, disk_bytes in costs)
