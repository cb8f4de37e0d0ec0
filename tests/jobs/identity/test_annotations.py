"""What people have entered stays on the same footage, or is shown as needing attention."""

import pytest

from indexer.db import intervals, removal
from indexer.db.marks import Entry
from indexer.errors import IndexerError
from indexer.jobs import marking
from tests.support.ward import remux, tiny_video

P1, P2, P3 = (f"Roe/p{number}.mp4" for number in (1, 2, 3))


def test_intervals_stay_on_their_footage_when_a_part_arrives_late(ward):
    ward.add(P1, P3)
    ward.discover()
    ward.name_interval(P1, "across", 1000, 3000)
    ward.name_interval(P1, "closing", 2000, 3500)
    ward.add("Roe/p0.mp4", seconds=1)
    ward.discover()
    assert ward.intervals(P1) == [("across", 2000, 4000), ("closing", 3000, 4500)] and ward.attention() == []
    ward.add(P2, seconds=3)
    ward.discover()
    assert ward.intervals(P1) == [("across", 2000, 7000), ("closing", 6000, 7500)]
    assert ward.attention() == ["a part that was added later lies within it"]
    ward.name_interval(P1, "across", 2000, 7000)
    assert ward.attention() == []


def test_a_split_divides_an_interval_and_a_join_makes_it_whole_again(ward):
    ward.add(P1, P2)
    ward.discover()
    ward.name_interval(P1, "across", 1000, 3500)
    ward.configure(group_by="file")
    ward.discover()
    assert [ward.intervals(P1), ward.intervals(P2)] == [[("across", 1000, 2000)], [("across", 0, 1500)]]
    assert ward.attention() == ["some of its footage now belongs to another operation"] * 2
    ward.configure(group_by="folder")
    ward.discover()
    assert ward.intervals(P1) == [("across", 1000, 3500)] and ward.attention() == []
    ward.move(P1, P3)
    ward.discover()
    assert ward.intervals(P2) == [] and ward.attention() == ["its parts are now in another order"]


def test_a_join_keeps_both_intervals_of_one_name_until_a_person_chooses(ward, shared_site):
    ward.configure()
    ward.add(P1, P2)
    ward.discover()
    for name in (P1, P2):
        ward.name_interval(name, "suturing", 500, 1000)
    ward.configure(group_by="folder")
    ward.discover()
    assert ward.intervals(P1) == [("suturing", 500, 1000), ("suturing", 2500, 3000)] and len(ward.attention()) == 2
    operation = ward.operation(P1)
    with ward.database.transaction() as connection:
        with pytest.raises(IndexerError, match="another interval of this name"):
            intervals.stretch_of(connection, operation, name="suturing")
        with pytest.raises(IndexerError, match="Choose one with --id"):
            intervals.remove_interval(connection, operation, "suturing")
    ((second,),) = ward.sql("SELECT max(annotation_id) FROM archive.needs_attention")
    shared_site.run("interval", operation, "suturing", "--id", second, "--rename", "Closing")
    assert ward.intervals(P1) == [("closing", 2500, 3000), ("suturing", 500, 1000)] and ward.attention() == []


@pytest.mark.parametrize(
    ("codec", "target", "container"),
    [
        ("libx264", P1, "mov"),
        ("libx264", "Roe/p1.mkv", "matroska"),
        ("libx264", "Roe/p0.ts", "mpegts"),
        ("libx265", "Roe/p1.ts", "mpegts"),
        ("mpeg4", "Roe/p1.avi", "avi"),
    ],
)
@pytest.mark.parametrize("settings", [{"group_by": "folder"}, {}])
def test_intervals_and_audit_answers_follow_a_remux(ward, codec, target, container, settings):
    ward.write(P1, tiny_video(2, seed=99, codec=codec))
    ward.add(P2)
    ward.discover()
    operation = ward.operation(P1)
    ward.name_interval(P1, "across", 1000, 3000)
    ward.sql("INSERT INTO store.audit SELECT video_id, 3, '{Hook}' FROM archive.videos WHERE part = 1")
    remux(ward.archive / P1, ward.archive / target, container)
    if target != P1:
        ward.delete(P1)
    ward.configure(**settings)
    ward.discover()
    assert ward.groups() == [f"{target} {P2}"] and ward.operation(target) == operation
    assert ward.intervals(P2) == [("across", 1000, 3000)] and ward.attention() == []
    assert ward.sql("SELECT part FROM store.audit JOIN archive.videos USING (video_id)") == [(1,)]


def test_a_converted_part_without_entries_is_not_counted_twice_and_moves_no_interval(ward):
    ward.add(P1, P2, P3)
    ward.discover()
    operation = ward.operation(P1)
    ward.name_interval(P1, "closing", 4500, 5500)
    remux(ward.archive / P1, ward.archive / "Roe/p1.mkv")
    remux(ward.archive / P2, ward.archive / "Roe/p2.mkv")
    ward.delete(P1)
    ward.discover()
    ward.delete(P2)  # one run later than its remux came
    ward.discover()
    assert ward.groups() == [f"Roe/p1.mkv Roe/p2.mkv {P3}"] and ward.operation(P3) == operation
    assert ward.intervals(P3) == [("closing", 4500, 5500)] and ward.attention() == []


@pytest.mark.parametrize(
    ("group_by", "seconds", "groups"), [("file", 2, ["Roe/p1.mov", P1]), ("folder", 5, [f"{P1} Roe/p1.mov"])]
)
def test_a_name_alone_does_not_make_a_file_the_successor_of_a_deleted_one(ward, group_by, seconds, groups):
    ward.configure(group_by=group_by)
    ward.add(P1)
    ward.discover()
    ward.delete(P1)
    ward.add("Roe/p1.mov", seconds=seconds)
    ward.discover()
    assert ward.groups() == groups


def test_other_footage_of_the_same_length_is_no_remux_and_only_a_person_drops_an_entry(ward, shared_site):
    ward.add(P1)
    ward.discover()
    operation = ward.operation(P1)
    ward.name_interval(P1, "suturing", 500, 1000)
    ward.sql("INSERT INTO store.audit SELECT video_id, 3, '{Hook}' FROM archive.videos")
    ward.write(P1, tiny_video(2, seed=99, codec="mpeg4"))
    ward.discover()
    removal.purge(ward.database, None)
    assert ward.intervals(P1) == [] and ward.attention() == ["its footage was replaced or is gone"] * 2
    assert f"{operation}: interval 'suturing'" in shared_site.run("status").stdout
    shared_site.run("dismiss", operation)
    assert ward.attention() == []


def test_a_mark_stays_on_its_footage_and_each_share_of_a_split_is_edited_and_erased_alone(ward):
    def marks():
        return ward.sql("SELECT name, start_ms, end_ms, comment FROM archive.marks ORDER BY name, end_ms")

    ward.add(P2, P3)
    ward.discover()
    across = marking.add_mark(ward.context, ward.operation(P2), Entry("a", 1000, 3500, comment="first"))
    marking.add_mark(ward.context, ward.operation(P2), Entry("b", 1500, 3000, comment="second"))
    marking.add_mark(ward.context, ward.operation(P2), Entry("c", 2000))
    ward.add(P1)
    ward.discover()
    assert marks() == [("a", 3000, 5500, "first"), ("b", 3500, 5000, "second"), ("c", 4000, 4001, None)]

    ward.list_cases(f"file,case\n{P1},one\n{P2},two\n{P3},three")
    ward.discover()
    assert ward.sql("SELECT name FROM archive.mark_totals") == [("c",)] and len(ward.attention()) == 4
    marking.edit_mark(ward.context, ward.operation(P3), across.mark_id, comment="mine")
    assert marks()[:2] == [("a", 0, 1500, "mine"), ("a", 1000, 2000, "first")] and len(ward.attention()) == 2
    ward.erase(P2)
    assert marks() == [("a", 0, 1500, "mine"), ("b", 0, 1000, None), ("c", 0, 1, None)]
