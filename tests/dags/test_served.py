"""The DAGs in a real Airflow. These tests share one server, and the last one stops it.

The server is in Berlin, where daylight saving began on 31 March 2024 and ended on 31 October 2021.
"""

import re
import signal
import subprocess
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import psutil
import pytest
from playwright.sync_api import expect

from indexer.services.postgres_tools import folder_with
from tests.support.airflow import Served, processes_of
from tests.support.browser import chromium
from tests.support.planted import PATIENT, SETTINGS, plant
from tests.support.site import has_ended, wait_for

ZONE = "Europe/Berlin"


def in_berlin(moment):
    return datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(ZONE)).isoformat()


@pytest.fixture(scope="module")
def airflow(new_site):
    with new_site() as site:
        site.env["TZ"] = ZONE
        yield Served(site, 'runtime.decoder = "decord"')


def test_it_listens_on_loopback_only_and_needs_a_login(airflow):
    listening = set()
    for process in processes_of(airflow.site):
        with suppress(psutil.NoSuchProcess):  # Airflow starts and ends short-lived processes all the time
            listening |= {item.laddr for item in process.net_connections() if item.status == psutil.CONN_LISTEN}
    assert listening == {("127.0.0.1", airflow.port)}
    assert airflow.client.get("/api/v2/dags").status_code == 401
    assert airflow.client.post("/auth/token", json={"username": "admin", "password": "admin"}).status_code == 401
    assert airflow.get("pools/indexer")["slots"] == 1
    assert "already running" in airflow.site.run("airflow", fails=True).stderr


def test_a_backfill_from_a_browser_in_the_west_indexes_and_names_just_its_days(airflow):
    times = ["03-29 23:59", "03-30 00:00", "03-31 23:30", "04-01 23:59", "04-02 00:00"]
    for day, moment in enumerate(times, start=1):
        airflow.site.add(f"{PATIENT} {day}.mp4", seed=day, recorded=in_berlin(f"2024-{moment}"))
    days = ["2024-03-30", "2024-03-31", "2024-04-01"]
    with chromium() as browser:
        page = browser.new_page(timezone_id="America/Los_Angeles")
        page.set_default_timeout(180_000)
        page.goto(f"{airflow.address}/dags/index_by_date")
        page.locator("[name=username]").fill("admin")
        page.locator("[name=password]").fill(airflow.password)
        page.locator("[type=submit]").click()
        page.get_by_role("button", name="Trigger").first.click()
        page.get_by_role("dialog").get_by_text("Backfill", exact=True).click()
        for day in (days[0], days[-1]):
            page.get_by_text("Select date and time").first.click()
            page.get_by_placeholder("YYYY/MM/DD").last.fill(day.replace("-", "/"))
            page.get_by_text("Date Range").click()
            expect(page.get_by_placeholder("HH:mm")).to_be_hidden()
        page.get_by_text("Drain", exact=True).click()
        expect(page.get_by_text('also tick "Override parameters on existing runs"')).to_be_visible(timeout=60_000)
        page.get_by_text("Override parameters on existing runs", exact=True).click()
        page.locator("label:has([name=element_retry_set_aside])").click()
        page.screenshot(path=airflow.site.folder / "backfill.png")
        page.get_by_role("button", name="Run Backfill").click()
        wait_for(lambda: len(airflow.runs("index_by_date", "backfill")) == 3, pause=0.5)
        page.goto("about:blank")  # an open page keeps the server busy
        names = sorted(run["dag_run_id"] for run in airflow.runs("index_by_date", "backfill"))
        for day, name in zip(days, names, strict=True):
            run = f"dags/index_by_date/dagRuns/{name}"
            assert name.startswith(f"backfill__{day}") and airflow.outcome(run) == "success"
            said = set(airflow.lines(run, "discover"))
            assert {
                f"Recording days: {day}, in the time zone {ZONE}.",
                "Files that were set aside are tried again.",
            } <= said
            assert f"- Recording days: {day}" in airflow.lines(run, "summarise")
        page.goto(f"{airflow.address}/dags/index_by_date/runs")
        for day in days:
            row = page.get_by_role("row").filter(has_text=f"{day} 03:00" if day > days[0] else f"{day} 04:00")
            expect(row).to_contain_text("Success", timeout=60_000)  # noon in Berlin
    assert airflow.site.indexed() == {f"{PATIENT} {day}.mp4" for day in (2, 3, 4)}


def test_the_scheduled_night_does_new_files_first_and_sets_a_broken_one_aside(airflow):
    site = airflow.site
    site.add(f"{PATIENT} new.mp4", seed=6, recorded=str(datetime.now() - timedelta(days=1)))
    site.add(f"{PATIENT} old.mp4", seed=7, recorded="2019-01-01")
    (site.archive / f"{PATIENT} broken.mp4").write_text(PATIENT)
    run = airflow.scheduled_run("index_nightly")
    assert airflow.outcome(run) == "success"
    assert site.indexed() == {path.name for path in site.archive.iterdir()} - {f"{PATIENT} broken.mp4"}
    assert site.rows()["masks"]

    tasks = {task["task_id"]: task for task in airflow.tasks(run)}
    assert tasks["index_recent"]["end_date"] <= tasks["index_backlog"]["start_date"]
    assert re.fullmatch(r"video \d+, \d{4}-\d\d-\d\d", tasks["index_recent"]["rendered_map_index"])
    summary = airflow.get(f"{run}/taskInstances/summarise/xcomEntries/return_value?stringify=false")["value"]
    assert summary["indexed"] == summary["planned"] >= 2 and summary["waiting_in_archive"] == 0
    assert [file["cause"] for file in summary["problems"]] == ["not a video, or its header is damaged"]
    assert airflow.asset_events("index_nightly") == 1
    assert "indexed with decord" in airflow.logs() and "indexed with pyav" not in airflow.logs()

    result, files, set_aside, problem = [line for line in airflow.lines(run, "summarise") if line.startswith("- ")]
    assert result.startswith(f"- Videos indexed: {summary['indexed']} of")
    assert (files, set_aside) == ("- Files in the archive: 8", "- Files set aside: 1")
    assert f"{PATIENT} broken.mp4" in site.run("locate", re.match(r"- (File \d+):", problem)[1]).stdout
    video = tasks["index_recent"]["rendered_map_index"].split(",")[0]
    assert f"{PATIENT} new.mp4" in site.run("locate", *video.split()).stdout


def test_a_single_run_does_the_days_of_a_data_interval_given_by_hand(airflow):
    for day, moment in enumerate(["10-30 00:00", "10-31 23:30", "11-01 00:00"], start=1):
        airflow.site.add(f"{PATIENT} autumn {day}.mp4", seed=day, seconds=4, recorded=in_berlin(f"2021-{moment}"))
    scheduled = airflow.scheduled_run("index_by_date")
    fields = {"data_interval_start": "2021-10-30T00:00-07:00", "data_interval_end": "2021-11-01T00:00-07:00"}
    run = airflow.trigger("index_by_date", fields | {"logical_date": datetime.now().astimezone().isoformat()})
    assert airflow.outcome(run) == airflow.outcome(scheduled) == "success"
    assert {name for name in airflow.site.indexed() if "autumn" in name} == {
        f"{PATIENT} autumn {n}.mp4" for n in (1, 2)
    }
    assert f"- Recording days: {scheduled.split('__')[1][:10]}" in airflow.lines(scheduled, "summarise")


def test_a_red_run_gives_each_cause_a_line_and_publishes_nothing(airflow):
    site = airflow.site
    for dag in ("index_nightly", "index_by_date"):
        assert airflow.outcome(airflow.scheduled_run(dag)) == "success"  # their events must not come later
    events = [airflow.asset_events(dag) for dag in ("index_nightly", "index_by_date")]
    site.add(f"{PATIENT} late.mp4", seed=8, recorded="2021-05-02 12:00")
    site.add(f"{PATIENT} later.mp4", seed=9, recorded="2021-05-03 12:00")
    airflow.configure("storage.min_free_gb = 1e9")
    run = airflow.trigger("index_nightly")
    day = {"from_date": in_berlin("2024-03-14"), "to_date": in_berlin("2024-03-14 23:59")}
    airflow.request("POST", "backfills", dag_id="index_nightly", **day).raise_for_status()
    backfill = airflow.first_run("index_nightly", "backfill")
    assert airflow.outcome(run) == airflow.outcome(backfill) == "failed"
    assert {task["task_id"] for task in airflow.tasks(run) if task["state"] == "failed"} == {
        "index_backlog",
        "summarise",
    }
    assert airflow.lines(run, "summarise", "error")[0].startswith("The disk has")
    for task in ("discover", "summarise"):
        assert re.fullmatch(
            "index_nightly cannot .* Backfill index_by_date.", airflow.lines(backfill, task, "error")[0]
        )

    (site.folder / "cases.csv").write_text(f"file,date\n{PATIENT} later.mp4,soon")
    airflow.configure(f'archive.roots = ["archive", "{PATIENT} unmounted"]', 'operations.case_list = "cases.csv"')
    run = airflow.trigger("index_by_date", first_day="2021-05-01", last_day="2021-05-02")
    assert airflow.outcome(run) == "failed"
    mount, case_list, advice = airflow.lines(run, "summarise", "error")[:3]
    assert mount.startswith("Archive root 2 cannot be read") and "row 2: the date" in case_list
    assert "these days again" in advice
    assert {name for name in site.indexed() if "late" in name} == {f"{PATIENT} late.mp4"}
    assert [airflow.asset_events(dag) for dag in ("index_nightly", "index_by_date")] == events
    airflow.configure()


def test_the_forms_check_their_fields(airflow):
    for dag, params in {"index_nightly": {"recent_days": -1}, "index_by_date": {"first_day": "soon"}}.items():
        assert airflow.request("POST", f"dags/{dag}/dagRuns", logical_date=None, conf=params).status_code == 400


def test_no_name_reaches_the_logs_or_airflow_s_database(airflow):
    plant(airflow.site)
    airflow.configure(*SETTINGS)
    runs = airflow.trigger("index_by_date", first_day="2019-03-04"), airflow.trigger("index_nightly")
    assert [airflow.outcome(run) for run in runs] == ["success"] * 2 and "no known video" in airflow.logs()
    assert {f"{PATIENT}.mp4", f"{PATIENT}.dcm"} <= airflow.site.indexed()
    dump = [folder_with("pg_dump") / "pg_dump", "-h", airflow.site.home / "airflow/postgres", "-U", "airflow"]
    everything = airflow.logs() + subprocess.run(dump, capture_output=True, text=True, check=True).stdout
    assert "waiting_in_archive" in everything and PATIENT not in everything


def test_ctrl_c_stops_all_of_it(airflow):
    running = processes_of(airflow.site)
    assert sum(process.info["name"] == "postgres" for process in running) >= 2
    airflow.process.send_signal(signal.SIGINT)
    assert airflow.process.wait(60) == 0
    wait_for(lambda: all(map(has_ended, running)), 10)
