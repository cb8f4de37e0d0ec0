"""Making, changing, searching and measuring marks."""

from dataclasses import replace

import numpy as np
import pytest

from indexer.context import open_context
from indexer.db.marks import Entry
from indexer.errors import ForbiddenError, IndexerError
from indexer.jobs import marking
from indexer.structures.users import Role, User

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def spans(rows):
    return [(row.start_ms, row.end_ms) for row in rows]


def test_the_commands_add_edit_list_and_remove(site, archive):
    said = site.run(
        "mark", "add", site.long, "Needle  Dropped", "0:12.5", "--severity", "Minor", "--comment", "a\x1b[2J"
    )
    (mark,) = archive.marks.find()
    assert f"Added mark {mark.mark_id} in {site.long}: 'needle dropped', 0:00:12.5." in said.stderr
    assert (mark.duration_ms, mark.severity, mark.author, mark.changed_at) == (None, "minor", "dana", None)
    site.run("mark", "edit", site.long, mark.mark_id, "--from", "9", "--to", "0:13", "--clear", "severity")
    listed = site.run("mark", "list", "--procedure", "myom").stdout.splitlines()[2].split()
    assert listed[2:] == ["needle", "dropped", "0:00:09", "to", "0:00:13", "dana", r"a\x1b[2J"]
    (edited,) = archive.marks.find(site.long)
    assert (edited.mark_id, edited.created_at) == (mark.mark_id, mark.created_at) and edited.changed_at
    site.run("mark", "remove", site.long, mark.mark_id)
    assert site.sql("TABLE store.annotation") == []
    logged = site.sql("SELECT user_name, what, operation FROM store.access_log ORDER BY entry_id DESC LIMIT 1")
    assert logged == [("dana", "mark removed", site.long)]


def test_an_interval_is_a_mark_whose_name_cannot_repeat(site, archive):
    archive.marks.add(site.long, "suturing", 0, 1000)
    assert "replaces" not in site.run("interval", site.long, "Suturing", "2", "4.5").stderr
    archive.marks.edit(site.long, archive.marks.find()[1].mark_id, comment="Tidy")
    assert (
        "replaces the earlier one, from 0:00:02 to 0:00:04.5"
        in site.run("interval", site.long, "suturing", 5, 15).stderr
    )
    mark, interval = archive.marks.find(name="suturing")
    assert (mark.kind, interval.kind, interval.start_ms, interval.comment) == ("mark", "interval", 5000, "Tidy")
    assert site.sql("SELECT start_ms FROM archive.intervals WHERE interval_name = 'suturing'") == [(5000,)]
    with pytest.raises(IndexerError, match="needs an end"):
        archive.marks.edit(site.long, interval.mark_id, end_ms=None)


def test_what_cannot_be_a_mark_is_refused_with_its_cause(site, archive):
    refused = {
        ("needle holder", 0, 5): "instrument's name",
        ("Whole operation", 0, 5): "cannot be 'whole operation'",
        ("x" * 81, 0, 5): "1 to 80 characters",
        ("?!", 0, 5): "a letter or a digit",
        ("a\0b", 0, 5): "control characters",
        ("stitch", 20_000, None): "lasts 0:00:20",
        ("stitch", -1, 5): "start within",
        ("stitch", 5000, 4000): "end before it starts",
    }
    for arguments, message in refused.items():
        with pytest.raises(IndexerError, match=message):
            archive.marks.add(site.long, *arguments)
    for options, message in (({"severity": "3"}, "minor, major, critical"), ({"comment": "x" * 10_001}, "10,000")):
        with pytest.raises(IndexerError, match=message):
            archive.marks.add(site.long, "stitch", 0, **options)
    assert archive.marks.find() == []
    mark = archive.marks.add(site.long, "stitch", np.int64(19_000), 99_000, comment=" a\0b\ud800\r\n%s :id ")
    assert (mark.end_ms, mark.comment) == (20_000, "a\ufffdb\ufffd\n%s :id")
    with pytest.raises(IndexerError, match="has no mark"):
        archive.marks.remove(site.short, mark.mark_id)


def test_a_reviewer_changes_only_their_own_marks(site, archive):
    ana, ben = (replace(open_context(), user=User(name, Role.REVIEWER)) for name in ("ana", "ben"))
    mark = marking.add_mark(ana, site.long, Entry("stitch", 0, 1000))
    for change in (marking.edit_mark, marking.remove_mark):
        with pytest.raises(ForbiddenError):
            change(ben, site.long, mark.mark_id)
    assert marking.edit_mark(ana, site.long, mark.mark_id, end_ms=2000).duration_ms == 2000
    assert archive.marks.edit(site.long, mark.mark_id, name="knot").author == "ana"


def test_a_search_gives_each_mark_and_combines_it_with_instruments(site, archive):
    for span in ((1000, 4000), (4000, 12_000), (16_000,)):
        archive.marks.add(site.long, "=stitch", *span)
    archive.marks.add(site.long, "bleeding", 13_000)
    assert spans(archive.search("Stitch")) == [(1000, 4000), (4000, 12_000), (16_000, 16_001)]
    assert spans(archive.search("stitch", min_seconds=4)) == [(4000, 12_000)]
    assert spans(archive.search("stitch", together_with="hook")) == [(2000, 4000), (4000, 8000)]
    assert spans(archive.search("hook", together_with="stitch")) == [(2000, 8000)]
    assert spans(archive.search("grasper", without="stitch")) == [(15_000, 16_000), (16_001, 20_000)]
    assert spans(archive.search("stitch", then="bleeding", within_seconds=2)) == [(4000, 13_001)]
    assert spans(archive.search("bleeding", then="stitch")) == [(13_000, 16_001)]
    assert [row.operation for row in archive.summary("stitch")] == [site.long]
    with pytest.warns(UserWarning, match="Only people make marks"):
        assert archive.search("stitch", operation=site.short) == []
    lines = site.run("search", "stitch", "--csv").stdout.splitlines()
    assert lines[:2] == ["operation,instrument,start_ms,end_ms,recipe,kind", f"{site.long},'=stitch,1000,4000,1,mark"]
    assert archive.search("hook").columns[-1] == "recipe"


def test_time_per_stitch_is_kept_apart_for_each_author(site, archive):
    for span in ((9000, 18_000), (1000, 3000), (3000, 7000), (19_000,)):
        archive.marks.add(site.long, "stitch", *span)
    marking.add_mark(replace(open_context(), user=User("eli", Role.REVIEWER)), site.long, Entry("stitch", 1000, 3500))
    archive.marks.add(site.short, "bleeding", 0, severity="major")
    assert [row[2:] for row in archive.marks.totals(name="stitch")] == [
        ("dana", 4, 15_000, 5000, 4000, 2000, 9000),
        ("eli", 1, 2500, 2500, 2500, 2500, 2500),
    ]
    assert [row.occurrence for row in archive.marks.find(site.long)] == [1, 1, 2, 3, 4]
    assert [row.name for row in archive.marks.find(severity="major")] == ["bleeding"]
    with pytest.raises(IndexerError, match="No mark is called Hook"):
        archive.marks.find(name="hook")


def test_each_occurrence_has_the_measures_of_its_own_stretch(site, archive):
    for span in ((1000, 3000), (5000, 16_000), (19_000,)):
        archive.marks.add(site.long, "stitch", *span)
    rows = archive.marks.measures(name="stitch")
    assert [(row.occurrence, row.instrument, row.in_use_ms) for row in rows] == [
        *((1, None, 1000), (1, "Hook", 1000)),
        *((2, None, 4000), (2, "Grasper", 1000), (2, "Hook", 3000)),
    ]
    whole = archive.measures(site.long, 5000, 16_000)[0]
    assert rows[2][-len(whole) :] == whole


def test_a_withheld_operation_s_marks_are_kept_but_not_shown(site, archive):
    mark = archive.marks.add(site.short, "stitch", 0, 1000, comment="kept")
    site.sql("INSERT INTO store.hold SELECT video_id, 'listed' FROM archive.videos WHERE operation = %s", site.short)
    try:
        assert archive.marks.find() == archive.marks.totals() == archive.marks.measures() == []
        assert archive.sql("TABLE mark_names") == []
        with pytest.raises(IndexerError, match="has no mark"):
            marking.remove_mark(open_context(), site.short, mark.mark_id)
        with pytest.raises(IndexerError, match="no such operation"):
            marking.add_mark(open_context(), site.short, Entry("stitch", 0))
    finally:
        site.sql("DELETE FROM store.hold")
    assert archive.marks.find() == [mark]
