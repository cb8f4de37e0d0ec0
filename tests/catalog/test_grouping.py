from datetime import UTC, datetime, timedelta

import pytest

from indexer.catalog.grouping import Recording, group, ungrouped_parts
from indexer.settings import OperationSettings

START = datetime(2024, 3, 1, tzinfo=UTC)


def recordings(*paths, minutes_apart=0):
    return [
        Recording(path, n, n, 900_000, START + timedelta(minutes=minutes_apart * n), "") for n, path in enumerate(paths)
    ]


def grouped(files, **settings):
    return [[part.path for part in item.parts] for item in group(files, OperationSettings(**settings)).operations]


def test_parts_are_ordered_naturally():
    names = ["/a/x.mp4", "/a/x (2).mp4", "/a/x (10).mp4", "/a/X_2.mp4", "/a/x_10.mp4"]
    assert grouped(recordings(*reversed(names)), group_by="folder") == [names]


def test_a_pattern_joins_only_within_a_folder_unless_it_names_one():
    files = recordings("/a/op_part1.mp4", "/a/OP_PART2.mp4", "/a/other.mp4", "/b/op_part3.mp4")
    assert [len(parts) for parts in grouped(files, pattern=r"^(.*)_part\d+")] == [2, 1, 1]
    files = recordings("/x/case7/disc1/a.mp4", "/x/case7/disc2/a.mp4", "/y/case7/a.mp4")
    assert [len(parts) for parts in grouped(files, pattern=r"/(case\d+)/")] == [2, 1]


def test_the_case_list_joins_splits_and_describes(tmp_path):
    rows = "file,operation,procedure\na/1,,X\nb/1,k,Y\nc/1,K,\nd/1,,X\nd/2,,Y"
    (tmp_path / "cases.csv").write_text(rows)
    files = recordings("/a/1.mp4", "/a/2.mp4", "/b/1.mp4", "/c/1.mp4", "/d/1.mp4", "/d/2.mp4")
    operations = group(
        files, OperationSettings(group_by="folder", case_list=tmp_path / "cases.csv", operation_column="operation")
    ).operations
    assert [(len(item.parts), item.procedure) for item in operations] == [(2, "X"), (2, "Y"), (1, "X"), (1, "Y")]


@pytest.mark.parametrize(
    ("names", "minutes_apart", "runs"),
    [
        ("part_1 part_2 part_3 part_9", 0, [3]),
        ("00001 00002", 15, [2]),
        ("case1 case2", 0, []),
        ("case1 case2", 90, []),
    ],
)
def test_consecutive_parts_are_pointed_out_until_they_are_grouped(names, minutes_apart, runs):
    files = recordings(*(f"/a/{name}.mts" for name in names.split()), minutes_apart=minutes_apart)
    assert list(map(len, ungrouped_parts(group(files, OperationSettings()).operations))) == runs
    assert not list(ungrouped_parts(group(files, OperationSettings(group_by="folder")).operations))


@pytest.mark.parametrize(
    ("cell", "column"), [("Appendectomy", ""), *((cell, "operation") for cell in ("n/a", "-", "#N/A", "NaN"))]
)
def test_strangers_are_not_joined_by_a_procedure_or_a_placeholder(tmp_path, cell, column):
    (tmp_path / "cases.csv").write_text(f"file,operation\na,{cell}\nb,{cell}")
    assert len(grouped(recordings("/a.mp4", "/b.mp4"), case_list=tmp_path / "cases.csv", operation_column=column)) == 2
