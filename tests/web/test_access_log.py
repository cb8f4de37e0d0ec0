"""The access log, from the page, the command line and Python."""

import csv
import io
from datetime import date, timedelta

from indexer.api import Archive
from tests.support.department import PATIENT
from tests.support.drawn_rows import DrawnRows, resting


def test_the_page_logs_each_kind_of_access_once_and_no_refused_one(department):
    operation, client = department.operation, department.client(department.add("wanda", "reviewer", "paths").name)
    base = f"/api/operations/{operation}"
    for address in (
        *(f"{base}/frames?at_ms={at_ms}" for at_ms in (0, 200, 400)),
        f"{base}/frames?at_ms=0&unredacted=true",
        "/api/videos/1/frames/0",
        f"{base}/thumbnail?start_ms=0&end_ms=1000",
        f"{base}/report",
        f"{base}/clip?start_ms=0&end_ms=400",
    ):
        client.get(address).raise_for_status()
    assert client.get("/api/operations/op-000000000000/report").status_code == 400
    assert client.get("/api/operations/op-000000000000/thumbnail?start_ms=0&end_ms=1000").status_code == 204
    answer = {"place": {"video_id": 1, "time_ms": 0}, "name": "Smoke", "is_yes": True}
    client.post("/api/teaching/preview", json={"answers": [answer]}).raise_for_status()
    teaching = client.post("/api/teaching/correct", json=answer).json()["teaching"]
    assert department.site.sql("SELECT name, author FROM archive.examples") == [("Smoke", "wanda")]
    client.post("/api/teaching/undo", json={"teaching": teaching}).raise_for_status()
    assert department.log_of("wanda") == [
        ("watch", "video", operation),
        ("watch", "unredacted video", operation),
        ("watch", "still picture", operation),
        ("watch", "report", operation),
        ("export", "clip", operation),
        ("change", "name corrected", operation),
        ("change", "teaching undone", operation),
    ]
    sql = "SELECT DISTINCT address, database_role FROM store.access_log WHERE user_name = 'wanda'"
    assert department.site.sql(sql) == [(client.headers["X-Forwarded-For"], "archive_server")]


def test_commands_and_python_log_under_the_login_name(department, invoke, tmp_path):
    operation, before = department.operation, len(department.log_of("olga"))
    invoke("export", "clip", operation, "--to", "1", "--unredacted", "--out", tmp_path / "a.mp4")
    department.site.sql("ALTER ROLE archive_reader SET default_transaction_read_only = on", role="postgres")
    invoke("user", "list", "--csv")
    invoke("export", "summary", env={"INDEXER_DATABASE_URL": department.site.url("archive_reader")})
    invoke("interval", operation, "closing", "0", "1")
    invoke("interval", operation, "closing", "--remove")
    archive = Archive()
    for frame_index in range(3):
        archive.frame(1, frame_index)
    assert department.log_of("olga")[before:] == [
        ("export", "unredacted clip", operation),
        ("export", "user list --csv", None),
        ("export", "summary", None),
        ("change", "interval named", operation),
        ("change", "interval removed", operation),
        ("watch", "still picture", operation),
    ]

    def listed(*options):
        return [row["what"] for row in csv.DictReader(io.StringIO(invoke("access-log", "--csv", *options).stdout))]

    today, day = date.today(), timedelta(days=1)
    assert listed("--user", "Olga", "--operation", operation, "--since", today - day, "--until", today + day) == [
        "still picture",
        "interval removed",
        "interval named",
        "unredacted clip",
    ]
    assert listed("--since", today + 2 * day) == listed("--until", today - 2 * day) == []


def test_after_an_erasure_the_log_has_only_the_pseudonym(site, invoke, tmp_path):
    operation = DrawnRows(site).video([("Hook", resting(range(20)))], 30, procedure=PATIENT)
    invoke("interval", operation, PATIENT, "0", "1", env=site.env | {"LOGNAME": "olga"})
    invoke("report", operation, "--out", tmp_path / f"{PATIENT}.html", env=site.env | {"LOGNAME": "olga"})
    invoke("erase", operation, "--yes", env=site.env | {"LOGNAME": "olga"})
    entries = site.sql("SELECT to_jsonb(l) - '{entry_id, logged_at}'::text[] FROM store.access_log l ORDER BY entry_id")
    common = {"user_name": "olga", "operation": operation, "address": None, "database_role": "indexer"}
    assert [entry for (entry,) in entries] == [
        common | {"action": action, "what": what}
        for action, what in [("change", "interval named"), ("export", "report"), ("change", "erased")]
    ]
