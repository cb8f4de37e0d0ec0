"""Which operation a video belongs to after a move or a copy, and which operation keeps a pseudonym."""

import pytest

ROE, DOE = ("Roe/p1.mp4", "Roe/p2.mp4"), ("Doe/p1.mp4", "Doe/p2.mp4")


@pytest.mark.parametrize("folders", [[""], ["Doe", "Roe"], ["Roe", "Doe"]])
def test_a_stray_part_does_not_take_its_pseudonym_along(ward, folders):
    ward.add(*ROE, "Roe/stray.mp4")
    ward.discover()
    ward.add(*DOE)
    ward.discover()
    roe, doe = ward.operation(ROE[0]), ward.operation(DOE[0])
    ward.move("Roe/stray.mp4", "Doe/stray.mp4")
    for folder in folders:
        assert ward.discover(folder).newly_missing == (folders[0] == folder == "Roe")
    assert [ward.operation(name) for name in (*ROE, *DOE, "Doe/stray.mp4")] == [roe, roe, doe, doe, doe]
    assert ward.erase(roe) == set(ROE)


def test_a_split_leaves_the_pseudonym_with_the_longer_share_or_else_with_the_one_that_stayed(ward):
    ward.add("Roe/a.mp4", "Roe/b.mp4", seconds=1)
    ward.add("Roe/c.mp4", "Roe/d.mp4", seconds=3)
    ward.discover()
    roe = ward.operation("Roe/a.mp4")
    ward.move("Roe/c.mp4", "Long/c.mp4")
    ward.move("Roe/d.mp4", "Long/d.mp4")
    ward.discover()
    assert ward.operation("Long/c.mp4") == roe != ward.operation("Roe/a.mp4")
    ward.move("Long/c.mp4", "Another/c.mp4")
    ward.discover()
    assert ward.operation("Long/d.mp4") == roe != ward.operation("Another/c.mp4")


@pytest.mark.parametrize("keep_time", [False, True])
@pytest.mark.parametrize("is_known", [False, True])
@pytest.mark.parametrize("copy", ["Congress/p2.mp4", "Congress/clip.mp4"])
def test_a_copy_takes_no_part_out_of_its_operation(ward, copy, is_known, keep_time):
    ward.add("Congress/talk.mp4", *ROE)
    if is_known:
        ward.discover()
    ward.copy(ROE[1], copy, keep_time)
    assert [ward.name_of(path) for path, _ in ward.discover().new_copies] == [copy]
    assert ward.groups() == ["Congress/talk.mp4", " ".join(ROE)]
    roe = ward.operation(ROE[0])

    ward.move("Roe", "Roe 2024")
    ward.move("Congress", "Berlin")
    assert not ward.discover().newly_missing
    assert ward.groups() == ["Berlin/talk.mp4", "Roe 2024/p1.mp4 Roe 2024/p2.mp4"]
    assert len(ward.erase(roe)) == 3
    ward.discover()
    assert ward.recorded() == {"Berlin/talk.mp4"}


def test_a_copy_that_was_found_first_gives_way_to_its_original(ward):
    ward.add("Congress/talk.mp4", *ROE)
    ward.copy(ROE[1], "Congress/p2.mp4")
    ward.discover("Congress")
    ward.discover()
    assert ward.groups() == ["Congress/talk.mp4", " ".join(ROE)]


@pytest.mark.parametrize("keep_time", [False, True])
def test_a_person_can_correct_which_file_is_the_original(ward, keep_time):
    ward.add("Congress/talk.mp4", "Congress/clip.mp4", "Roe/start.mp4")
    ward.discover()
    ward.copy("Congress/clip.mp4", "Roe/end.mp4", keep_time)
    ward.discover()
    ward.move("Congress/clip.mp4", "Roe/stop.mp4")
    ward.discover()
    assert ward.groups() == ["Congress/talk.mp4", "Roe/start.mp4 Roe/stop.mp4"]


def test_an_original_that_moves_twice_is_followed_though_a_run_saw_only_its_first_stop(ward):
    ward.add(*ROE, *DOE)
    ward.discover()
    ward.move(ROE[1], "Doe/p3.mp4")
    ward.discover("Doe")
    ward.move("Doe/p3.mp4", "Doe/p4.mp4")
    ward.discover()
    assert ward.groups() == ["Doe/p1.mp4 Doe/p2.mp4 Doe/p4.mp4", ROE[0]]


def test_a_copy_does_not_take_the_place_of_a_deleted_original(ward):
    ward.add(*ROE, *DOE)
    ward.copy(ROE[1], "Doe/p3.mp4", keep_time=True)
    ward.discover()
    ward.delete(ROE[1])
    ward.discover()
    ward.move("Doe", "Doe 2024")
    ward.discover()
    assert ward.groups() == ["Doe 2024/p1.mp4 Doe 2024/p2.mp4", " ".join(ROE)]


def test_a_missing_part_follows_its_renamed_folder(ward):
    ward.add(ROE[0], seconds=1)
    ward.add(ROE[1], seconds=3)
    ward.discover()
    roe = ward.operation(ROE[0])
    ward.delete(ROE[1])
    ward.discover()
    ward.move("Roe", "2024/Roe")
    ward.add("Roe/another patient.mp4")
    ward.discover()
    assert ward.groups() == ["2024/Roe/p1.mp4 2024/Roe/p2.mp4", "Roe/another patient.mp4"]
    assert ward.operation("2024/Roe/p1.mp4") == roe


def test_a_folder_that_is_copied_and_later_deleted_has_moved(ward):
    ward.add(*ROE)
    ward.discover()
    for name in ROE:
        ward.copy(name, f"new/{name}")
    ward.discover()
    ward.delete(*ROE)
    ward.discover()
    ward.add("new/Roe/p3.mp4")
    ward.discover()
    assert ward.groups() == ["new/Roe/p1.mp4 new/Roe/p2.mp4 new/Roe/p3.mp4"]


def test_the_case_list_may_name_a_copy_but_that_joins_no_patients(ward):
    ward.add(*ROE, *DOE, "raw/x.mp4")
    ward.copy("raw/x.mp4", "export/case1.mp4")
    ward.copy(ROE[1], "Doe/p3.mp4")
    ward.list_cases("file,procedure\nexport/case1,Hernia\nDoe,Appendix", group_by="folder")
    ward.discover()
    assert ward.groups() == [" ".join(DOE), " ".join(ROE), "raw/x.mp4"]
    procedures = dict(ward.sql("SELECT operation, procedure FROM archive.operations"))
    assert [procedures[ward.operation(name)] for name in ("raw/x.mp4", DOE[0], ROE[1])] == ["Hernia", "Appendix", None]
