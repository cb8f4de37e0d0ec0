"""The rules that keep an operation with its patient. docs/identity.md states them in words.

A video is a content, and several files may hold it. One path is its *home*, and the video is grouped by that path
alone. The others are copies. A video is *withdrawn* when every file that held it has been overwritten. The other
parts of its operation are its *siblings*.

These functions decide each video's home, and which pseudonym each group inherits. They read neither the disk nor the
database.
"""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from indexer.catalog.grouping import Operation, Recording, path_key
from indexer.catalog.originals import Folders
from indexer.catalog.videos import Content, Home, KnownFile, KnownVideo
from indexer.settings import OperationSettings

IsUnchanged = Callable[[KnownFile], bool]  # whether a file is on the disk now, as it was recorded


def settle_homes(videos: list[KnownVideo], is_unchanged: IsUnchanged) -> None:
    """Updates each video's home and files for the files that have appeared or gone since the last call."""
    folders = Folders(videos)
    for video in videos:
        settle_home(video, folders, is_unchanged)
    incomplete = {video.operation_id for video in videos if video.home and not video.home.is_present}
    operations = defaultdict(list)
    for video in videos:
        if video.operation_id in incomplete:
            operations[video.operation_id].append(video)
    for parts in operations.values():
        follow_renamed_folder(parts, folders)
        adopt_complete_copy(parts, folders)
    for video in videos:
        forget_old_paths(video)


def settle_home(video: KnownVideo, folders: Folders, is_unchanged: IsUnchanged) -> None:
    """Gives a new video its home, follows an original that has moved, or notes that it is missing."""
    if video.home is None:
        # A video that has gone again before it had a home still needs one.
        if candidates := video.present_files() or video.files:
            video.move_home(folders.likeliest_original(candidates))
        return
    original = video.file_at(video.home.path)
    arrivals = [file for file in video.present_files() if file.has_changed and file is not original]
    if original and original.is_present:
        video.move_home(original)
        if arrivals and not is_unchanged(original):
            # This run did not cover the original's folder. A run that does will tell a move from a copy.
            video.is_undecided = True
        elif older := [file for file in arrivals if folders.is_clearly_the_source(file, original)]:
            video.move_home(folders.likeliest_original(older))
    elif moved := moved_original(video, video.home, arrivals, is_unchanged):
        video.move_home(folders.likeliest_destination(video, video.home, moved))
    else:
        video.home = video.home._replace(is_present=False)


def moved_original(
    video: KnownVideo, home: Home, arrivals: list[KnownFile], is_unchanged: IsUnchanged
) -> list[KnownFile]:
    """Returns the new files that may be the original, which has left its home. The others come from a copy."""
    copies = [file for file in video.files if file not in arrivals and file.path != home.path]
    if not arrivals or not copies:
        return arrivals
    copies_just_gone = [copy for copy in copies if has_just_gone(copy, is_unchanged)]
    if home.is_present and len(arrivals) > len(copies_just_gone):
        # The original has just gone, and moved copies cannot explain all the new files.
        return [file for file in arrivals if all(file.likeness(home) >= file.likeness(copy) for copy in copies)]
    return [file for file in arrivals if all(file.likeness(home) > file.likeness(copy) for copy in copies)]


def has_just_gone(file: KnownFile, is_unchanged: IsUnchanged) -> bool:
    """Returns whether a file has gone since the last run. If this run did not cover its folder, the disk tells."""
    if file.is_present:
        return not is_unchanged(file)
    return file.has_changed


def follow_renamed_folder(parts: list[KnownVideo], folders: Folders) -> None:
    """Takes an operation's missing parts along when all the others have moved from their folder to one other."""
    destinations = defaultdict(set)
    for video in parts:
        if video.former_home and video.home and video.home.is_present:
            destinations[video.former_home.folder].add(video.home.folder)
    for video in parts:
        if not video.home or video.home.is_present or len(destinations[video.home.folder]) != 1:
            continue
        (folder,) = destinations[video.home.folder]
        if not folders.is_home_of_another_operation(folder, video):
            path = os.path.join(folder, os.path.basename(video.home.path))
            file = video.file_at(path)
            video.home = video.home._replace(path=path, is_present=bool(file and file.is_present))


def adopt_complete_copy(parts: list[KnownVideo], folders: Folders) -> None:
    """Moves an operation whose originals are all gone to a folder that holds a copy of each, and of nothing else.

    That is a move in two steps. Any other surviving copy may lie among another patient's files, so it changes nothing.
    """
    parts = [video for video in parts if video.present_files()]
    if not parts or any(video.home and video.home.is_present for video in parts):
        return
    contents = {video.content for video in parts}
    for folder in sorted({file.folder for file in parts[0].present_files()}):
        if folders.contents_of(folder) == contents:
            for video in parts:
                video.move_home(next(file for file in video.present_files() if file.folder == folder))
            return


def forget_old_paths(video: KnownVideo) -> None:
    """Drops the missing files of a video that has turned up elsewhere, because they were moved and are not lost."""
    if len(video.files) > 1 and not video.is_undecided and any(file.has_changed for file in video.present_files()):
        home = video.home.path if video.home else None
        video.files = [file for file in video.files if file.is_present or file.path == home]


def recordings_of(videos: Iterable[KnownVideo]) -> list[Recording]:
    """Returns what grouping needs: each video under its home first, and then under the paths of its copies."""
    homes, copies = [], []
    for video in videos:
        if video.home and not video.is_withdrawn:
            home = Recording(
                video.home.path, video.content, video.operation_id, video.duration_ms, video.date, video.date_source
            )
            homes.append(home)
            copies += [home._replace(path=file.path) for file in video.files if file.path != home.path]
    return homes + copies


class Claim(NamedTuple):
    """A new operation's claim to a stored one's pseudonym. The greatest wins, compared field by field."""

    duration_ms: int
    unmoved_parts: int
    joins_nothing: bool
    earliness: int


def heirs(operations: list[Operation], videos: dict[Content, KnownVideo]) -> dict[int, int]:
    """Returns, for each stored operation, the index of the new one that has the longest share of it.

    Between equal shares, the one that has not moved wins, then the one that joins nothing, and then the earliest.
    """
    best: dict[int, tuple[Claim, int]] = {}
    for index, operation in enumerate(operations):
        shares = defaultdict(list)
        for part in operation.parts:
            if part.operation_id is not None:
                shares[part.operation_id].append(videos[part.content])
        for operation_id, share in shares.items():
            claim = Claim(
                duration_ms=sum(video.duration_ms for video in share),
                unmoved_parts=sum(not video.has_moved for video in share),
                joins_nothing=len(shares) == 1,
                earliness=-min(video.position for video in share),
            )
            if operation_id not in best or claim > best[operation_id][0]:
                best[operation_id] = claim, index
    return {operation_id: index for operation_id, (_, index) in best.items()}


def kept_ids(heir_of: dict[int, int]) -> dict[int, int]:
    """Returns the stored operation that each new one continues: the oldest of those that it is the heir of.

    The others are retired. A new operation that is nobody's heir gets a new pseudonym.
    """
    kept: dict[int, int] = {}
    for operation_id, index in sorted(heir_of.items()):
        kept.setdefault(index, operation_id)
    return kept


def places_of_withdrawn(
    operations: list[Operation], videos: dict[Content, KnownVideo], heir_of: dict[int, int]
) -> Iterator[tuple[KnownVideo, int]]:
    """Yields each withdrawn video with the index of the new operation that it stays with, so that it is erased with it.

    That is where the former sibling with the most similar path has gone.
    """
    withdrawn = [video for video in videos.values() if video.is_withdrawn and video.operation_id in heir_of]
    siblings: dict[int | None, list[tuple[str, int]]] = {video.operation_id: [] for video in withdrawn}
    for index, operation in enumerate(operations):
        for part in operation.parts:
            if part.operation_id in siblings:
                siblings[part.operation_id].append((part.path, index))
    for video in withdrawn:
        assert video.operation_id is not None
        path = video.home.path if video.home else ""
        heir = heir_of[video.operation_id]
        index_by_likeness = {}
        for other_path, index in siblings[video.operation_id]:
            shared_start = os.path.commonprefix([path, other_path])  # noqa: RUF071 (a part of a name counts too)
            index_by_likeness[len(shared_start), index == heir] = index
        yield video, index_by_likeness[max(index_by_likeness)]


def possible_remuxes(lost: KnownVideo, folders: Folders) -> list[KnownVideo]:
    """Returns the videos that may hold a lost video's footage in another container. Only their digests can tell.

    They lie in its folder, and either have its name or appeared just when it went.
    """
    if lost.home is None:
        return []
    found = []
    for video, file in folders.files_in(lost.home.folder):
        has_its_name = os.path.splitext(file.path)[0] == os.path.splitext(lost.home.path)[0]
        came_as_it_went = video.home is None and lost.home.is_present
        if has_its_name or (came_as_it_went and video.is_about_as_long_as(lost)):
            found.append(video)
    return found


def converted_file(lost: KnownVideo, folders: Folders, settings: OperationSettings) -> KnownVideo | None:
    """Returns the video that has taken a lost part's place under another extension, as `p1.mkv` does for `p1.avi`.

    Otherwise the operation would hold that footage twice. A name and a length do not prove whose footage it is, so
    this applies only where the grouping rules put both files into one operation anyway.
    """
    if lost.home is None or not lost.duration_ms:
        return None
    key = path_key(lost.home.path, settings)
    if key is None:
        return None
    for video, file in folders.files_in(lost.home.folder):
        has_its_name = os.path.splitext(file.path)[0] == os.path.splitext(lost.home.path)[0]
        is_original = video.home.path == file.path if video.home else len(video.files) == 1
        is_as_long = bool(video.duration_ms) and video.is_about_as_long_as(lost)
        if has_its_name and is_original and is_as_long and path_key(file.path, settings) == key:
            return video
    return None


def replace_by_remux(lost: KnownVideo, remux: KnownVideo) -> None:
    """Withdraws the lost video. A remux that has just been found takes its place in its operation."""
    lost.is_withdrawn = True
    lost.files = []
    if remux.home is None:
        remux.operation_id, remux.position = lost.operation_id, lost.position
        remux.duration_ms = lost.duration_ms
        remux.date, remux.date_source = lost.date, lost.date_source
