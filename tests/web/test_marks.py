"""Marks and playlists in Chromium."""

import re

import av
import numpy as np
import pytest
from playwright.sync_api import expect

COMMENT = "<img src=x onerror=alert(1)> &amp; --> 50%\n\nWEBVTT\n00:01.000 --> 00:02.000"
READ_WEBVTT = """address => new Promise((resolve, reject) => {
  const track = Object.assign(document.createElement("track"), { src: address, onerror: reject });
  document.createElement("video").append(track);
  const read = (cue) => [cue.startTime, cue.endTime, cue.getCueAsHTML().textContent];
  track.onload = () => resolve([...track.track.cues].map(read));
  track.track.mode = "hidden";
})"""


@pytest.fixture
def site(served):
    yield served
    served.sql("DELETE FROM store.annotation")


def marks(site):
    return site.sql("SELECT name, start_ms, duration_ms, severity, comment FROM archive.marks ORDER BY start_ms")


def add(site, operation, name, start, end=""):
    answer = site.client.post(f"/api/operations/{operation}/marks", json={"name": name, "start": start, "end": end})
    assert answer.status_code == 200, answer.text


def drag(page, lane, start_share, end_share):
    box = lane.bounding_box()
    page.mouse.move(box["x"] + start_share * box["width"], box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + end_share * box["width"], box["y"] + 5, steps=3)
    page.mouse.up()


def test_marks_are_made_edited_exported_imported_and_deleted_in_the_player(site, visit):
    page = visit(site, f"#/operation/{site.two}?at=2000", expects_failures=True)
    form, rows = page.locator("#mark-form"), page.locator("#mark-rows li")
    second_video = site.one("SELECT video_id FROM archive.videos WHERE part = 2")
    expect(page.locator("canvas[data-frame]")).to_be_visible()
    page.keyboard.press("i")
    page.keyboard.press("Shift+ArrowRight")
    expect(page.locator("#picture")).to_have_attribute("data-frame", f"{second_video}/200")
    page.keyboard.press("o")
    page.keyboard.type("hook\n")
    expect(form.get_by_role("alert")).to_contain_text("is an instrument's name")
    form.get_by_label("Name").fill("Stitch")
    page.keyboard.press("Enter")
    expect(rows).to_have_count(1)

    page.keyboard.press("e")
    page.keyboard.type("needle dropped")  # none of these letters may act as a key of the player
    form.get_by_label("Severity").select_option("major")
    form.get_by_label("Comment").fill(COMMENT)
    form.get_by_role("button", name="Save").click()
    expect(rows.last).to_contain_text("<img src=x")
    assert marks(site) == [("stitch", 2000, 10_000, None, None), ("needle dropped", 12_000, None, "major", COMMENT)]

    drag(page, page.locator("#new-mark"), 15 / 16, 13 / 16)
    expect(form.get_by_label("Name")).to_have_value("stitch")
    page.keyboard.press("Enter")
    expect(rows).to_have_count(3)
    assert marks(site)[2][1:3] == (13_000, 2000)
    page.get_by_title("stitch, 0:00:1").dblclick()
    form.get_by_label("Start", exact=True).fill("0:13")
    form.get_by_label("End", exact=True).fill("15")
    page.keyboard.press("Enter")
    expect(page.locator("#mark-totals tr").last).to_contain_text("212.0 s6.0 s6.0 s2.0 s10.0 s")

    (author,) = site.sql("SELECT DISTINCT author FROM archive.marks")[0]
    cues = page.evaluate(READ_WEBVTT, f"api/operations/{site.two}/export/timeline.vtt")
    assert [12, 14, f"needle dropped (mark, major, {author})\n" + COMMENT.replace("\n\n", "\n")] in cues
    used = site.sql("SELECT start_ms, end_ms, instrument FROM archive.usage WHERE operation = %s", site.two)
    assert len(cues) == len(used) + 3 and all([start / 1000, end / 1000, name] in cues for start, end, name in used)
    report = site.client.get(f"/api/operations/{site.two}/report").text
    assert "&lt;img src=x" in report and "<img src=x" not in report and "⚑ stitch" in report and "6.0&nbsp;s" in report
    assert "needle dropped" not in site.client.get(f"/api/operations/{site.two}/report?end_ms=9000").text

    before = marks(site)
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_label("The marks as CSV").click()
    rows.nth(1).get_by_role("button", name="Edit").click()
    form.get_by_role("button", name="Delete").click()
    expect(rows).to_have_count(2)
    page.locator("#marks-file").set_input_files(download.value.path())
    expect(page.locator("#notice")).to_contain_text("1 new mark, 0 updated, 2 already there")
    assert marks(site) == before
    elsewhere = f"/api/operations/{site.out}/marks/import?file_type=csv"
    refused = site.client.post(elsewhere, content=download.value.path().read_bytes())
    assert f"row 2: its operation must be {site.out}" in refused.json()["error"]

    page.get_by_role("link", name="Search").click()
    page.get_by_role("radio", name="stitch").check()
    expect(page.locator(".hit")).to_have_count(2)
    expect(page.locator(".hit").first).to_contain_text("stitch (mark) at 0:00:02")


def test_a_stretch_can_be_unselected_and_messages_last_until_the_next_action(site, visit):
    page = visit(site, f"#/operation/{site.two}?at=0&from=0&until=4000", expects_failures=True)
    picture = page.locator("canvas[data-frame]")
    expect(picture).to_be_visible()
    page.get_by_role("button", name="Unselect").click()
    expect(page.locator("#report")).to_have_attribute("href", f"api/operations/{site.two}/report")
    assert "until" not in page.url
    page.keyboard.press("i")
    page.keyboard.press("Escape")
    expect(page.locator("#mark-start")).to_be_visible()

    page.locator("#share").click()
    expect(page.locator("#notice")).to_be_visible()
    page.locator("#play").click()
    expect(page.locator("#notice")).to_be_hidden()
    page.locator("#marks-file").set_input_files({"name": "bad.csv", "mimeType": "text/csv", "buffer": b"a,b\n1,2"})
    expect(page.locator("#error")).to_be_visible()
    expect(picture).not_to_have_attribute("data-frame", picture.get_attribute("data-frame"))
    expect(page.locator("#error")).to_be_visible()


def test_a_playlist_plays_each_hit_in_turn_and_its_clip_hides_the_room(site, visit):
    add(site, site.two, "knot", "1", "1.4")
    add(site, site.two, "knot", "12", "12.4")
    add(site, site.out, "knot", "2.6", "3.8")  # the room comes at 4 s, and hides the second before it
    page = visit(site, "#/search?instrument=knot")
    page.evaluate("""() => {
      window.seen = [];
      const value = (id, length) => document.getElementById(id).value.slice(0, length);
      const observer = new MutationObserver(() => seen.push(`${value("playlist-place", 5)} ${value("clock", 7)}`));
      observer.observe(document.getElementById("picture"), { attributeFilter: ["data-frame"] });
    }""")
    page.get_by_role("button", name="Play all").click()
    expect(page.locator("#notice")).to_contain_text("the last of 3 hits", timeout=60_000)
    seen = list(dict.fromkeys(page.evaluate("seen")))
    assert seen == ["Hit 1 0:00:01", "Hit 2 0:00:12", "Hit 3 0:00:02", "Hit 3 0:00:03"]
    expect(page.locator("#title")).to_contain_text(site.out)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as one clip").click()
    expect(page.locator("#notice")).to_contain_text("It leaves out 1 s")
    page.go_back()
    expect(page.locator(".hit")).to_have_count(3)

    done = site.run("export", "playlist", "knot", "--out", site.folder / "knots.mp4")
    assert done.stdout.splitlines()[1:] == [
        f"0:00:00  {site.two}  0:00:12 to 0:00:12",
        f"0:00:01  {site.out}  0:00:03 to 0:00:04",
    ]
    for path in (site.folder / "knots.mp4", download.value.path()):
        with av.open(str(path)) as container:
            frames = list(container.decode(video=0))
        assert [round(frame.time * 25) for frame in frames] == list(range(30))
    with av.open(str(site.folder / "knots.mp4")) as container:
        pictures = [frame.to_ndarray(format="rgb24").astype(int) for frame in container.decode(video=0)]
    for picture, expected in zip(pictures[::10], (25, 300, 65), strict=True):
        errors = {number: np.abs(picture - site.frames[number]).mean() for number in (25, 65, 300)}
        assert min(errors, key=errors.get) == expected
    too_long = site.client.post("/api/playlist/clip", json=[[site.two, 0, 500_000]] * 2)
    assert "up to 15 minutes" in too_long.json()["error"]


def test_the_hits_of_a_search_by_appearance_make_a_playlist_too(filmed, visit):
    page = visit(filmed, "#/search?like=1-25")
    second = page.locator(".hit").nth(1).get_attribute("href")
    page.get_by_role("button", name="Play all").click()
    expect(page.locator("#playlist-place")).to_contain_text(f"Hit 1 of {page.locator('.hit').count()},")
    page.get_by_role("button", name="Next hit").click()
    expect(page.locator("#playlist-place")).to_contain_text("Hit 2 of")
    expect(page.locator("#title")).to_contain_text(re.search("op-[0-9a-f]+", second)[0])
