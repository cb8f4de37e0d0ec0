"""The page's main paths in Firefox: searching, watching, saving, teaching and the other screens."""

import base64
import re

import cv2
import numpy as np
import pytest
from marionette_driver.keys import Keys
from pycocotools import mask as coco_mask

from tests.support.filming import frames_of
from tests.support.firefox import firefox
from tests.support.site import wait_for


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    with firefox(folder) as opened:
        opened.downloads = folder
        yield opened


def on_screen(page):
    encoded = base64.b64decode(page.value("#picture", "toDataURL()").partition(",")[2])
    return cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR_RGB).astype(int)


def wait_for_frame(page, video_id, frame_index):
    page.wait("#picture", "dataset.frame", f"{video_id}/{frame_index}".__eq__)


def test_a_hit_opens_on_the_right_frame_with_its_mask_and_has_a_link(served, page):
    sql = "SELECT video_id, frame_index, rle FROM archive.masks WHERE instrument = 'Hook' ORDER BY frame_index"
    sightings = served.sql(sql)
    page.open(served.link)
    page.click("#instruments input[value=Hook]")
    page.wait_for_text("#hits .hit", "Hook at")
    page.wait_for_text("#hits .hit", served.hostile[0])
    page.wait("#hits .hit img", "naturalHeight", (270).__eq__)
    page.click("#hits .hit")
    wait_for_frame(page, *sightings[0][:2])
    page.press(Keys.ARROW_RIGHT * 5)
    video_id, frame_index, rle = sightings[5]
    wait_for_frame(page, video_id, frame_index)

    outlined = on_screen(page)
    page.press("m")
    plain = on_screen(page)
    errors = {number: np.abs(plain - served.frames[number]).mean() for number in range(100, 200)}
    assert min(errors, key=errors.get) == 100 + frame_index
    assert ((outlined - plain) @ [-1, 1, 0] > 20)[coco_mask.decode(rle) > 0].mean() > 0.85

    page.click("#share")
    page.wait_for_text("#notice", "copied")
    link = page.run("return navigator.clipboard.readText()")
    page.open("about:blank")
    page.open(link)
    wait_for_frame(page, video_id, frame_index)


def test_a_bar_jumps_its_clip_is_saved_and_playing_runs_across_the_files(served, page):
    page.open(f"{served.link}#/operation/{served.two}")
    page.click("#timeline [title^='Grasper, 0:00:0']")
    page.wait_for_text("#clock", "0:00:01 / 0:00:16")
    page.click("#clip")
    page.wait_for_text("#notice", "Saved a clip")
    (clip,) = wait_for(lambda: [path for path in page.downloads.glob(f"{served.two}*.mp4") if path.stat().st_size])
    assert len(frames_of(clip)) > 75

    page.element("#speed").find_element("css selector", "[value='2']").click()
    page.click("#play")
    page.wait("#clock", "value", re.compile(r"0:00:(0[6-9]|1\d) /").match)
    page.press(" ")
    page.wait("#play", "textContent", "Play".__eq__)
    page.wait_for_text("#facts", "· analysed")


def test_typing_a_day_keeps_the_month_and_the_year(served, page):
    page.open(f"{served.link}#/search?since=2024-03-25")
    page.wait_for_text("#found", "Nothing found")
    page.value("[name=since]", "focus()")
    page.press(Keys.TAB + "0")  # to the day
    page.press("2")
    page.wait_for_text("#found", "1 operation")
    assert page.value("[name=since]", "value") == "2024-03-02"


def test_every_tab_opens_and_fits_the_window(served, page):
    page.open(served.link)
    page.wait("#hits .hit")
    tabs = page.run(
        "return [...document.querySelectorAll('header nav a')].filter(a => a.checkVisibility()).map(a => a.id)"
    )
    assert {"to-teach", "to-audit", "to-status"} <= set(tabs)
    for tab in tabs:
        page.click(f"#{tab}")
        page.wait(f"#{tab}", "ariaCurrent", "true".__eq__)
        page.wait("main:not([hidden])", "innerText.trim()")
        assert page.value("html", "scrollWidth") <= page.run("return innerWidth"), tab
    page.click("#to-audit")
    page.wait("#sample", "naturalHeight")


def test_an_instrument_is_named_and_its_wall_is_answered(filmed, page):
    page.open(f"{filmed.link}#/operation/{filmed.looks.operations[1]}?at=1000")
    page.click("#shapes button")
    page.wait_for_text("#naming", "The index calls it Clipper.")
    page.element("#new-name").send_keys("Stapler" + Keys.ENTER)
    page.wait_for_text("#round", "Round 1")
    page.click("#candidates .face:has([data-state=shown])")  # pictures load in any order, and only a shown one counts
    page.wait_for_text("#counts", "✓ 2")
    page.click("#check")
    page.wait_for_text("#preview", "too few examples to find others")
