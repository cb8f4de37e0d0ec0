"""Several workers, many videos, long tasks."""

import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime, timedelta

import psutil
import psycopg2
import pytest

from indexer.db.lease import VIDEO_LOCKS
from tests.support.airflow import Served, free_port
from tests.support.needs import ROOT, program
from tests.support.site import decoders_of, wait_for


def kill_with_children(process):
    with suppress(psutil.NoSuchProcess):
        leader = psutil.Process(process.pid)
        for member in [leader, *leader.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()


@contextmanager
def holding_videos(site, count):
    with closing(psycopg2.connect(site.url())) as writer:
        writer.cursor().execute("SELECT pg_advisory_lock(%s, generate_series(1, %s))", [VIDEO_LOCKS, count])
        yield


def test_two_celery_workers_share_an_archive_and_survive_the_death_of_one(site, new_site):
    settings = 'recipe.fps = "all"', "runtime.cores = 1", "airflow.workers = 2"
    lines = (ROOT / "config/celery.env").read_text().splitlines()
    port = free_port()
    site.env |= dict(line.split("=", 1) for line in lines if line and not line.startswith("#"))
    site.env["AIRFLOW__CELERY__BROKER_URL"] = f"redis://127.0.0.1:{port}/0"
    site.env["AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT"] = "20"
    site.env["AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT_DETECTION_INTERVAL"] = "2"
    with ExitStack() as stack:
        undisturbed = stack.enter_context(new_site())
        for place in (site, undisturbed):
            place.configure(*settings[:2])
            for seed in range(2):
                place.add(f"{seed}.mp4", seed, seconds=16)
        redis = [program("redis-server", "valkey-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        stack.callback(stack.enter_context(subprocess.Popen(redis, cwd=site.folder, stdout=subprocess.DEVNULL)).kill)
        airflow = Served(site, *settings)
        workers = []
        for name in ("one", "two"):
            log = stack.enter_context((site.folder / f"{name}.log").open("w"))
            own = ["--celery-hostname", name, "--pid", site.folder / f"{name}.pid", "--skip-serve-logs"]
            workers.append(site.start("airflow", "celery", "worker", *own, stdout=log, stderr=log))
            stack.callback(kill_with_children, workers[-1])
        for name in ("one", "two"):
            wait_for(lambda name=name: "ready" in (site.folder / f"{name}.log").read_text(), 120, pause=0.2)

        with holding_videos(site, 2):  # until both workers have a task, however long each takes to warm up
            run = airflow.scheduled_run("index_nightly")
            wait_for(lambda: airflow.logs().count("waiting for another writer") == 2, 120, pause=0.5)
            # With both workers busy, a short task must not go to Celery's queue, where it could time out.
            other = airflow.trigger("index_nightly")
            wait_for(lambda: {task["state"] for task in airflow.tasks(other)} != {None}, pause=0.2)
            time.sleep(2)
            assert {task["state"] for task in airflow.tasks(other)} == {None, "scheduled"}
            airflow.request("PATCH", other, state="failed").raise_for_status()
        wait_for(lambda: site.has_half_a_run() == 2 and all(map(decoders_of, workers)), 30, pause=0.1)
        kill_with_children(workers[0])
        undisturbed.run("index")  # while Airflow waits for the dead worker
        assert airflow.outcome(run, 400) == "success"
        assert sorted(task["try_number"] for task in airflow.tasks(run) if task["task_id"] == "index_recent") == [1, 2]
        assert site.rows() == undisturbed.rows() and "resuming at sample" in airflow.logs()


@pytest.mark.long
def test_a_night_with_more_than_1024_videos(site):
    clip = site.add("clip.mp4", seconds=1).read_bytes()
    for number in range(1100):
        (site.archive / f"{number}.mp4").write_bytes(clip + b"\0\0\0\x0cfree" + number.to_bytes(4))
    airflow = Served(site)
    assert airflow.outcome(airflow.scheduled_run("index_nightly"), 900) == "success"
    assert site.one("SELECT count(DISTINCT video_id) FROM archive.frames") == 1101


@pytest.mark.long
def test_a_task_that_outlasts_airflow_s_ten_minute_token(site):
    """Another writer has the video for eleven minutes and then gives up, so the task waits and then does it."""
    site.add("a.mp4")
    airflow = Served(site)
    with holding_videos(site, 1):
        run = airflow.scheduled_run("index_nightly")
        time.sleep(11 * 60)
    assert airflow.outcome(run) == "success" and site.indexed() == {"a.mp4"}
    (task,) = [task for task in airflow.tasks(run) if task["task_id"] == "index_recent"]
    took = datetime.fromisoformat(task["end_date"]) - datetime.fromisoformat(task["start_date"])
    assert task["try_number"] == 1 and took > timedelta(minutes=10)
