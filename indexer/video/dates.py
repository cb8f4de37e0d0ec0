"""Reads the date of a recording from a container's tags."""

import re
import warnings
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

# In order of trust. An editor writes a new creation_time, but copies the tags that come before it here.
DATE_TAGS = (
    "com.apple.quicktime.creationdate",
    "date_recorded",
    "recorded_date",
    "datetimeoriginal",
    "creation_time",
    "creation_date",
    "creationdate",
    "date",
    "datetime",
    "date_encoded",
    "encoded_date",
    "modification_date",  # the only date that FFmpeg reports for MXF
)
LANGUAGE_SUFFIX = re.compile(r"-[a-z]{3}$")
# A recorder whose clock was never set writes 1904 or 1970.
EARLIEST_RECORDING = datetime(1990, 1, 1, tzinfo=UTC)
NOON = 12  # a date without a time stays on the same day in nearly every time zone


def is_plausible(moment: datetime) -> bool:
    """Returns whether a recording can have been made at that moment."""
    return EARLIEST_RECORDING < moment < datetime.now(UTC) + timedelta(days=1)


def date_in_tags(tag_sets: Sequence[Mapping[str, str]]) -> datetime | None:
    """Returns the first plausible date in the tags of a container and of its streams."""
    tags = [(LANGUAGE_SUFFIX.sub("", name.lower()), value) for tags in tag_sets for name, value in tags.items()]
    for wanted in DATE_TAGS:
        values = [value for name, value in tags if name == wanted]
        # FFmpeg joins the values of a repeated tag with semicolons.
        for text in ";".join(values).split(";"):
            moment = parse_date(text)
            if moment and is_plausible(moment):
                return moment
    return None


def parse_date(text: str) -> datetime | None:
    """Returns the moment that a text names, or None if it is incomplete or ambiguous. No time zone means local time."""
    text = text.strip()
    if not re.search(r"\d{4}", text):  # without a full year, the order of the numbers is unknown
        return None
    from dateutil import parser  # slow to load, and many files have no date

    text = re.sub(r"^UTC (.*)", r"\1 UTC", text)
    text = re.sub(r"^(\d{4}):(\d\d):(\d\d)", r"\1-\2-\3", text)  # as Exif writes it
    if re.match(r"\d{4}", text):
        day_first = (False, False)
    elif re.match(r"\d\d?\.", text):
        day_first = (True, True)
    else:
        day_first = (False, True)
    # The text is read twice, with different assumptions. If the results differ, then it has left something open.
    try:
        with warnings.catch_warnings(action="ignore"):  # about names of time zones
            first = parser.parse(text, default=datetime(2000, 1, 1, NOON), dayfirst=day_first[0])
            second = parser.parse(text, default=datetime(2004, 3, 2, NOON), dayfirst=day_first[1])
        return first.astimezone(UTC) if first == second else None
    except (ValueError, ArithmeticError):
        return None
