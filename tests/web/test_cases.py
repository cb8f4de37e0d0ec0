"""A withheld operation leaves no trace in any view or route. The walks find those by themselves."""

import re
from datetime import timedelta

import httpx
import pytest
from fastapi.routing import APIRoute, iter_route_contexts
from playwright.sync_api import expect

from indexer.db import accounts, intervals, ratings
from indexer.db.accounts import Account
from indexer.db.marks import Entry
from indexer.jobs import marking, teaching
from indexer.jobs.ratings import form_called
from indexer.structures.users import GRANTS, Permission, Role, User
from indexer.web.server import make_app
from tests.support.listed_cases import ANNA, GALLBLADDER, OTHERS, WITHHELD, ListedCases

USERS = [
    User("viewer", Role.VIEWER),
    User("rater", Role.REVIEWER),
    User("chief", Role.ADMIN, frozenset([Permission.SURGEONS])),
    User("keeper", Role.ADMIN, frozenset(GRANTS)),
]
UNKNOWN = ("op-000000000000", 987654)
# These are about logins, or would change what the other routes answer. The access log must keep who saw what.
NOT_WALKED = re.compile("/api/(log|sso/|me/|users|access-log|teaching/undo)")
SHOWN_WITH_PATHS = {
    "/api/search",
    "/api/cases/withheld",
    "/api/operations/{operation}",
    "/api/operations/{operation}/frames",
    "/api/operations/{operation}/thumbnail",
}


def rate(department, video, rater, score):
    form = form_called(department.context.settings, "GOALS")
    with department.context.database.transaction() as connection:
        stretch = intervals.stretch_of(connection, department.operations[video])
        ratings.add(connection, stretch, form, [score] + [3] * (len(form.items) - 1), rater=rater)
    return form


@pytest.fixture(scope="module")
def department(new_site, clips, decoder):
    """Someone has marked, rated, audited and taught with the withheld operation, always with the word "secret"."""
    with new_site() as site:
        made = ListedCases(site, clips, decoder)
        marking.add_mark(made.context, made.operations[WITHHELD], Entry("secret mark", 0, 12_000, None, "secret"))
        teaching.apply(made.context, made.looks.answers("secret scene", "hazy", [WITHHELD], is_scene=True))
        site.sql("INSERT INTO store.audit (video_id, frame_index, visible) VALUES (%s, 3, '{Hook}')", WITHHELD)
        rate(made, WITHHELD, "secret rater", 1)
        rate(made, ANNA[0], "rater", 2)
        made.form = rate(made, ANNA[0], "another", 5)
        for score, video in enumerate(OTHERS, start=1):
            rate(made, video, "another", score)
        made.tokens = {}
        with made.context.database.transaction() as connection:
            for video in (*ANNA[:2], *OTHERS):
                stretch = intervals.stretch_of(connection, made.operations[video], 1000, 1000 * (video + 1))
                intervals.set_interval(connection, stretch, "knot")
            for user in USERS:
                accounts.add(connection, Account(user, "no password"))
                made.tokens[user.name] = accounts.begin_login(connection, user.name, timedelta(hours=1))
        made.read_list(WITHHELD)
        site.address = re.search(r"(http.*)/$", site.start("serve", "--port", "0").stdout.readline())[1]
        made.cookie = f"indexer-{httpx.URL(site.address).port}"
        yield made


def client_of(department, name):
    cookies = {department.cookie: department.tokens[name]}
    return httpx.Client(base_url=department.site.address, cookies=cookies, trust_env=False, timeout=120)


def views_with_a_trace(department):
    site, traces = department.site, set()
    sql = "SELECT viewname FROM pg_views WHERE schemaname = 'archive'"
    pattern = f'{department.operations[WITHHELD]}|"video_id": {WITHHELD}\\D|secret'
    for (view,) in site.sql(sql):
        if site.sql(f"SELECT 1 FROM archive.{view} v WHERE to_jsonb(v)::text ~* %s LIMIT 1", pattern):
            traces.add(view)
    return traces


def ask(client, method, path, operation, video_id):
    """Calls a route with every parameter that any route takes to name an operation or a video."""
    place = {"video_id": video_id, "time_ms": 1000, "frame_index": 5}
    values = place | {"operation": operation, "first": operation, "at_ms": 0, "start_ms": 0, "end_ms": 400}
    answer = {"place": place, "name": "probe", "is_yes": True}
    body = values | answer | {"answers": [answer], "is_scene": True, "visible": [], "hits": [[operation, 0, 400]]}
    address = re.sub(
        r"{(\w+).*?}", lambda name: str({"what": "marks", "ending": "csv", **values}.get(name[1], 1)), path
    )
    return client.request(method, address, params=values, json=None if method == "GET" else body)


def routes_with_a_trace(department, name, methods=("GET", "POST", "PUT", "DELETE")):
    """Returns the routes that tell of the withheld operation, or treat it otherwise than one that does not exist."""
    client, operation, traces = client_of(department, name), department.operations[WITHHELD], set()
    for route in iter_route_contexts(make_app(department.context).routes):
        if not isinstance(route.original_route, APIRoute) or NOT_WALKED.match(route.path):
            continue
        for method in route.methods.intersection(methods):
            unknown = ask(client, method, route.path, *UNKNOWN)
            answer = ask(client, method, route.path, operation, WITHHELD)
            assert answer.status_code < 500, (method, route.path, answer.text)
            text = answer.text.replace(operation, UNKNOWN[0]).replace(f"ideo {WITHHELD}", f"ideo {UNKNOWN[1]}")
            is_telling = re.search(f'{operation}|"video_id":{WITHHELD}\\D|secret', unknown.text + text, re.IGNORECASE)
            is_otherwise = answer.status_code != unknown.status_code or ("{" in route.path and text != unknown.text)
            if is_telling or is_otherwise:
                traces.add(route.path)
    return traces


def test_no_view_and_no_route_has_a_trace_of_a_withheld_operation(department):
    assert views_with_a_trace(department) == set()
    assert routes_with_a_trace(department, "chief") == set()
    assert routes_with_a_trace(department, "keeper") == SHOWN_WITH_PATHS

    department.read_list()  # the control: once it is released, the same walks find it
    try:
        expected = {"files", "masks", "measures", "marks", "mark_names", "ratings", "audit", "examples", "scenes"}
        assert views_with_a_trace(department) > expected | {"taught_names", "surgeon_names"}
        expected = {"/api/similar", "/api/compare", "/api/archive", "/api/operations/{operation}/clip"}
        assert routes_with_a_trace(department, "chief", ["GET"]) > expected
    finally:
        department.read_list(WITHHELD)


def test_raters_see_only_the_surgeons_of_what_they_have_rated_and_names_need_the_grant(department):
    viewer, rater, chief = (client_of(department, name) for name in ("viewer", "rater", "chief"))
    asked, own = {"surgeon": department.anna}, department.named(*ANNA, GALLBLADDER)
    for client, expected in ((viewer, own), (rater, own[:1]), (chief, own)):
        assert [case["operation"] for case in client.get("/api/progress", params=asked).json()["cases"]] == expected
        assert {hit["operation"] for hit in client.get("/api/search", params=asked).json()["hits"]} == set(expected)
        assert ("Müller" in client.get("/api/cases/filters").text) == (client is chief)
        assert client.get("/api/progress", params=asked | {"measure": "GOALS"}).is_success == (client is chief)
        assert ("GOALS" in client.get("/api/compare", params={"first": own[0]}).text) == (client is chief)
        assert client.get("/api/search", params={"surgeon": "Anna Müller"}).status_code == 400
        assert client.post("/api/cases/look-up", json={"number": "1a"}).status_code == 403
    for address in ("search", f"operations/{own[1]}", f"operations/{own[1]}/report", f"compare?first={own[1]}"):
        assert not re.search("sg-[0-9a-f]{8}|M[uü]ller", chief.get(f"/api/{address}").raise_for_status().text)
    unblinded = department.site.sql("SELECT video_id FROM store.unblinding WHERE user_name = 'chief'")
    assert {video for (video,) in unblinded} >= {*ANNA, GALLBLADDER}

    logged = department.site.sql("SELECT what, operation FROM store.access_log WHERE user_name = 'viewer'")
    assert {("progress of a surgeon", None), ("comparison", own[0])} <= set(logged)

    item = f"GOALS: {department.form.items[0].name}"
    first, second, *_ = chief.get("/api/progress", params=asked | {"measure": item}).json()["cases"]
    assert (first["value"], second["value"], first["compared_with"]) == (3.5, None, 5)
    assert [first[f"department_{key}"] for key in ("low", "median", "high")] == [1.4, 3, 4.6]
    knots = viewer.get("/api/progress", params=asked | {"interval": "Knot"}).json()["cases"]
    assert [(case["value"], case["department_median"]) for case in knots] == [(1000, 6000), (2000, 6000)]


def test_the_page_finds_a_case_marks_a_withheld_one_and_shows_progress(department, visit):
    site = department.site
    site.link = f"{site.address}/login.html"
    page = visit(site)
    page.context.add_cookies([{"name": department.cookie, "value": department.tokens["keeper"], "url": site.address}])
    page.goto(site.address)
    hits = page.locator("#hits .hit")
    expect(hits).to_have_count(10)
    expect(hits.filter(has_text="Withheld")).to_have_count(1)
    page.locator("#question").get_by_label("Ward").fill("4B")
    page.locator("#question").get_by_label("Surgeon").select_option(label="Dr. Anna Müller")
    expect(hits).to_have_count(2)
    page.reload()
    expect(hits).to_have_count(2)
    expect(page.locator("#question").get_by_label("Ward")).to_have_value("4B")

    page.get_by_role("link", name="Cases").click()
    page.get_by_label("Case number").fill("10A")
    page.keyboard.press("Enter")
    page.locator("#case-found a").click()
    expect(page.locator("#picture")).to_have_attribute("data-frame", f"{WITHHELD}/0")
    expect(page.locator("#withheld-note")).to_be_visible()
    expect(page.locator("#report")).to_be_hidden()
    expect(page.locator("#error")).to_be_hidden()

    page.get_by_role("link", name="Progress").click()
    page.locator("#progress-form").get_by_label("Surgeon").select_option(label="Dr. Anna Müller")
    expect(page.locator(".chart circle")).to_have_count(4)
    expect(page.locator(".chart .range")).to_have_count(3)
    heights = [float(point.get_attribute("cy")) for point in page.locator(".chart circle").all()]
    assert heights == sorted(heights)  # each case is shorter than the one before
    page.get_by_label("Measure or rating").select_option("GOALS")
    expect(page.locator(".chart circle")).to_have_count(1)
    page.get_by_label("Choose case 1").check()
    page.get_by_label("Choose case 3").check()
    page.get_by_role("button", name="Side by side").click()
    pictures = page.locator(".side canvas")
    expect(pictures.first).to_have_attribute("data-frame", "1/0")
    expect(pictures.last).to_have_attribute("data-frame", "3/0")
    expect(page.locator("#compare-figures tr").nth(1)).to_contain_text("0:00:320:00:12")
    page.get_by_role("button", name="Play both").click()
    for picture in pictures.all():
        expect(picture).not_to_have_attribute("data-frame", re.compile("/0$"))
