"""Writes a query's result as CSV or as aligned text, one page at a time."""

import csv
import re
from itertools import chain
from typing import TextIO

from sqlalchemy import Connection

from indexer.db.queries import Cells, Query, Table, copy_csv, read_only
from indexer.db.search import Question

WIDEST_COLUMN = 60
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
FORMULA = re.compile(r"[=@\t\r]|[+-](?![\d.:]+(e[+-]?\d+)?$|[Ii]nfinity$|\d+ (day|mon|year))")


def printable(text: str) -> str:
    """Escapes control characters, so that a file's name cannot send commands to the terminal."""
    return CONTROL_CHARACTERS.sub(lambda match: repr(match[0])[1:-1], text)


def inert(cell: str | None) -> str | None:
    """Puts an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{cell}" if cell and FORMULA.match(cell) else cell


def revived(cell: str) -> str:
    """Undoes `inert`, for a file that we have written."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell


def write_csv(table: Table, out: TextIO) -> int:
    """Writes the table with a header, and returns the number of rows."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(inert, table.columns))
    count = 0
    for page in table.pages:
        writer.writerows(map(inert, row) for row in page)
        count += len(page)
    return count


def write_hits_csv(connection: Connection, question: Question, hits: Query, out: TextIO) -> int:
    """Writes a search's hits, and returns their number. Only a mark's name is free text, and needs the slower way."""
    if question.finds_marks:
        return write_csv(read_only(connection, hits, as_text=True), out)
    return copy_csv(connection, hits, out.buffer)


def write_aligned(table: Table, out: TextIO) -> int:
    """Writes the table in columns, and returns the number of rows.

    The first page decides the widths. A longer cell overruns its column and is never cut.
    """
    first = next(table.pages, [])
    widths = [
        min(max(len(cell or "") for cell in column), WIDEST_COLUMN)
        for column in zip(table.columns, *first, strict=True)
    ]

    def line(row: Cells) -> str:
        padded = [printable(cell or "").ljust(width) for cell, width in zip(row, widths, strict=True)]
        return "  ".join(padded).rstrip() + "\n"

    out.write(line(table.columns) + line(["-" * width for width in widths]))
    count = 0
    for page in chain([first], table.pages):
        out.writelines(map(line, page))
        count += len(page)
    return count
