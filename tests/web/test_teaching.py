"""Similar moments, teaching and possible hits, in Chromium."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from indexer.jobs import teaching
from indexer.playback.shots import shot_at
from tests.support.looks import PIXEL, SIZE, SLOT_MS

TALL = {"viewport": {"width": 1280, "height": 1100}}  # for a whole wall
PLACES = "tiles => tiles.map(tile => [tile.view.place.video_id, tile.view.place.time_ms])"


@pytest.fixture
def site(filmed):
    yield filmed
    while filmed.sql("TABLE archive.examples"):
        teaching.undo(filmed.looks.context)


def playing(visit, site, at_ms, **options):
    page = visit(site, f"#/operation/{site.looks.operations[1]}?at={at_ms}", **options)
    expect(page.locator("canvas[data-frame]")).to_be_visible()
    return page


def click_picture(page, x, y):
    box = page.locator("#picture").bounding_box()
    scale = box["height"] / SIZE.height
    page.locator("#picture").click(position={"x": box["width"] / 2 + (x - SIZE.width / 2) * scale, "y": y * scale})


def candidates(page, title):
    """Waits for the wall, and returns the video and the slot of each of its tiles."""
    expect(page.locator("#round")).to_have_text(title)
    expect(page.locator("#candidates :is([data-state=waiting], [data-state=loading])")).to_have_count(0)
    return [(video, ms // SLOT_MS) for video, ms in page.locator("#candidates .tile:visible").evaluate_all(PLACES)]


def spans_of(site, name):
    sql = """SELECT operation, start_ms, end_ms FROM archive.usage WHERE instrument = %s
              UNION ALL SELECT operation, start_ms, end_ms FROM archive.scenes WHERE scene = %s ORDER BY 1, 2"""
    return site.sql(sql, name, name)


def test_a_new_instrument_is_taught_from_a_click_and_undone(site, visit):
    looks, page = site.looks, playing(visit, site, 1000, expects_failures=True, **TALL)
    click_picture(page, 300, 20)  # beside the outline
    click_picture(page, *PIXEL)
    expect(page.locator("#naming")).to_contain_text("The index calls it Clipper.")
    page.get_by_label("Or a new name").fill("<b>Stapler")
    page.keyboard.press("Enter")
    expect(page.locator("#naming-error")).to_contain_text("up to 40 letters")
    page.get_by_label("Or a new name").fill("Stapler")
    page.keyboard.press("Enter")

    offered, sealers = candidates(page, "Round 1"), looks.having("sealer", [2, 3, 4, 5])
    assert sorted(offered[:4]) == sealers and (1, 0) not in offered and (6, 0) not in offered  # answered, and hidden
    page.locator(".face").first.click()
    page.get_by_role("button", name="Check and apply").click()
    expect(page.locator("#preview")).to_contain_text("too few examples to find others")
    page.get_by_role("button", name="Keep teaching").click()

    for key in ("ArrowRight", "y", "y", "n", "ArrowLeft", "y"):
        page.keyboard.press(key)
    page.reload()
    later = candidates(page, "Round 1")
    expect(page.locator("#counts")).to_have_text("✓ 5 from 5 operations · ✗ 0")
    assert set(later) == set(offered[4:])
    for number, (video, _) in enumerate(later):
        if video not in site.fading:
            page.locator(".tile:visible .no").nth(number).click()
    page.keyboard.press("Enter")
    assert {video for video, _ in candidates(page, "Round 2")} == set(site.fading)
    page.keyboard.press("Enter")
    assert candidates(page, "Round 3") == []  # those were passed over twice

    page.get_by_role("button", name="Check and apply").click()
    expect(page.locator("#preview")).to_contain_text("Clipper → Stapler: 6 sightings")
    expect(page.locator("#preview")).to_contain_text("too few examples to rely on")
    expect(page.locator(".figure strong")).to_have_text(["100%", "100%"])
    assert spans_of(site, "Stapler") == []
    page.get_by_role("button", name="Apply to the whole archive").click()
    expect(page.locator("#preview")).to_contain_text("indexed later get it too", timeout=90_000)
    page.get_by_role("link", name="See the results").click()
    expect(page.get_by_role("radio", name="Stapler")).to_be_checked()
    expect(page.locator("#hits .hit")).to_have_count(len(spans_of(site, "Stapler")))
    assert set(spans_of(site, "Stapler")) >= set(looks.spans(looks.having("sealer")))

    page.get_by_role("link", name="Teach", exact=True).click()
    expect(page.locator("#taught-names")).to_contain_text("✓ 5 from 5 operations · ✗ 12 · too few")
    expect(page.locator("#drafts")).to_be_empty()
    with page.expect_event("dialog") as warning:
        page.get_by_role("button", name="Undo").click()
    assert "deletes its 17 answers about Stapler" in warning.value.message
    expect(page.locator("#so-far")).to_be_hidden()
    assert spans_of(site, "Clipper") == looks.spans(looks.having("sealer"))


def test_a_scene_is_found_by_its_look_taught_and_searched(site, visit):
    looks, page = site.looks, playing(visit, site, 5000, **TALL)
    page.get_by_role("button", name="Whole scene").click()
    page.get_by_role("link", name="Find similar").click()
    expect(page.locator("#like")).to_contain_text("Scenes like this one")
    page.get_by_label("From").fill("2024-03-17")
    expect(page.locator(".hit")).to_contain_text(["At 0:00:04, for 4 s"] * 2)
    expect(page.locator(".hit")).to_have_count(6)

    page.get_by_role("button", name="Say what it is").click()
    page.locator("#naming").get_by_role("radio", name="Bleeding").check()
    page.get_by_role("button", name="Teach it").click()
    for number, pair in enumerate(candidates(page, "Round 1")):
        if pair in looks.having("bloody", [2, 3, 4]):
            page.locator(".face:visible").nth(number).click()
        elif pair in looks.having("dry", [1, 2, 3]):
            page.locator(".tile:visible .no").nth(number).click()
    page.get_by_role("button", name="Check and apply").click()
    expect(page.locator("#preview")).to_contain_text("Bleeding: 24 s more")
    page.get_by_role("button", name="Apply to the whole archive").click()
    page.get_by_role("button", name="Undo").click()  # which gives the answers back
    page.get_by_role("link", name="Continue").click()
    assert spans_of(site, "Bleeding") == []
    page.get_by_role("button", name="Check and apply").click()
    page.get_by_role("button", name="Apply to the whole archive").click()
    page.get_by_role("link", name="See the results").click()
    expect(page.locator("#hits .hit")).to_contain_text(["Bleeding at 0:00:04, for 4 s"] * 6)
    assert spans_of(site, "Bleeding") == looks.spans(looks.having("bloody"))


def test_a_known_type_needs_no_example_and_the_rest_is_what_was_seen_and_not_skipped(site, visit):
    page = visit(site, "#/teach", viewport={"width": 1280, "height": 420})
    page.get_by_role("link", name="Grasper").click()
    offered = candidates(page, "Round 1")
    assert sorted(offered[:6]) == site.looks.having("Grasper") and len(offered) > 12
    page.get_by_role("button", name="Cannot tell").first.click()
    page.get_by_role("button", name="Tick the rest").click()
    expect(page.locator("#counts")).to_have_text("✓ 5 from 5 operations · ✗ 0")  # the rest of the first row
    page.get_by_role("button", name="Next round").click()
    assert not set(offered[:6]) & set(candidates(page, "Round 2"))


def test_one_wrong_name_is_corrected_on_the_spot_and_the_undo_is_for_that_very_change(site, visit):
    page = playing(visit, site, 1000, expects_failures=True)
    page.locator("#shapes").get_by_role("button", name="Clipper").click()
    page.locator("#naming").get_by_role("radio", name="Scissors").check()
    page.get_by_role("button", name="Name only this one").click()
    expect(page.locator("#shapes")).to_have_text("Scissors")
    expect(page.locator("#timeline")).to_contain_text("Scissors")
    assert spans_of(site, "Scissors") == site.looks.spans([(1, 0)]) and len(spans_of(site, "Clipper")) == 5

    teaching.correct(site.looks.context, *site.looks.answers("Bipolar", "Hook", [2]))  # as a colleague would
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#error")).to_contain_text("Nothing was undone")
    teaching.undo(site.looks.context)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#shapes")).to_have_text("Clipper")


def test_possible_hits_follow_the_sure_ones_best_first_and_a_click_confirms_one(site, visit):
    looks = site.looks
    teaching.apply(looks.context, looks.answers("Stapler", "sealer", [1, 2, 3]))
    sql = "SELECT operation FROM archive.possible_hits WHERE name = 'Stapler' ORDER BY score DESC, 1"
    possible, sure = [row[0] for row in site.sql(sql)], spans_of(site, "Stapler")
    page = visit(site, "#/search?instrument=stapler")
    tiles = page.locator("#possible .tile")
    expect(tiles).to_have_count(len(possible))
    assert len(possible) >= 2 and page.locator("#hits .hit").count() == len(sure)
    assert all(operation in tiles.nth(n).locator("a").get_attribute("href") for n, operation in enumerate(possible))
    tiles.nth(0).get_by_role("button", name="Yes").click()
    expect(tiles.nth(0)).to_contain_text("Confirmed")
    tiles.nth(1).get_by_role("button", name="No").click()
    expect(tiles.nth(1)).to_contain_text("Rejected")
    assert spans_of(site, "Stapler") == sorted([*sure, (possible[0], 0, SLOT_MS)])
    assert [row[0] for row in site.sql(sql)] == possible[2:]


def test_suturing_suggests_the_needle_holder_and_an_empty_answer_does_not_say_unused(site, visit):
    page = visit(site)
    page.get_by_label("Type a name").fill("suturing")
    page.keyboard.press("Enter")
    expect(page.locator("#found")).to_have_text("The index does not know that name")
    page.get_by_role("link", name="Search for Needle-Holder").click()
    expect(page.locator("#found")).to_have_text("No sure hits")
    expect(page.locator("#caveats")).to_contain_text("Nobody has checked how well it does on this archive")
    expect(page.get_by_role("link", name="Teach Needle-Holder")).to_be_visible()
    page.get_by_role("radio", name="Trocar").check()
    expect(page.locator("#found")).to_have_text("The index cannot recognise Trocar yet")


def test_close_ups_are_hidden_and_redacted_like_any_frame(site):
    def is_white(pixels):
        return pixels.min(axis=2) > 200

    assert is_white(shot_at(site.looks.context, 1, 5, unredacted=True).pixels()[55:85]).sum() > 50
    for values in ({"track_id": 100}, {}):
        answer = site.client.get("/api/videos/1/frames/5/close-up", params=values)
        pixels = cv2.imdecode(np.frombuffer(answer.content, np.uint8), cv2.IMREAD_COLOR_RGB)
        assert not is_white(pixels[:90]).any() and (pixels[:90].max(axis=2) < 10).mean() > 0.05
        hidden = site.client.get("/api/videos/6/frames/5/close-up", params=values)
        assert (hidden.status_code, hidden.content) == (204, b"")


def test_a_faulty_request_is_refused_with_its_cause(site):
    answer = {"place": {"video_id": 1, "time_ms": 1000, "x": 100, "y": 120}, "name": "Stapler", "is_yes": True}
    refusals = {
        "has no track 7": site.client.get("/api/videos/1/frames/5/close-up?track_id=7"),
        "no longer in the index": site.client.get("/api/videos/1/frames/5/view?track_id=7"),
        "both x and y": site.client.get("/api/similar?video_id=1&time_ms=0&x=3"),
        "Video 99 is not indexed": site.client.get("/api/similar?video_id=99&time_ms=0"),
        "letters, digits": site.client.post("/api/teaching/correct", json=answer | {"name": "=1+1"}),
        "at most 5000": site.client.post("/api/teaching/apply", json={"answers": [answer] * 5001}),
        "no teaching to undo": site.client.post("/api/teaching/undo", json={"teaching": 1}),
        "no example": site.client.post("/api/teaching/round", json={"answers": [], "name": "Spoon", "is_scene": False}),
    }
    for cause, response in refusals.items():
        assert response.status_code == 400 and cause in response.json()["error"]
    assert site.sql("TABLE archive.examples") == []
