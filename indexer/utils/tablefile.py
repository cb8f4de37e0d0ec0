"""Reads a table that a person typed or a spreadsheet saved: CSV with any usual separator, or xlsx.

The messages name a row by its number and never quote a cell or a sheet's name.
"""

import csv
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from indexer.errors import IndexerError
from indexer.utils.csvrecords import Record, are_halves_of_one_row, has_stray_quote, read_records

SEPARATORS = ",;\t|"
MAX_BYTES = 100 * 10**6
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1000
MAX_TITLE_ROWS = 20
# What people write for "nothing", and spreadsheets' error values such as #N/A and #REF!.
PLACEHOLDER = re.compile(r"\W*|0+|n\W?a\W?|nan|nat|none|null|unknown|tb[acd]|#n/?[abdv]|#\D+[!?]|#div/0!")
STRAY_QUOTE = (
    'has a quote (") that is not closed in its cell, or a quoted cell that looks like several cells or rows. '
    "Close or remove the quote, or save the table as xlsx."
)
REPEATED = object()  # stands for the cells of a title that the header has twice

Cells = Sequence[object]


def column_key(title: object) -> str:
    """Returns the form in which titles are compared: only letters and digits count, in any case."""
    text = unicodedata.normalize("NFC", str(title or ""))
    return "".join(filter(str.isalnum, text)).casefold()


@dataclass(frozen=True)
class Row:
    """One row below a header."""

    place: str  # the file and the row's number, for messages
    cells: dict[str, object]

    def value(self, column: str) -> object:
        """Returns the cell, or None if there is none. A workbook's dates and numbers keep their type."""
        value = self.cells.get(column_key(column))
        if value is REPEATED:
            raise self.error(f"the header has two columns called {column}. Rename one.")
        return value

    def text(self, column: str) -> str:
        """Returns the cell as text without surrounding spaces, or "" if there is none."""
        value = self.value(column)
        if value is None:
            return ""
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return str(value).replace("\0", "").strip()

    def is_blank(self, column: str) -> bool:
        """Whether the cell is empty or has a placeholder such as "n/a"."""
        return bool(PLACEHOLDER.fullmatch(self.text(column).casefold()))

    def error(self, problem: str) -> IndexerError:
        """Returns an error whose message starts with this row's place."""
        return IndexerError(f"{self.place}: {problem}")


def read_table(path: Path, required: Sequence[str], *, enough: Sequence[str] = ()) -> list[Row]:
    """Returns the rows below the header, which is the first row with the required titles in any case.

    Lines above the header and empty rows are skipped. In a workbook, every sheet with the header is read. If one
    sheet has all required titles, the titles in `enough` are sufficient for the others.
    """
    try:
        if path.stat().st_size > MAX_BYTES:
            raise IndexerError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
        content = path.read_bytes()
    except OSError as error:
        raise IndexerError(f"Cannot read {path}: {error.strerror or error}.") from error
    return table_in(content, path, required, enough=enough)


def table_in(content: bytes, path: Path, required: Sequence[str], *, enough: Sequence[str] = ()) -> list[Row]:
    """Does the same as `read_table` for a file's content. The path only gives the format, and a name for messages."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        rows = workbook_rows(path, content, required, enough or required)
    else:
        rows = csv_rows(path, content, required)
    if rows is None:
        raise IndexerError(f"{path} has no header row with the columns {', '.join(required)}.")
    return rows


def csv_rows(path: Path, content: bytes, required: Sequence[str]) -> list[Row] | None:
    """Returns the rows under the separator that gives the widest header, or None if none gives a header."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise IndexerError(f'{path} is not text in UTF-8. Save it as "CSV UTF-8" or as xlsx.') from None
    headers: dict[str, tuple[int, Record]] = {}
    for separator in SEPARATORS:
        top: list[Record] = []
        with suppress(csv.Error):  # if the header comes before it, it is reported below
            for record in islice(read_records(text, separator), MAX_TITLE_ROWS + 1):
                top.append(record)
        if (position := find_header([record.cells for record in top], required)) is not None:
            headers[separator] = position, top[position]
    if not headers:
        return None
    separator = max(headers, key=lambda candidate: len(headers[candidate][1].cells))
    position, header = headers[separator]

    grid: list[Cells] = []
    previous = header
    try:
        for record in islice(read_records(text, separator), MAX_ROWS + 1):
            place = f"{path}, row {len(grid) + 1}"
            if len(grid) >= position and has_stray_quote(record, header, separator):
                raise IndexerError(f"{place} {STRAY_QUOTE}")
            if len(grid) > position and any(map(is_filled, record.cells[len(header.cells) :])):
                raise IndexerError(f"{place} has more cells than the header. Put a cell with a separator in quotes.")
            if len(grid) > position and are_halves_of_one_row(previous, record, header, separator):
                raise IndexerError(f"{path}, row {len(grid)} {STRAY_QUOTE}")
            grid.append(record.cells)
            previous = record
    except csv.Error:
        raise IndexerError(f"{path}, row {len(grid) + 1} {STRAY_QUOTE}") from None
    return rows_below_header(str(path), grid, position)


def workbook_rows(path: Path, content: bytes, required: Sequence[str], enough: Sequence[str]) -> list[Row] | None:
    """Returns the rows of all sheets that have a header, or None if no sheet has the required titles."""
    grids = read_sheets(path, content)
    positions = [find_header(grid, required) for grid in grids]
    if all(position is None for position in positions):
        return None
    rows = []
    for sheet, (grid, position) in enumerate(zip(grids, positions, strict=True), start=1):
        if position is None:
            position = find_header(grid, enough)
        if position is not None:
            source = f"{path}, sheet {sheet}" if len(grids) > 1 else str(path)
            rows += rows_below_header(source, grid, position)
    return rows


def read_sheets(path: Path, content: bytes) -> list[list[Cells]]:
    """Returns each sheet's cells. Reading a sheet stops just past the limit of rows."""
    import openpyxl  # slow to load

    grids: list[list[Cells]] = []
    try:
        with warnings.catch_warnings(action="ignore"):  # they can quote a cell
            for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # other programs state them wrongly
                lines = islice(sheet.iter_rows(values_only=True), MAX_ROWS + 1)
                grids.append([cells if any(map(is_filled, cells)) else () for cells in lines])
    except Exception as error:  # openpyxl lets the errors of zipfile, zlib and the XML parser through
        raise IndexerError(f"{path} is not a readable xlsx workbook ({type(error).__name__}). Save it again.") from None
    return grids


def find_header(grid: Iterable[Cells], titles: Sequence[str]) -> int | None:
    """Returns the position of the first row near the top that has these titles, or None."""
    wanted = set(map(column_key, titles))
    for position, cells in enumerate(islice(grid, MAX_TITLE_ROWS + 1)):
        if wanted <= set(map(column_key, cells)):
            return position
    return None


def rows_below_header(source: str, grid: Sequence[Cells], position: int) -> list[Row]:
    if len(grid) > MAX_ROWS or any(any(cells[MAX_COLUMNS:]) for cells in grid):
        raise IndexerError(f"{source} exceeds the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns.")
    titles = list(map(column_key, grid[position]))
    repeated = {title: REPEATED for title, count in Counter(titles).items() if count > 1}
    rows = []
    for number, cells in enumerate(grid[position + 1 :], start=position + 2):
        if any(map(is_filled, cells)):
            by_title = dict.fromkeys(titles) | dict(zip(titles, cells, strict=False)) | repeated
            by_title.pop("", None)  # columns without a title
            rows.append(Row(f"{source}, row {number}", by_title))
    return rows


def is_filled(cell: object) -> bool:
    return cell is not None and str(cell).strip() != ""
