"""The case list. Its messages name rows and never quote a file's cell, because they reach logs."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from indexer.catalog.dates import read_dates
from indexer.errors import IndexerError
from indexer.settings import OperationSettings
from indexer.utils.tablefile import column_key, read_table

ABSOLUTE = re.compile(r"[a-z]:|[\\/]", re.IGNORECASE)
# What people and spreadsheets write for nothing. Taken for a case's number, it would join strangers.
NO_VALUE = re.compile(r"^(\W*|0|n\W?a\W?|nan|none|null|unknown|tb[cd]|#.*[!?a])$")
Names = tuple[str, ...]


class Case(NamedTuple):
    place: str
    file: str
    operation: str
    date: datetime | None
    procedure: str | None
    details: dict[str, str]


def read_cases(settings: OperationSettings) -> list[Case]:
    if not settings.case_list:
        return []
    if column_key(settings.file_column) in map(column_key, (*settings.keep_columns, settings.procedure_column)):
        raise IndexerError("The column of file names cannot be stored: file names hold patients' names.")
    named = [getattr(settings, key) for key in sorted(settings.model_fields_set) if key.endswith("_column")]
    required = list(dict.fromkeys(filter(None, [settings.file_column, *named, *settings.keep_columns])))
    rows = [row for row in read_table(settings.case_list, required) if row.text(settings.file_column)]
    rows = [row for row in rows if column_key(row.text(settings.file_column)) != column_key(settings.file_column)]
    return [
        Case(
            row.place,
            row.text(settings.file_column),
            NO_VALUE.sub("", row.text(settings.operation_column).casefold()) if settings.operation_column else "",
            date,
            " ".join(row.text(settings.procedure_column).split()) or None,
            {column: row.text(column) for column in settings.keep_columns if row.text(column)},
        )
        for row, date in zip(rows, read_dates(rows, settings.date_column, settings.date_order), strict=True)
    ]


def names_in(path: str) -> Names:
    plain = unicodedata.normalize("NFC", path).casefold()
    return tuple(name.strip() for name in re.split(r"[\\/]+", plain) if name.strip() not in ("", "."))


def match_cases(cases: list[Case], files: Iterable[tuple[str, object]]) -> tuple[dict[str, Case], list[str]]:
    """Each path's case, and remarks on the rows that are not used. A file comes with its content, to tell copies.

    A row names a file or a folder, by its path or the end of it. The extension may be left out.
    """
    endings: dict[Names, dict[Names, object]] = defaultdict(dict)  # to the files or folders, with their contents
    paths = {}
    for path, content in files if cases else ():
        paths[path] = names = names_in(path)
        for start in range(len(names)):
            for last in (names[-1], names[-1].rpartition(".")[0]):
                endings[(*names[start:-1], last)][names] = content
            for end in range(start + 1, len(names)):
                endings[names[start:end]][names[:end]] = names[:end]

    claimed: dict[Names, Case] = {}
    remarks, unmatched = [], []
    for case in cases:
        names = names_in(case.file)
        # Another machine has the share at another place, so only the end of its paths can match.
        least = min(2, len(names) - (":" in case.file)) if ABSOLUTE.match(case.file) else len(names)
        found = next(filter(None, (endings.get(names[start:]) for start in range(len(names) - least + 1))), {})
        if not found:
            unmatched.append(case.place)
        elif len(set(found.values())) > 1:
            remarks.append(
                f"{case.place} fits {len(found):,} files or folders, and is not used. Give more of its path."
            )
        else:
            for target in found:
                if claimed.setdefault(target, case)[2:] != case[2:]:
                    remarks.append(f"{case.place} names the same file as {claimed[target].place}, and is not used.")
    if unmatched:
        remarks.append(f"{len(unmatched):,} rows of the case list name no known video. The first is {unmatched[0]}.")
    # A file's own row overrides its folder's.
    claims = ((path, names[: end + 1]) for path, names in paths.items() for end in range(len(names)))
    return {path: claimed[target] for path, target in claims if target in claimed}, remarks
