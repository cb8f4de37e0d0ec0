"""Puts recordings together into operations."""

import os
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from indexer.catalog.case_list import Case, match_cases, read_cases
from indexer.catalog.videos import Content
from indexer.settings import OperationSettings

NUMBER = re.compile(r"(\d{1,18})")
LAST_NUMBER = re.compile(r"(.*?)(\d{1,9})(\D*)", re.DOTALL)
PART_WORD = re.compile(r"(part|pt|teil|partie|seg|segment|chapter|split)[\W_]*$", re.IGNORECASE)
MAX_PAUSE_SECONDS = 30  # the longest pause between two files that still counts as none


class Recording(NamedTuple):
    """A video under one of its paths."""

    path: str
    content: Content
    operation_id: int | None
    duration_ms: int
    date: datetime
    date_source: str


@dataclass(frozen=True)
class Operation:
    """An operation's videos in order, and the rows of the case list that name them. The first row counts most."""

    parts: list[Recording]
    cases: list[Case]

    @property
    def procedure(self) -> str | None:
        return next((case.procedure for case in self.cases if case.procedure), None)

    @property
    def surgeon(self) -> str | None:
        return next((case.surgeon for case in self.cases if case.surgeon), None)

    @property
    def case_number(self) -> str | None:
        return next((case.operation for case in self.cases if case.operation), None)

    @property
    def details(self) -> dict[str, str]:
        return {key: value for case in reversed(self.cases) for key, value in case.details.items()}

    @property
    def listed_date(self) -> datetime | None:
        return min((case.date for case in self.cases if case.date), default=None)


class Grouping(NamedTuple):
    operations: list[Operation]
    remarks: list[str]  # about the case list; they never quote a path


def natural_key(path: str) -> list[list[str | int]]:
    """Returns a key that sorts `part_2` before `part_10`, and `a.mp4` before `a (1).mp4`."""
    key = []
    for name in os.path.splitext(path.casefold())[0].split("/"):
        pieces: list[str | int] = NUMBER.split(name)
        pieces[1::2] = map(int, pieces[1::2])  # splitting puts the numbers at the odd places
        key.append(pieces)
    return key


def captured(match: re.Match[str]) -> tuple[str, ...]:
    """Returns the text of the pattern's groups, or of the whole match if it has none."""
    texts = match.groups("") or [match[0]]
    return tuple(text.casefold() for text in texts)


def pattern_key(path: str, pattern: re.Pattern[str] | None) -> tuple[str, tuple[str, ...]] | None:
    """Returns the folder in which the pattern matches and what it captures, or None if it does not match.

    A pattern never joins files from different folders, unless it matches in the folders' names.
    """
    if pattern is None:
        return None
    folder, name = os.path.split(path)
    if match := pattern.search(name):
        return folder, captured(match)
    if match := pattern.search(path):
        return os.path.dirname(path[: match.start() + 1]), captured(match)
    return None


def path_key(path: str, settings: OperationSettings) -> Hashable | None:
    """Returns what the files of one operation share under `pattern` and `group_by`, or None for a file on its own."""
    if key := pattern_key(path, settings.pattern):
        return key
    if settings.group_by == "folder":
        return os.path.dirname(path)
    return None


def rule_key(recording: Recording, settings: OperationSettings) -> Hashable | None:
    """Returns the key of the recording's path. If no grouping is configured, it stays in its stored operation."""
    return path_key(recording.path, settings) if settings.is_configured else recording.operation_id


class Keys:
    """Gives each path a key. Videos with equal keys are one operation.

    The first recording of each content is its home, and the others are copies. `others` are further files for the case
    list to match, which are not to be grouped themselves. `roots` are the archive's, as the index knows them.
    """

    def __init__(
        self,
        recordings: list[Recording],
        settings: OperationSettings,
        roots: Iterable[str],
        others: Iterable[Recording] = (),
    ) -> None:
        self._settings = settings
        files = [(recording.path, recording.content) for recording in (*recordings, *others)]
        self.cases, self.remarks = match_cases(read_cases(settings), files, roots)
        self.counted: dict[Hashable, Recording] = {}  # the one recording by which each content is grouped
        for recording in recordings:
            self.counted.setdefault(recording.content, recording)
        if self.cases:
            self._count_listed_copies(recordings)
        self._listed_keys: dict[Hashable, set[Hashable]] = defaultdict(set)  # by rule key
        for recording in self.counted.values():
            if recording.path in self.cases:
                self._listed_keys[rule_key(recording, settings)].add(self.of(recording))

    def of(self, recording: Recording) -> Hashable:
        """Returns the recording's key. The case list comes first, and then `pattern` and `group_by`."""
        rule = rule_key(recording, self._settings)
        if case := self.cases.get(recording.path):
            if case.operation:
                return "case", case.operation
            if rule is None:
                return "case", case.place
            return "case", (rule, case.date, case.procedure)
        if rule is None:
            return "alone", recording.content
        # A file that the list does not name goes with the listed files beside it, if those are one operation.
        listed = self._listed_keys.get(rule, ())
        if len(listed) == 1:
            return next(iter(listed))
        return "rule", rule

    def _count_listed_copies(self, recordings: list[Recording]) -> None:
        """Lets a copy that the case list names stand for an original that it does not name.

        That must neither take the video away from the other parts of its operation, nor add it to other originals.
        """
        homes = self.counted.values()
        occupied = {self.of(home) for home in homes if home.path in self.cases}
        listed_copies: dict[Hashable, Recording] = {}
        for recording in recordings:
            if recording.path in self.cases and self.of(recording) not in occupied:
                listed_copies.setdefault(recording.content, recording)
        if not listed_copies:
            return
        occupied_rules = {rule_key(home, self._settings) for home in homes} - {None}
        siblings: dict[Hashable, list[Recording]] = defaultdict(list)
        for home in homes:
            rule = rule_key(home, self._settings)
            siblings[("alone", home.content) if rule is None else rule].append(home)
        for parts in siblings.values():
            if any(part.path in self.cases or part.content not in listed_copies for part in parts):
                continue
            copies = [listed_copies[part.content] for part in parts]
            rules = {rule_key(copy, self._settings) for copy in copies} - {rule_key(parts[0], self._settings)}
            if not rules & occupied_rules:
                self.counted.update((copy.content, copy) for copy in copies)


def group(recordings: list[Recording], settings: OperationSettings, roots: Iterable[str] = ()) -> Grouping:
    """Returns the operations, each with its parts in order. The first recording of each content is its home."""
    keys = Keys(recordings, settings, roots)
    members = defaultdict(list)
    for recording in sorted(keys.counted.values(), key=lambda recording: natural_key(recording.path)):
        members[keys.of(recording)].append(recording)
    operations = []
    for parts in members.values():
        cases = [keys.cases[part.path] for part in parts if part.path in keys.cases]
        operations.append(Operation(parts, cases))
    return Grouping(operations, keys.remarks)


class NumberedFile(NamedTuple):
    number: int
    operation_index: int
    recording: Recording


def follows_at_once(first: Recording, second: Recording) -> bool:
    """Returns whether the second begins about when the first ends. A date may be of a file's start or of its end."""
    seconds_apart = (second.date - first.date).total_seconds()
    if seconds_apart <= MAX_PAUSE_SECONDS:
        return False
    return any(abs(seconds_apart - file.duration_ms / 1000) <= MAX_PAUSE_SECONDS for file in (first, second))


def ungrouped_parts(operations: list[Operation]) -> Iterator[list[Recording]]:
    """Yields runs of files in different operations that look like the parts of one, by their names or their times."""
    series = defaultdict(list)
    for index, operation in enumerate(operations):
        for recording in operation.parts:
            folder, name = os.path.split(os.path.splitext(recording.path)[0])
            if match := LAST_NUMBER.fullmatch(name):
                prefix, number, suffix = match.groups()
                series[folder, prefix, suffix].append(NumberedFile(int(number), index, recording))
    for (_, prefix, _), files in series.items():
        are_called_parts = bool(PART_WORD.search(prefix))
        run: list[Recording] = []
        for first, second in pairwise(sorted(files, key=lambda file: file.number)):
            are_consecutive = second.number == first.number + 1
            are_apart = first.operation_index != second.operation_index
            belong_together = are_called_parts or follows_at_once(first.recording, second.recording)
            if are_consecutive and are_apart and belong_together:
                if not run:
                    run.append(first.recording)
                run.append(second.recording)
            elif run:
                yield run
                run = []
        if run:
            yield run
