"""Runs the built-in Airflow: on loopback, behind a login, with its metadata in a private PostgreSQL cluster."""

import fcntl
import json
import logging
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path

import psutil
from croniter import croniter

from indexer.errors import IndexerError
from indexer.services.cluster import Cluster
from indexer.settings import Settings, config_path, database_url
from indexer.utils.atomic import make_private_folder, replacing
from indexer.utils.lifetime import end_with_parent
from indexer.utils.packaged import DAGS

USER = "admin"
POOL = "indexer"
START_SECONDS = 300
STOP_SECONDS = 15
# The log server would listen on every interface, and the logs are on this machine anyway.
COMPONENTS = (("api-server",), ("scheduler", "--skip-serve-logs"), ("dag-processor",))

log = logging.getLogger(__name__)


class Airflow:
    """The built-in Airflow of one home."""

    def __init__(self, home: Path, settings: Settings) -> None:
        schedule = settings.nightly.schedule
        if not croniter.is_valid(schedule):
            raise IndexerError(f'nightly.schedule is {schedule!r}, which is not a cron line such as "0 1 * * *".')
        self.folder = home / "airflow"
        self.address = f"http://127.0.0.1:{settings.airflow.port}"
        self.password_file = self.folder / "passwords.json"
        self._home = home
        self._settings = settings
        self._metadata = Cluster(self.folder / "postgres", "airflow")
        self._components: dict[str, subprocess.Popen[bytes]] = {}

    @property
    def password(self) -> str:
        return self._secret(self.password_file, USER)

    def command(self, arguments: Sequence[str]) -> int:
        """Runs Airflow's own command line against this Airflow, and returns its exit status."""
        was_running = self._metadata.is_running()
        try:
            self._prepare()
            return subprocess.call(airflow_command(arguments), env=self._environment())
        finally:
            if not was_running:
                with self._lock("serving", wait=False) as unused:
                    if unused:
                        self._metadata.stop()

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Starts Airflow, enters the block when its UI answers, and stops all its processes afterwards."""
        with ExitStack() as stack:
            if not stack.enter_context(self._lock("serving", wait=False)):
                raise IndexerError(f"Airflow is already running from {self.folder}.")
            self._check_port()
            stack.callback(self._metadata.stop)
            self._prepare()
            stack.callback(self._stop_components)
            for component in COMPONENTS:
                with (self.folder / f"{component[0]}.log").open("wb") as output:
                    self._components[component[0]] = subprocess.Popen(
                        airflow_command(component), env=self._environment(), cwd=self.folder, process_group=0,
                        stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                        preexec_fn=partial(end_with_parent, signal.SIGTERM),
                    )  # fmt: skip
            deadline = time.monotonic() + START_SECONDS
            while not self._is_healthy():
                self.check()
                if time.monotonic() > deadline:
                    raise IndexerError(f"Airflow did not come up; see the logs in {self.folder}.")
                time.sleep(0.5)
            yield

    def check(self) -> None:
        """Raises IndexerError if one of Airflow's processes has stopped."""
        for name, process in self._components.items():
            if process.poll() is not None:
                raise IndexerError(f"Airflow's {name} has stopped; see {self.folder / name}.log.")

    def _environment(self) -> dict[str, str]:
        """Returns Airflow's variables. The user's own override ours, except for those that keep Airflow private."""
        settings = self._settings
        keys = self.folder / "keys.json"
        defaults = {
            "AIRFLOW__CORE__DAGS_FOLDER": DAGS,
            "AIRFLOW__CORE__PLUGINS_FOLDER": DAGS / "plugins",
            "AIRFLOW__CORE__LOAD_EXAMPLES": False,
            "AIRFLOW__CORE__DEFAULT_TIMEZONE": "system",
            "AIRFLOW__CORE__EXECUTOR": "LocalExecutor",
            "AIRFLOW__CORE__PARALLELISM": settings.airflow.workers + 3,
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": f"{USER}:admin",
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": self.password_file,
            "AIRFLOW__API_AUTH__JWT_SECRET": self._secret(keys, "jwt"),
            "AIRFLOW__API__SECRET_KEY": self._secret(keys, "api"),
            "AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT": 60,  # the server shares its cores with the indexing
            "AIRFLOW__API__INSTANCE_NAME": "Surgical video index",
            "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": 600,
            "AIRFLOW__DAG_PROCESSOR__STALE_DAG_THRESHOLD": 1800,
            "INDEXER_AIRFLOW_POOL": POOL,
            "INDEXER_AIRFLOW_SCHEDULE": settings.nightly.schedule,
        }
        fixed = {
            "AIRFLOW_HOME": self.folder,
            "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": self._metadata.url.replace("postgresql:", "postgresql+psycopg2:"),
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": False,
            "AIRFLOW__CORE__EXECUTION_API_SERVER_URL": f"{self.address}/execution/",
            "AIRFLOW__API__HOST": "127.0.0.1",
            "AIRFLOW__API__PORT": settings.airflow.port,
            "INDEXER_HOME": self._home,
            "INDEXER_CONFIG": config_path() or "",
            "INDEXER_AIRFLOW_PRIVATE_DATABASE": "" if database_url() else "1",
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', os.defpath)}",
        }
        environment = defaults | dict(os.environ) | fixed | proxy_exceptions(os.environ)
        return {key: str(value) for key, value in environment.items()}

    def _secret(self, file: Path, name: str) -> str:
        """Returns a secret from the file, and creates it the first time."""
        with self._lock("secrets"):
            known = json.loads(file.read_text()) if file.exists() else {}
            if name not in known:
                known[name] = secrets.token_hex(8 if name == USER else 32)
                with replacing(file) as unfinished:
                    unfinished.write_text(json.dumps(known))
        return str(known[name])

    @contextmanager
    def _lock(self, name: str, *, wait: bool = True) -> Iterator[bool]:
        """Yields whether this process holds the lock. With `wait`, it always does."""
        make_private_folder(self.folder)
        with (self.folder / f".{name}.lock").open("w") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                held = True
            except BlockingIOError:
                held = False
            yield held

    def _prepare(self) -> None:
        """Starts Airflow's database, and sets it up if Airflow's version or the number of workers is new."""
        self._secret(self.password_file, USER)
        slots = str(self._settings.airflow.workers)
        marker = self.folder / "prepared"
        wanted = f"{version('apache-airflow')} {slots}"
        with self._lock("preparing"):
            is_prepared = self._metadata.exists and marker.exists() and marker.read_text() == wanted
            self._metadata.start()
            if is_prepared:
                return
            log.info("Preparing Airflow's own database.")
            pool = ["pools", "set", POOL, slots, "One slot for each indexing worker"]
            for step in (["db", "migrate"], pool, ["dags", "reserialize"]):
                done = subprocess.run(airflow_command(step), env=self._environment(), capture_output=True, text=True)
                if done.returncode:
                    raise IndexerError(f"`airflow {' '.join(step[:2])}` failed:\n{(done.stdout + done.stderr)[-3000:]}")
            marker.write_text(wanted)

    def _check_port(self) -> None:
        try:
            socket.create_server(("127.0.0.1", self._settings.airflow.port)).close()
        except OSError as error:
            raise IndexerError(f"Cannot listen on {self.address}: {error.strerror}. Set airflow.port.") from error

    def _is_healthy(self) -> bool:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(f"{self.address}/api/v2/monitor/health", timeout=5) as answer:
                health = json.load(answer)
        except OSError:
            return False
        return all(health[part]["status"] == "healthy" for part in ("scheduler", "dag_processor"))

    def _stop_components(self) -> None:
        family = []
        for component in self._components.values():
            with suppress(psutil.NoSuchProcess):
                leader = psutil.Process(component.pid)
                family += [leader, *leader.children(recursive=True)]
        for process in reversed(family):
            with suppress(psutil.NoSuchProcess):
                process.terminate()
        _, still_alive = psutil.wait_procs(family, timeout=STOP_SECONDS)
        for process in still_alive:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        for component in self._components.values():
            component.wait()


def proxy_exceptions(environment: Mapping[str, str]) -> dict[str, str]:
    """Returns `no_proxy` in each spelling, with loopback added, so that Airflow's tokens never go to a proxy.

    Libraries disagree on which spelling wins, so all spellings get the same value.
    """
    spellings = {"no_proxy", "NO_PROXY"} | {name for name in environment if name.lower() == "no_proxy"}
    hosts = ["127.0.0.1", "localhost"]
    for name in sorted(spellings):
        hosts += environment.get(name, "").replace(",", " ").split()
    # Some libraries understand * only when it stands alone.
    value = "*" if "*" in hosts else ",".join(dict.fromkeys(hosts))
    return dict.fromkeys(spellings, value)


def airflow_command(arguments: Sequence[str]) -> list[str]:
    """Returns the command line that runs Airflow with this Python."""
    return [sys.executable, "-P", "-m", "airflow", *arguments]
