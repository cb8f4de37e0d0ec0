"""Every way of getting a picture gives a redacted one, unless the user asks and may see paths."""

import json
import re

import cv2
import httpx
import numpy as np

from indexer.api import Archive
from tests.support.filming import film, frames_of
from tests.support.legacy import with_colour_rule_states
from tests.support.outside import shows_name, with_name


def decoded(content):
    return cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR_RGB)


def test_a_burnt_in_name_is_covered_in_every_interface(site, clips, monkeypatch):
    frames = frames_of(clips(0, 16, site.folder / "whole.mp4"))[50:90]
    path = film(site.archive / "a.mp4", list(map(with_name, frames)))
    site.run("index")
    monkeypatch.setenv("INDEXER_HOME", str(site.home))
    address, token = re.search(r"(http.*)/\?token=(.*)", site.start("serve", "--port", "0").stdout.readline()).groups()
    client = httpx.Client(base_url=address, headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=60)
    base = f"/api/operations/{site.one('SELECT operation FROM archive.operations')}"

    def pictures(unredacted):
        out, option = site.folder / str(unredacted), ["--unredacted"] if unredacted else []
        site.run("export", "coco", "--images", out, *option)
        found = [cv2.imread(str(image)) for image in out.iterdir()]
        site.run("export", "clip", path, "--out", out / "cli.mp4", *option)
        clip = client.get(f"{base}/clip", params={"start_ms": 0, "end_ms": 400, "unredacted": unredacted})
        (out / "page.mp4").write_bytes(clip.content)
        packed = client.get(f"{base}/frames", params={"at_ms": 500, "unredacted": unredacted}).content
        player = decoded(packed[8 + int.from_bytes(packed[:4]) :])
        python = Archive().frame(1, 7, unredacted=unredacted)
        return [*found, *frames_of(out / "cli.mp4"), *frames_of(out / "page.mp4"), player, python]

    redacted = pictures(unredacted=False)
    redacted.append(decoded(client.get(f"{base}/thumbnail?start_ms=0&end_ms=1600").content))
    redacted.append(decoded(client.get("/api/videos/1/frames/5").content))
    assert len(redacted) == 8 + 40 + 10 + 4 and not any(map(shows_name, redacted))
    assert all(map(shows_name, pictures(unredacted=True)))
    assert np.abs(redacted[-3][40:230, 100:540].astype(int) - frames[7][40:230, 100:540]).mean() < 3

    with_colour_rule_states(site)
    thumbnail = decoded(client.get(f"{base}/thumbnail?start_ms=0&end_ms=1600").content)
    assert not shows_name(thumbnail) and not shows_name(Archive().frame(1, 7))

    site.env["INDEXER_DATABASE_URL"] = site.url("archive_reader")
    operation = site.one("TABLE archive.operations")
    refusal = site.run("export", "clip", operation, "--unredacted", "--out", site.folder / "no.mp4", fails=True)
    assert "may see paths" in refusal.stderr
    refusal = site.run("export", "clip", operation, "--out", site.folder / "no.mp4", fails=True)
    assert "role that owns the database" in refusal.stderr


def test_in_3d_video_one_eye_is_the_displayed_frame(site, clips, monkeypatch):
    frames = frames_of(clips(0, 16, site.folder / "whole.mp4"))[50:75]
    film(site.archive / "a.mp4", [np.hstack([frame, np.roll(frame, 6, axis=1)]) for frame in frames])
    site.run("index")
    monkeypatch.setenv("INDEXER_HOME", str(site.home))
    archive = Archive()
    assert archive.sql("SELECT DISTINCT width, height, stereo FROM frames") == [(640, 360, "side by side")]
    (found,) = archive.sql("SELECT * FROM instances WHERE frame_index = 0")
    assert archive.mask(1, 0, found.track_id).shape == (360, 640)
    assert np.abs(archive.frame(1, 3, unredacted=True).astype(int) - frames[3]).mean() < 3
    document = json.loads(site.run("export", "coco", "--images", site.folder / "images").stdout)
    shapes = {cv2.imread(str(site.folder / "images" / image["file_name"])).shape for image in document["images"]}
    assert shapes == {(360, 640, 3)}
