"""Indexing an archive once, and asking it things."""

import csv
import io
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import cv2
import numpy as np
import psycopg2
import pytest
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO

from indexer.db.schema import RESTRICTED_VIEWS
from indexer.video.drawn_clip import GRASPER_SECONDS, HOOK_SECONDS, SECONDS

ODD_NAME = 'O\'Neil "Jane"\n' + os.fsdecode(b"M\xfcller: 100%.MP4")


@pytest.fixture(scope="module")
def indexed(new_site):
    with new_site() as site:
        whole = site.add("2024/whole.mp4", seconds=SECONDS)
        site.add(ODD_NAME, seed=1)
        (site.archive / "empty.mp4").touch()
        (site.archive / "letter.avi").write_text("Dear colleague")
        (site.archive / "cut.mp4").write_bytes(whole.read_bytes()[:50_000])
        (site.archive / "._whole.mp4").write_bytes(b"sidecar")
        (site.archive / "Thumbs.db").write_bytes(b"sidecar")
        (site.archive / "2024/loop").symlink_to(site.archive)
        site.first = site.run("index", site.archive, fails=True)
        site.whole = site.one("SELECT video_id FROM archive.files WHERE path LIKE '%whole.mp4'")
        yield site


def table(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


def test_bad_files_are_named_with_their_cause_and_the_rest_is_indexed(indexed):
    for name, cause in {"empty.mp4": "empty file", "letter.avi": "not a video", "cut.mp4": "cut off"}.items():
        assert f"{name}: {cause}" in indexed.first.stderr
        assert indexed.problems()[name].startswith(cause)
        assert name in indexed.run("status").stdout
    assert indexed.indexed() == {"whole.mp4", 'O\'Neil "Jane"\nM\\xfcller: 100%.MP4'}
    assert len(indexed.problems()) == 3 and indexed.first.stdout == ""


def test_a_second_index_writes_nothing(indexed):
    versions = " UNION ALL ".join(f"SELECT xmin::text FROM store.{name}" for name in ("file", "video", "run", "chunk"))
    before = indexed.rows(), indexed.sql(versions)
    assert "Indexed 0 videos" in indexed.run("index", indexed.archive, fails=True).stderr
    assert (indexed.rows(), indexed.sql(versions)) == before


def test_the_timeline_is_that_of_the_drawing(indexed):
    rows = table(indexed.run("export", "timeline", indexed.archive / "2024/whole.mp4"))
    assert list(rows[0])[:4] == ["operation", "instrument", "start_ms", "end_ms"] and rows[0]["recipe"] == "1"
    assert [(row["instrument"], (int(row["start_ms"]) / 1000, int(row["end_ms"]) / 1000)) for row in rows] == [
        ("Grasper", pytest.approx(GRASPER_SECONDS, abs=0.5)),
        ("Hook", pytest.approx(HOOK_SECONDS, abs=0.5)),
    ]
    assert table(indexed.run("export", "timeline", rows[0]["operation"])) == rows
    assert "neither an operation" in indexed.run("export", "timeline", "nobody", fails=True).stderr


def test_the_views_agree_with_each_other(indexed):
    frames = indexed.sql("SELECT frame_index, time_ms FROM archive.frames WHERE video_id = %s", indexed.whole)
    assert len(frames) == 5 * SECONDS and all(time_ms == index * 40 for index, time_ms in frames)
    joined = indexed.sql(
        """SELECT rle, area, x0, y0, x1 - x0, y1 - y0 FROM archive.frames
             JOIN archive.instances USING (video_id, frame_index, time_ms)
             JOIN archive.masks USING (video_id, frame_index, track_id, instrument)"""
    )
    assert len(joined) == indexed.one("SELECT count(*) FROM store.instance") > 100
    assert any("\\" in rle["counts"] for rle, *_ in joined)
    for rle, area, *box in joined:
        mask = np.ascontiguousarray(coco_mask.decode(rle))
        assert (mask.shape, mask.sum(), list(cv2.boundingRect(mask))) == ((360, 640), area, box)
    columns = "video_id, frame_index, time_ms, instrument"
    assert sorted(indexed.sql(f"SELECT {columns} FROM archive.instrument_frames")) == sorted(
        indexed.sql(f"SELECT DISTINCT {columns} FROM archive.instances")
    )


def test_search_keeps_the_three_kinds_of_nothing_apart(indexed):
    assert [row["instrument"] for row in table(indexed.run("search", " HOOK", "--csv"))] == ["Hook"]
    said = indexed.run("search", "specimen", "bag").stderr
    assert "found none. Nobody has checked" in said and "\nAnalysed: 2 of 2 operations" in said
    assert "cannot recognise Knot-Pusher" in indexed.run("search", "knot pusher").stderr
    typo = indexed.run("search", "Sissors", fails=True)
    assert "Did you mean Scissors?" in typo.stderr and typo.stdout == ""


def test_sql_prints_json_as_json_and_streams(indexed):
    (row,) = table(indexed.run("sql", "--csv", "SELECT rle, '50%' AS a, NULL AS b, ':x' AS c FROM masks LIMIT 1;"))
    assert coco_mask.decode(json.loads(row.pop("rle"))).any() and row == {"a": "50%", "b": "", "c": ":x"}
    assert len(table(indexed.run("sql", "--csv", "SELECT generate_series(1, 12000)"))) == 12000
    assert 'column "nope" does not exist' in indexed.run("sql", "SELECT nope FROM usage", fails=True).stderr


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM store.presence",
        "DELETE FROM store.presence RETURNING 1",
        "COMMIT; DELETE FROM store.presence",
        "WITH gone AS (DELETE FROM store.presence RETURNING 1) SELECT * FROM gone",
        "EXPLAIN ANALYZE DELETE FROM store.presence",
    ],
)
def test_sql_cannot_write(indexed, query):
    indexed.run("sql", query, fails=True)
    assert indexed.one("SELECT count(*) FROM store.presence")


EMPTY_VIEWS = {
    *("outdated", "indexing_speed", "unreadable", "not_analysed", "audit", "accuracy", "annotations"),
    *("needs_attention", "teachings", "taught_names", "examples", "possible_hits"),
    *("scenes", "scene_spans", "scenes_not_searched"),
    *("marks", "mark_totals", "mark_names", "mark_measures"),
    *("surgeons", "surgeon_cases", "job_runs"),
}


def test_a_reader_sees_neither_paths_nor_private_tables(indexed, monkeypatch):
    views = [name for (name,) in indexed.sql("SELECT viewname FROM pg_views WHERE schemaname = 'archive'")]
    empty = set()
    for view in set(views).difference(*RESTRICTED_VIEWS.values()):
        rows = indexed.sql(f"SELECT * FROM archive.{view}", role="archive_reader")
        assert "Neil" not in str(rows)
        if not rows:
            empty.add(view)
    assert empty <= EMPTY_VIEWS  # so all the others were checked with rows in them
    for role, relation in [("reader", "archive.files"), ("reader", "store.file"), ("paths", "store.run")]:
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            indexed.sql(f"SELECT * FROM {relation}", role=f"archive_{role}")
    assert len(indexed.sql("SELECT path FROM archive.files", role="archive_paths")) == 5
    monkeypatch.setitem(indexed.env, "INDEXER_DATABASE_URL", indexed.url("archive_reader"))
    assert "Hook" in indexed.run("search", "hook").stdout
    assert ".mp4" not in indexed.run("status").stdout


def test_a_missing_path_and_a_bad_rate_are_named(indexed):
    assert "nowhere cannot be read: No such file" in indexed.run("index", "nowhere", fails=True).stderr
    assert 'neither "all" nor a number' in indexed.run("index", ".", "--fps", "-1", fails=True).stderr


def test_a_terminal_gets_a_progress_bar_with_the_time_left(site):
    site.add("a.mp4")
    ours, theirs = pty.openpty()
    process = site.start("index", stderr=theirs, env=site.env | {"TERM": "xterm"})
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while True:
            shown += os.read(ours, 4096)
    assert process.wait() == 0 and b"100%" in shown and b" left" in shown


def test_indexing_on_a_cpu_loads_no_torch(site):
    site.add("a.mp4")
    site.use_packaged_encoder()
    site.configure('runtime.device = "cpu"')
    program = """if True:
        import sys
        from indexer.cli.main import main
        try:
            main(["index"])
        finally:
            print([name for name in ("torch", "airflow", "openvino_telemetry") if sys.modules.get(name)])"""
    done = subprocess.run([sys.executable, "-c", program], env=site.env, capture_output=True, text=True, check=True)
    assert done.stdout == "[]\n" and site.indexed() == {"a.mp4"} and all(site.embeddings().values())


def test_real_video_gives_hooks_and_graspers(site, data):
    site.use_packaged_encoder()
    site.run("index", data / "videos/full-size")
    rows = site.rows()
    assert len(rows["frames"]) == 160 + 160 + 50
    hook_ms = sum(end - start for _, name, start, end in rows["usage"] if name == "Hook")
    assert hook_ms > 55_000 and "Grasper" in {name for _, name, *_ in rows["usage"]}
    sizes = {coco_mask.decode(json.loads(rle)).shape for *_, rle in rows["masks"]}
    assert sizes == {(480, 854), (1080, 1920)}

    # Of the other two clips, the other cholecystectomy looks more like the first one than the hysterectomy does.
    sql = "SELECT operation FROM archive.videos ORDER BY duration_ms DESC, video_id"
    (first,), (second,), _ = site.sql(sql)
    assert table(site.run("similar", first, "0:10", "--csv"))[0]["operation"] == second


def test_predict_lists_every_image_and_agrees_with_index(indexed, tmp_path):
    video = cv2.VideoCapture(str(indexed.archive / "2024/whole.mp4"))
    cv2.imwrite(str(tmp_path / "empty.JPG"), video.read()[1])
    cv2.imwrite(str(tmp_path / "frame.png"), [video.read()[1] for _ in range(200)][-1])
    (tmp_path / "broken.png").write_text("no")
    done = indexed.run("predict", tmp_path, "--out", tmp_path / "out.json", fails=True)
    coco = COCO(tmp_path / "out.json")
    assert "broken.png" in done.stderr
    assert [image["file_name"] for image in coco.imgs.values()] == ["empty.JPG", "frame.png"]
    sql = "SELECT instrument, rle FROM archive.masks WHERE video_id = %s AND frame_index = 200"
    stored = dict(indexed.sql(sql, indexed.whole))
    assert len(coco.anns) == len(stored) == 2
    for item in coco.anns.values():
        assert coco_mask.iou([item["segmentation"]], [stored[coco.cats[item["category_id"]]["name"]]], [0]) > 0.9
        assert item["bbox"] == coco_mask.toBbox(item["segmentation"]).tolist() and len(item["tip_bbox"]) == 4
