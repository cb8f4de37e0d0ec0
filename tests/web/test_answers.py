"""The command line, SQL, Python, the page and the exports."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import cv2
import httpx
import numpy as np
import pandas
import psutil
import pytest
from pycocotools.coco import COCO

from indexer.api import Archive
from indexer.errors import IndexerError
from tests.support.filming import frames_of
from tests.support.needs import ROOT


@pytest.fixture
def archive(served, monkeypatch):
    monkeypatch.setenv("INDEXER_HOME", str(served.home))
    return Archive()


def table(text):
    return [
        tuple(int(cell) if cell.isdigit() else cell for cell in row) for row in list(csv.reader(io.StringIO(text)))[1:]
    ]


def test_every_interface_gives_the_same_answer(served, archive):
    typed = "--without", "HOOK", "--since", "2024-03-02", "--min-seconds", "2"
    expected = served.sql(
        """SELECT operation, a.instrument, lower(span), upper(span), a.recipe
             FROM archive.usage_spans a JOIN archive.usage_spans b USING (operation), unnest(a.used_ms - b.used_ms) span
            WHERE (a.instrument, b.instrument) = ('Grasper', 'Hook')"""
    )
    assert [row[2:4] for row in expected] == [pytest.approx((1000, 5000), abs=500)]
    assert table(served.run("search", "grasper", "--csv", *typed).stdout) == expected
    assert table(served.run("export", "timeline", "--instrument", "grasper", *typed).stdout) == expected
    served.run("export", "timeline", "--instrument", "grasper", *typed, "--out", out := served.folder / "a.parquet")
    assert list(pandas.read_parquet(out).itertuples(index=False)) == expected
    filters = {"instrument": "grasper", "without": "HOOK", "since": "2024-03-02", "min_seconds": 2}
    assert archive.search(**filters) == list(archive.search(**filters).to_pandas().itertuples(index=False)) == expected
    assert [
        tuple(hit.values())[:5] for hit in served.client.get("/api/search", params=filters).json()["hits"]
    ] == expected

    assert [row[0] for row in table(served.run("export", "summary", "--instrument", "grasper", *typed).stdout)] == [
        served.two
    ]
    images = json.loads(served.run("export", "coco", "--instrument", "grasper", *typed).stdout)["images"]
    sql = """SELECT video_id, frame_index FROM archive.frames JOIN archive.videos USING (video_id)
              WHERE operation = %s AND int8range(%s, %s) @> offset_ms + time_ms ORDER BY part, 2"""
    assert [(image["video_id"], image["frame_index"]) for image in images] == served.sql(
        sql, served.two, *expected[0][2:4]
    )


def test_an_empty_answer_says_why(served, archive):
    with pytest.warns(UserWarning, match="cannot recognise Trocar|Analysed: 2 of 2 operations"):
        assert archive.search("trocar").to_pandas().columns[0] == "operation"
    caveats = served.client.get("/api/search", params={"instrument": "hook", "until": "2024-03-01"}).json()["caveats"]
    assert "knows Hook" in caveats[0] and "Analysed: 1 of 1 operations" in caveats[1]


def test_a_frame_and_a_mask_as_arrays_and_as_coco(served, archive):
    (row,) = archive.sql("SELECT * FROM instances WHERE instrument = %(name)s AND time_ms = 4000", name="Hook")
    assert np.abs(archive.frame(row.video_id, row.frame_index).astype(int) - served.frames[200]).mean() < 2
    assert np.abs(archive.frame(row.video_id, 103, unredacted=True).astype(int) - served.frames[203]).max() < 90
    mask = archive.mask(row.video_id, row.frame_index, row.track_id)
    served.run("export", "coco", served.two, "--out", served.folder / "a.json")
    coco = COCO(served.folder / "a.json")
    (image,) = [n for n, item in coco.imgs.items() if (item["video_id"], item["frame_index"]) == row[:2]]
    (item,) = coco.loadAnns(coco.getAnnIds(image, coco.getCatIds(["Hook"])))
    assert mask.any() and np.array_equal(coco.annToMask(item), mask) and len(coco.imgs) == 80
    with pytest.raises(IndexerError, match="has no frame 300"):
        archive.frame(row.video_id, 300)


def test_a_clip_runs_across_files_with_or_without_masks(served):
    plain, masked = (served.folder / name for name in ("plain.mp4", "masked.mp4"))
    served.run("export", "clip", served.two, "--from", "3", "--to", "0:06", "--out", plain)
    served.run("export", "clip", served.two, "--from", "3", "--to", "0:06", "--out", masked, "--masks")
    frames = np.array(frames_of(plain), int)
    assert len(frames) == 75 and np.abs(frames - served.frames[75:150]).mean(axis=(1, 2, 3)).max() < 3
    assert (np.abs(frames_of(masked)[0] - frames[0]).max(axis=2) > 30).sum() > 2000


def test_nothing_from_outside_the_body_comes_out(served, archive):
    def green(frame):
        return frame[..., 1].mean() > frame[..., 0].mean()

    done = served.run("export", "clip", served.out, "--out", served.folder / "out.mp4")
    assert "Left out" in done.stderr and not any(map(green, frames := frames_of(served.folder / "out.mp4"))) and frames
    video_id = served.one("SELECT video_id FROM archive.videos WHERE operation = %s", served.out)
    with pytest.raises(IndexerError, match="outside the body"):
        archive.frame(video_id, 120)
    assert served.client.get(f"/api/videos/{video_id}/frames/120").status_code == 400
    base = f"/api/operations/{served.out}"
    assert served.client.get(f"{base}/thumbnail?start_ms=4200&end_ms=5000").status_code == 204
    thumbnail = served.client.get(f"{base}/thumbnail?start_ms=0&end_ms=9000")  # its middle is hidden
    assert not green(cv2.imdecode(np.frombuffer(thumbnail.content, np.uint8), cv2.IMREAD_COLOR_RGB))
    assert served.client.get(f"{base}/frames?at_ms=5000").content.endswith(b'"shapes": []}')


def test_a_hostile_procedure_stays_text_in_reports_and_spreadsheets(served):
    served.run("report", served.two, "--out", served.folder / "a.html")
    page = (served.folder / "a.html").read_text()
    assert "&lt;script&gt;" in page and "<script" not in page and page.count("<svg") >= 4 and "src=" not in page
    procedures = {row["procedure"] for row in csv.DictReader(io.StringIO(served.run("export", "summary").stdout))}
    assert procedures == {served.hostile[0], "'=1+1"}
    served.run("export", "timeline", served.two, "--out", served.folder / "a.svg")
    assert "Hook" in {item.text for item in ElementTree.parse(served.folder / "a.svg").iter()}


def test_without_the_token_there_is_nothing(served):
    paths = [
        "/",
        "/app.js",
        "/api/archive",
        "/api/audit",
        f"/api/operations/{served.two}/frames?at_ms=0",
        "/?token=",
        "/?token=ü",
    ]
    for path in paths:
        answer = httpx.get(served.address + path, trust_env=False)
        assert answer.status_code == 401 and "indexer serve" in answer.text
    listening = [
        item.laddr.ip for item in psutil.Process(served.server.pid).net_connections() if item.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]


def test_only_indexed_videos_are_served_and_only_the_page_may_write(served):
    assert "no indexed video 99" in served.client.get("/api/videos/99/frames/0").json()["error"]
    for path in ("/api/operations/two/frames?at_ms=0", "/api/search?since=soon", f"/api/videos/{2**40}/frames/0"):
        assert served.client.get(path).status_code == 400
    answer = {"video_id": 1, "frame_index": 0, "visible": []}
    assert served.client.post("/api/audit", json=answer, headers={"Sec-Fetch-Site": "same-site"}).status_code == 403
    assert served.client.post("/api/audit", json=answer | {"visible": ["Spoon"]}).status_code == 400


def test_the_manual_s_python_runs(archive):
    (program,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/review.md").read_text())
    exec(program, names := {})
    assert names["mask"].shape == names["picture"].shape[:2] and len(names["table"]) == 1
