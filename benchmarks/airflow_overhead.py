"""Times one hour of video through the command line, and through index_nightly from the trigger to the run's end."""

import argparse
import json
import subprocess
import time
from datetime import datetime
from pathlib import Path
from statistics import median

import httpx
from harness import INDEXER, Bench, loop, warm_bench

PORT = 8791
POLL_SECONDS = 5  # asking often would take processor time from the run


def through_airflow(bench: Bench) -> float:
    """Starts the built-in Airflow, triggers one run, and returns how many seconds the run took."""
    with subprocess.Popen([INDEXER, "airflow"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout and server.stdout.readline()
            password = json.loads((bench.folder / "home/airflow/passwords.json").read_text())["admin"]
            api = httpx.Client(base_url=f"http://127.0.0.1:{PORT}", timeout=60, trust_env=False)
            token = api.post("/auth/token", json={"username": "admin", "password": password}).json()["access_token"]
            api.headers["Authorization"] = f"Bearer {token}"
            dag = "/api/v2/dags/index_nightly"
            api.patch(dag, json={"is_paused": False}).raise_for_status()

            def wait_until_idle() -> None:
                while True:
                    runs = api.get(f"{dag}/dagRuns").json()["dag_runs"]
                    if all(run["state"] in ("success", "failed") for run in runs):
                        return
                    time.sleep(POLL_SECONDS)

            time.sleep(5)  # switching it on starts a scheduled run, which finds nothing to do
            wait_until_idle()
            bench.forget()
            started = time.time()
            run = api.post(f"{dag}/dagRuns", json={"logical_date": None}).json()["dag_run_id"]
            wait_until_idle()
            ended = datetime.fromisoformat(api.get(f"{dag}/dagRuns/{run}").json()["end_date"])
            return ended.timestamp() - started
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="each of its videos is repeated, to an hour in all")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    videos = sorted(options.archive.iterdir())
    with warm_bench() as bench:
        for video in videos:
            loop(video, 3600 // len(videos), bench.folder / "hour" / video.name)
        bench.configure('archive.roots = ["hour"]', "archive.settle_seconds = 0", f"airflow.port = {PORT}")
        direct, scheduled = [], []
        for _ in range(options.repeats):
            bench.forget()
            direct.append(bench.timed("index"))
            frames = bench.run("sql", "SELECT count(*) FROM frames")
            scheduled.append(through_airflow(bench))
            assert bench.run("sql", "SELECT count(*) FROM frames") == frames
            print(f"{direct[-1]:.1f} s and {scheduled[-1]:.1f} s", flush=True)
    longer = median(scheduled) / median(direct) - 1
    print(f"Command line {median(direct):.1f} s; Airflow {median(scheduled):.1f} s, which is {longer:.1%} longer")


if __name__ == "__main__":
    main()
