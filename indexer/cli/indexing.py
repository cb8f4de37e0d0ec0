"""Runs the indexing job for a person at a terminal, who may be told files' names."""

import json
import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TextIO

from indexer.catalog.grouping import Recording, ungrouped_parts
from indexer.cli.process import FAILED
from indexer.cli.terminal import progress, say
from indexer.context import Context
from indexer.db import annotations, catalog, recipes, runs
from indexer.exports.tables import printable
from indexer.jobs import discovery
from indexer.jobs.outcomes import Observer, Outcome, Report, Result
from indexer.jobs.recipe_choice import choose_recipe, register
from indexer.pipeline.decoder import Decoder
from indexer.structures.clock import clock
from indexer.structures.files import shown_path
from indexer.utils.retries import with_retries
from indexer.utils.wording import counted

MAX_LISTED_COPIES = 20


class TerminalObserver(Observer):
    """Moves the progress bar, and prints a line for each finished video."""

    def __init__(self, videos: dict[int, tuple[bytes, int]], show: Callable[[float, float], None]) -> None:
        self._videos = videos
        self._show = show
        self._done_ms = dict.fromkeys(videos, 0)
        self._total_ms = sum(duration for _, duration in videos.values())
        show(0, self._total_ms)

    def advanced(self, video_id: int, time_ms: int) -> None:
        self._done_ms[video_id] = min(time_ms, self._videos[video_id][1])
        self._show(sum(self._done_ms.values()), self._total_ms)

    def finished(self, outcome: Outcome) -> None:
        path, duration_ms = self._videos[outcome.video_id]
        self.advanced(outcome.video_id, duration_ms)
        if outcome.result == Result.INDEXED:
            say(f"Indexed {shown_path(path)}")
        elif outcome.result in (Result.CHANGED, Result.FAILED):
            say(f"Not indexed: {shown_path(path)}: {outcome.detail}")


def index_paths(
    context: Context,
    paths: Sequence[Path],
    decoders: Sequence[Decoder],
    *,
    fps: str | None = None,
    retry: bool = False,
    timings: TextIO | None = None,
) -> int:
    """Finds and indexes the videos below the paths, says what happened, and returns the exit status."""
    started = time.monotonic()

    def plan() -> tuple[discovery.Discovery, recipes.StoredRecipe, dict[int, tuple[bytes, int]]]:
        choice = choose_recipe(context.settings.recipe, context.database)
        with progress("Finding videos", transient=True) as show:
            found = discovery.discover(context, paths, decoders[0], retry=retry, report=show)
        with context.database.transaction() as connection:
            recipe = register(connection, choice)
            if fps:
                runs.switch_rate(connection, found.survey.video_ids, recipe.recipe_id, fps)
            waiting = [video.video_id for video in runs.pending(connection, recipe.recipe_id, found.survey.video_ids)]
            described = catalog.paths_and_durations(connection, set(waiting))
        return found, recipe, {video_id: described[video_id] for video_id in waiting if video_id in described}

    found, recipe, videos = with_retries("Finding videos", plan)
    report = Report([], {})
    if videos:
        from indexer.jobs.indexing import index_videos  # a run with nothing to do loads no model

        with progress("Indexing") as show:
            observer = TerminalObserver(videos, show)
            report = index_videos(context, recipe, list(videos), observer, go_live=bool(fps), spare_decoders=decoders)
    if timings:
        timings.write(json.dumps(report.cpu_seconds))
    indexed = [outcome.video_id for outcome in report.having(Result.INDEXED)]
    duration_ms = with_retries("Summing up", lambda: total_duration_ms(context, indexed))
    say(
        f"Found {counted(found.survey.files, 'file')}. Indexed {counted(len(indexed), 'video')} "
        f"({clock(duration_ms)}) in {time.monotonic() - started:.1f} s."
    )
    all_is_well = with_retries("Summing up", lambda: print_remarks(context, found, recipe.recipe_id))
    if all_is_well and not report.having(Result.CHANGED, Result.FAILED):
        return 0
    return FAILED


def total_duration_ms(context: Context, video_ids: list[int]) -> int:
    """Returns the length that indexing has measured. The length in a file's header can be far from it."""
    with context.database.transaction() as connection:
        return sum(duration_ms for _, duration_ms in catalog.paths_and_durations(connection, set(video_ids)).values())


def print_remarks(context: Context, found: discovery.Discovery, recipe_id: int) -> bool:
    """Prints what the person should know about the archive, and returns whether all is well."""
    problems = discovery.problems(context, found.survey.roots)
    with context.database.transaction() as connection:
        is_promoted = recipes.is_promoted(connection, recipe_id)
        attention = annotations.needing_attention(connection)
    if not is_promoted:
        say(f"Recipe {recipe_id} is not the promoted one. `indexer promote {recipe_id}` switches to its rows.")
    if found.erased:
        say(f"Left out {counted(found.erased, 'file')} of erased operations.")
    if found.newly_missing:
        say(f"Marked {counted(found.newly_missing, 'file')} as missing. Their rows stay.")
    for path, why in found.survey.unreadable.items():
        say(f"{shown_path(path)} {why}.")
    for problem in problems:
        say(f"{state_of(problem)}: {problem.path}: {problem.cause}")
    if context.settings.operations.is_configured:
        print_copies(found.new_copies)
    print_grouping_remarks(found.remarks, found.ungrouped)
    if found.grouping_fault:
        say(found.grouping_fault)
    for item in attention:
        say(f"Needs attention: {item}.")
    if attention:
        say(annotations.ATTENTION_ADVICE)
    if any(problem.is_set_aside for problem in problems):
        say("A file that is set aside is tried again when it changes, or with --retry.")
    return not (problems or found.survey.unreadable or found.grouping_fault)


def state_of(problem: catalog.Problem) -> str:
    if problem.is_transient:
        return "Left for the next run"
    return "Partly indexed" if problem.is_partly_indexed else "Set aside"


def print_copies(copies: list[tuple[str, str]]) -> None:
    """Says which of two equal files was taken for the original, because that decides the video's operation."""
    for copy, original in copies[:MAX_LISTED_COPIES]:
        say(f"{shown_path(os.fsencode(copy))} counts as a copy of {shown_path(os.fsencode(original))}.")
    if len(copies) > MAX_LISTED_COPIES:
        say(f"Further copies: {len(copies) - MAX_LISTED_COPIES:,}.")


def print_grouping_remarks(remarks: list[str], ungrouped: list[list[Recording]]) -> None:
    for remark in remarks:
        say(remark)
    for run in ungrouped:
        first, last = (shown_path(os.fsencode(part.path)) for part in (run[0], run[-1]))
        say(f"{len(run)} files look like consecutive parts of one operation, but are not grouped: {first} to {last}")
    if ungrouped:
        say('To join them, set group_by = "folder", a pattern or a case list under [operations].')


def print_estimate(context: Context, paths: Sequence[Path], fps: str | None) -> int:
    """Prints the operations that `index` would find and what indexing them would take. Returns the exit status."""
    from indexer.jobs.estimate import estimate

    result = estimate(context, paths, fps)
    for path, why in result.problems.items():
        say(f"{shown_path(path)}: {why}")
    for operation in result.grouping.operations:
        earliest = min(operation.parts, key=lambda part: part.date)
        date = operation.listed_date or earliest.date
        source = "case list" if operation.listed_date else earliest.date_source
        facts = [
            f"{date.astimezone():%Y-%m-%d} (from the {source})",
            operation.procedure,
            counted(len(operation.parts), "file"),
        ]
        print(printable(", ".join(filter(None, facts))))
        for part in operation.parts:
            print(f"  {clock(part.duration_ms)}  {printable(shown_path(os.fsencode(part.path)))}")
    print_grouping_remarks(result.grouping.remarks, list(ungrouped_parts(result.grouping.operations)))
    print(f"Found {counted(result.files, 'file')} in {counted(len(result.grouping.operations), 'operation')}.")
    print(f"To index: {counted(result.videos, 'video')}, {result.video_ms / 3.6e6:,.2f} hours of video.")
    print(f"Time on this machine: about {result.seconds / 3600:,.2f} hours ({clock(result.seconds * 1000)}).")
    print(f"Disk: about {result.disk_bytes / 1e9:,.2f} GB ({result.disk_bytes / 1e6:,.1f} MB).")
    return FAILED if result.problems else 0
