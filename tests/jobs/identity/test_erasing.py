"""`erase` lists all that it will remove, and removes just that."""

from contextlib import closing

import psycopg2
import pytest

from indexer.db.marks import Entry
from indexer.errors import IndexerError
from indexer.jobs import erasing, marking

ROE, DOE = ("Roe/p1.mp4", "Roe/p2.mp4"), ("Doe/p1.mp4", "Doe/p2.mp4")


@pytest.mark.parametrize("is_known", [False, True])
def test_erasing_what_overwrote_a_part_leaves_that_part_s_operation(ward, is_known):
    ward.add(*DOE)
    ward.discover()
    ward.add(ROE[0])
    if is_known:
        ward.discover()
    ward.copy(ROE[0], DOE[1])
    ward.discover()
    doe = ward.operation(DOE[0])
    assert ward.erase(ROE[0]) == {ROE[0], DOE[1]}
    ward.discover()
    assert ward.groups() == [DOE[0]] and ward.operation(DOE[0]) == doe


def test_what_a_file_held_before_is_erased_too_unless_a_copy_overwrote_it(ward):
    ward.add("Ash/p1.mp4", "Doe/p1.mp4")
    ward.discover()
    ash = ward.operation("Ash/p1.mp4")
    ward.add("Ash/p1.mp4", ROE[0], seconds=3)
    ward.copy(ROE[0], "Doe/p1.mp4")
    ward.discover()
    assert ward.plan("Ash/p1.mp4").holdings.replaced_operations == [ash]
    assert ward.plan(ROE[0]).holdings.replaced_operations == []


@pytest.mark.parametrize("named", ["Roe/a_part1.mp4", "Roe/a_part2.mp4", "Roe/a_part3.mp4"])
@pytest.mark.parametrize("mode", ["folder", "pattern", "case list"])
def test_parts_that_never_opened_or_were_not_seen_yet_are_erased_too(ward, mode, named):
    if mode == "pattern":
        ward.configure(pattern=r"^(.*)_part\d+")
    elif mode == "case list":
        ward.list_cases("file\nRoe\nDoe")
    ward.add("Roe/a_part1.mp4", "Doe/a_part1.mp4")
    for name in ("Roe/a_part2.mp4", "Doe/a_part2.mp4"):
        ward.write(name, b"")
    ward.discover()
    ward.add("Roe/a_part3.mp4", "Doe/a_part3.mp4")
    assert ward.erase(named) == {f"Roe/a_part{number}.mp4" for number in (1, 2, 3)}
    assert ward.discover().erased == 3
    assert ward.recorded() == {f"Doe/a_part{number}.mp4" for number in (1, 2, 3)}

    erasing.undo(ward.context, ward.decoder, str(ward.archive / named))
    ward.discover()
    assert named in ward.recorded() and len(ward.recorded()) == 4


def test_a_folder_that_was_renamed_since_the_last_run_is_found(ward):
    ward.add(*ROE)
    ward.copy(ROE[1], "Congress/clip.mp4")
    ward.discover()
    roe = ward.operation(ROE[0])
    ward.move("Roe", "Renamed")
    ward.add("Renamed/p3.mp4", "Roe/p1.mp4")
    ward.erase(roe)
    ward.discover()
    assert ward.groups() == ["Roe/p1.mp4"]


def test_a_part_that_has_just_moved_does_not_take_its_new_neighbours_along(ward):
    ward.add(*ROE, "Roe/stray.mp4")
    ward.discover()
    ward.add(*DOE)
    ward.move("Roe/stray.mp4", "Doe/stray.mp4")
    assert ward.erase(ROE[0]) == {*ROE, "Roe/stray.mp4", "Doe/stray.mp4"}


def test_a_retired_pseudonym_or_a_file_of_two_operations_erases_nothing(ward):
    ward.add(*DOE, ROE[0], "Poe/p1.mp4")
    ward.discover()
    doe, roe = ward.operation(DOE[0]), ward.operation(ROE[0])
    ward.move(ROE[0], "Doe/p3.mp4")
    ward.discover()
    with pytest.raises(IndexerError, match=f"{roe} was joined into {doe}"):
        ward.plan(roe)
    ward.copy("Poe/p1.mp4", DOE[0])
    with pytest.raises(IndexerError, match="may be of op-"):
        ward.plan(DOE[0])


def test_nothing_is_erased_if_the_operation_changes_while_the_person_is_asked(ward):
    ward.add(*ROE, *DOE)
    ward.discover()
    plan = ward.plan(ROE[0])
    ward.move(DOE[1], "Roe/p3.mp4")
    ward.discover()
    with pytest.raises(IndexerError, match="has changed since it was listed"):
        erasing.erase(ward.context, plan)
    assert len(ward.recorded()) == 4


def test_the_case_list_s_row_of_an_erased_file_does_not_move_to_another(ward):
    first, second = "OR1/0313/VID001.mp4", "OR2/0313/VID001.mp4"
    ward.add(first, second, "2024/0313/VID001.mp4")
    rows = [f"Z:/Recordings/{name},{name[:3]}" for name in (first, second, "2023/0313/VID001.mp4")]
    ward.list_cases("\n".join(["file,procedure", *rows]))
    ward.discover()
    ward.erase(first)
    ward.discover()
    assert dict(ward.sql("SELECT operation, procedure FROM archive.operations")) == {
        ward.operation(second): "OR2",
        ward.operation("2024/0313/VID001.mp4"): None,
    }


def files_that_hold(site, text):
    """Returns the database's table and index files in which the text lies."""
    site.sql("CHECKPOINT", role="postgres")
    return [path.name for path in site.home.glob("postgres/**/base/*/*") if text.encode() in path.read_bytes()]


def test_an_erased_name_leaves_the_database_s_files_or_the_person_is_told(ward, shared_site):
    ward.add("Zyxwv/p1.mp4", *DOE)
    ward.list_cases("file,procedure,ward\nZyxwv,Zyxwv's own,Zyxwv 4b\nDoe,Hernia,2a", keep_columns=["ward"])
    ward.discover()
    ward.name_interval("Zyxwv/p1.mp4", "zyxwv coughs", 0, 500)
    for comment in ("Mrs Zyxwv", "Mrs Zyxwv again"):
        marking.add_mark(ward.context, ward.operation("Zyxwv/p1.mp4"), Entry("note", 100, comment=comment))
    shared_site.sql("ANALYZE")
    statistics = str(shared_site.sql("SELECT s::text FROM pg_stats s WHERE schemaname = 'store'"))
    assert "size_bytes" in statistics and "yxwv" not in statistics and b"yxwv".hex() not in statistics

    with closing(psycopg2.connect(shared_site.url("archive_reader"))) as reader:
        reader.set_session("REPEATABLE READ")
        reader.cursor().execute("SELECT 1")
        said = shared_site.run("erase", ward.archive / "Zyxwv/p1.mp4", "--yes").stderr
        assert "Zyxwv/p1.mp4" in said and "the interval 'zyxwv coughs'" in said and "the mark 'note', 2 times" in said
        assert "may still lie in the database's files" in said and files_that_hold(shared_site, "yxwv")
    ward.discover()
    assert files_that_hold(shared_site, "yxwv") == [] and ward.sql("TABLE store.pending_rewrite") == []
