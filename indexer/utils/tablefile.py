"""Reads a table that a person typed or a spreadsheet saved: CSV with any usual separator, or xlsx."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

from indexer.errors import IndexerError

SEPARATORS = ",;\t|"
MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 100 * 10**6, 1_000_000, 1000
MAX_TITLE_ROWS = 20


def column_key(title: object) -> str:
    return "".join(filter(str.isalnum, str(title or ""))).casefold()


@dataclass(frozen=True)
class Row:
    place: str  # for messages
    cells: dict[str, object]

    def value(self, column: str) -> object:
        """A workbook's dates and numbers keep their type."""
        return self.cells.get(column_key(column))

    def text(self, column: str) -> str:
        value = self.value(column)
        plain = int(value) if isinstance(value, float) and value % 1 == 0 else value
        return "" if value is None else str(plain).replace("\0", "").strip()

    def error(self, problem: str) -> IndexerError:
        return IndexerError(f"{self.place}: {problem}")


def grids(path: Path) -> Iterator[Iterable[Sequence[object]]]:
    """The ways in which the file may be a table: each sheet, or each separator."""
    if path.stat().st_size > MAX_BYTES:
        raise IndexerError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        import openpyxl  # slow to load

        for sheet in openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # other programs state them wrongly
            yield sheet.iter_rows(values_only=True)
    else:
        text = path.read_bytes().decode("utf-8-sig")
        for separator in SEPARATORS:
            yield csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def rows_below_header(path: Path, grid: Iterable[Sequence[object]], required: Sequence[str]) -> list[Row] | None:
    """None if no row near the top has the required titles."""
    titles: list[str] = []
    rows = []
    for number, cells in enumerate(grid, start=1):
        place = f"{path}, row {number}"
        if number > MAX_ROWS or any(cells[MAX_COLUMNS:]):
            raise IndexerError(f"{path} exceeds the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns.")
        filled = [cell is not None and str(cell).strip() != "" for cell in cells]
        if titles and any(filled[len(titles) :]):
            raise IndexerError(f"{place} has more cells than the header. Put a cell with a separator in quotes.")
        if titles and any(filled):
            rows.append(Row(place, dict(zip(titles, cells, strict=False))))
        elif not titles and set(map(column_key, required)) <= set(map(column_key, cells)):
            titles = list(map(column_key, cells))
            if twice := [title for title in required if titles.count(column_key(title)) > 1]:
                raise IndexerError(f"{place} has two columns called {twice[0]}.")
        elif not titles and number > MAX_TITLE_ROWS:
            break
    return rows if titles else None


def read_table(path: Path, required: Sequence[str]) -> list[Row]:
    """The header is the first row with the required titles, in any case. Titles above it and empty rows are skipped."""
    try:
        for grid in grids(path):
            if (rows := rows_below_header(path, grid, required)) is not None:
                return rows
    except OSError as error:
        raise IndexerError(f"Cannot read {path}: {error.strerror or error}.") from error
    except UnicodeDecodeError as error:
        raise IndexerError(f'{path} is not text in UTF-8. Save it as "CSV UTF-8" or as xlsx.') from error
    except (csv.Error, BadZipFile, KeyError, SyntaxError) as error:
        raise IndexerError(f"{path} is neither CSV nor xlsx: {error}") from error
    raise IndexerError(f"{path} has no header row with the columns {', '.join(required)}.")
