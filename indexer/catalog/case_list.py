"""Reads the case list, and gives each file its row.

The messages reach logs. They name a row by its number and never quote a cell that could hold a patient's name.
"""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from indexer.catalog.case_paths import Archive, ListedPath, folders_above, names_in, parse_path, starts_with
from indexer.catalog.dates import read_dates
from indexer.catalog.surgeons import surgeon_column, surgeon_key
from indexer.errors import IndexerError
from indexer.settings import OperationSettings
from indexer.utils.tablefile import Row, column_key, read_table
from indexer.utils.wording import counted

MAX_NAME_CHARACTERS = 200
MAX_OPERATION_SPAN = timedelta(days=2)
# A spreadsheet saves a long number as 2.02403E+11, and different numbers then look the same.
ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?e\+\d+")


class Case(NamedTuple):
    """One row of the case list."""

    place: str  # the row's number, for messages
    file: str
    operation: str  # the case number, or "" if the row has none
    date: datetime | None
    procedure: str | None
    details: dict[str, str]
    path: ListedPath
    surgeon: str | None = None

    def says_the_same_as(self, other: "Case") -> bool:
        is_same_surgeon = surgeon_key(self.surgeon or "") == surgeon_key(other.surgeon or "")
        alike = self._replace(place=other.place, file=other.file, path=other.path, surgeon=other.surgeon)
        return is_same_surgeon and alike == other


def read_cases(settings: OperationSettings) -> list[Case]:
    """Returns the rows that name a file or a folder. Raises IndexerError if the list is faulty or ambiguous."""
    rows = read_rows(settings)
    dates = read_dates(rows, settings.date_column, settings.date_order)
    of_surgeon = surgeon_column(settings)
    kept = [column for column in settings.keep_columns if column_key(column) != column_key(of_surgeon)]
    aliases = {surgeon_key(alias): tidy(name) for alias, name in settings.surgeon_aliases.items()}
    cases = [
        Case(
            place=row.place,
            file=row.text(settings.file_column),
            operation=case_number(row, settings.operation_column),
            date=date,
            procedure=tidy(row.text(settings.procedure_column)) or None,
            details={column: tidy(row.text(column)) for column in kept if row.text(column)},
            path=localised(parse_path(row.text(settings.file_column)), settings.list_folders),
            surgeon=surgeon_in(row, of_surgeon, aliases),
        )
        for row, date in zip(rows, dates, strict=True)
    ]
    check_case_numbers(rows, cases)
    return cases


def read_rows(settings: OperationSettings) -> list[Row]:
    if not settings.case_list:
        return []
    file_key = column_key(settings.file_column)
    if file_key in map(column_key, (*settings.keep_columns, settings.procedure_column, settings.surgeon_column)):
        raise IndexerError("The column of file names cannot be stored: file names hold patients' names.")
    if settings.surgeon_column and column_key(settings.surgeon_column) == column_key(settings.procedure_column):
        raise IndexerError("The surgeon and the procedure need a column each, because everyone sees the procedure.")
    configured = [getattr(settings, key) for key in sorted(settings.model_fields_set) if key.endswith("_column")]
    required = list(dict.fromkeys(filter(None, [settings.file_column, *configured, *settings.keep_columns])))
    rows = read_table(settings.case_list, required, enough=[settings.file_column])
    # A list that was pasted together repeats its header.
    return [
        row for row in rows if row.text(settings.file_column) and column_key(row.text(settings.file_column)) != file_key
    ]


def case_number(row: Row, column: str) -> str:
    """Returns "" for a placeholder such as "n/a", which would otherwise join different patients."""
    if not column or row.is_blank(column):
        return ""
    number = tidy(row.text(column)).casefold()
    if ROUNDED_NUMBER.fullmatch(number):
        raise row.error(
            "a spreadsheet has rounded its case number (E+), so different patients could be joined. "
            "Format that column as text, and save the list again from its source."
        )
    return number


def number_key(number: str) -> str:
    """Returns a case number without what a spreadsheet adds or drops: separators, leading zeros and a final ".0"."""
    plain = unicodedata.normalize("NFKC", number).strip().removesuffix(".0")
    return column_key(plain).lstrip("0")


def surgeon_in(row: Row, column: str, aliases: Mapping[str, str]) -> str | None:
    """Returns the surgeon's usual name, or None for a placeholder. The aliases are given by their `surgeon_key`."""
    name = tidy(row.text(column))
    if len(name) > MAX_NAME_CHARACTERS:
        raise row.error(f"its surgeon's name has more than {MAX_NAME_CHARACTERS} characters.")
    key = surgeon_key(name)
    return None if row.is_blank(column) or not key else aliases.get(key, name)


def tidy(text: str) -> str:
    """Returns the text with single spaces, and with each accented letter as one character, as a keyboard types it."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def localised(path: ListedPath, list_folders: Mapping[str, Path]) -> ListedPath:
    """Returns the path on this machine if `operations.list_folders` says where it is, and otherwise the same path."""
    folders = {parse_path(f"{there}/").names: here for there, here in list_folders.items()}
    containing = [there for there in folders if starts_with(path.names, there)]
    if not containing:
        return path
    there = max(containing, key=len)
    below = path.names[len(there) :]
    return ListedPath(names_in(os.fspath(folders[there])) + below, drive_length=1, is_local=True)


def check_case_numbers(rows: Sequence[Row], cases: Sequence[Case]) -> None:
    """Refuses a case number that is used on days far apart. Hospitals often count from 1 in each year or sheet."""
    first_use: dict[str, tuple[Row, datetime]] = {}
    for row, case in zip(rows, cases, strict=True):
        if case.operation and case.date:
            first_row, first_date = first_use.setdefault(case.operation, (row, case.date))
            if abs(case.date - first_date) > MAX_OPERATION_SPAN:
                raise row.error(
                    f"it has the same case number as {first_row.place}, but another date. "
                    "Give each operation a number of its own."
                )


def match_cases(
    cases: list[Case], files: Iterable[tuple[str, object]], roots: Iterable[str] = ()
) -> tuple[dict[str, Case], list[str]]:
    """Returns the case of each path that has one, and remarks on the rows that are not used.

    Each file is a path with its content, which tells copies from different videos. `roots` are the archive's roots
    as the index knows them. Without them, fewer paths from other machines can be matched safely.
    """
    if not cases:
        return {}, []
    files = list(files)
    matches = Archive(files, roots).match_all([case.path for case in cases])
    claims: dict[str, list[tuple[int, Case]]] = defaultdict(list)
    remarks, unmatched, doubtful = [], [], []
    for case, match in zip(cases, matches, strict=True):
        if match.is_doubtful:
            doubtful.append(case.place)
        elif not match.targets:
            unmatched.append(case.place)
        elif any(target.content != match.targets[0].content for target in match.targets):
            count = len(match.targets)
            remarks.append(f"{case.place} fits {count:,} files or folders, and is not used. Give more of its path.")
        else:
            for target in match.targets:
                claims[target.path].append((match.length, case))

    chosen = {path: choose_case(rivals, remarks) for path, rivals in claims.items()}
    if unmatched:
        remarks.append(f"{describe_unmatched(unmatched)}. The first is {unmatched[0]}.")
    if doubtful:
        remarks.append(
            f"{describe_unmatched(doubtful)}, though the end of the path fits one. The first is {doubtful[0]}. "
            "If it is the same video, check archive.roots, or set operations.list_folders."
        )
    found = {}
    for path, _ in files:
        # A file's own row overrides its folder's.
        nearest = next((named for named in (path, *folders_above(path)) if named in chosen), None)
        if nearest and (own := chosen[nearest]):
            found[path] = own
    return found, list(dict.fromkeys(remarks))


def describe_unmatched(places: Sequence[str]) -> str:
    verb = "names" if len(places) == 1 else "name"
    return f"{counted(len(places), 'row')} of the case list {verb} no known video"


def choose_case(rivals: list[tuple[int, Case]], remarks: list[str]) -> Case | None:
    """Returns the row that gives most of the path, or None if such rows disagree. Adds a remark for each loser."""
    best_length, best = max(rivals, key=lambda rival: rival[0])
    is_tied = False
    for length, case in rivals:
        if case.says_the_same_as(best):
            continue
        if length == best_length:
            is_tied = True
            remarks.append(f"{case.place} names the same file as {best.place}, but they differ. Neither is used.")
        else:
            remarks.append(f"{case.place} names the same file as {best.place}, and is not used.")
    return None if is_tied else best
