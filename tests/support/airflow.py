"""`indexer airflow`, driven through its REST API."""

import json
import socket
import uuid
from contextlib import suppress

import httpx
import psutil

from tests.support.site import wait_for


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def processes_of(site):
    """All that run with this site's home, and its PostgreSQL servers."""
    found = []
    for process in psutil.process_iter(["name"]):
        with suppress(psutil.Error):
            if process.cwd().startswith(str(site.folder)) or process.environ().get("INDEXER_HOME") == str(site.home):
                found.append(process)
    return found


class Served:
    def __init__(self, site, *settings):
        self.site, self.port = site, free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.configure(*settings)
        self.process = site.start("airflow")
        assert self.address in self.process.stdout.readline(), self.process.communicate()[1]
        self.password = json.loads((site.home / "airflow/passwords.json").read_text())["admin"]
        self.client = httpx.Client(base_url=self.address, timeout=180, trust_env=False)
        token = self.client.post("/auth/token", json={"username": "admin", "password": self.password})
        self._headers = {"Authorization": f"Bearer {token.json()['access_token']}"}
        self.client.cookies.clear()

    def configure(self, *settings):
        self.site.configure(f"airflow.port = {self.port}", *settings)

    def request(self, method, path, **body):
        return self.client.request(method, f"/api/v2/{path}", headers=self._headers, json=body or None)

    def get(self, path):
        return self.request("GET", path).raise_for_status().json()

    def switch_on(self, dag):
        self.request("PATCH", f"dags/{dag}", is_paused=False).raise_for_status()

    def runs(self, dag, kind):
        return self.get(f"dags/{dag}/dagRuns?run_type={kind}")["dag_runs"]

    def first_run(self, dag, kind):
        """Waits for a run of that kind, and returns its path."""
        return f"dags/{dag}/dagRuns/{wait_for(lambda: self.runs(dag, kind), pause=0.2)[0]['dag_run_id']}"

    def scheduled_run(self, dag):
        """Switches the DAG on, and returns the path of the run that the scheduler makes."""
        self.switch_on(dag)
        return self.first_run(dag, "scheduled")

    def trigger(self, dag, fields=None, **params):
        name = uuid.uuid4().hex
        fields = {"dag_run_id": name, "logical_date": None, "conf": params} | (fields or {})
        self.request("POST", f"dags/{dag}/dagRuns", **fields).raise_for_status()
        return f"dags/{dag}/dagRuns/{name}"

    def outcome(self, run, seconds=400):
        wait_for(lambda: self.get(run)["state"] in ("success", "failed"), seconds, pause=0.5)
        return self.get(run)["state"]

    def tasks(self, run):
        return self.get(f"{run}/taskInstances")["task_instances"]

    def lines(self, run, task, level=None):
        """Returns the lines that the UI shows in a task's log."""
        entries = self.get(f"{run}/taskInstances/{task}/logs/1")["content"]
        return [entry["event"] for entry in entries if level in (None, entry.get("level"))]

    def asset_events(self, dag):
        return self.get(f"assets/events?source_dag_id={dag}")["total_entries"]

    def logs(self):
        return "".join(path.read_text() for path in (self.site.home / "airflow").rglob("*.log") if path.is_file())
