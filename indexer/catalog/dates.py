"""Dates as a case list spells them."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Literal

from dateutil import parser

from indexer.utils.tablefile import Row

Order = Literal["dmy", "mdy"]

NOON = time(12)  # for a day without a time, so that it stays that day in a neighbouring time zone
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
SERIAL_NUMBER = re.compile(r"[2-7]\d{4}([.,]\d+)?")
YEAR_FIRST = re.compile(r"\d{4}\D|\d{8}")
DOTTED = re.compile(r"\d\d?\. ?\d\d?\.")  # those who write dots put the day first
EARLIEST_YEAR, MAX_CHARACTERS = 1980, 60


def parsed(text: str, order: Order) -> datetime | None:
    """None unless it gives a day, a month and a year, in that order where the order is open."""
    year_first = bool(YEAR_FIRST.match(text))
    try:
        one, other = (
            parser.parse(text, default=day, dayfirst=order == "dmy" and not year_first, yearfirst=year_first)
            for day in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
    except (ValueError, OverflowError):
        return None
    numbers = re.match(r"(\d\d?)\W+(\d\d?)\W", text)
    swapped = numbers and int(numbers[1]) != (one.day if order == "dmy" else one.month)  # dateutil does that by itself
    return one if one == other and not swapped else None


def readings(row: Row, column: str) -> dict[Order, datetime]:
    value, text = row.value(column), row.text(column).lstrip("'")
    found: dict[Order, datetime | None] = {}
    if isinstance(value, datetime):
        found = {"dmy": value, "mdy": value}
    elif SERIAL_NUMBER.fullmatch(text):
        found = dict.fromkeys(("dmy", "mdy"), SPREADSHEET_EPOCH + timedelta(days=float(text.replace(",", "."))))
    elif len(text) <= MAX_CHARACTERS:
        found = {"dmy": parsed(text, "dmy"), "mdy": parsed(text, "mdy")}
    possible = {order: date for order, date in found.items() if date and EARLIEST_YEAR <= date.year < 2100}
    if not possible:  # a cell with words may hold a name, and this message reaches logs
        raise row.error(
            f"{'the date' if re.search('[^0-9./: -]', text) else repr(text)} is not a date with day, month and year."
        )
    return possible


def read_dates(rows: Sequence[Row], column: str, order: Order | None) -> list[datetime | None]:
    """Where 01/02/2024 could be either, the column's other dates decide, or else it is an error."""
    options = [readings(row, column) if row.text(column) else {} for row in rows]
    shown = {next(iter(each)) for each in options if len(each) == 1}
    chosen = order or (shown.pop() if len(shown) == 1 else None)
    dates: list[datetime | None] = []
    for row, each in zip(rows, options, strict=True):
        own = chosen or ("dmy" if DOTTED.match(row.text(column)) else None)
        if order and each and order not in each:
            raise row.error(f'{row.text(column)!r} does not fit operations.date_order = "{order}".')
        if len(set(each.values())) > 1 and not own:
            raise row.error(
                f"{row.text(column)!r} could be {each['dmy']:%d %B} or {each['mdy']:%d %B}. "
                'Set operations.date_order to "dmy" or "mdy", or write dates as YYYY-MM-DD.'
            )
        date = each.get(own or "dmy") or next(iter(each.values()), None)
        dates.append(date and (datetime.combine(date, NOON) if date.time() == time() else date).astimezone())
    return dates
