"""Local accounts and their logins."""

import csv
import io

import pytest
from fastapi.responses import StreamingResponse
from starlette.testclient import TestClient

from indexer.jobs import accounts
from indexer.web import gate, server
from indexer.web.permissions import WATCH
from tests.support.department import PASSWORD


def log_in(client, name, password=PASSWORD):
    return client.post("/api/login", json={"name": name, "password": password})


def is_logged_in(client):
    return {200: True, 401: False}[client.get("/api/me").status_code]


def test_an_account_from_the_command_line_through_its_life(department, invoke):
    invoke("user", "add", " Zoë ", "--role", "Reviewer", "--paths", input="\ufeffpässwörd of zoë\r\n")
    client = department.client()
    answer = log_in(client, "ZOE\u0308", "pa\u0308sswo\u0308rd of zoë")  # as a Mac may encode the accents
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(answer.headers["set-cookie"].split("; "))
    assert client.get("/api/me").json()["permissions"] == ["annotate", "paths", "watch"]
    stored = department.site.one(
        "SELECT a::text || l::text FROM store.account a JOIN store.login l USING (name) WHERE name = 'zoë'"
    )
    assert "$argon2id$" in stored and "rd of zo" not in stored and next(iter(client.cookies.values())) not in stored

    invoke("user", "set", "zoë", "--no-paths", "--surgeons")
    assert client.get("/api/me").json()["permissions"] == ["annotate", "surgeons", "watch"]
    listed = {row["name"]: row for row in csv.DictReader(io.StringIO(invoke("user", "list", "--csv").stdout))}
    assert (listed["zoë"]["role"], listed["zoë"]["grants"]) == ("reviewer", "surgeons")

    for command in (["logout"], ["password"], ["set", "--disable"]):
        client = department.client("zoë")
        assert is_logged_in(client)
        invoke("user", *command, "zoë", input=PASSWORD)
        assert not is_logged_in(client), command
    assert log_in(client, "zoë").status_code == 403
    invoke("user", "set", "zoë", "--enable")
    assert not is_logged_in(client) and log_in(client, "zoë").status_code == 200
    invoke("user", "remove", "zoë")
    assert not is_logged_in(client)


@pytest.mark.parametrize(
    ("arguments", "password", "message"),
    [
        (["add", "short"], "eleven char", "from 12 to"),
        (["add", "a\x1b[2Jb"], PASSWORD, "printable"),
        (["set", "nobody", "--paths"], "", "no account called 'nobody'"),
        (["set", "nobody"], "", "Say what to change"),
    ],
)
def test_a_mistake_in_a_command_is_named(invoke, arguments, password, message):
    assert message in invoke("user", *arguments, input=password, fails=True).stderr


def test_a_login_ends_after_its_hours_or_when_it_is_idle_or_logged_out(department):
    def wait(minutes):
        sql = """UPDATE store.login SET expires_at = expires_at - %s * interval '1 minute',
                        last_seen_at = last_seen_at - %s * interval '1 minute' WHERE name = 'tim'"""
        department.site.sql(sql, minutes, minutes)

    department.add("tim")
    log_in(client := department.client(), "tim")
    for _ in range(14):  # 11 hours and 40 minutes of use
        wait(50)
        assert is_logged_in(client)
    wait(21)
    assert not is_logged_in(client)
    log_in(client, "tim")
    wait(61)
    assert not is_logged_in(client)
    client, other = department.client("tim"), department.client("tim")
    client.post("/api/logout")
    assert not is_logged_in(client) and is_logged_in(other)


def test_guessing_is_stopped_and_tells_nothing(department):
    department.add("gina")
    guesser = department.client()
    answers = [log_in(guesser, name, "a guess") for name in ["gina", "Gina", "GINA ", "gina", "gina", "my password"]]
    assert {(answer.status_code, answer.text) for answer in answers} == {(403, answers[0].text)}
    refused = log_in(guesser, "gina")
    assert refused.status_code == 429 and "Try again in 15 minutes" in refused.text
    assert log_in(department.client(), "gina").status_code == 200
    assert [what for _, what, _ in department.log_of("gina")][4:] == [
        "refused: wrong name or password",
        "logged in with a password",
    ]
    assert not department.log_of("my password")


def test_people_change_their_own_password_and_admins_change_only_others(department):
    department.add("paula", "admin")
    client, other = department.client("paula"), department.client("paula")
    assert client.post("/api/me/password", json={"old": "a guess", "new": "x" * 12}).status_code == 403
    assert client.post("/api/me/password", json={"old": PASSWORD, "new": "x" * 12}).status_code == 200
    assert is_logged_in(client) and not is_logged_in(other) and log_in(other, "paula", "x" * 12).status_code == 200
    assert "another administrator" in client.post("/api/users/change", json={"name": "PAULA", "paths": True}).text
    from_elsewhere = {"Sec-Fetch-Site": "same-site"}
    assert client.post("/api/users/logout", json={"name": "paula"}, headers=from_elsewhere).status_code == 403


def test_a_stream_stops_when_its_login_is_ended(department, monkeypatch):
    def frames():
        for number in range(1000):
            if number == 3:
                accounts.end_logins(department.context, "sam")
            yield str(number)

    monkeypatch.setattr(gate, "RECHECK_SECONDS", 0)
    app = server.make_app(department.context, has_accounts=True)
    app.get("/stream", dependencies=WATCH)(lambda: StreamingResponse(frames()))
    app.router.routes.insert(0, app.router.routes.pop())  # before the static files
    (token,) = department.client(department.add("sam").name).cookies.values()
    assert TestClient(gate.LoginGate(app), cookies={app.state.cookie: token}).get("/stream").text == "012"
