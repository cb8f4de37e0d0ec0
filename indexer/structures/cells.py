"""Reads times and pixels from the cells of a table that a person has typed."""

import math
import re
from collections.abc import Sequence
from datetime import time

from indexer.errors import IndexerError
from indexer.structures.clock import parse_clock
from indexer.utils.tablefile import Row

THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][.,]\d{3}")  # such as 1,080


def pixel_in(row: Row, column: str) -> float:
    """Returns a coordinate. It may have a decimal comma."""
    text = row.text(column)
    if isinstance(row.value(column), str) and THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise row.error(f"{column} is {text!r}, which could be thousands or decimals. Give whole pixels, as in 1080.")
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise row.error(f"{column} is {text!r}, and must be a number from 0.")
    return value


def time_ms_in(row: Row, column: str = "time") -> int:
    try:
        return parse_clock(row.text(column))
    except IndexerError as error:
        raise row.error(str(error)) from None


def milliseconds_in(row: Row, column: str) -> int:
    """Returns a time that is given as a whole number of milliseconds."""
    if not (match := re.fullmatch(r"(\d{1,12})([.,]0{1,2})?", row.text(column))):
        raise row.error(f"{column} is {row.text(column)!r}, and must be whole milliseconds, as in 61500.")
    return int(match[1])


def check_workbook_times(rows: list[Row], columns: Sequence[str] = ("time",)) -> None:
    """Refuses times that a spreadsheet may have changed: it stores a typed 3:05 as three hours and five minutes.

    One time with whole seconds shows that the sheet was typed as h:mm:ss.
    """
    times = [(row, value) for row in rows for column in columns if isinstance(value := row.value(column), time)]
    if any(value.second and not value.microsecond for _, value in times):
        return
    for row, value in times:
        if (value.hour or value.minute) and not (value.second or value.microsecond):
            typed = f"{value.hour}:{value.minute:02}"
            raise row.error(f"the time {typed} could be m:ss or h:mm. Give seconds, or format the column as text.")
