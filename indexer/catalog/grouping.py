"""Puts recordings together into operations."""

import os
import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from indexer.catalog.case_list import Case, match_cases, read_cases
from indexer.settings import OperationSettings

LAST_NUMBER = re.compile(r"(.*?)(\d{1,9})(\D*)", re.DOTALL)
PART_WORD = re.compile(r"(part|pt|teil|partie|seg|segment|chapter|split)[\W_]*$", re.IGNORECASE)
SEAM_SECONDS = 30


class Recording(NamedTuple):
    """One file."""

    path: str
    content: Hashable  # its video's id, or the fingerprint of one that has none yet
    operation_id: int | None
    duration_ms: int
    date: datetime
    date_source: str


@dataclass(frozen=True)
class Operation:
    parts: list[Recording]
    cases: list[Case]

    @property
    def procedure(self) -> str | None:
        return next((case.procedure for case in self.cases if case.procedure), None)

    @property
    def details(self) -> dict[str, str]:
        return {key: value for case in reversed(self.cases) for key, value in case.details.items()}

    @property
    def listed_date(self) -> datetime | None:
        return min((case.date for case in self.cases if case.date), default=None)


class Grouping(NamedTuple):
    operations: list[Operation]
    remarks: list[str]  # without a path


def natural_key(path: str) -> list[list[str | int]]:
    """part_2 comes before part_10, and `a.mp4` before `a (1).mp4`."""
    pieces = (re.split(r"(\d{1,18})", name) for name in os.path.splitext(path.casefold())[0].split("/"))
    return [[int(piece) if place % 2 else piece for place, piece in enumerate(name)] for name in pieces]


def captured(match: re.Match[str]) -> tuple[str, ...]:
    return tuple(text.casefold() for text in match.groups("") or [match[0]])


def rule_key(recording: Recording, settings: OperationSettings) -> Hashable | None:
    """A pattern never joins files from different folders, unless it matches in the folders' names."""
    folder, name = os.path.split(recording.path)
    if settings.pattern and (match := settings.pattern.search(name)):
        return folder, captured(match)
    if settings.pattern and (match := settings.pattern.search(recording.path)):
        return os.path.dirname(recording.path[: match.start() + 1]), captured(match)
    if settings.group_by == "folder":
        return folder
    return None if settings.is_configured else recording.operation_id


def group(recordings: list[Recording], settings: OperationSettings) -> Grouping:
    """Of a video's copies, the first that the case list names counts, or else the first."""
    cases, remarks = match_cases(read_cases(settings), [(item.path, item.content) for item in recordings])
    chosen: dict[Hashable, Recording] = {}
    for recording in sorted(recordings, key=lambda item: item.path not in cases):
        chosen.setdefault(recording.content, recording)

    keys: dict[Recording, Hashable] = {}
    listed_in: dict[Hashable, set[Hashable]] = defaultdict(set)
    for recording in chosen.values():  # those that the case list names come first
        rule = rule_key(recording, settings)
        if case := cases.get(recording.path):
            keys[recording] = (
                "case",
                case.operation or (case.place if rule is None else (rule, case.date, case.procedure)),
            )
            listed_in[rule].add(keys[recording])
        elif rule is None:
            keys[recording] = ("alone", recording.content)
        else:
            keys[recording] = next(iter(listed_in[rule])) if len(listed_in[rule]) == 1 else ("rule", rule)

    members = defaultdict(list)
    for recording in sorted(keys, key=lambda item: natural_key(item.path)):
        members[keys[recording]].append(recording)
    operations = [
        Operation(parts, [cases[item.path] for item in parts if item.path in cases]) for parts in members.values()
    ]
    return Grouping(operations, remarks)


def ungrouped_parts(operations: list[Operation]) -> Iterator[list[Recording]]:
    """Runs of files in different operations that look like the parts of one: by their names, or by their times."""
    numbered = defaultdict(list)
    for place, operation in enumerate(operations):
        for recording in operation.parts:
            folder, name = os.path.split(os.path.splitext(recording.path)[0])
            if match := LAST_NUMBER.fullmatch(name):
                numbered[folder, match[1], match[3]].append((int(match[2]), place, recording))
    for (_, stem, _), files in numbered.items():
        run: list[Recording] = []
        for (number, place, first), (next_number, next_place, second) in pairwise(sorted(files, key=lambda f: f[0])):
            # A date may be that of a file's start or of its end.
            apart = (second.date - first.date).total_seconds()
            abuts = any(abs(apart - item.duration_ms / 1000) <= SEAM_SECONDS < apart for item in (first, second))
            if next_number == number + 1 and place != next_place and (abuts or PART_WORD.search(stem)):
                run = run or [first]
                run.append(second)
            elif run:
                yield run
                run = []
        if run:
            yield run
