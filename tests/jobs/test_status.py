"""The status: as text, as JSON, on its screen and as metrics, and the alerts on those."""

import json
import re
import subprocess
import time

import httpx
import pytest
import yaml
from playwright.sync_api import expect
from prometheus_client.parser import text_string_to_metric_families

from indexer.context import Context, database_at
from indexer.errors import IndexerError
from indexer.jobs import dag_steps
from indexer.jobs.status import read_status
from indexer.services.backup import back_up
from indexer.settings import Settings
from indexer.utils.tomlfile import read_toml
from tests.support.airflow import free_port
from tests.support.browser import chromium
from tests.support.needs import ROOT, program

SECRET = "Doe^Jane"
HOUR = 3600
ALERTS_USE = set(re.findall(r"indexer_\w+", (ROOT / "deploy/prometheus/alerts.yml").read_text()))


@pytest.fixture(scope="module")
def site(new_site):
    """One indexed video, one that waits, and a file that is set aside."""
    with new_site() as site:
        site.add(f"{SECRET}/old.mp4", seconds=1, recorded="2020-01-01")
        site.run("index", site.add(f"{SECRET}/new.mp4", seed=1, seconds=1))
        (site.archive / SECRET / "empty.mp4").touch()
        site.port = free_port()
        site.configure(f"prometheus.port = {site.port}")
        site.context = Context(
            read_toml(site.folder / "indexer.toml", Settings), site.home, database_at(site.home, None)
        )
        yield site


def status_of(site):
    with site.context.database.transaction() as connection:
        return read_status(connection)


def night(site, *, deadline=None, **arguments):
    """Runs a night in which the indexing tasks do nothing."""
    plan = dag_steps.discover(site.context, retry=False, **arguments)
    assert status_of(site).night.result == "unfinished"
    record = plan["found"]["night"] | ({"deadline": deadline} if deadline else {})
    videos = [video for batch in plan["first"] + plan["backlog"] for video in batch["videos"]]
    dag_steps.summarise(site.context, recipe=plan["found"]["recipe"], videos=videos, night=record)
    return status_of(site).night


def test_a_night_fails_unless_only_the_backlog_is_left_at_its_deadline(site):
    before = status_of(site).night
    dag_steps.discover(site.context, retry=False, between=["2020-01-01T00:00Z", "2020-01-02T00:00Z"])
    assert status_of(site).night == before
    assert night(site).result == "failed"
    assert night(site, deadline=1, recent_days=36500).result == "failed"
    good = night(site, deadline=1)
    assert (good.result, good.planned_videos, good.indexed_videos) == ("succeeded", 1, 0)
    with pytest.raises(IndexerError, match="No archive"):
        dag_steps.discover(Context(Settings(), site.home, site.context.database), retry=False)
    failed = status_of(site).night
    assert (failed.result, failed.last_success_at) == ("failed", good.finished_at)


def test_all_forms_tell_the_same_and_only_the_text_has_paths(site):
    night(site, deadline=1)
    back_up(site.context.database, site.folder / "index.dump")
    with pytest.raises(IndexerError, match="Cannot write"):
        back_up(site.context.database, site.folder / "no folder/index.dump")
    text, as_json = site.run("status").stdout, site.run("status", "--json").stdout
    status = json.loads(as_json)
    assert f"{SECRET}/empty.mp4 (file " in text and "Indexed 0 of 1 video." in text and "and failed at" in text
    counts = {state: videos["count"] for state, videos in status["videos"].items()}
    assert counts == {"indexed": 1, "waiting": 1, "set aside": 1, "missing": 0}
    assert [problem["problem"] for problem in status["problems"]] == ["empty file"]
    reader = site.start("status", "--json", env=site.env | {"INDEXER_DATABASE_URL": site.url("archive_reader")})
    assert reader.communicate()[0] == as_json

    link = site.start("serve", "--port", "0").stdout.readline().split()[-1]
    scraped = httpx.get(f"http://127.0.0.1:{site.port}/metrics", trust_env=False).text
    subprocess.run([program("promtool"), "check", "metrics"], input=scraped, text=True, check=True)
    samples = [sample for family in text_string_to_metric_families(scraped) for sample in family.samples]
    metrics = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert metrics["indexer_videos", "waiting"] == metrics["indexer_problem_files",] == 1
    assert (metrics["indexer_night_failed",], metrics["indexer_backup_failed",]) == (0, 1)
    assert metrics["indexer_backup_success_timestamp_seconds",] == pytest.approx(time.time(), abs=600)
    assert all(f"\n{name} " in scraped for name in ALERTS_USE)

    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(60_000)
        page.goto(link)
        with page.expect_response("**/api/status") as answer:
            page.get_by_role("link", name="Status").click()
        expect(page.get_by_label("Waiting")).to_contain_text("1 video")
        expect(page.get_by_label("Last night")).to_contain_text("Succeeded")
        expect(page.get_by_label("Last backup")).to_contain_text("Failed")
        expect(page.get_by_role("cell", name="empty file")).to_be_visible()
        for width in (800, 360):
            page.set_viewport_size({"width": width, "height": 700})
            for tab in page.get_by_role("navigation").get_by_role("link").all():
                expect(tab).to_be_in_viewport(ratio=0.99)
        for said in (as_json, scraped, answer.value.text()):
            assert SECRET not in said and ".mp4" not in said and str(site.folder) not in said
        site.sql("UPDATE store.job_run SET started_at = started_at - interval '2 days'")
        page.reload()
        expect(page.get_by_label("Last night")).to_contain_text("Overdue", timeout=60_000)


def test_no_count_includes_a_withheld_video(site):
    with site.context.database.transaction() as connection:
        connection.exec_driver_sql("INSERT INTO store.hold SELECT video_id, 'listed' FROM store.video")
        status = read_status(connection)
        connection.exec_driver_sql("DELETE FROM store.hold")
    assert status.videos["indexed"].count == 0
    assert [(recipe.indexed_videos, recipe.live_videos) for recipe in status.recipes] == [(0, 0)]


def test_the_example_alerts_fire_when_they_should(tmp_path):
    folder = ROOT / "deploy/prometheus"
    subprocess.run([program("promtool"), "check", "config", folder / "prometheus.yml"], check=True)
    rules = {rule["alert"]: rule for rule in yaml.safe_load((folder / "alerts.yml").read_text())["groups"][0]["rules"]}

    def case(hours, firing, **changed):
        """All is well at that hour, except for the changed metrics."""
        values = dict.fromkeys(ALERTS_USE, (hours - 20) * HOUR) | {"indexer_night_failed": 0, "indexer_database_up": 1}
        series = [{"series": name, "values": f"{value}x{hours * 12}"} for name, value in (values | changed).items()]
        checks = [
            {
                "eval_time": f"{hours}h",
                "alertname": name,
                "exp_alerts": [{"exp_annotations": rule["annotations"]}] if name == firing else [],
            }
            for name, rule in rules.items()
        ]
        return {"interval": "5m", "input_series": series, "alert_rule_test": checks}

    cases = [
        case(60, None),
        case(60, "IndexerNightDidNotRun", indexer_night_start_timestamp_seconds=33 * HOUR),
        case(60, "IndexerNightFailed", indexer_night_failed=1),
        case(60, "IndexerNightFailed", indexer_night_success_timestamp_seconds=9 * HOUR),
        case(60, "IndexerBackupTooOld", indexer_backup_success_timestamp_seconds=33 * HOUR),
        case(60, "IndexerBackupTooOld", indexer_backup_success_timestamp_seconds=0),
        case(60, "IndexerDown", indexer_database_up=0),
    ]
    trial = {"rule_files": [str(folder / "alerts.yml")], "evaluation_interval": "5m", "tests": cases}
    (tmp_path / "trial.yml").write_text(json.dumps(trial))
    subprocess.run([program("promtool"), "test", "rules", tmp_path / "trial.yml"], check=True)
