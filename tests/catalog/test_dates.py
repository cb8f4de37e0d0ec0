import time
from contextlib import suppress
from datetime import datetime
from datetime import time as time_of_day

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.catalog.dates import read_dates
from indexer.errors import IndexerError
from indexer.utils.tablefile import Row

SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@pytest.fixture(autouse=True, scope="module")
def in_utc():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


def read(*cells, order=None):
    rows = [Row(f"row {number}", {"date": cell}) for number, cell in enumerate(cells, 1)]
    return [date and f"{date:%Y-%m-%d %H:%M}" for date in read_dates(rows, "date", order)]


@pytest.mark.parametrize(
    ("expected", "cells"),
    [
        ("12:00", "2024-03-13|2024/3/13|2024. 03. 13.|20240313|13.3.24|13. 3. 2024|3/13/24|13-Mar-24|13MAR2024|45364"),
        ("12:00", "Wednesday, March 13th, 2024|13th of March 2024|13/03/2024 00:00|'2024-03-13|2024-03-13T00:00Z"),
        ("14:00", "13.03.2024 14:00-16:00|13.03.2024 14:00-24:00|13.03.2024, 14.00 \u2013 16.00 Uhr|13.03.24 14-16h"),
        ("14:00", "2024-03-13 14:00-02:00|2024-03-13T14:00-16:00|3/13/2024 2:00-4:00 PM|13/03/2024 1400-1600"),
        ("14:00", "13.03.2024 14:00 - 14.03.2024 01:00|14:00 13.03.2024|Wed Mar 13 14:00:00 UTC 2024|45364,58333333"),
        ("14:00", "2024-03-13T09:00:00-05:00|2024-03-13 15:00:00.123+01|13.03.2024 15:00 GMT+1|20240313_140000"),
        ("14:00", "13 Mar 2024 09:00 -0500|13.03.2024 14:00 CET|March 13, 2024 at 2 p.m.|20240313140000"),
        ("11:00", "3/13/2024 11:00-1:00 PM|13.03.2024 11h00|2024-03-13 11:00:00-13:00:00"),
        ("00:00", "12.03.2024 24:00|2024-03-12T24:00:00"),
        ("00:30", "3/13/2024 12:30 AM"),
    ],
)
def test_the_forms_of_one_day(expected, cells):
    for cell in cells.split("|"):
        assert read(cell) == [f"2024-03-13 {expected}"], cell


@pytest.mark.parametrize(
    ("cells", "order", "day"),
    [
        (["05.04.2024", "03/13/2024"], None, "2024-04-05"),
        (["05/04/2024", "03/13/2024", "13.03.2024"], None, "2024-05-04"),
        (["05/04/24", "13/3/24", "1/12/24"], None, "2024-04-05"),
        (["24-03-13"], "ymd", "2024-03-13"),
        (["24-03-13", "99-12-31"], None, "2024-03-13"),
        (["13/03/24"], "dmy", "2024-03-13"),
        (["2024-03-04"], "dmy", "2024-03-04"),
        (["13.03.98"], None, "1998-03-13"),
        ([datetime(2024, 3, 4)], "mdy", "2024-03-04"),
    ],
)
def test_dates_of_the_same_style_or_the_setting_decide_the_order(cells, order, day):
    assert read(*cells, order=order)[0] == f"{day} 12:00"


@pytest.mark.parametrize(
    "cells",
    [
        ["24-03-13"],
        ["24/03/13"],
        ["240313"],
        ["24-03-13", "13-01-2024"],
        ["05/04/2024", "13.03.2024"],
        ["05.04.2024", "03.13.2024", "13.03.2024"],
    ],
)
def test_an_ambiguous_date_is_refused_with_its_row_and_the_fix(cells):
    with pytest.raises(IndexerError, match=r"row 1: .* could be .* or .*date_order"):
        read(*cells)


@pytest.mark.parametrize(
    "cell",
    [
        *("14:00-24:00", "13.03.2024 25:00", "13.03.2024 24:30", "13.03.2024 14", "13.03.2024 14:00+99:00", "13.03."),
        *("13.03.2024-14.03.2024", "13-14.03.2024", "2024", "0.58", "70324", "9999-12-31 24:00", "13 March 14:00"),
        *("13.03.2024 Jane", "13.03.2024 14:00 Jane", "May Jane", time_of_day(14), datetime(1900, 1, 1, 14), True),
    ],
)
def test_what_is_no_date_is_refused_without_quoting_words(cell):
    with pytest.raises(IndexerError, match=r"row 1: .* is not a date") as error:
        read(cell)
    assert "Jane" not in str(error.value)


def test_a_placeholder_is_no_date():
    assert read("", None, "n/a", "-", "#N/A") == [None] * 5


PIECES = ["13.03.2024", "2024-03-13", "0001", "9999", "24", "00", "1", "12", "Mar", "pm", "UTC", "\u0663", "\u00b2"]


@SEEDED
@given(st.lists(st.sampled_from([*PIECES, *" :.-/+,TZ"]) | st.text(max_size=2), max_size=10).map("".join))
def test_no_text_gives_another_error(text):
    for cell in (text, f"2024-03-13 {text}", f"31.12.2099 23:{text}"):
        with suppress(IndexerError):
            read(cell)


@SEEDED
@given(
    st.datetimes(datetime(1990, 1, 1), datetime(2025, 12, 31)),
    st.sampled_from(["%d.%m.%Y", "%d.%m.%y", "%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y", "%y-%m-%d", "%Y-%m-%d", "%d %b %y"]),
    st.sampled_from(["", " %H:%M", " %I:%M %p", " %H:%M-02:00", " %H:%M - 24:00", " %H.%M"]),
)
def test_a_written_date_is_read_as_that_day_or_refused_as_ambiguous(moment, day_form, time_form):
    try:
        (result,) = read(moment.strftime(day_form + time_form))
    except IndexerError as error:
        result = str(error)
    assert result.startswith(f"{moment:%Y-%m-%d}") or "could be" in result
