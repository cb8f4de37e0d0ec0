"""Compares folders with the catalogue, and records what is new, changed, moved or gone."""

import logging
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path

from sqlalchemy import Connection

from indexer.catalog.grouping import Recording, group, ungrouped_parts
from indexer.catalog.walk import has_video_extension, walk
from indexer.context import Context
from indexer.db import catalog, operations
from indexer.db.catalog import Problem, Sighting
from indexer.db.connection import take_turn
from indexer.errors import (
    DecoderLostError,
    IndexerError,
    NotVideoError,
    TransientError,
    UnreadableVideoError,
    UnsupportedVideoError,
)
from indexer.jobs.decoding_checks import check_videos
from indexer.pipeline.decoder import Decoder
from indexer.structures.files import FileState, is_bare
from indexer.utils.retries import with_retries

log = logging.getLogger(__name__)


@dataclass
class Survey:
    """How the folders differ from the catalogue. Paths are this machine's."""

    roots: list[bytes]
    files: int = 0
    video_ids: set[int] = field(default_factory=set)  # of the unchanged files, and after `discover` of all
    changed: list[FileState] = field(default_factory=list)
    were_videos: set[bytes] = field(default_factory=set)  # among the changed
    gone: list[bytes] = field(default_factory=list)  # as the index knows them
    unreadable: dict[bytes, str] = field(default_factory=dict)  # roots, folders and links


@dataclass
class Discovery:
    survey: Survey
    still_growing: int = 0
    erased: int = 0
    newly_missing: int = 0
    unread: int = 0  # files that a passing fault kept us from opening
    grouping_fault: str | None = None
    remarks: list[str] = field(default_factory=list)  # on the case list; without a path
    ungrouped: list[list[Recording]] = field(default_factory=list)


def survey(context: Context, paths: Iterable[Path], *, retry: bool = False) -> Survey:
    result = Survey(list(dict.fromkeys(os.path.realpath(os.fsencode(path)) for path in paths)))
    archive, seen = context.settings.archive, set[bytes]()
    for root in result.roots:
        listing, known_root = walk(root, archive.exclude), archive.in_index(root)
        with context.database.transaction() as connection:
            if retry:
                catalog.ask_again(connection, known_root)
            stored = catalog.known_files(connection, known_root)
        known = {root + path[len(known_root) :]: file for path, file in stored.items()}
        if known and not listing.unreadable and not listing.files and is_bare(root):
            listing.unreadable[root] = "is empty, though it had videos. Is it mounted? Nothing was marked missing"
        for state in listing.files:
            before = known.pop(state.path, None)
            if state.path in seen:
                continue
            seen.add(state.path)
            if not before or before.state[1:] != state[1:] or before.look_again or before.missing:
                result.changed.append(state)
                if before and before.video_id:
                    result.were_videos.add(state.path)
            elif before.video_id:
                result.video_ids.add(before.video_id)
            elif before.is_other_kind:
                result.files -= 1
        hidden = tuple(path + b"/" for path in listing.unreadable)
        # The walk passes by files that were once named themselves, or are excluded now. Their rows stay as they are.
        for path, before in known.items():
            if not (path + b"/").startswith(hidden) and not (before.video_id and os.path.exists(path)):
                result.gone.append(before.state.path)
        result.unreadable |= listing.unreadable
    result.files += len(seen)
    return result


def settled(files: list[FileState], seconds: float) -> list[FileState]:
    """Waits until the newest has been left alone for that long, and leaves out those that went on growing."""
    now = time.time()
    fresh = {state: age for state in files if (age := max(now - state.mtime_ns / 1e9, 0)) < seconds}
    if fresh:
        wait = seconds - min(fresh.values())
        log.info("Waiting %.0f s to see whether %d new files are still being written.", wait, len(fresh))
        time.sleep(wait)
    return [state for state in files if state not in fresh or state.is_current()]


def look_at(decoder: Decoder, state: FileState, found: Survey) -> Sighting:
    """A hang on a file that was read before more likely comes from the share, and must not withdraw its rows."""
    was_video = state.path in found.were_videos
    try:
        return Sighting(state, with_retries("Opening a file", partial(decoder.probe, state.path)))
    except UnreadableVideoError as error:
        is_expected = was_video or state.path in found.roots or isinstance(error, UnsupportedVideoError)
        if is_expected or (has_video_extension(state.path) and not isinstance(error, NotVideoError)):
            return Sighting(state, problem=str(error))
        found.files -= 1
        return Sighting(state)
    except DecoderLostError as error:
        return Sighting(state, problem=str(error), passing=was_video)
    except TransientError as error:
        return Sighting(state, problem=str(error), passing=True)


def discover(
    context: Context,
    paths: Iterable[Path],
    decoder: Decoder,
    *,
    settle_seconds: float = 0,
    retry: bool = False,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Discovery:
    found = survey(context, paths, retry=retry)
    ready = settled(found.changed, settle_seconds) if settle_seconds else found.changed
    result = Discovery(found, still_growing=len(found.changed) - len(ready))
    newly_seen = set()
    with context.database.connect() as connection:
        for done, state in enumerate(ready):
            report(done, len(ready))
            known_as = state._replace(path=context.settings.archive.in_index(state.path))
            sighting = look_at(decoder, state, found)._replace(state=known_as)
            with connection.begin():
                video_id, erased = catalog.record(connection, sighting)
            result.erased += erased
            result.unread += sighting.passing
            if video_id:
                newly_seen.add(video_id)
        if found.gone:
            with connection.begin():
                result.newly_missing = catalog.record_gone(connection, found.gone, newly_seen)
        check_videos(context, connection, decoder, found.video_ids | newly_seen)
        if newly_seen or context.settings.operations.is_configured:
            with connection.begin():
                regroup(context, connection, result, newly_seen)
    found.video_ids |= newly_seen
    return result


def regroup(context: Context, connection: Connection, result: Discovery, newly_seen: set[int]) -> None:
    """A faulty case list leaves the operations as they are, and does not hold up the indexing."""
    settings = context.settings.operations
    take_turn(connection, "catalog")
    try:
        grouping = group(operations.recordings(connection), settings)
    except IndexerError as error:
        result.grouping_fault = str(error)
        return
    if settings.is_configured:
        operations.regroup(connection, grouping.operations)
    result.remarks = grouping.remarks
    result.ungrouped = [
        run for run in ungrouped_parts(grouping.operations) if any(x.content in newly_seen for x in run)
    ]


def problems(context: Context, roots: list[bytes]) -> list[Problem]:
    with context.database.transaction() as connection:
        below = (catalog.problems_under(connection, context.settings.archive.in_index(root)) for root in roots)
        return list(dict.fromkeys(chain.from_iterable(below)))
