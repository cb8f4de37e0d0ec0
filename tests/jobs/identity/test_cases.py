"""What the case list withholds, and whom it names, through the changes that an archive goes through."""

import pytest

from indexer.errors import IndexerError
from indexer.jobs import discovery
from indexer.jobs.estimate import Estimate, look_ahead
from indexer.jobs.surveying import survey
from tests.support.ward import remux

HEADER = "file,objects,date\n"


def discover(ward, rows=None, **settings):
    """Returns the discovery, and the files that a reader then sees."""
    if rows is not None:
        ward.list_cases(HEADER + rows, **{"withhold_column": "objects", "group_by": "folder"} | settings)
    found = discovery.discover(ward.context, [ward.archive], ward.decoder)
    paths = ward.sql("SELECT path FROM archive.files WHERE missing_since IS NULL")
    return found, {ward.name_of(path) for (path,) in paths}


def test_only_a_no_releases_what_was_withheld(ward):
    ward.add("a/1.mp4", "a/2.mp4", "b/1.mp4")
    assert discover(ward, "a/1.mp4,yes\nb,")[1] == {"b/1.mp4"}
    with pytest.raises(IndexerError, match="is withheld"):
        ward.operation("a/2.mp4")
    found, shown = discover(ward, "a/1.mp4,\nb,")
    assert shown == {"b/1.mp4"} and "no longer says so: 1 operation" in found.remarks[0]

    ward.move("a/1.mp4", "c/1.mp4")
    ward.copy("a/2.mp4", "talks/nice.mp4")
    assert discover(ward, "b,no", group_by="file")[1] == {"b/1.mp4"}
    found, shown = discover(ward, "a,no\nc,no", withhold_column="")
    assert shown == {"b/1.mp4"} and "no withhold_column is set: 2 videos" in found.remarks[0]
    assert discover(ward, "c,no", group_by="file")[1] == {"b/1.mp4", "c/1.mp4"}
    found, shown = discover(ward, "a,no")
    assert shown == ward.recorded() and not found.remarks


@pytest.mark.parametrize("fault", ["gone", "no column", "bad date"])
def test_a_faulty_list_releases_nothing_and_keeps_new_videos_back(ward, fault):
    ward.add("a/1.mp4", "b/1.mp4", "c/1.mp4")
    discover(ward, "a,yes\nb,no\nc,no")
    ward.add("d/1.mp4")
    if fault == "gone":
        (ward.folder / "cases.csv").unlink()
    else:
        (ward.folder / "cases.csv").write_text("file\na" if fault == "no column" else HEADER + "a,no,soon\nc,yes")
    found, shown = discover(ward)
    assert found.grouping_fault and found.remarks == ["Withheld until the case list is mended: 1 new video."]
    assert shown == ({"b/1.mp4"} if fault == "bad date" else {"b/1.mp4", "c/1.mp4"})
    assert discover(ward, "a,yes\nc,no")[1] == {"b/1.mp4", "c/1.mp4", "d/1.mp4"}


def test_a_discovery_that_dies_before_it_reads_the_list_shows_nothing_new(ward, monkeypatch):
    ward.add("a/1.mp4")
    monkeypatch.setattr(discovery, "check_videos", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        discover(ward, "a,yes")
    assert ward.recorded() == {"a/1.mp4"} and ward.sql("TABLE archive.videos") == []


def test_a_remux_and_a_longer_recording_stay_withheld_without_their_rows(ward):
    ward.add("a/1.mp4", "b/1.mp4")
    discover(ward, "a/1.mp4,yes\nb/1.mp4,yes", group_by="file")
    remux(ward.archive / "a/1.mp4", ward.archive / "a/1.mkv")
    ward.delete("a/1.mp4")
    ward.add("b/1.mp4", seconds=4)
    assert discover(ward, "", group_by="file")[1] == set()
    assert discover(ward, "a/1.mkv,no\nb/1.mp4,no", group_by="file")[1] == {"a/1.mkv", "b/1.mp4"}


def test_a_dry_run_tells_what_is_withheld_and_a_withheld_operation_can_be_erased(ward):
    ward.add("a/1.mp4", "a/2.mp4", "b/1.mp4")
    ward.list_cases(HEADER + "a,yes", withhold_column="objects")
    with ward.database.connect() as connection:
        look_ahead(ward.context, connection, ward.decoder, survey(ward.context, [ward.archive]), result := Estimate())
    assert result.grouping.remarks == ["The case list withholds 1 operation."]
    discover(ward)
    assert ward.erase("a/1.mp4") == {"a/1.mp4", "a/2.mp4"} and ward.sql("TABLE store.hold") == []


def test_a_surgeon_keeps_one_pseudonym_and_the_name_is_in_no_other_view(ward):
    def surgeons(*names, **settings):
        rows = [f'{folder},"{name}",4b' for folder, name in zip("abcd", names, strict=True)]
        ward.list_cases("\n".join(["file,Surgeon,ward", *rows]), keep_columns=["Surgeon", "ward"], **settings)
        discover(ward)
        by_operation = dict(ward.sql("SELECT operation, surgeon FROM archive.surgeon_cases"))
        return [by_operation.get(ward.operation(f"{folder}/1.mp4")) for folder in "abcd"]

    ward.add("a/1.mp4", "b/1.mp4", "c/1.mp4", "d/1.mp4")
    anna, again, bo, nobody = surgeons("Anna Müller", "MULLER, Dr. Anna", "Bo Ray", "n/a")
    assert anna == again != bo and nobody is None
    assert ward.sql("SELECT DISTINCT details FROM archive.operations") == [({"ward": "4b"},)]
    assert surgeons("", "", "", "anna muller") == [None, None, None, anna]
    aliases = {"Anna Jones": "Anna Müller"}
    assert surgeons("Ray, Bo", "JONES Anna", "Anna Müller", "", surgeon_aliases=aliases) == [bo, anna, anna, None]
    assert dict(ward.sql("TABLE archive.surgeon_names")) == {anna: "Anna Müller", bo: "Ray, Bo"}
    ward.erase("a/1.mp4")
    assert ward.sql("SELECT pseudonym FROM store.surgeon") == [(anna,)]
