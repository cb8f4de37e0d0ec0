"""The review page in Chromium."""

import base64
import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect
from pycocotools import mask as coco_mask


@pytest.fixture
def page(served, visit):
    return visit(served)


def on_screen(page):
    address = page.locator("#picture").evaluate("canvas => canvas.toDataURL()")
    return cv2.imdecode(
        np.frombuffer(base64.b64decode(address.partition(",")[2]), np.uint8), cv2.IMREAD_COLOR_RGB
    ).astype(int)


def test_a_hit_opens_on_the_right_frame_of_the_second_mpeg_2_file_with_its_mask(served, page):
    sql = "SELECT video_id, frame_index, rle FROM archive.masks WHERE instrument = 'Hook' ORDER BY frame_index"
    sightings = served.sql(sql)
    page.get_by_role("radio", name="Hook").check()
    expect(page.locator(".hit")).to_have_count(1)
    expect(page.locator(".hit")).to_contain_text(served.hostile[0])
    expect(page.locator(".hit img")).to_have_js_property("naturalHeight", 270)
    page.locator(".hit").click()
    for video_id, frame_index, _ in sightings[:5]:
        expect(page.locator("#picture")).to_have_attribute("data-frame", f"{video_id}/{frame_index}")
        expect(page.locator("#title")).to_contain_text(served.hostile[0])
        page.keyboard.press("ArrowRight")
    video_id, frame_index, rle = sightings[5]
    expect(page.locator("#picture")).to_have_attribute("data-frame", f"{video_id}/{frame_index}")

    outlined = on_screen(page)
    page.keyboard.press("m")
    plain = on_screen(page)
    errors = {number: np.abs(plain - served.frames[number]).mean() for number in range(100, 200)}
    assert min(errors, key=errors.get) == 100 + frame_index
    greener, mask = (outlined - plain) @ [-1, 1, 0] > 20, coco_mask.decode(rle) > 0
    assert greener[mask].mean() > 0.85 and greener[:, 340:][~mask[:, 340:]].mean() < 0.03

    page.get_by_role("button", name="Copy link").click()
    other = page.context.new_page()
    other.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(other.locator("#picture")).to_have_attribute("data-frame", f"{video_id}/{frame_index}")


def test_a_bar_jumps_and_playing_runs_across_the_files(served, page):
    page.locator(".hit").first.click()
    page.get_by_title("Grasper, 0:00:0").click()
    expect(page.locator("#clock")).to_have_text("0:00:01 / 0:00:16")
    with page.expect_download() as download:
        page.get_by_role("button", name="clip").click()
    assert download.value.path().stat().st_size > 10_000
    page.get_by_label("Speed").select_option("2")
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#clock")).to_contain_text(re.compile(r"0:00:(0[6-9]|1\d) /"))
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#facts")).to_contain_text("· analysed")


def test_thumbnails_give_way_to_the_player_and_come_afterwards(served, page):
    page.route("**/thumbnail*instrument=Hook*", lambda _: None, times=1)  # never answered
    with page.expect_request("**/thumbnail*instrument=Hook*"):
        page.get_by_role("radio", name="Hook").check()
    page.locator(".hit").click()
    expect(page.locator("canvas[data-frame]")).to_be_visible()
    expect(page.locator(".hit img[src]")).to_have_count(0)
    page.go_back()
    expect(page.locator(".hit img")).to_have_js_property("naturalHeight", 270)
