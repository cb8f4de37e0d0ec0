"""Walks all routes under each role. It finds them in the application, so a new route is included by itself."""

import re
from pathlib import Path

import pytest
from fastapi.routing import APIRoute, iter_route_contexts
from starlette.testclient import TestClient

from indexer.structures.users import Permission
from indexer.web import server
from indexer.web.gate import TokenGate
from indexer.web.permissions import requirements_of
from tests.support.department import PATIENT

LOGIN_ROUTES = {"/api/login", "/api/sso/start", "/api/sso/callback"}
# These two are written by hand, so that a wrong declaration cannot confirm itself.
VIEWERS_MAY_POST = {"/api/login", "/api/logout", "/api/me/password", "/api/playlist/clip"}
NEEDED_BELOW = {
    "/api/teaching": "annotate",
    "/api/audit": "annotate",
    "/api/ratings": "annotate",
    "/api/cases/look-up": "paths",
    "/api/cases/withheld": "paths",
    "/api/users": "manage",
    "/api/access-log": "manage",
}
PEOPLE = [
    ("viewer", (), "watch"),
    ("reviewer", (), "watch annotate"),
    ("admin", (), "watch annotate manage"),
    ("viewer", ("paths",), "watch paths"),
    ("viewer", ("surgeons",), "watch surgeons"),
    ("admin", ("paths", "surgeons"), "watch annotate manage paths surgeons"),
]


@pytest.fixture(scope="module")
def routes(department):
    """Each method of each route, with an address at which it can be called."""
    app = server.make_app(department.context)
    *found, files = iter_route_contexts(app.routes)
    assert files.path == "" and all(isinstance(route.original_route, APIRoute) for route in found) and len(found) > 25

    def filled(match):
        return department.operation if match[1] == "operation" else "1"

    return [(method, re.sub(r"{(\w+).*?}", filled, route.path), route) for route in found for method in route.methods]


def call(client, method, address, **values):
    values |= {"at_ms": 0, "start_ms": 0, "end_ms": 400}
    return client.request(method, address, params=values, json=None if method == "GET" else {})


def declared(route):
    return {permission for requirement in requirements_of(route) for permission in requirement.permissions}


def parameters_of(dependant):
    own = {parameter.name for parameter in dependant.query_params}
    return own.union(*map(parameters_of, dependant.dependencies))


def test_each_route_declares_what_it_needs(routes):
    for method, _, route in routes:
        assert bool(declared(route)) == (route.path not in LOGIN_ROUTES), route.path
        if method != "GET" and route.path not in VIEWERS_MAY_POST:
            assert declared(route) - {Permission.WATCH}, route.path
        for start, permission in NEEDED_BELOW.items():
            assert permission in declared(route) or not route.path.startswith(start), route.path


def test_without_a_login_only_the_login_page_answers(department, routes):
    client = department.client()
    answered = {route.path for method, address, route in routes if call(client, method, address).status_code != 401}
    assert answered == LOGIN_ROUTES
    files = [path.name for path in Path(server.__file__).with_name("static").iterdir()]
    served = {name for name in files if client.get(f"/{name}").status_code == 200}
    assert served == {"login.html", "login.js", "common.js", "server.js", "style.css", "user.css", "icon.svg"}
    assert client.get("/").headers["location"] == "login.html"
    assert not (department.site.home / "serve/token").exists()


@pytest.mark.parametrize(("role", "grants", "allowed"), PEOPLE)
def test_each_route_answers_only_those_who_may_use_it(department, routes, role, grants, allowed):
    name, allowed = department.add("-".join([role, *grants]), role, *grants).name, set(allowed.split())
    client = department.client(name)
    assert set(client.get("/api/me").json()["permissions"]) == allowed
    for method, address, route in sorted(routes, key=lambda item: item[1] == "/api/logout"):
        if route.path.startswith("/api/sso/"):
            continue
        answer = call(client, method, address)
        expected = (200, 204, 400) if declared(route) <= allowed else (403,)
        assert answer.status_code in expected and "PostgreSQL" not in answer.text, (method, address, answer.text)
        assert "paths" in allowed or PATIENT not in answer.text + str(answer.headers), address
        if "unredacted" in parameters_of(route.dependant):
            expected = expected if "paths" in allowed else (403,)
            assert call(client, method, address, unredacted=True).status_code in expected, address


def test_a_route_that_declares_nothing_is_closed_even_to_the_owner(department):
    app = server.make_app(department.context)
    app.get("/api/forgotten")(lambda: "secret")
    app.router.routes.insert(0, app.router.routes.pop())  # before the static files
    client = TestClient(TokenGate(app, "token"), headers={"Authorization": "Bearer token"})
    assert client.get("/api/me").json()["permissions"] == sorted(Permission)
    assert (answer := client.get("/api/forgotten")).status_code == 403 and "closed" in answer.text
