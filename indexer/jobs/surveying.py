"""Compares folders with the catalogue, and opens the files that are new or have changed."""

import os
import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from indexer.catalog.walk import has_video_extension, walk
from indexer.context import Context
from indexer.db import catalog
from indexer.db.catalog import RecordedFile, Sighting
from indexer.errors import DecoderLostError, NotVideoError, TransientError, UnreadableVideoError, UnsupportedVideoError
from indexer.pipeline.decoder import Decoder
from indexer.structures.files import FileState, VideoInfo, is_bare
from indexer.utils.retries import with_retries

FILES_PER_GROUP = 100  # which are recorded in one transaction
MAX_DECODERS = 8  # more would wait for the database
MIN_FILES_PER_DECODER = 200  # starting one takes about as long as opening that many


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

    def add_file(self, state: FileState, before: RecordedFile | None) -> None:
        if before is None or before.state[1:] != state[1:] or before.look_again or before.missing:
            self.changed.append(state)
            if before and before.video_id:
                self.were_videos.add(state.path)
        elif before.video_id:
            self.video_ids.add(before.video_id)
        elif before.is_other_kind:
            return
        self.files += 1


def survey(context: Context, paths: Iterable[Path], *, retry: bool = False) -> Survey:
    """Lists the files below the paths, and returns how they differ from what is recorded. It opens none."""
    roots = [os.path.realpath(os.fsencode(path)) for path in paths]
    result = Survey(list(dict.fromkeys(roots)))
    archive = context.settings.archive
    seen: set[bytes] = set()
    for root in result.roots:
        listing = walk(root, archive.exclude)
        known_root = archive.in_index(root)
        with context.database.transaction() as connection:
            if retry:
                catalog.ask_again(connection, known_root)
            stored = catalog.known_files(connection, known_root)
        known = {root + path[len(known_root) :]: file for path, file in stored.items()}
        if known and not listing.unreadable and not listing.files and is_bare(root):
            listing.unreadable[root] = "is empty, though it had videos. Is it mounted? Nothing was marked missing"
        for state in listing.files:
            before = known.pop(state.path, None)
            if state.path not in seen:
                seen.add(state.path)
                result.add_file(state, before)
        unreadable = tuple(path + b"/" for path in listing.unreadable)
        for path, before in known.items():
            is_hidden = (path + b"/").startswith(unreadable)
            # The walk skips files that were once named themselves, or are excluded now. Their rows stay as they are.
            if not is_hidden and not (before.video_id and os.path.exists(path)):
                result.gone.append(before.state.path)
        result.unreadable |= listing.unreadable
    return result


def look_at(context: Context, probe: Callable[[bytes], VideoInfo], state: FileState, found: Survey) -> Sighting:
    """Opens a file of the survey, and returns what it holds, under the path by which the index knows it."""
    known_as = state._replace(path=context.settings.archive.in_index(state.path))
    was_video = state.path in found.were_videos
    try:
        return Sighting(known_as, with_retries("Opening a file", partial(probe, state.path)))
    except UnreadableVideoError as error:
        is_expected = was_video or state.path in found.roots or isinstance(error, UnsupportedVideoError)
        if is_expected or (has_video_extension(state.path) and not isinstance(error, NotVideoError)):
            return Sighting(known_as, problem=str(error))
        return Sighting(known_as)
    except DecoderLostError as error:
        # A hang on a file that was read before more likely comes from the share, and must not withdraw its rows.
        return Sighting(known_as, problem=str(error), is_transient=was_video)
    except TransientError as error:
        return Sighting(known_as, problem=str(error), is_transient=True)


def look_at_all(
    context: Context, decoder: Decoder, states: Sequence[FileState], found: Survey
) -> Generator[list[Sighting]]:
    """Opens the files, and yields what they hold in groups, in their order. Many files are opened on several cores."""
    runtime = context.settings.runtime
    groups = [states[first : first + FILES_PER_GROUP] for first in range(0, len(states), FILES_PER_GROUP)]
    count = min(runtime.cores, MAX_DECODERS, len(states) // MIN_FILES_PER_DECODER)
    if count < 2:
        for group in groups:
            yield [look_at(context, decoder.probe, state, found) for state in group]
        return

    # A decoder's process ends with the thread that started it, so each thread has a decoder of its own.
    own, stopping = threading.local(), threading.Event()

    def probe(path: bytes) -> VideoInfo:
        if stopping.is_set():
            raise CancelledError
        return own.decoder.probe(path)

    with ExitStack() as stack:
        decoders = [stack.enter_context(Decoder(runtime.stall_seconds)) for _ in range(count)]
        spare = decoders.copy()
        pool = stack.enter_context(ThreadPoolExecutor(count, initializer=lambda: setattr(own, "decoder", spare.pop())))
        for each in decoders:
            stack.callback(each.interrupt)
        stack.callback(stopping.set)
        yield from pool.map(lambda group: [look_at(context, probe, state, found) for state in group], groups)
