"""Splits CSV into records, and notices where a stray quote has joined cells or rows.

A CSV reader takes everything between two quotes for one cell. After a typing mistake, that cell holds other columns
and rows, and so perhaps patients' names.
"""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple


class Record(NamedTuple):
    cells: list[str]
    source: str  # the lines from which it was read


def read_records(text: str, separator: str) -> Iterator[Record]:
    """Yields each record. Raises csv.Error for a cell that is longer than the csv module's limit."""
    consumed: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            consumed.append(line)
            yield line

    for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
        yield Record(cells, "".join(consumed))
        consumed.clear()


def has_stray_quote(record: Record, header: Record, separator: str) -> bool:
    """Whether a cell holds, or may hold, text that was meant for other cells."""
    if '"' not in record.source:
        return False
    missing_cells = len(header.cells) - len(record.cells)
    if missing_cells > 0 and any(cell.endswith('"') and cell in record.source for cell in record.cells):
        return True  # the rest of a row, after a quote has closed a cell of several lines too early
    if not any(re.search(f"[\r\n{separator}]", cell) for cell in record.cells):
        return False
    if not is_well_formed(record.source, separator):
        return True
    # Two stray quotes make a well-formed cell, so look at what it holds. In prose, a space follows a comma.
    uses_spaces = f"{separator} " in header.source and not re.search(rf"[{separator}]\S", header.source)
    between_cells = re.compile(f"[{separator}]" if uses_spaces else f"[{separator}](?! |$)")
    for column, cell in enumerate(record.cells):
        counts = [len(between_cells.findall(line)) for line in re.split(r"[\r\n]+", cell)]
        if any(count >= max(column, 1) for count in counts[1:]):
            return True  # a later line reaches this column, as a row of its own would
        if missing_cells > 0 and sum(counts) == missing_cells:
            return True
    return False


def are_halves_of_one_row(first: Record, second: Record, header: Record, separator: str) -> bool:
    """Whether a stray quote has closed a cell of several lines too early, so that the rest looks like a new row."""
    if len(first.cells) < 2 or len(second.cells) < 2:  # with one cell, nothing has moved into another column
        return False
    if len(first.cells) + len(second.cells) - 1 != len(header.cells):
        return False
    return '"' in first.source.rpartition(separator)[2] and '"' in second.source.partition(separator)[0]


def is_well_formed(source: str, separator: str) -> bool:
    """Whether each quoted cell is closed at its end. Spaces after the closing quote do no harm."""
    trimmed = re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', source)
    try:
        list(csv.reader(io.StringIO(trimmed, newline=""), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True
