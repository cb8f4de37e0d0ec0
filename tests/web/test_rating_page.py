"""Raters with accounts of their own, in a browser and against the server directly."""

import copy

import httpx
import pytest
from playwright.sync_api import expect

from indexer.context import Context, open_database
from indexer.jobs import accounts
from indexer.settings import Settings
from indexer.structures.users import Permission, Role, User
from tests.support.department import PASSWORD, address_of

SURGEONS = frozenset([Permission.SURGEONS])
USERS = [User("ann", Role.REVIEWER), User("bob", Role.REVIEWER), User("head", Role.ADMIN, SURGEONS)]
KNOT = 'name = "Knot"\nlowest = 0\nhighest = 2\n[[items]]\nname = "<b>Tight</b>"\nanchors.2 = "It holds."'
COMMENT = "<script>alert(1)</script> slow, calm"  # it has the player's keys in it


@pytest.fixture(scope="module")
def raters(served):
    site = copy.copy(served)
    context = Context(Settings(), site.home, open_database(site.home, None))
    for user in (*USERS, User("eve", Role.VIEWER)):
        accounts.add(context, user, PASSWORD)
    (site.folder / "knot.toml").write_text(KNOT)
    (site.folder / "rating.toml").write_text('ratings.forms = "knot.toml"')
    site.env = site.env | {"INDEXER_CONFIG": str(site.folder / "rating.toml")}
    server = site.start("serve", "--port", "0")
    site.link = site.address = address_of(server)
    yield site
    server.terminate()
    site.sql("DELETE FROM store.account; DELETE FROM store.annotation WHERE kind = 'rating'")


def rating_panel(visit, site, name):
    page = visit(site, f"/#/operation/{site.two}", expects_failures=True)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("button", name="Rate", exact=True).click()
    return page, page.locator("#rating")


def fill_in(panel, scores):
    for item, score in zip(panel.locator(".item").all(), scores, strict=True):
        item.get_by_role("radio", name=score, exact=True).check()


def test_two_raters_rate_the_same_stretch_and_see_each_other_only_after_saving(raters, visit):
    page, panel = rating_panel(visit, raters, "ann")
    lane = page.locator("#timeline .lane").first
    length_ms = raters.one("SELECT duration_ms FROM archive.operations WHERE operation = %s", raters.two)
    start, end = ({"x": lane.bounding_box()["width"] * ms / length_ms, "y": 5} for ms in (1000, 5000))
    lane.drag_to(lane, source_position=start, target_position=end)
    panel.locator("[name=form]").select_option("GOALS")
    panel.locator("[name=stretch]").select_option(label="0:00:01 to 0:00:05, chosen on the timeline")
    fill_in(panel, ["1", "2", "3", "4", "Cannot judge"])
    panel.locator("textarea").press_sequentially(COMMENT)
    expect(page.locator("#play")).to_have_text("Play")
    page.reload()
    expect(panel.locator("textarea")).to_have_value(COMMENT)
    panel.get_by_role("button", name="Save the rating").dblclick()
    expect(panel.get_by_role("row", name="Mean score")).to_have_text("Mean score2.5")

    page, panel = rating_panel(visit, raters, "bob")
    expect(panel).to_contain_text("Hidden until you have rated the same: 1 rating by others.")
    panel.locator("[name=form]").select_option("GOALS")
    panel.locator("[name=stretch]").select_option(label="0:00:01 to 0:00:05, rated before")
    panel.get_by_role("button", name="Save the rating").click()  # nothing is filled in yet
    fill_in(panel, "55555")
    expect(panel.locator("table")).to_have_count(0)
    panel.get_by_role("button", name="Save the rating").click()
    expect(panel.get_by_role("row", name="Mean score")).to_have_text("Mean score2.55.0")
    expect(panel.locator(".comment")).to_have_text(f"ann: {COMMENT}")
    panel.get_by_text("Agreement between raters").click()
    expect(page.locator("#rating-icc")).to_contain_text("two people have rated blind. It has 1.")
    expect(page.locator("#rating-icc")).not_to_contain_text("version")

    # The department changes its form while it is open.
    panel.locator("[name=form]").select_option("Knot")
    fill_in(panel, "2")
    (raters.folder / "knot.toml").write_text(KNOT.replace("It holds", "It is firm"))
    panel.get_by_role("button", name="Save the rating").click()
    expect(page.locator("#rating-error")).to_contain_text("has changed since you opened it")
    expect(panel).to_contain_text("It is firm")
    panel.get_by_role("button", name="Save the rating").click()
    expect(panel.get_by_role("row", name="<b>Tight</b>")).to_have_text("<b>Tight</b>2")
    panel.get_by_role("button", name="Withdraw my rating").last.click()
    expect(panel.get_by_role("button", name="Save the rating")).to_be_visible()
    saved = raters.sql("SELECT rater, start_ms, end_ms, blind, total FROM archive.ratings ORDER BY 1")
    assert saved == [("ann", 1000, 5000, True, None), ("bob", 1000, 5000, True, 25)]


def test_the_server_sends_no_score_before_a_rater_has_saved(raters):
    def client_of(name):
        client = httpx.Client(base_url=f"{raters.address}/api", trust_env=False, timeout=60)
        client.post("/login", json={"name": name, "password": PASSWORD}).raise_for_status()
        return client

    def knows(client):
        return ["Anns verdict" in client.get(address).text for address in (path, path.replace("ratings", "report"))]

    ann, bob, head, eve = map(client_of, ("ann", "bob", "head", "eve"))
    path = f"/operations/{raters.out}/ratings"
    knot = ann.get(path).json()["forms"][0]
    filled = {"form": "Knot", "sha256": knot["sha256"], "scores": {"<b>Tight</b>": 1}}
    (saved,) = ann.post(path, json=filled | {"comment": "Anns verdict"}).json()["ratings"]
    assert knows(ann) == [True, True] and knows(bob) == knows(head) == knows(eve) == [False, False]
    assert bob.post(f"{path}/reveal", json={}).status_code == eve.post(path, json=filled).status_code == 403
    assert bob.post("/ratings/withdraw", json={"rating_id": saved["rating_id"]}).status_code == 403
    assert bob.post(path, json=filled | {"scores": {}}).status_code == 400 and knows(bob) == [False, False]
    bob.post(path, json=filled | {"rater": "ann"}).raise_for_status()
    head.post(f"{path}/reveal", json={}).raise_for_status()
    assert knows(bob) == knows(head) == [True, True]
    everyones = head.post(path, json=filled).json()["ratings"]
    assert [(one["rater"], one["blind"]) for one in everyones] == [("ann", True), ("bob", True), ("head", False)]
