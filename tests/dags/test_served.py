"""The DAGs in a real Airflow. These tests share one server, and the last one stops it."""

import re
import signal
import subprocess
from datetime import datetime, timedelta

import psutil
import pytest
from playwright.sync_api import expect

from indexer.services.postgres_tools import folder_with
from tests.support.airflow import Served, processes_of
from tests.support.browser import chromium
from tests.support.planted import PATIENT, SETTINGS, plant
from tests.support.site import has_ended, wait_for


@pytest.fixture(scope="module")
def airflow(new_site):
    with new_site() as site:
        yield Served(site, 'runtime.decoder = "decord"')


def test_it_listens_on_loopback_only_and_needs_a_login(airflow):
    listening = {
        connection.laddr
        for process in processes_of(airflow.site)
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", airflow.port)}
    assert airflow.client.get("/api/v2/dags").status_code == 401
    assert airflow.client.post("/auth/token", json={"username": "admin", "password": "admin"}).status_code == 401
    assert airflow.get("pools/indexer")["slots"] == 1
    assert "already running" in airflow.site.run("airflow", fails=True).stderr


def test_a_backfill_from_the_ui_indexes_just_its_days(airflow):
    times = ["01 23:59", "02 00:00", "03 12:00", "04 23:59", "05 00:00"]
    for day, moment in enumerate(times, start=1):
        airflow.site.add(f"{PATIENT} {day}.mp4", seed=day, recorded=f"2024-03-{moment}")
    with chromium() as browser:
        page = browser.new_page()
        page.goto(f"{airflow.address}/dags/index_by_date")
        page.locator("[name=username]").fill("admin")
        page.locator("[name=password]").fill(airflow.password)
        page.locator("[type=submit]").click()
        page.get_by_role("button", name="Trigger").first.click()
        page.get_by_role("dialog").get_by_text("Backfill", exact=True).click()
        for day in ("2024/03/02", "2024/03/04"):
            page.get_by_text("Select date and time").first.click()
            page.get_by_placeholder("YYYY/MM/DD").last.fill(day)
            page.get_by_placeholder("HH:mm").last.fill("00:00")
            page.get_by_text("Date Range").click()
            expect(page.get_by_placeholder("HH:mm")).to_be_hidden()
        page.get_by_text("Drain", exact=True).click()
        page.get_by_role("button", name="Run Backfill").click()
        wait_for(lambda: len(airflow.runs("index_by_date", "backfill")) == 3, pause=0.5)
        page.goto(f"{airflow.address}/dags/index_by_date/runs")
        expect(page.get_by_role("row").filter(has_text="Success")).to_have_count(3, timeout=120_000)
        page.screenshot(path=airflow.site.folder / "backfill.png")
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
    assert airflow.get("assets/events?source_dag_id=index_nightly")["total_entries"] == 1
    assert "indexed with decord" in airflow.logs() and "indexed with pyav" not in airflow.logs()


def test_a_run_is_red_when_a_task_fails_or_a_mount_is_empty(airflow):
    site = airflow.site
    airflow.switch_on("index_nightly")
    site.add(f"{PATIENT} late.mp4", seed=8)
    airflow.configure("storage.min_free_gb = 1e9")
    run = airflow.trigger("index_nightly")
    assert airflow.outcome(run) == "failed"
    assert [task["task_id"] for task in airflow.tasks(run) if task["state"] == "failed"] == ["index_recent"]

    airflow.configure(f'archive.roots = ["archive", "{PATIENT} unmounted"]')
    assert airflow.outcome(airflow.trigger("index_nightly")) == "failed"
    assert "Archive root 2 cannot be read" in airflow.logs() and f"{PATIENT} late.mp4" in site.indexed()
    airflow.configure()


def test_a_single_run_takes_days_from_its_form_which_checks_them(airflow):
    for dag, params in {"index_nightly": {"recent_days": -1}, "index_by_date": {"first_day": "soon"}}.items():
        assert airflow.request("POST", f"dags/{dag}/dagRuns", logical_date=None, conf=params).status_code == 400
    for day in (1, 2, 3):
        airflow.site.add(f"{PATIENT} may {day}.mp4", seed=day, seconds=4, recorded=f"2021-05-0{day} 12:00")
    airflow.switch_on("index_by_date")
    assert airflow.outcome(airflow.trigger("index_by_date", first_day="2021-05-01", last_day="2021-05-02")) == "success"
    assert {name for name in airflow.site.indexed() if "may" in name} == {f"{PATIENT} may {day}.mp4" for day in (1, 2)}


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
    assert sum(process.name() == "postgres" for process in running) >= 2
    airflow.process.send_signal(signal.SIGINT)
    assert airflow.process.wait(60) == 0
    wait_for(lambda: all(map(has_ended, running)), 10)
