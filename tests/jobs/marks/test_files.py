"""Importing marks, and exporting them and timelines. Chromium reads the WebVTT files in tests/web/test_marks.py."""

import csv
import random
from datetime import time

import openpyxl
import pympi
import pytest

from indexer.errors import IndexerError

HEADER = "operation,name,start,end,severity,comment"
COMMENTS = ['=1+1, "quoted"; <b>&amp; --> ]]>', "two\n\nparagraphs, with\ttabs", "-3 mm", "ünï 縫合 🪡", "n/a", "0"]


def table(site, *lines):
    (site.folder / "marks.csv").write_text("\n".join(lines))
    return site.folder / "marks.csv"


def entered(archive):
    fields = ("operation", "start_ms", "end_ms", "name", "kind", "severity", "comment", "author")
    return sorted((tuple(getattr(mark, field) for field in fields) for mark in archive.marks.find()), key=str)


def test_an_export_imports_to_the_same_marks_and_never_twice(site, archive):
    rng = random.Random(0)
    for comment in [*COMMENTS, None] * 3:
        start_ms = rng.randrange(0, 9000, 3000)
        end_ms = rng.choice([None, start_ms + rng.randint(2, 9000)])
        name, severity = rng.choice(["stitch", "@error, grave"]), rng.choice([None, "major"])
        archive.marks.add(
            rng.choice([site.long, site.short]), name, start_ms, end_ms, severity=severity, comment=comment
        )
    site.run("interval", site.long, "closing", 9, 11)
    site.sql("UPDATE store.annotation SET author = 'eli' WHERE annotation_id % 2 = 0")
    before, file = entered(archive), site.folder / "out.csv"
    assert "Wrote 22 marks" in site.run("export", "marks", "--out", file).stderr
    with file.open(newline="") as opened:
        assert not any(cell.startswith(("=", "@", "-")) for row in csv.reader(opened) for cell in row)
    assert "0 new marks, 0 updated, 22 already there" in site.run("mark", "import", file).stderr
    site.sql("DELETE FROM store.annotation")
    assert archive.marks.import_file(file, dry_run=True).added == 22 and entered(archive) == []
    first, second = archive.marks.import_file(file), archive.marks.import_file(file)
    assert (first.added, first.notes, second.added, second.notes) == (22, [], 0, []) and entered(archive) == before


def test_a_typed_table_is_read_and_changes_stored_marks_only_on_request(site, archive):
    rows = [
        f"{site.long};Stitch;0:01;0:03,5;-;",
        "1.mp4;Bleeding;2;;Major;From the port",
        f"{site.long};stitch;1;3.5;;",
    ]
    file = table(
        site, "Dr Lee's notes", "Video;Name;Start;End;Severity;Notes;Side", *rows, f"{site.long};end;19;21;;;left"
    )
    result = archive.marks.import_file(file)
    assert (result.added, result.known, result.notes) == (3, 1, ["These columns were not read: side."])
    found = [(mark.name, mark.start_ms, mark.duration_ms, mark.severity) for mark in archive.marks.find()]
    assert found == [("stitch", 1000, 2500, None), ("bleeding", 12_000, None, "major"), ("end", 19_000, 1000, None)]

    file = table(site, "name,time,comment", "bleeding,12,Stopped by itself")
    assert "row 2: the index has this mark with other values" in archive.marks.import_file(file, site.long).notes[0]
    assert archive.marks.find(name="bleeding")[0].comment == "From the port"
    assert archive.marks.import_file(file, site.long, update=True).updated == 1
    assert [mark.comment for mark in archive.marks.find(name="bleeding")] == ["Stopped by itself"]

    book = openpyxl.Workbook()
    for row in (["name", "start", "end"], ["knot", time(0, 0, 5), 7.25]):
        book.active.append(row)
    book.save(site.folder / "marks.xlsx")
    archive.marks.import_file(site.folder / "marks.xlsx", site.short)
    assert [(mark.start_ms, mark.end_ms) for mark in archive.marks.find(site.short)] == [(5000, 7250)]


def test_a_wrong_row_is_named_and_nothing_is_imported(site, archive):
    faults = {
        "9.mp4,stitch,1,2,,": "neither an operation nor a file",
        ",stitch,1,2,,": "names no operation",
        f"{site.long},stitch,,2,,": "no start",
        f"{site.long},stitch,soon,,,": "not a time",
        f"{site.long},stitch,1,#REF!,,": "not a time",
        f"{site.long},stitch,1:00,,,": "not within",
        "0.mp4,stitch,15,,,": "after the end of its video",
        f"{site.long},stitch,1,1:00,,": "ends after its operation, which lasts 0:00:20",
        f"{site.long},stitch,2,1,,": "end before it starts",
        f"{site.long},,1,2,,": "A name needs",
        f"{site.long},Hook,1,2,,": "instrument's name",
        f"{site.long},stitch,1,2,4,": "severity must be",
    }
    for row, message in faults.items():
        with pytest.raises(IndexerError, match=f"row 3: .*{message}"):
            archive.marks.import_file(table(site, HEADER, f"{site.long},fine,0,1,,", row))
    for pair in (list(faults)[:2], list(faults)[-2:]):
        with pytest.raises(IndexerError, match=f"row 2: .*{faults[pair[0]]}.*\n.*row 3: .*{faults[pair[1]]}"):
            archive.marks.import_file(table(site, HEADER, *pair))
    with pytest.raises(IndexerError, match="no column `end`, and these are not understood: duration"):
        archive.marks.import_file(table(site, "name,start,duration", "stitch,1,2"), site.long)
    with pytest.raises(IndexerError, match="must be whole milliseconds"):
        archive.marks.import_file(table(site, "name,start_ms", "stitch,1.500"), site.long)
    assert archive.marks.find() == []


def test_elan_s_reader_finds_every_span_and_comment(site, archive):
    for number, comment in enumerate(COMMENTS):
        archive.marks.add(site.long, "stitch", 2000 * number, 2000 * number + 2000, comment=comment)
    archive.marks.add(site.long, "stitch", 500, severity="major", comment="bell\a")
    site.run("export", "timeline", site.long, "--out", site.folder / "all.eaf")
    document = pympi.Eaf(str(site.folder / "all.eaf"))
    assert document.get_annotation_data_for_tier("Hook") == [(2000, 8000, "Hook")]
    assert document.get_annotation_data_for_tier("Grasper") == [(15_000, 20_000, "Grasper")]
    commented = [(2000 * n, 2000 * n + 2000, comment, "stitch") for n, comment in enumerate(COMMENTS)]
    assert document.get_annotation_data_for_tier("stitch [Mark] comment") == commented
    assert document.get_annotation_data_for_tier("stitch [Mark] [2] severity") == [(500, 501, "major", "stitch")]
    assert document.get_annotation_data_for_tier("stitch [Mark] [2] comment")[0][2] == "bell\ufffd"
    assert archive.marks.export(site.folder / "marks.eaf", site.long, severity="major") == 1
    assert "Hook" not in pympi.Eaf(str(site.folder / "marks.eaf")).get_tier_names()
    with pytest.raises(IndexerError, match="holds one operation"):
        archive.export_timeline(site.folder / "many.vtt")
    assert not (site.folder / "many.vtt").exists()
