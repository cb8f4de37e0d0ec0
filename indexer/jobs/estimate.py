"""What indexing some folders would take, measured on a sample of them. Nothing is recorded."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from statistics import fmean

from indexer.catalog.grouping import Grouping, Recording, group
from indexer.context import Context
from indexer.db import catalog, operations, recipes, runs
from indexer.errors import TransientError, UnreadableVideoError
from indexer.jobs.discovery import look_at, survey
from indexer.jobs.recipe_choice import Choice, choose_recipe
from indexer.pipeline.analysis import Analysis
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stages.store import MASKS
from indexer.pipeline.stopwatch import Stopwatch
from indexer.structures.recipe import rate_text

TRIAL_VIDEOS, TRIAL_CHUNKS = 5, 2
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
    choice = choose_recipe(context.settings.recipe, context.database)
    found = survey(context, paths)
    result = Estimate(problems=found.unreadable)
    to_index: dict[int | bytes, tuple[bytes, int]] = {}  # a path and a duration for each content
    with Decoder(context.settings.runtime.stall_seconds) as decoder, context.database.connect() as connection:
        archive, recordings, present = context.settings.archive, [], set[object](found.video_ids)
        for state in found.changed:
            _, info, problem, _ = look_at(decoder, state, found)
            with connection.begin():
                if info is None:
                    result.problems |= {state.path: problem} if problem else {}
                elif not catalog.is_erased(connection, info.fingerprint):
                    content = catalog.video_with(connection, info.fingerprint) or info.fingerprint
                    to_index[content] = state.path, info.duration_ms
                    path = os.fsdecode(archive.in_index(state.path))
                    recordings.append(Recording(path, content, None, info.duration_ms, *info.date(state)))
                    present.add(content)
        with connection.begin():
            outdated = {item.path for item in recordings} | set(map(os.fsdecode, found.gone))
            known = [item for item in operations.recordings(connection) if item.path not in outdated]
            grouped, remarks = group(known + recordings, context.settings.operations)
            grouped = [item for item in grouped if any(part.content in present for part in item.parts)]
            result.files, result.grouping = found.files, Grouping(grouped, remarks)
            for video_id, (known_as, duration_ms) in catalog.paths_and_durations(connection, found.video_ids).items():
                to_index[video_id] = archive.here(known_as), duration_ms
            for stored in recipes.with_any_methods(connection, choice.recipe)[-1:]:
                for video_id in runs.completed(connection, stored.recipe_id, fps):
                    to_index.pop(video_id, None)
        result.videos, result.video_ms = len(to_index), sum(duration for _, duration in to_index.values())
        if to_index:
            spread = [path for path, _ in to_index.values()][:: max(len(to_index) // TRIAL_VIDEOS, 1)][:TRIAL_VIDEOS]
            seconds, disk_bytes = cost_per_ms(context, choice, fps or rate_text(choice.recipe.fps), spread, decoder)
            result.seconds, result.disk_bytes = seconds * result.video_ms, disk_bytes * result.video_ms
    return result


def cost_per_ms(
    context: Context, choice: Choice, fps: str, paths: list[bytes], decoder: Decoder
) -> tuple[float, float]:
    """Seconds and bytes for each millisecond of video, from the beginning of each of these files."""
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
            disk_bytes = sum(BYTES_PER_FRAME * len(chunk.samples) for chunk in chunks) + sum(
                BYTES_PER_INSTANCE + len(mask.counts) for chunk in chunks for mask in chunk.rows_of(MASKS)
            )
            costs.append((seconds, disk_bytes / tried_ms))
    times, sizes = zip(*costs or [(0.0, 0.0)], strict=True)
    return fmean(times), fmean(sizes)
