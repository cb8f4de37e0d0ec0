"""Reads the dates of the case list.

The whole cell must fit a known form. General date parsers are not used, because they guess: they swap day and
month when one order fails, and take the end of a range of times for a time zone.
"""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from indexer.catalog.times import TimeOfDay, parse_time
from indexer.utils.tablefile import Row

NOON = time(12)  # for a day without a time, so that it stays that day in a neighbouring time zone
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
EARLIEST_YEAR, LATEST_YEAR = 1980, 2099
MAX_CHARACTERS = 80
ORDERS = ("dmy", "mdy", "ymd")

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
# Each month by its full name, and by its first three or four letters.
MONTH_NUMBERS = {name[:length]: number for number, name in enumerate(MONTHS, 1) for length in (3, 4, len(name))}
MONTH = f"(?P<m>{'|'.join(sorted(MONTH_NUMBERS, key=len, reverse=True))})"
DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th)?"
YEAR = r"'?(?P<y>\d{4}|\d\d)"
GAP = r"[ ,./-]{0,3}"
END = r"(?![\d:])"

# Forms that show which part is which.
FIXED_FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        rf"(?P<y>\d{{4}})(?P<gap>[./_ -]|\. )(?P<m>\d\d?)(?P=gap){DAY}{END}",
        r"(?P<y>\d{4})(?P<m>\d\d)(?P<d>\d\d)(?=\D|$|\d{4}$|\d{6}$)",
        rf"(?P<y>\d{{4}}){GAP}{MONTH}{GAP}{DAY}{END}",
        rf"{DAY}(?: of)?{GAP}{MONTH}{GAP}{YEAR}{END}",
        rf"{MONTH}{GAP}{DAY}(?!\d){GAP}{YEAR}{END}",
    )
]
# Three numbers whose order is open.
OPEN_FORMS = [
    re.compile(rf"(?P<a>\d\d?) ?(?P<gap>[./ -]) ?(?P<b>\d\d?) ?(?P=gap) ?(?P<c>\d{{4}}|\d\d){END}", re.ASCII),
    re.compile(rf"(?P<a>\d\d)(?P<gap>)(?P<b>\d\d)(?P<c>\d\d){END}", re.ASCII),
]
SERIAL_NUMBER = re.compile(r"\d{5}([.,]\d+)?", re.ASCII)
WEEKDAY = re.compile(r"^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[., ]*")
TIME_BEFORE_DATE = re.compile(r"^(\d\d?:[\d:]+(?: ?[ap]m)?),? (.*)")
TIME_BEFORE_YEAR = re.compile(r"^([a-z]+ \d\d?) (\d\d?:.*) (\d{4})$")  # as the `date` command prints it
BEFORE_TIME = re.compile(r"\.?(?:t|_|,? (?:at |um |- )?|,|-(?=\d\d?:)|)")


class Readings(NamedTuple):
    """What one cell can mean."""

    by_order: dict[str, datetime]
    style: tuple[str, int] | None = None  # the separator and the length of the last number, if the order is open


def read_dates(rows: Sequence[Row], column: str, order: str | None) -> list[datetime | None]:
    """Returns each row's date, or None where it has none. Raises IndexerError for a wrong or ambiguous one.

    If 01/02/2024 could be either month, `order` decides, or else the column's other dates of the same style.
    """
    cells = [None if row.is_blank(column) else read_cell(row, column) for row in rows]
    fitting_orders: dict[object, set[str]] = {}
    for readings in filter(None, cells):
        fitting_orders.setdefault(readings.style, set(ORDERS)).intersection_update(readings.by_order)
    dates: list[datetime | None] = []
    for row, cell in zip(rows, cells, strict=True):
        if cell:
            dates.append(choose_reading(row, column, cell, order, fitting_orders[cell.style]).astimezone())
        else:
            dates.append(None)
    return dates


def choose_reading(row: Row, column: str, cell: Readings, order: str | None, fitting: set[str]) -> datetime:
    if order and cell.style:
        if order not in cell.by_order:
            raise row.error(f'{quoted(row, column)} does not fit operations.date_order = "{order}".')
        return cell.by_order[order]
    if cell.style and cell.style[0] == "." and "dmy" in fitting:
        return cell.by_order["dmy"]  # people who write dots put the day first
    possible = {name: reading for name, reading in cell.by_order.items() if name in fitting} or cell.by_order
    different = list(dict.fromkeys(possible.values()))
    if len(different) == 1:
        return different[0]
    form = "%d %B" if len({reading.year for reading in different}) == 1 else "%d %B %Y"
    meanings = " or ".join(reading.strftime(form) for reading in different)
    names = " or ".join(f'"{name}"' for name in possible)
    raise row.error(
        f"{quoted(row, column)} could be {meanings}. "
        f"Set operations.date_order to {names}, or write dates as YYYY-MM-DD."
    )


def quoted(row: Row, column: str) -> str:
    """Returns the cell for a message, unless it has letters and so could hold a name."""
    text = row.text(column)
    return repr(text) if re.fullmatch(r"[0-9./: -]{1,40}", text) else "the date"


def read_cell(row: Row, column: str) -> Readings:
    value, text = row.value(column), plain(row.text(column))
    if isinstance(value, datetime):
        cell = Readings({"ymd": noon_if_no_time(value)})
    elif SERIAL_NUMBER.fullmatch(text):
        cell = read_serial_number(text)
    else:
        cell = read_text(text[: MAX_CHARACTERS + 1])
    possible = {order: day for order, day in cell.by_order.items() if EARLIEST_YEAR <= day.year <= LATEST_YEAR}
    if not possible:
        raise row.error(
            f"{quoted(row, column)} is not a date with day, month and year. "
            "Write it as YYYY-MM-DD, or YYYY-MM-DD HH:MM."
        )
    return cell._replace(by_order=possible)


def plain(text: str) -> str:
    """Returns the text in lower case, with ordinary digits, spaces and hyphens, and without invisible marks."""
    text = re.sub("[\u200b-\u200f\ufeff]", "", unicodedata.normalize("NFKC", text))
    text = re.sub("[\u2010-\u2015\u2212]", "-", text)
    return " ".join(text.lower().split()).lstrip("'")


def latest_likely_year() -> int:
    """A list may hold planned operations, but a short form that lands later than this was meant otherwise."""
    return date.today().year + 1


def read_serial_number(text: str) -> Readings:
    seconds = round(float(text.replace(",", ".")) * 86400)
    moment = SPREADSHEET_EPOCH + timedelta(seconds=seconds)
    return Readings({"ymd": noon_if_no_time(moment)} if moment.year <= latest_likely_year() else {})


def read_text(text: str) -> Readings:
    if len(text) > MAX_CHARACTERS:
        return Readings({})
    text = WEEKDAY.sub("", text)
    text = TIME_BEFORE_DATE.sub(r"\2 \1", text)
    text = TIME_BEFORE_YEAR.sub(r"\1 \3 \2", text)
    for form in FIXED_FORMS:
        if match := form.match(text):
            moment = moment_of(match["y"], match["m"], match["d"], text, match.end())
            return Readings({"ymd": moment} if moment else {})
    for form in OPEN_FORMS:
        if match := form.match(text):
            by_order = {}
            for order in ORDERS:
                parts = dict(zip(order, match.group("a", "b", "c"), strict=True))
                if moment := moment_of(parts["y"], parts["m"], parts["d"], text, match.end()):
                    by_order[order] = moment
            return Readings(by_order, style=(match["gap"], len(match["c"])))
    return Readings({})


def moment_of(year: str, month: str, day: str, text: str, date_end: int) -> datetime | None:
    """Returns that day at the time that follows it in `text`, or None if there is no such day or time."""
    try:
        midnight = datetime(full_year(year), MONTH_NUMBERS.get(month) or int(month), int(day))
    except ValueError:
        return None
    time_of_day = time_after(text, date_end)
    if time_of_day is None or midnight.year > LATEST_YEAR:
        return None
    if not time_of_day.since_midnight:
        return noon_if_no_time(midnight)
    return midnight.replace(tzinfo=time_of_day.zone) + time_of_day.since_midnight


def full_year(digits: str) -> int:
    if len(digits) == 4:
        return int(digits)
    if len(digits) != 2:
        raise ValueError("a year has two or four digits")
    year = 2000 + int(digits)
    return year if year <= latest_likely_year() else year - 100


def time_after(text: str, date_end: int) -> TimeOfDay | None:
    rest = text[date_end:]
    if rest in ("", "."):
        return TimeOfDay(timedelta(0))
    # Programs write a T or the seconds, after a year-first date. Only they write an offset such as -05:00.
    is_iso = bool(re.match(r"\d{4}", text) and re.match(r"t| \d\d:\d\d:\d\d", rest))
    return parse_time(BEFORE_TIME.sub("", rest, count=1), is_iso=is_iso)


def noon_if_no_time(moment: datetime) -> datetime:
    """Spreadsheets write 00:00 for a day without a time."""
    return datetime.combine(moment, NOON) if moment.time() == time() else moment
