"""Reads the time of day that follows a date in the case list."""

import re
from datetime import UTC, timedelta, timezone
from typing import NamedTuple

MAX_HOURS_WEST, MAX_HOURS_EAST = 12, 14
HALF_DAY, DAY = timedelta(hours=12), timedelta(hours=24)

CLOCK = re.compile(
    r"""(?P<hour>\d\d?) (?: [:.h]? (?P<minute>[0-5]\d) (?: [:.]? (?P<second>[0-5]\d) (?:[.,]\d+)? )? )? (?!\d)
        \ ? (?: (?P<half>[ap]) \.?\ ?m\b\.? | (?P<unit> uhr | hrs? | h ) \b )? \ ?""",
    re.VERBOSE | re.ASCII,
)
# The end of a range may repeat the date, for an operation that runs past midnight.
RANGE_SIGN = re.compile(r"(?:-|to|until|bis) ?(?:\d+[./-]\d+[./-]\d+,? )?", re.ASCII)
OFFSET = re.compile(r"(?P<name>utc|gmt)? ?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>00|30|45))?", re.ASCII)
# An abbreviation does not identify a zone (there are three called CST), but it is the hospital's own.
LOCAL_ZONE = re.compile(r"\(?(?:[a-z]{1,2}[sd]t|[cew]et|[cemp]t|mes?z)\)?|")


class TimeOfDay(NamedTuple):
    since_midnight: timedelta
    zone: timezone | None = None  # None for local time


def parse_time(text: str, *, is_iso: bool) -> TimeOfDay | None:
    """Returns the time, or the start of a range of times, or None if the lower-case text is neither.

    "14:00-05:00" has an offset from UTC only if `is_iso`. Otherwise it is a range.
    """
    start = CLOCK.match(text)
    if not start or (since_midnight := clock_time(start)) is None:
        return None
    rest = text[start.end() :]
    is_complete = any(start.group("minute", "half", "unit"))
    offset = parse_offset(rest)
    # In "14:00 -0500", the two numbers are not written alike, so they are not a range.
    differs_in_form = ":" in start[0] and re.fullmatch(r"-\d{4}", rest)
    if is_complete and offset and (is_iso or differs_in_form or not rest.startswith("-")):
        return TimeOfDay(since_midnight, offset)

    if sign := RANGE_SIGN.match(rest):
        end = CLOCK.match(rest, sign.end())
        if not end or (end_time := clock_time(end)) is None:
            return None
        if end["half"] and not start["half"] and since_midnight < HALF_DAY + timedelta(hours=1):
            # "2:00-4:00 pm" starts at the last 2:00 before its end.
            since_midnight = (end_time - (end_time - since_midnight) % HALF_DAY) % DAY
        is_complete = is_complete or any(end.group("minute", "half", "unit"))
        rest = rest[end.end() :]
        offset = parse_offset(rest)
    if is_complete and (offset or LOCAL_ZONE.fullmatch(rest)):
        return TimeOfDay(since_midnight, offset)
    return None


def clock_time(clock: re.Match[str]) -> timedelta | None:
    """Returns the time since midnight, up to 24:00, or None if no clock shows it."""
    hour = int(clock["hour"])
    if clock["half"] == "a" and hour > 12:
        return None
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    time = timedelta(hours=hour, minutes=int(clock["minute"] or 0), seconds=int(clock["second"] or 0))
    return time if time <= DAY else None


def parse_offset(text: str) -> timezone | None:
    if text in ("z", "utc", "gmt"):
        return UTC
    offset = OFFSET.fullmatch(text)
    if not offset:
        return None
    size = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
    if offset["sign"] == "-":
        return timezone(-size) if size <= timedelta(hours=MAX_HOURS_WEST) else None
    return timezone(size) if size <= timedelta(hours=MAX_HOURS_EAST) else None
