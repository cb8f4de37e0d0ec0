import csv
import io
import json

import pytest

from indexer.api import Archive, Example
from indexer.db import intervals, queries
from indexer.db.marks import Entry
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.jobs import marking, teaching
from indexer.jobs.teaching_file import read_answers
from tests.support.looks import PIXEL

HEADER = "video,time,name,x,y,answer"


def table(site, *rows, header=HEADER):
    path = site.folder / "examples.csv"
    path.write_text("\n".join([header, *rows]))
    return path


def test_teach_search_similar_and_the_exports_from_the_command_line(site, looks):
    rows = [f"/nowhere/{n}.mp4,0:01,Stapler,100,120," for n in (0, 1)]
    rows += [f"{looks.operations[3]},0:17,stapler,100,120,Yes", "3.mp4,0:05,Stapler,100,120,no"]
    rows += [*(f"{n}.mp4,5,Bleeding,,," for n in range(3)), "0.mp4,1,Stapler,300,10,yes"]
    said = site.run("teach", table(site, *rows))
    assert said.stdout == "" and "row 9: The index has no instrument at the pixel 300,10" in said.stderr

    for name, look in (("stapler", "sealer"), ("bleeding", "bloody")):
        header, *hits = csv.reader(io.StringIO(site.run("search", name, "--csv").stdout))
        assert header == ["operation", "instrument", "start_ms", "end_ms", "recipe"]
        assert [(hit[0], int(hit[2]), int(hit[3])) for hit in hits] == looks.spans(looks.having(look))
    header, *hits = site.run(
        "similar", "/nowhere/0.mp4", "0:01", "--at", "100,120", "--limit", 4, "--csv"
    ).stdout.split()
    assert header == "operation,start_ms,end_ms,score" and {hit.split(",")[1] for hit in hits} <= {"0", "16000"}
    assert len(hits) == 4

    assert {row["teaching"] for row in csv.DictReader(io.StringIO(site.run("export", "timeline").stdout))} == {"1"}
    assert json.loads(site.run("export", "coco", looks.operations[6]).stdout)["info"]["teaching"] == 1
    site.run("report", looks.operations[6], "--out", site.folder / "report.html")
    report = (site.folder / "report.html").read_text()
    assert all(text in report for text in ("Stapler", "Bleeding", "reflect teaching"))
    assert "Stapler: 3 examples from 3 operations" in site.run("status").stdout
    site.run("teach", "--undo")
    assert "no instrument called" in site.run("search", "stapler", fails=True).stderr


def test_the_python_api_teaches_and_lists_possible_hits_after_the_sure_ones(site, looks, monkeypatch):
    monkeypatch.setenv("INDEXER_HOME", str(site.home))
    archive = Archive()
    examples = [Example(looks.operations[video], 1000, "Stapler", PIXEL) for video in (1, 2, 3)]
    assert archive.teach(examples, dry_run=True).teaching is None and archive.teach(examples).teaching == 1
    assert len(archive.search("Stapler")) == 12
    doubtful = [looks.operations[video] for video in looks.fading_videos("sealer", "dry")]
    *sure, possible = archive.search("Stapler", possible=1)
    assert [hit[:5] for hit in sure] == archive.search("Stapler") and {hit.certainty for hit in sure} == {"sure"}
    assert possible.certainty == "possible" and possible.operation in doubtful
    matches = archive.similar(looks.operations[1], 1000, at=PIXEL, limit=2, operation=looks.operations[2])
    assert sorted(match.start_ms for match in matches) == [0, 16_000]
    assert sum(archive.undo_teaching().renamed_tracks.values()) == len(sure)


def test_a_scene_and_a_mark_may_share_a_name_and_a_search_says_which_is_which(site, looks):
    rows = [
        f"{video}.mp4,{4 * slot + 1},Bleeding,,,{'yes' if slot == 1 else 'no'}" for video in range(4) for slot in (0, 1)
    ]
    teaching.apply(looks.context, *read_answers(looks.context, table(site, *rows)))
    operation = looks.operations[1]
    marking.add_mark(looks.context, operation, Entry("bleeding", 6000, 10_000))

    def found(query_of, **filters):
        with looks.database.transaction() as connection:
            query = query_of(Question(operation=operation, **filters).checked(connection))
            return [(row["start_ms"], row["end_ms"], row.get("kind")) for row in queries.records(connection, query)]

    both = [(4000, 8000, "scene"), (6000, 10_000, "mark"), (20_000, 24_000, "scene")]
    for query_of in (Question.spans, lambda asked: asked.newest(0, 9), lambda asked: asked.with_possible(0)):
        assert found(query_of, instrument="bleeding") == both
    assert found(Question.spans, instrument="hook", together_with="bleeding") == [(8000, 10_000, None)]


def test_a_faulty_row_is_named_and_nothing_is_taught(site, looks):
    with looks.database.transaction() as connection:
        stretch = intervals.stretch_of(connection, looks.operations[1], 0, 5000)
        intervals.set_interval(connection, stretch, "closing")
        with pytest.raises(IndexerError, match="is an instrument's name"):
            intervals.set_interval(connection, stretch, "needle holder")
    good = "0.mp4,1,Bleeding,,,"
    faults = {
        "9.mp4,1,Hook,100,120,": "9.mp4 is neither an operation nor a file",
        "0.mp4,1:00,Hook,100,120,": "not within the video, which lasts 0:00:24",
        f"{looks.operations[1]},1:00,Hook,100,120,": "not within op-",
        "0.mp4,soon,Hook,100,120,": "not a time",
        "0.mp4,1,Hook,100,,": "both x and y",
        "0.mp4,1,Hook,100,240,": "outside the frame, which is 320x240",
        "0.mp4,1,Hook,100,120,perhaps": "must be yes or no",
        "0.mp4,1,,100,120,": "no name",
        "0.mp4,1,=1+1,100,120,": "letters, digits",
        "0.mp4,1,hook,,,": "Hook is an instrument",
        "0.mp4,1,bleeding,100,120,": "Bleeding is a scene",
        "0.mp4,1,Closing,100,120,": "name of a stretch of time",
    }
    for row, message in faults.items():
        with pytest.raises(IndexerError, match=f"row 3: .*{message}"):
            teaching.apply(looks.context, *read_answers(looks.context, table(site, good, row)))
    for rows in (["9.mp4,1,Hook,1,1,", good, "0.mp4,soon,Hook,1,1,"], ["0.mp4,1,Hook,,,", good, "0.mp4,1,=1,,,"]):
        with pytest.raises(IndexerError, match=r"row 2: .*\n.*row 4: "):
            teaching.apply(looks.context, *read_answers(looks.context, table(site, *rows)))
    with pytest.raises(IndexerError, match="row 2: The index has no instrument"):
        teaching.apply(looks.context, *read_answers(looks.context, table(site, "0.mp4,1,Hook,0,0,")))
    with pytest.raises(IndexerError, match="its column `label` holds a no"):
        read_answers(looks.context, table(site, "0.mp4,1,Bleeding,no", header="video,time,name,label"))
    assert site.sql("TABLE archive.teachings") == []
