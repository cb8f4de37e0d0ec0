import random

import openpyxl
import pytest

from indexer.catalog.holds import Answers, Reason, read_answers, settle
from indexer.errors import IndexerError
from indexer.settings import OperationSettings

FILES = [("/r/a/VID001.mp4", 1), ("/r/a/VID002.mp4", 2), ("/r/b/VID001.mp4", 3), ("/r/talks/copy.mp4", 3)]


@pytest.fixture
def read(tmp_path):
    def answers(*rows, name="cases.csv"):
        if rows:
            (tmp_path / name).write_text("\n".join(["file;Objects;number", *rows]))
        settings = OperationSettings(case_list=tmp_path / name, withhold_column="objects", operation_column="number")
        return read_answers(settings, FILES, ["/r"])

    return answers


@pytest.mark.parametrize("typed", ["yes", " Y ", "YES!", "TRUE", "1", "x", "ja", "Oui", "✓", "withheld"])
def test_yes_withholds(read, typed):
    assert read(f"b;{typed}") == Answers(yes={3})


@pytest.mark.parametrize("typed", ["no", "N", "No.", "\xa0NO", "false", "0", "0.0", "nein", "Non"])
def test_no_releases(read, typed):
    assert read(f"b;{typed}") == Answers(no={3})


@pytest.mark.parametrize("typed", ["?", "no?", "no consent", "n/a", "not asked", "#REF!", "yse", "2024-03-12", "нет"])
def test_anything_unclear_withholds_and_is_pointed_out_without_being_quoted(read, typed):
    answers = read(f"b;{typed}")
    assert (answers.yes, answers.no) == ({3}, set())
    (remark,) = answers.remarks
    assert "neither yes nor no" in remark and remark.endswith("row 2.") and typed not in remark


@pytest.mark.parametrize(
    ("rows", "yes", "maybe", "no"),
    [
        (["a;", "b;-"], set(), set(), set()),
        (["a;yes", "a/VID001.mp4;no"], {1, 2}, set(), {1}),
        (["b/VID001;no", "b/VID001;yes"], {3}, set(), {3}),
        (["copy.mp4;yes"], {3}, set(), set()),
        (["VID001.mp4;yes"], set(), {1, 3}, set()),
        (["VID001.mp4;no"], set(), set(), set()),
        ([r"Z:\2023\c\VID002.mp4;yes"], set(), {2}, set()),
        (["a;;17", ";yes;17", "b;;18"], {1, 2}, set(), set()),
        (["a;;2024-017", ";yes;2024/017", "b;;2024-018"], set(), {1, 2}, set()),
        (["a;;0017", "b;yes;17"], {3}, {1, 2}, set()),
        (["a;no;1-23", "b;yes;12-3"], {3}, set(), {1, 2}),
        (["a;yes;n/a", "b;;n/a"], {1, 2}, set(), set()),
        (["file;objects;number", "a;no"], set(), set(), {1, 2}),
    ],
)
def test_a_row_that_withholds_counts_where_the_grouping_would_not_use_it(read, rows, yes, maybe, no):
    assert read(*rows) == Answers(yes, maybe, no)


@pytest.mark.parametrize("row", ["c;yes", ";yes", ";yes;17"])
def test_a_row_that_withholds_nothing_is_pointed_out(read, row):
    (remark,) = read("a;no", row).remarks
    assert "No known video is withheld" in remark and "row 3." in remark


def test_a_workbook_has_booleans_and_short_rows_and_needs_the_column_on_every_sheet(read, tmp_path):
    book = openpyxl.Workbook()
    for row in (["file", "objects"], ["a/VID001", True], ["a/VID002", False], ["b"]):
        book.active.append(row)
    book.save(tmp_path / "cases.xlsx")
    assert read(name="cases.xlsx") == Answers(yes={1}, no={2})
    sheet = book.create_sheet()
    for row in (["file", "objection"], ["b", "yes"]):
        sheet.append(row)
    book.save(tmp_path / "cases.xlsx")
    with pytest.raises(IndexerError, match="sheet 2, row 2: its sheet has no column objects"):
        read(name="cases.xlsx")


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_list_and_the_grouping_do_only_a_no_releases(seed):
    rng, videos, holds, objecting, hidden = random.Random(seed), set(range(8)), {}, set(), set()
    for _ in range(30):
        answers = Answers(*({video for video in videos if rng.random() < share} for share in (0.05, 0.05, 0.15)))
        groups = {video: rng.randrange(5) for video in videos}
        operations = [[video for video in videos if groups[video] == number] for number in set(groups.values())]
        holds = settle(holds, answers, operations, videos)
        objecting = objecting - answers.no | answers.yes
        for parts in map(set, operations):
            if parts & objecting or (parts & hidden and not parts & answers.no):
                assert all(holds[video] in (Reason.LISTED, Reason.INHERITED) for video in parts)
                hidden |= parts
            else:
                assert parts & holds.keys() == parts & answers.maybe
                hidden -= parts
