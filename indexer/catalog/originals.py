"""Tells an original from its copies, by the files that lie beside each."""

import os
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from indexer.catalog.grouping import LAST_NUMBER, natural_key
from indexer.catalog.videos import Content, Home, KnownFile, KnownVideo

# Files that were written further apart than this are unlikely to be parts of one operation.
MAX_GAP_BETWEEN_PARTS_NS = 12 * 3600 * 10**9


class Folder:
    """The video files in one folder. Each summary of them is worked out when it is first needed."""

    def __init__(self) -> None:
        self.files: list[tuple[KnownVideo, KnownFile]] = []

    @cached_property
    def contents(self) -> set[Content]:
        return {video.content for video, _ in self.files}

    @cached_property
    def contents_by_operation(self) -> dict[int | None, set[Content]]:
        contents = defaultdict(set)
        for video, _ in self.files:
            contents[video.operation_id].add(video.content)
        return contents

    @cached_property
    def operations_at_home(self) -> set[int | None]:
        """The operations that had a video before this run, and now have its home here."""
        return {
            video.operation_id
            for video, file in self.files
            if video.former_home and video.home and video.home.path == file.path
        }

    @cached_property
    def own_times_ns(self) -> list[int]:
        """The sorted modification times of the files that have no copy."""
        return sorted(file.mtime_ns for video, file in self.files if len(video.files) == 1)

    @cached_property
    def in_a_series(self) -> set[str]:
        """The paths that are numbered consecutively with a file that has no copy, as `p2` is beside `p1`."""
        numbered = []
        for video, file in self.files:
            if match := LAST_NUMBER.fullmatch(os.path.splitext(os.path.basename(file.path))[0]):
                before, digits, after = match.groups()
                is_only_file = len(video.files) == 1
                numbered.append((before, after, int(digits), file.path, is_only_file))
        runs = defaultdict(list)
        for place, (before, after, number, path, is_only_file) in enumerate(sorted(numbered)):
            # Along consecutive numbers, the number minus its place in the order stays the same.
            runs[before, after, number - place].append((path, is_only_file))
        paths: set[str] = set()
        for run in runs.values():
            if any(is_only_file for _, is_only_file in run):
                paths.update(path for path, _ in run)
        return paths

    def gap_ns(self, file: KnownFile) -> int:
        """Returns how far the file's time is from that of the nearest file without a copy."""
        times = self.own_times_ns
        next_later = bisect_left(times, file.mtime_ns)
        nearest = times[max(next_later - 1, 0) : next_later + 1]
        return min((abs(time - file.mtime_ns) for time in nearest), default=MAX_GAP_BETWEEN_PARTS_NS)


class Folders:
    """All folders that hold videos. Most runs meet no copy, and never need them listed."""

    def __init__(self, videos: list[KnownVideo]) -> None:
        self._videos = videos

    @cached_property
    def _folders(self) -> dict[str, Folder]:
        folders: dict[str, Folder] = defaultdict(Folder)
        for video in self._videos:
            for file in video.present_files():
                folders[file.folder].files.append((video, file))
        return folders

    def files_in(self, folder: str) -> list[tuple[KnownVideo, KnownFile]]:
        return self._folders[folder].files

    def contents_of(self, folder: str) -> set[Content]:
        return self._folders[folder].contents

    def is_home_of_another_operation(self, folder: str, video: KnownVideo) -> bool:
        return any(other != video.operation_id for other in self._folders[folder].operations_at_home)

    def is_in_a_series(self, file: KnownFile) -> bool:
        return file.path in self._folders[file.folder].in_a_series

    def is_clearly_the_source(self, new: KnownFile, home: KnownFile) -> bool:
        """Returns whether the file that was taken for the original is a copy of one that was found only later."""
        return new.mtime_ns < home.mtime_ns and self.is_in_a_series(new) and not self.is_in_a_series(home)

    def likeliest_original(self, files: list[KnownFile]) -> KnownFile:
        """Returns the original among files that were found together.

        A name that the copies have kept comes from the original's series. Otherwise, a copy is newer than its source.
        """
        if len(files) == 1:
            return files[0]
        have_one_name = len({os.path.basename(file.path) for file in files}) == 1

        def rank(file: KnownFile) -> tuple[object, ...]:
            folder = self._folders[file.folder]
            stands_alone = not self.is_in_a_series(file)
            return (
                have_one_name and stands_alone,
                file.mtime_ns,
                stands_alone,
                folder.gap_ns(file),
                len(folder.contents),
                natural_key(file.path),
                file.path,
            )

        return min(files, key=rank)

    def likeliest_destination(self, video: KnownVideo, home: Home, files: list[KnownFile]) -> KnownFile:
        """Returns where the original has moved, among new files of its content.

        A move keeps the modification time, and usually keeps a part among its siblings and away from strangers.
        """
        if len(files) == 1:
            return files[0]

        def rank(file: KnownFile) -> tuple[bool, int, bool, bool]:
            folder = self._folders[file.folder]
            siblings = len(folder.contents_by_operation[video.operation_id])
            has_same_time, has_same_name = file.likeness(home)
            return has_same_time, siblings, siblings == len(folder.contents), has_same_name

        best = max(map(rank, files))
        return self.likeliest_original([file for file in files if rank(file) == best])
