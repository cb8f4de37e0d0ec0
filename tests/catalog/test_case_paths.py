import random
from urllib.parse import quote

import pytest

from indexer.catalog.case_list import Case, match_cases, read_cases
from indexer.catalog.case_paths import parse_path
from indexer.settings import OperationSettings

ROOT = "/mnt/something"
FILE = f"{ROOT}/2024/0313/VID 001.mp4"
WITH_AND_WITHOUT_ROOTS = pytest.mark.parametrize("roots", [[ROOT], []])


def matched(rows, paths, roots=()):
    """Returns the row of each path that has one."""
    cases = [Case(f"row {n}", row, "", None, row, {}, parse_path(row)) for n, row in enumerate(rows)]
    found, _ = match_cases(cases, [(path, n) for n, path in enumerate(paths)], roots)
    return {path: case.file for path, case in found.items()}


@WITH_AND_WITHOUT_ROOTS
@pytest.mark.parametrize(
    "row",
    [
        r"Z:\Recordings\2024\0313\VID 001.mp4",
        r'"Z:\Recordings\2024\0313\VID 001.mp4"',
        "\u202aZ:\\2024\\0313\\vid 001",
        r"Z:\Recordings\2024\0313",
        r"\\nas01\Recordings\2024\0313\VID 001.mp4",
        r"\\nas01\share\Recordings\2024\0313\VID 001.mp4",
        r"\\?\UNC\nas01\share\Recordings\2024\0313\VID 001.mp4",
        r"\\?\Z:\Recordings\2024\0313\VID 001.mp4",
        "file:///Z:/Recordings/2024/0313/VID%20001.mp4",
        "file://nas01/share/Recordings/2024/0313/VID%20001.mp4",
        "file:///mnt/something/2024/0313/VID%20001.mp4",
        "/Volumes/Recordings/2024/0313/VID 001.mp4",
        r"'.\0313\VID 001.mp4'",
    ],
)
def test_a_path_from_another_machine_finds_its_file(row, roots):
    assert matched([row], [FILE], roots) == {FILE: row}
    assert matched([row], [FILE, FILE.replace("2024/0313", "2023/0314")], roots) == {FILE: row}


@pytest.mark.parametrize("typed", ["O\u2019Brien - M", "O'Brien \u2013 M", "O'Brien\xa0-  M", "O\u00b4Brien - M"])
def test_a_name_that_looks_the_same_finds_its_file(typed):
    plain, other = "O'Brien - M", f"{ROOT}/OBrien M.mp4"
    for row, name in ((typed, plain), (plain, typed)):
        assert matched([row], [f"{ROOT}/{name}.mp4", other]) == {f"{ROOT}/{name}.mp4": row}


@pytest.mark.parametrize("roots", [[ROOT], [], [f"{ROOT}/2024"]])
@pytest.mark.parametrize(
    "row",
    [
        r"Z:\Recordings\2023\0313\VID 001.mp4",
        r"Z:\2023\0313\VID 001.mp4",
        r"\\nas\2023\0313\VID 001.mp4",
        r"Z:\Recordings\2023\0313",
        r"Z:\Recordings\2024\0314\VID 001.mp4",
        r"Z:\Roe\VID 001.mp4",
        f"{ROOT}/2023/0313/VID 001.mp4",
        f"{ROOT}/old/0313/VID 001.mp4",
    ],
)
def test_a_path_in_another_folder_finds_nothing(row, roots):
    assert matched([row], [FILE], roots) == {}


@pytest.mark.parametrize("rooms", [("OR1", "OR2"), ("East", "West")])
@pytest.mark.parametrize("start", ["Z:/Recordings", "Z:", "//nas", ROOT])
def test_the_row_of_an_erased_file_does_not_move(rooms, start):
    rows = [f"{start}/{room}/0313/VID001.mp4" for room in rooms]
    paths = [f"{ROOT}/{room}/0313/VID001.mp4" for room in rooms]
    for roots in ([], [ROOT], [f"{ROOT}/{room}" for room in rooms]):
        assert matched(rows, paths, roots) == dict(zip(paths, rows, strict=True))
        assert matched(rows, paths[1:], roots) == {paths[1]: rows[1]}
        if roots:
            assert matched(rows[:1], paths[1:], roots) == {}


def test_a_flat_archive_matches_but_a_loose_file_does_not_take_a_folder_s_row():
    assert len(matched([r"Z:\Recordings\a.mp4", r"Z:\Recordings\b.mp4"], [f"{ROOT}/a.mp4"], [ROOT])) == 1
    assert matched([r"Z:\Roe\a.mp4", r"Z:\Doe\b.mp4"], [f"{ROOT}/a.mp4"], [ROOT]) == {}


def test_two_folders_of_one_drive_cannot_both_be_the_root():
    assert matched([r"Z:\New\x\a.mp4", r"Z:\Old\x\b.mp4"], [f"{ROOT}/x/a.mp4", f"{ROOT}/x/b.mp4"], [ROOT]) == {}


def test_a_row_names_no_folder_above_the_root_and_no_files_that_differ_in_case():
    assert matched(["Home"], ["/home/videos/a.mp4"], ["/home/videos"]) == {}
    assert matched(["roe/a.mp4"], ["/v/Roe/a.mp4", "/v/ROE/a.mp4"]) == {}


def test_the_fuller_path_wins_and_equal_rows_that_differ_are_both_dropped():
    assert matched(["VID 001.mp4", "0313/VID 001.mp4"], [FILE]) == {FILE: "0313/VID 001.mp4"}
    assert matched([r"Y:\2024\0313\VID 001.mp4", r"Z:\2024\0313\VID 001.mp4"], [FILE]) == {}


def test_list_folders_says_which_of_several_roots_a_drive_is(tmp_path):
    (tmp_path / "cases.csv").write_text("file\nZ:\\Recordings\\0313\\VID001.mp4")
    files, roots = [("/mnt/a/0313/VID001.mp4", 1), ("/mnt/b/0313/VID001.mp4", 2)], ["/mnt/a", "/mnt/b"]
    found, remarks = match_cases(read_cases(OperationSettings(case_list=tmp_path / "cases.csv")), files[1:], roots)
    assert not found and "operations.list_folders" in remarks[0] and "VID" not in remarks[0]
    for folders in ({"z:\\recordings\\": "/mnt/a"}, {"Z:": "/mnt/b", "Z:/Recordings": "/mnt/a"}):
        cases = read_cases(OperationSettings(case_list=tmp_path / "cases.csv", list_folders=folders))
        assert list(match_cases(cases, files, roots)[0]) == [files[0][0]]
        assert not match_cases(cases, files[1:])[0]


@pytest.mark.parametrize("has_roots", [True, False])
def test_a_row_gets_its_own_file_or_none_whatever_is_listed_and_indexed(has_roots):
    """Recorders reuse names, so these archives are full of equal endings."""
    levels = [["2023", "2024"], ["OR1", "OR2"], ["Roe", "Doe", "Poe"], ["0313", "0314"], ["video"]]
    spellings = [
        lambda path: "Z:\\Recordings\\" + path.replace("/", "\\"),
        lambda path: '"\\\\nas\\share\\Recordings\\' + path.replace("/", "\\") + '"',
        lambda path: "file:///Z:/Recordings/" + quote(path),
        lambda path: f"{ROOT}/{path}",
    ]
    for seed in range(500):
        rng = random.Random(seed)
        layout = [*rng.sample(levels, rng.randint(1, 3)), ["VID 1.mp4", "VID 2.mp4"]]
        everything = sorted({"/".join(map(rng.choice, layout)) for _ in range(8)})
        listed, indexed = (rng.sample(everything, rng.randint(1, len(everything))) for _ in range(2))
        spell = rng.choice(spellings)
        found = matched(map(spell, listed), [f"{ROOT}/{path}" for path in indexed], [ROOT] if has_roots else [])
        assert found == {f"{ROOT}/{path}": spell(path) for path in indexed if path in listed}, seed
