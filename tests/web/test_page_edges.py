"""The review page where things go wrong: lost connections and files, bad links, fast keys and small screens."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from indexer.playback.drawing import draw_outlines
from tests.support.filming import frames_of

PHONE = {"viewport": {"width": 340, "height": 640}, "is_mobile": True, "has_touch": True}
CUT_OFF = "all => all.filter(item => item.scrollWidth > item.clientWidth).map(item => item.textContent)"


def playing(visit, site, operation, values="", **options):
    page = visit(site, f"#/operation/{operation}?{values}", **options)
    expect(page.locator("canvas[data-frame]")).to_be_visible()
    return page


def marked_shares(page):
    span, lane = (page.locator(name).bounding_box() for name in ("#span", ".axis"))
    return [(edge - lane["x"]) / lane["width"] for edge in (span["x"], span["x"] + span["width"])]


def test_a_sequence_gives_both_times_and_its_span_and_search_survive_a_reload_and_a_link(filmed, visit):
    page = visit(filmed, "#/search?instrument=Grasper&then=Hook&since=2024-03-19")
    expect(page.locator(".hit")).to_contain_text("Grasper at 0:00:04, for 4 sThen Hook at 0:00:08, for 4 s")
    page.locator(".hit").click()
    expect(page.locator("#picture")).to_have_attribute("data-frame", "1/20")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("at=4200"))
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#notice")).to_contain_text("copied")
    other = page.context.new_page()
    other.goto(page.evaluate("navigator.clipboard.readText()"))
    page.reload()
    for opened in (page, other):
        expect(opened.locator("#picture")).to_have_attribute("data-frame", "1/21")
        expect(opened.locator("#clip")).to_have_text("Save 8 s clip")
        assert marked_shares(opened) == pytest.approx([1 / 3, 1], abs=0.01)
        opened.get_by_role("link", name="Results").click()
        expect(opened.get_by_label("Followed by")).to_have_value("Hook")
        expect(opened.locator(".hit")).to_have_count(1)


def test_nobody_can_type_a_question_that_the_loading_page_would_then_replace(served, visit):
    page, held = visit(served), []
    expect(page.locator("#found")).to_contain_text("2 operations")
    page.route("**/api/archive", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/archive"):
        page.reload()
    assert not page.get_by_label("Type a name").is_visible()
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    page.get_by_label("Type a name").fill("hook")
    page.keyboard.press("Enter")
    expect(page.locator(".hit")).to_contain_text("Hook at")


def test_a_failed_search_shows_no_old_answer_and_is_tried_again(served, visit):
    page = visit(served, expects_failures=True)
    expect(page.locator("#found")).to_contain_text("2 operations")
    page.route("**/api/search*", lambda route: route.abort(), times=1)
    page.get_by_role("radio", name="Hook").check()
    expect(page.locator("#error")).to_contain_text("The server does not answer")
    assert page.locator("#found").inner_text() == "" and page.locator(".hit").count() == 0
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".hit")).to_contain_text("Hook at")

    page.context.set_offline(True)
    page.get_by_role("radio", name="All operations").check()
    expect(page.locator("#error")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#found")).to_contain_text("2 operations")
    expect(page.locator("#error")).to_be_hidden()


def test_a_clip_says_what_it_leaves_out(served, visit):
    page = playing(visit, served, served.out, "at=2000&until=8000")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save 6 s clip").click()
    expect(page.locator("#notice")).to_contain_text("Saved a clip of 2 s. It leaves out 4 s, because it is outside")
    assert len(frames_of(download.value.path())) == pytest.approx(50, abs=3)


def test_playing_into_a_file_that_is_gone_says_so(served, visit):
    path = served.archive / "two/2.mpg"
    moved = path.rename(served.folder / "moved.mpg")
    try:
        page = playing(visit, served, served.two, "at=3600")
        page.get_by_role("button", name="Play").click()
        expect(page.locator("#error")).to_contain_text("has changed or gone since it was indexed")
        expect(page.locator("#play")).to_have_text("Play")
    finally:
        moved.rename(path)


def test_steps_that_come_faster_than_their_pictures_all_count(served, visit):
    page = playing(visit, served, served.two, "at=3800")
    sql = "SELECT video_id FROM archive.videos WHERE operation = %s ORDER BY part"
    (first,), (second,) = served.sql(sql, served.two)
    for keys, frame in (("." * 10, f"{second}/5"), ("," * 12 + ".", f"{first}/94"), (["ArrowLeft"] * 3, f"{first}/80")):
        held = []
        page.route("**/frames?*", lambda route, _, held=held: held.append(route), times=1)
        for key in keys:
            page.keyboard.press(key)
        held[0].continue_()
        expect(page.locator("#picture")).to_have_attribute("data-frame", frame)


def test_typing_a_day_keeps_the_month_and_the_year(served, visit):
    page = visit(served, "#/search?since=2024-03-25", locale="en-US")
    expect(page.locator("#found")).to_have_text("Nothing found")
    page.get_by_label("From").focus()
    page.keyboard.press("Tab")  # to the day
    page.keyboard.type("02", delay=200)
    expect(page.locator("#found")).to_contain_text("1 operation")
    expect(page.get_by_label("From")).to_have_value("2024-03-02")


def test_the_player_s_keys_work_after_choosing_a_speed(served, visit):
    page = playing(visit, served, served.two)
    page.get_by_label("Speed").focus()
    page.get_by_label("Speed").select_option("2")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#picture")).to_have_attribute("data-frame", re.compile("/5$"))
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    expect(page.get_by_label("Speed")).to_have_value("2")


def test_an_operation_whose_middle_is_outside_the_body_has_a_thumbnail(served, visit):
    page = visit(served, "#/search?until=2024-03-01")
    expect(page.locator(".hit")).to_contain_text(served.out)
    expect(page.locator(".hit img")).to_have_js_property("naturalHeight", 270)


def test_a_procedure_that_matches_nothing_says_so(served, visit):
    page = visit(served, "#/search?instrument=Hook&procedure=whipple")
    expect(page.locator("#caveats")).to_have_text("No operation fits those filters, so nothing was searched.")


def test_a_link_to_no_operation_shows_a_plain_message_alone(served, visit):
    page = visit(served, expects_failures=True)
    for operation in ("op-000000000000", served.two[:9], ""):
        page.goto(f"{served.address}/#/operation/{served.two}")
        expect(page.locator("canvas[data-frame]")).to_be_visible()
        page.goto(f"{served.address}/#/operation/{operation}")
        expect(page.locator("#error")).to_contain_text("This link leads to no operation.")
        expect(page.locator("main:visible")).to_have_count(0)
    assert served.client.get(f"/api/operations/{served.two[:9]}").json() == {"error": "There is no such operation."}


@pytest.mark.parametrize("zone", ["Pacific/Pago_Pago", "Pacific/Kiritimati"])
def test_an_operation_has_its_own_day_in_any_time_zone(served, visit, zone):
    page = visit(served, timezone_id=zone, locale="en-GB")
    expect(page.locator(".hit").first).to_contain_text("2 Mar 2024")
    page.locator(".hit").first.click()
    expect(page.locator("#title")).to_contain_text("2 Mar 2024")
    assert ", 2 March 2024" in served.client.get(f"/api/operations/{served.two}/report").text


def test_the_results_keep_their_scroll_position_and_all_of_their_text(filmed, visit):
    page = visit(filmed, "#/search?instrument=Clipper&then=Hook", viewport={"width": 1280, "height": 500})
    last = page.locator(".hit").nth(5)
    last.scroll_into_view_if_needed()
    position = page.evaluate("scrollY")
    assert position > 200 and page.locator(".hit div").evaluate_all(CUT_OFF) == []
    last.click()
    page.get_by_role("link", name="Results").click()
    expect(last).to_be_visible()
    expect(page.locator("html")).to_have_js_property("scrollTop", position)


def test_the_timeline_fits_a_phone(served, visit):
    page = playing(visit, served, served.out, "at=11900", **PHONE)
    assert page.locator("html, #timeline, .lane").evaluate_all(CUT_OFF) == []
    assert page.evaluate("innerWidth") == PHONE["viewport"]["width"]
    page.get_by_role("link", name="Results").click()
    expect(page.get_by_label("Procedure")).to_be_hidden()  # the results come first
    page.get_by_text("Filters").tap()
    expect(page.get_by_label("Procedure")).to_be_visible()


@pytest.mark.parametrize("height", [144, 256, 720])
def test_a_clip_s_outlines_have_names_at_any_size(height):
    frame = np.zeros((height, height, 3), np.uint8)
    draw_outlines(frame, [("Hook", [[[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]]])])
    assert (frame.min(axis=2) > 150).sum() > 30  # only the name is white
