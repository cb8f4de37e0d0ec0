"""Records what is new, changed, moved or gone in some folders, and groups the videos into operations."""

import logging
import os
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from sqlalchemy import Connection

from indexer.catalog import identity
from indexer.catalog.grouping import Recording, group, ungrouped_parts
from indexer.catalog.holds import Answers
from indexer.catalog.videos import KnownVideo
from indexer.context import Context
from indexer.db import catalog, homes, new_files, operations, rewriting, withholding
from indexer.db.catalog import Problem, Sighting
from indexer.db.connection import take_turn
from indexer.errors import IndexerError
from indexer.jobs import teaching
from indexer.jobs.decoding_checks import check_videos
from indexer.jobs.remuxes import follow_remuxes, remember_footage
from indexer.jobs.surveying import Survey, look_at_all, survey
from indexer.jobs.withholding import add_holds, read_answers, settle_holds
from indexer.pipeline.decoder import Decoder
from indexer.structures.files import FileState

log = logging.getLogger(__name__)


@dataclass
class Discovery:
    """What a discovery has found."""

    survey: Survey
    still_growing: int = 0
    erased: int = 0
    newly_missing: int = 0
    unread: int = 0  # files that a transient error kept us from opening
    grouping_fault: str | None = None
    remarks: list[str] = field(default_factory=list)  # about the case list; they never quote a path
    ungrouped: list[list[Recording]] = field(default_factory=list)
    new_copies: list[tuple[str, str]] = field(default_factory=list)  # each with its video's home in another folder


def settled(files: list[FileState], seconds: float) -> list[FileState]:
    """Waits until the newest file has been left alone for that long, and returns those that have not grown."""
    now = time.time()
    ages = {state: max(now - state.mtime_ns / 1e9, 0) for state in files}
    fresh = {state: age for state, age in ages.items() if age < seconds}
    if fresh:
        wait = seconds - min(fresh.values())
        log.info("Waiting %.0f s to see whether %d new files are still being written.", wait, len(fresh))
        time.sleep(wait)
    return [state for state in files if state not in fresh or state.is_current()]


def discover(
    context: Context,
    paths: Iterable[Path],
    decoder: Decoder,
    *,
    settle_seconds: float = 0,
    retry: bool = False,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Discovery:
    """Brings the catalogue up to date with the files below the paths. It indexes nothing."""
    if not rewriting.finish_erasures(context.database):
        log.warning(rewriting.UNFINISHED_ERASURE)
    found = survey(context, paths, retry=retry)
    ready = settled(found.changed, settle_seconds) if settle_seconds else found.changed
    result = Discovery(found, still_growing=len(found.changed) - len(ready))
    with context.database.connect() as connection:
        with closing(look_at_all(context, decoder, ready, found)) as groups:
            newly_seen = record_files(context, connection, groups, result, lambda done: report(done, len(ready)))
        with connection.begin():
            missing = catalog.record_gone(connection, found.gone) if found.gone else set()
            has_changed = bool(newly_seen) or not homes.are_settled(connection)
        found.video_ids |= newly_seen
        check_videos(context, connection, decoder, found.video_ids)
        remember_footage(context, connection, decoder, found.video_ids)
        if has_changed:
            follow_remuxes(context, connection, decoder)
        if has_changed or context.settings.operations.is_configured:
            with connection.begin():
                take_turn(connection, "catalog")
                videos = homes.load_videos(connection)
                settle_homes(context, connection, videos, result, missing)
                regroup(context, connection, videos, result, newly_seen)
    if context.settings.operations.withhold_column:
        teaching.catch_up(context)  # even on a night with nothing to index
    return result


def record_files(
    context: Context,
    connection: Connection,
    groups: Iterable[list[Sighting]],
    result: Discovery,
    report: Callable[[int], None],
) -> set[int]:
    """Stores what the files hold, and counts them in the result. Returns their videos."""
    video_ids, done = set(), 0
    for sightings in groups:
        with connection.begin():
            recorded = new_files.record_all(connection, sightings)
            for video_id, _ in recorded:
                if video_id and context.settings.operations.withhold_column:
                    withholding.hold_if_new(connection, video_id)
        for sighting, (video_id, is_erased) in zip(sightings, recorded, strict=True):
            result.erased += is_erased
            result.unread += sighting.is_transient and not is_erased
            result.survey.files -= sighting.is_other_kind
            if video_id:
                video_ids.add(video_id)
        done += len(sightings)
        report(done)
    return video_ids


def settle_homes(
    context: Context, connection: Connection, videos: list[KnownVideo], result: Discovery, just_gone: set[bytes]
) -> None:
    """Decides and stores which files are moved originals and which are copies, and notes that in the result."""
    changed = [(video, file) for video in videos for file in video.files if file.has_changed or not file.is_present]
    identity.settle_homes(videos, context.is_unchanged)
    forgotten = []
    for video, file in changed:
        if not video.file_at(file.path):
            forgotten.append(file.path)
        elif not file.is_present:
            result.newly_missing += os.fsencode(file.path) in just_gone
        elif video.home and video.home.folder != file.folder:
            result.new_copies.append((file.path, video.home.path))
    homes.store_homes(connection, videos, forgotten)


def regroup(
    context: Context, connection: Connection, videos: list[KnownVideo], result: Discovery, newly_seen: set[int]
) -> None:
    """Groups the videos. A faulty case list leaves the operations as they are, and does not hold up the indexing."""
    settings, answers = context.settings.operations, Answers()
    try:
        answers = read_answers(context, videos)
        grouping = group(identity.recordings_of(videos), settings, context.settings.archive.roots_in_index())
    except IndexerError as error:
        result.grouping_fault = str(error)
        result.remarks = add_holds(connection, answers, videos)
        return
    if settings.is_configured:
        operations.regroup(connection, grouping.operations, videos)
    result.remarks = grouping.remarks + settle_holds(context, connection, answers, videos)
    if newly_seen:
        runs = ungrouped_parts(grouping.operations)
        result.ungrouped = [run for run in runs if any(part.content in newly_seen for part in run)]


def problems(context: Context, roots: list[bytes]) -> list[Problem]:
    """Returns the files below the roots that are set aside, could not be opened, or are only partly indexed."""
    with context.database.transaction() as connection:
        below = (catalog.problems_under(connection, context.settings.archive.in_index(root)) for root in roots)
        return list(dict.fromkeys(chain.from_iterable(below)))
