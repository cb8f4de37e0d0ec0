"""Works out all that belongs to an operation, in the index and on the disk, and erases just that."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from indexer.catalog import identity
from indexer.catalog.grouping import Keys, Recording, pattern_key
from indexer.catalog.videos import KnownFile, KnownVideo
from indexer.context import Context, no_such_operation, readings
from indexer.db import catalog, erasure, homes, operations, rewriting
from indexer.db.erasure import Holdings, file_mark
from indexer.errors import DecoderLostError, IndexerError, TransientError, UnreadableVideoError
from indexer.jobs import teaching
from indexer.jobs.surveying import survey
from indexer.pipeline.decoder import Decoder
from indexer.structures.files import FileState, shown_path

NO_DATE = datetime.fromtimestamp(0, UTC)
REWRITE_PAUSES_SECONDS = (0.5, 1.5)  # for short transactions of other connections to end


@dataclass
class Erasure:
    """What `erase` will remove. Paths are as the index knows them."""

    pseudonym: str | None  # None if none of its files has been indexed
    holdings: Holdings
    further_files: dict[bytes, str] = field(default_factory=dict)  # each with what it is
    fingerprints: list[bytes] = field(default_factory=list)  # of the further files
    unsearched: list[bytes] = field(default_factory=list)  # its folders that could not be read


class Planner:
    """Finds the files that the grouping rules give to an operation, though the index holds no video of it for them."""

    def __init__(self, context: Context, decoder: Decoder) -> None:
        self._context = context
        self._archive = context.settings.archive
        self._decoder = decoder
        self.fingerprint = cache(self._fingerprint)
        with context.database.transaction() as connection:
            self._videos = {video.content: video for video in homes.load_videos(connection)}
            self._unopened = erasure.files_without_video(connection)
        # This changes something only after a discovery that was interrupted.
        identity.settle_homes(list(self._videos.values()), context.is_unchanged)

    def plan(self, name_or_path: str) -> Erasure:
        typed, paths = readings(self._context, name_or_path)
        named = self._named_file(paths)
        with self._context.database.transaction() as connection:
            meant = erasure.operations_meant(connection, typed, paths, self.fingerprint(named.path) if named else None)
            if heir := operations.joined_into(connection, typed):
                raise IndexerError(
                    f"{typed} was joined into {heir}, and that pseudonym is retired. Nothing was erased. "
                    f"`indexer locate {heir}` lists its files. If they are all this patient's, erase {heir}."
                )
        if not meant and named:
            meant = self._operations_awaiting(named)
        elif not meant:
            raise no_such_operation(name_or_path)
        if len(meant) > 1:
            raise IndexerError(
                f"That file may be of {' or of '.join(meant)}, because the archive has changed since it was indexed. "
                "Nothing was erased. Give the pseudonym, or run `indexer index` first."
            )
        pseudonym = meant[0] if meant else None
        with self._context.database.transaction() as connection:
            plan = Erasure(pseudonym, erasure.holdings(connection, pseudonym))
        self._add_further_files(plan, named)
        return plan

    def _fingerprint(self, path: bytes) -> bytes | None:
        with suppress(UnreadableVideoError, TransientError, DecoderLostError):
            return self._decoder.probe(self._archive.here(path)).fingerprint
        return None

    def _state(self, path: bytes) -> FileState | None:
        """Returns the file as it is now, or None if there is none."""
        here = self._archive.here(path)
        return FileState.of(here)._replace(path=path) if os.path.isfile(here) else None

    def _named_file(self, paths: list[bytes]) -> FileState | None:
        """Returns the file that was typed, if it exists or is recorded as one that never opened."""
        for file in self._unopened:
            if file.path in paths:
                return self._state(file.path) or file
        return self._state(paths[0])

    def _video_in(self, file: FileState) -> KnownVideo | None:
        """Returns the known video that the file holds now."""
        fingerprint = self.fingerprint(file.path)
        if fingerprint is None:
            return None
        with self._context.database.transaction() as connection:
            video_id = catalog.video_with(connection, fingerprint)
        return self._videos.get(video_id) if video_id else None

    def _keys(self, files: list[Recording]) -> Keys:
        """Returns the grouping keys of the known videos and of these further files."""
        recordings = identity.recordings_of(self._videos.values())
        recorded = {recording.path for recording in recordings}
        others = {file.path: file for file in files if file.path not in recorded}
        return Keys(recordings, self._context.settings.operations, self._archive.roots_in_index(), others.values())

    def _operations_awaiting(self, file: FileState) -> list[str]:
        """Returns the operations that the next run would put a file with, which holds no known video."""
        part = as_recording(file)
        keys = self._keys([part])
        key = keys.of(part)
        siblings = [content for content, recording in keys.counted.items() if keys.of(recording) == key]
        with self._context.database.transaction() as connection:
            return erasure.pseudonyms_of(connection, siblings)

    def _search(self, plan: Erasure, paths: list[str]) -> list[FileState]:
        """Returns the new and changed files in the archive's roots, and wherever the parts at these paths can be."""
        folders = set()
        for path in paths:
            key = pattern_key(path, self._context.settings.operations.pattern)
            folder = key[0] if key and key[0] != "/" else os.path.dirname(path)
            folders.add(self._archive.here(os.fsencode(folder)))
        roots = [os.path.realpath(os.fsencode(root)) for root in self._archive.roots]
        outside = [folder for folder in sorted(folders) if not any(is_within(folder, root) for root in roots)]
        found = survey(self._context, [Path(os.fsdecode(root)) for root in (*roots, *outside)])
        plan.unsearched = [path for path in found.unreadable if any(is_within(folder, path) for folder in folders)]
        return [file._replace(path=self._archive.in_index(file.path)) for file in found.changed]

    def _add_further_files(self, plan: Erasure, named: FileState | None) -> None:
        own = [self._videos[video_id] for video_id in plan.holdings.video_ids if video_id in self._videos]
        candidates = {file.path: file for file in self._unopened}
        if self._context.settings.operations.is_configured:
            paths = [video.home.path for video in own if video.home]
            if named:
                paths.append(os.fsdecode(named.path))
            candidates |= {file.path: file for file in self._search(plan, paths)}
        self._follow_unrecorded_moves(plan, own, candidates)
        for file in self._copies_of_others(own):
            candidates.setdefault(file.path, file)

        files = self._grouped_with(own, None if plan.pseudonym else named, list(candidates.values()))
        files += self._rewritten_originals(plan, own)
        if named:
            files.append(named)
        for file in {file.path: file for file in files}.values():
            self._add_file(plan, file)

    def _copies_of_others(self, own: list[KnownVideo]) -> Iterator[FileState]:
        for video in self._videos.values():
            for file in video.files:
                if video.home and file.path != video.home.path and video not in own:
                    yield FileState(os.fsencode(file.path), file.size_bytes, file.mtime_ns)

    def _rewritten_originals(self, plan: Erasure, own: list[KnownVideo]) -> Iterator[FileState]:
        """Yields the operation's files that have changed since the last run, as a recording that went on has."""
        for video in own:
            file = self._state(os.fsencode(video.home.path)) if video.home else None
            if file is None or file.path not in plan.holdings.paths:
                continue
            recorded = video.file_at(os.fsdecode(file.path))
            if recorded is None or not self._context.is_unchanged(recorded):
                yield file

    def _follow_unrecorded_moves(self, plan: Erasure, own: list[KnownVideo], files: dict[bytes, FileState]) -> None:
        """Takes the new files of the operation's videos out of `files`, lists them, and settles the homes again."""
        sizes = {file.size_bytes for video in own for file in video.files}  # the size is part of the fingerprint
        arrivals = defaultdict(list)
        for file in [file for file in files.values() if file.size_bytes in sizes]:
            video = self._video_in(file)
            if video and video in own:
                del files[file.path]
                if file.path not in plan.holdings.paths:
                    plan.further_files[file.path] = "moved or copied here since the last run"
                    path = os.fsdecode(file.path)
                    arrival = KnownFile(path, file.size_bytes, file.mtime_ns, is_present=True, has_changed=True)
                    arrivals[video].append(arrival)
        for video, new_files in arrivals.items():
            for known in video.present_files():
                if not self._context.is_unchanged(known):
                    video.note_gone(known)
            video.files += new_files
        if arrivals:
            identity.settle_homes(list(self._videos.values()), self._context.is_unchanged)

    def _grouped_with(self, own: list[KnownVideo], named: FileState | None, files: list[FileState]) -> list[FileState]:
        """Returns the files that the rules put with the operation's videos or the named file, and with no others."""
        candidates = [as_recording(file) for file in files]
        anchors = [as_recording(named)] if named else []
        keys = self._keys([*candidates, *anchors])
        key_of = {content: keys.of(recording) for content, recording in keys.counted.items()}
        own_keys = {video: key_of.pop(video.content) for video in own if video.content in key_of}
        wanted = set(own_keys.values())
        if len(wanted) > 1:  # a part that has left the others may have gone to another patient's new folder
            wanted = {key for video, key in own_keys.items() if not video.has_moved}
        wanted.update(map(keys.of, anchors))
        wanted.difference_update(key_of.values())
        return [file for file, candidate in zip(files, candidates, strict=True) if keys.of(candidate) in wanted]

    def _add_file(self, plan: Erasure, file: FileState) -> None:
        fingerprint, video = self.fingerprint(file.path), self._video_in(file)
        with self._context.database.transaction() as connection:
            if erasure.is_erased(connection, file, fingerprint):
                return
            if video is None and fingerprint:
                plan.further_files[file.path] = "not indexed yet"
                plan.fingerprints.append(fingerprint)
            elif video is None:
                plan.further_files[file.path] = "does not open as a video"
                plan.fingerprints.append(file_mark(file))
            elif video.content not in plan.holdings.video_ids and self._is_a_copy(file, video):
                (owner,) = erasure.pseudonyms_of(connection, [video.content])
                plan.further_files[file.path] = f"only this path: it is a copy of a video of {owner}, which stays"
                plan.fingerprints.append(file_mark(file))

    def _is_a_copy(self, file: FileState, video: KnownVideo) -> bool:
        """Returns False for a file that may be the video's original, moved here since the last run."""
        if video.home is None or video.home.path == os.fsdecode(file.path):
            return False
        if video.file_at(os.fsdecode(file.path)):
            return True
        return any(map(self._context.is_unchanged, video.present_files()))


def as_recording(file: FileState) -> Recording:
    """Returns a stand-in for a file that has not been opened. Grouping needs only its path."""
    return Recording(os.fsdecode(file.path), file.path, None, 0, NO_DATE, "")


def is_within(path: bytes, folder: bytes) -> bool:
    return (path + b"/").startswith(folder.rstrip(b"/") + b"/")


def plan_erasure(context: Context, decoder: Decoder, name_or_path: str) -> Erasure:
    """Returns all that erasing an operation, given by its pseudonym or by a file, would remove. It changes nothing."""
    plan = Planner(context, decoder).plan(name_or_path)
    if plan.pseudonym is None and not plan.further_files:
        raise IndexerError(f"{shown_path(os.fsencode(name_or_path))} has been erased already.")
    return plan


def erase(context: Context, plan: Erasure) -> bool:
    """Carries the plan out. Returns whether the erased names have also left the database's files."""
    with context.database.transaction() as connection:
        erasure.erase(connection, plan.pseudonym, plan.holdings, list(plan.further_files), plan.fingerprints)
        retired = [plan.pseudonym, *plan.holdings.replaced_operations]
        context.log_change(connection, "erased", filter(None, retired))
    teaching.catch_up(context)
    for pause in REWRITE_PAUSES_SECONDS:
        if rewriting.finish_erasures(context.database):
            return True
        time.sleep(pause)
    return rewriting.finish_erasures(context.database)


def undo(context: Context, decoder: Decoder, path: str) -> None:
    """Lets an erased file be indexed again."""
    fingerprints = []
    if os.path.isfile(path):
        file = FileState.of(os.fsencode(path))
        fingerprints = [file_mark(file._replace(path=known_as)) for known_as in readings(context, path)[1]]
        with suppress(UnreadableVideoError):
            fingerprints.append(decoder.probe(file.path).fingerprint)
    with context.database.transaction() as connection:
        if not erasure.allow_again(connection, fingerprints):
            raise IndexerError("That is not the path of an erased video.")
        context.log_change(connection, "erased file allowed again")
