"""The audit in a browser: only deliberate answers are stored, each for the picture that it was given for."""

import copy
import re

import pytest
from playwright.sync_api import expect

from tests.web.conftest import serve

ANSWERS = "SELECT video_id || '/frames/' || frame_index, visible FROM archive.audit ORDER BY reviewed_at"


@pytest.fixture
def site(served):
    yield served
    served.sql("DELETE FROM store.audit")


def shown_frame(page, reviewed):
    """Waits until a frame can be answered after so many answers, and returns the end of its address."""
    expect(page.locator("#reviewed")).to_have_text(f"Frames reviewed: {reviewed}.")
    expect(page.get_by_role("checkbox", name="Hook")).to_be_enabled()
    return page.locator("#sample").get_attribute("src").removeprefix("api/videos/")


def test_only_a_deliberate_answer_is_saved_and_it_can_be_corrected(site, visit):
    page = visit(site, "#/audit")
    hook, save = page.get_by_role("checkbox", name="Hook"), page.locator("#save")
    first = shown_frame(page, 0)
    expect(save).to_be_disabled()
    hook.press("Enter")
    expect(hook).to_be_checked()
    assert site.sql(ANSWERS) == []

    # The second click of a slow double click comes when the next frame is there.
    save.click()
    second = shown_frame(page, 1)
    save.click(force=True)
    page.keyboard.press("Enter")
    hook.check()
    page.get_by_role("checkbox", name="No instrument").check()
    expect(hook).not_to_be_checked()
    save.dblclick()
    shown_frame(page, 2)
    assert site.sql(ANSWERS) == [(first, ["Hook"]), (second, [])]

    page.reload()
    for frame, name in ((second, "No instrument"), (first, "Hook")):
        page.get_by_role("button", name="Back").click()
        expect(page.locator("#sample")).to_have_attribute("src", f"api/videos/{frame}")
        expect(page.get_by_role("checkbox", name=name)).to_be_checked()
    hook.uncheck()
    page.get_by_role("checkbox", name="Grasper").check()
    page.get_by_role("button", name="Save the correction").click()
    expect(save).to_have_text("Save and next")
    assert site.sql(ANSWERS) == [(first, ["Grasper"]), (second, [])]


def test_ticks_outlive_a_restart_and_never_go_to_a_picture_that_is_still_loading(site, visit):
    serve(own := copy.copy(site))
    page = visit(own, "#/audit", expects_failures=True)
    hook, save = page.get_by_role("checkbox", name="Hook"), page.locator("#save")
    first = shown_frame(page, 0)
    hook.check()
    own.server.terminate()
    own.server.wait()
    save.click()
    expect(page.locator("#error")).to_contain_text("The server does not answer")
    expect(hook).to_be_checked()
    serve(own, port=own.address.rpartition(":")[2])

    held = []
    page.route("**/frames/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/frames/*"):
        save.click()
    expect(page.locator("#sample")).to_be_hidden()
    expect(hook).to_be_disabled()
    page.keyboard.type("g\n")
    held[0].continue_()
    shown_frame(page, 1)
    assert page.locator("#visible :checked").count() == 0 and site.sql(ANSWERS) == [(first, ["Hook"])]
    own.server.terminate()


def test_a_type_that_the_model_cannot_name_is_right_where_it_says_other(site, visit):
    video, frame = site.sql("SELECT video_id, frame_index FROM archive.instances ORDER BY 1, 2 LIMIT 1")[0]
    names = site.sql("SELECT instrument_id, run_id, track_id FROM store.track")
    rename = "UPDATE store.track SET instrument_id = %s WHERE (run_id, track_id) = (%s, %s)"
    site.sql("UPDATE store.track SET instrument_id = (SELECT instrument_id FROM store.instrument WHERE name = 'Other')")
    try:
        site.client.post("/api/audit", json={"video_id": video, "frame_index": frame, "visible": []})
        page = visit(site, "#/audit")
        row = page.locator("#accuracy tr").filter(has_text=re.compile("Other|Trocar"))
        expect(row).to_contain_text("0% (0% to 79%), from 0 of 1")
        page.get_by_role("button", name="Back").click()
        expect(page.locator("#correcting")).to_be_visible()
        page.get_by_role("checkbox", name="Trocar").check()
        page.locator("#save").click()
        expect(row).to_have_text("Other" + "100% (21% to 100%), from 1 of 1" * 2 + "Not validated: needs more frames")
    finally:
        for name in names:
            site.sql(rename, *name)


@pytest.mark.parametrize("frames", [4, pytest.param(100, marks=pytest.mark.long)])
def test_frames_are_reviewed_with_one_key_for_each_type_and_the_focus_stays(site, visit, frames):
    page = visit(site, "#/audit")
    shown_frame(page, 0)
    keys = page.locator("#visible input").evaluate_all("boxes => boxes.map(box => [box.ariaKeyShortcuts, box.value])")
    assert len(dict(keys)) == len(keys) == 15 and dict(keys)["g"] == "Grasper"
    expected = []
    for number in range(frames):
        typed = keys[number % 4 * 4 :][: 4 if number % 4 < 3 else 2]
        expected.append((shown_frame(page, number), sorted(name for _, name in typed)))
        page.keyboard.type("".join(key for key, _ in typed) + "\n")
    shown_frame(page, frames)
    expect(page.locator("#audit form")).to_be_focused()
    assert site.sql(ANSWERS) == expected
