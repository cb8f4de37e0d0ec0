"""The indexer's two DAGs. Copy this one file into your Airflow 3's DAG folder; it imports nothing else.

Each task runs `indexer task STEP`, which may live in an environment of its own. These variables are read:

    INDEXER_COMMAND           the indexer, if it is neither beside Airflow's Python nor on the PATH
    INDEXER_AIRFLOW_POOL      a pool with one slot for each worker; without it, one batch runs at a time
    INDEXER_AIRFLOW_QUEUE     the Celery queue of the workers that have the archive and the indexer
    INDEXER_AIRFLOW_SCHEDULE  when index_nightly starts, as cron
"""

import json
import logging
import os
import shlex
import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from urllib.parse import quote, urlencode

import pendulum
from airflow.sdk import (
    Asset,
    Connection,
    CronDataIntervalTimetable,
    CronTriggerTimetable,
    Param,
    conf,
    dag,
    get_current_context,
    task,
)
from airflow.sdk.exceptions import AirflowFailException, AirflowNotFoundException, AirflowSkipException
from pendulum.tz.local_timezone import get_local_timezone

Json = dict[str, Any]

CONNECTION = "indexer_db"
TRANSIENT_ERROR = 75  # the indexer's exit status when another try may succeed
INDEX = Asset("surgical_video_index")
POOL = os.environ.get("INDEXER_AIRFLOW_POOL")
ZONE = conf.get("core", "default_timezone")
TIMEZONE = get_local_timezone() if ZONE == "system" else pendulum.Timezone("UTC" if ZONE.lower() == "utc" else ZONE)
RECENT_PRIORITY, BACKLOG_PRIORITY, BACKFILL_PRIORITY, BOOKKEEPING_PRIORITY = 100, 10, 1, 1000

COMMON: Json = {
    "start_date": pendulum.datetime(1990, 1, 1, tz=TIMEZONE),
    "catchup": False,
    "tags": ["indexer"],
    "default_args": {
        "retries": 3,
        "retry_delay": timedelta(seconds=30),
        "weight_rule": "absolute",
        "priority_weight": BOOKKEEPING_PRIORITY,
        "queue": os.environ.get("INDEXER_AIRFLOW_QUEUE") or conf.get("operators", "default_queue"),
    },
}
RETRY = Param(
    False,
    type="boolean",
    title="Try files that were set aside",
    description="They are otherwise left alone until they change.",
)
WHEN_RED = """
### When a run is red

Read the log of **Summarise**, then that of the failed task. Nothing is lost: once the cause is put right,
trigger a run or wait for the next, and each video resumes where it stopped.

| The log says | Do this |
|---|---|
| No database is configured | Add the Connection `indexer_db`. |
| The database is not available | Check the server. The task has already tried again. |
| Archive root 1 is empty, or cannot be read | Mount the share. No rows were removed. |
| A row of the case list | Put that row right. The videos were indexed, and are grouped by the next run. |
| The disk has ... free | Free space, for example with `indexer purge`. |

A broken video does not turn a run red. It is set aside, and **Summarise** lists it with its cause.
Logs name files by id only, because paths hold patients' names; `indexer status` gives the paths.
"""

log = logging.getLogger(__name__)


def database_environment() -> dict[str, str]:
    """Returns the variable that gives the indexer the database of the Airflow Connection, if there is one."""
    try:
        server = Connection.get(CONNECTION)
    except AirflowNotFoundException:
        if os.environ.get("INDEXER_DATABASE_URL") or os.environ.get("INDEXER_AIRFLOW_PRIVATE_DATABASE"):
            return {}
        raise AirflowFailException(
            f"No database is configured. Add a PostgreSQL Connection with the id {CONNECTION}."
        ) from None
    options = {"host": server.host, "port": server.port, **server.extra_dejson}
    login, password, name = (quote(part or "", safe="") for part in (server.login, server.password, server.schema))
    query = urlencode({key: value for key, value in options.items() if value})
    return {"INDEXER_DATABASE_URL": f"postgresql://{login}:{password}@/{name}?{query}"}


def indexer_command() -> list[str]:
    """Returns the command line that starts the indexer on this worker."""
    if configured := shlex.split(os.environ.get("INDEXER_COMMAND", "")):
        return configured
    beside_python = Path(sys.executable).with_name("indexer")
    return [str(beside_python) if beside_python.exists() else "indexer"]


def run_step(step: str, **arguments: object) -> Json:
    """Runs `indexer task STEP` and returns its answer. Airflow retries only after a transient error or a kill."""
    inherited = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "PYTHONHOME")}
    environment = inherited | database_environment()
    with TemporaryFile("w+") as question, TemporaryFile("w+") as answer:
        json.dump(arguments, question)
        question.seek(0)
        try:
            process = subprocess.Popen(
                [*indexer_command(), "task", step],
                stdin=question,
                stdout=answer,
                stderr=subprocess.PIPE,
                text=True,
                env=environment,
            )
        except OSError as error:
            raise AirflowFailException(
                f"Cannot run the indexer: {error}. Set INDEXER_COMMAND on this worker."
            ) from None
        last_line = relay_messages(process)
        if process.returncode == TRANSIENT_ERROR or process.returncode < 0:
            raise RuntimeError(f"The indexer ended with status {process.returncode}: {last_line}")
        if process.returncode:
            raise AirflowFailException(last_line)
        answer.seek(0)
        return dict(json.load(answer))


def relay_messages(process: subprocess.Popen[str]) -> str:
    """Logs the process's messages until it ends, and returns the last."""
    line = ""
    with process:
        try:
            for line in process.stderr or ():
                log.info("%s", line.rstrip())
        except BaseException:
            process.kill()
            raise
    return line.rstrip()


def discover(**selection: object) -> list[Json]:
    """Finds the videos to index, and returns the batches that come first. Later tasks get the rest by XCom."""
    context = get_current_context()
    plan = run_step("discover", retry=context["params"]["retry_set_aside"], **selection)
    context["ti"].xcom_push("found", plan["found"])
    context["ti"].xcom_push("backlog", plan["backlog"] if context["params"].get("backlog") else [])
    return list(plan["first"])


def discovered(key: str) -> Any:
    """Returns a value that the discovery task has stored."""
    return get_current_context()["ti"].xcom_pull(task_ids="discover", key=key)


@task(
    map_index_template="{{ label }}",
    pool=POOL or "default_pool",
    max_active_tis_per_dag=None if POOL else 1,
)
def index(batch: Json) -> Json:
    """Indexes one batch of videos, unless its deadline has passed."""
    get_current_context()["label"] = batch["label"]  # type: ignore[typeddict-unknown-key]
    if batch["deadline"] and time.time() >= batch["deadline"]:
        raise AirflowSkipException("The backlog's hours are over. It continues the next night.")
    return run_step("index", recipe=batch["recipe"], videos=batch["videos"], deadline=batch["deadline"])


@task(task_display_name="Summarise", trigger_rule="all_done")
def summarise() -> Json:
    """Logs what the run has done, and fails if discovery met a problem that needs a person."""
    found = discovered("found")
    if not found:
        raise AirflowFailException("Nothing was indexed, because discovery failed. See its log.")
    videos = [video for batch in discovered("return_value") + discovered("backlog") for video in batch["videos"]]
    night = found.pop("night", None)
    summary = found | run_step("summarise", recipe=found["recipe"], videos=videos, night=night)
    log.info(
        "Indexed {indexed} of {planned} videos. The archive has {files} files: {waiting_in_archive} videos waiting, "
        "{set_aside_in_archive} files set aside, {partly_indexed_in_archive} damaged in part, "
        "{still_growing} still being written, {newly_missing} newly missing.".format(**summary)
    )
    for file in summary["problems"]:
        log.warning("File %s: %s", file["file_id"], file["cause"])
    if found["faults"]:
        raise AirflowFailException(" ".join(found["faults"]))
    return dict(summary)


# A failed task before it stops this last task too, which keeps the run red.
@task(task_display_name="Publish the index", trigger_rule="none_failed", outlets=[INDEX])
def publish() -> None:
    """Marks the index Asset as updated, so that DAGs that depend on it start."""
    get_current_context()["outlet_events"][INDEX].extra = {"recipe": discovered("found")["recipe"]}


@dag(
    **COMMON,
    schedule=CronTriggerTimetable(os.environ.get("INDEXER_AIRFLOW_SCHEDULE", "0 1 * * *"), timezone=TIMEZONE),
    description="Index the last days' recordings, then work on the backlog until morning.",
    max_active_runs=2,  # a backlog that was started by day must not hold up the night's run
    params={
        "recent_days": Param(
            None,
            type=["null", "integer"],
            minimum=0,
            maximum=36500,
            title="Days that come first",
            description="Leave it empty for the configured number: 14, unless changed.",
        ),
        "backlog": Param(True, type="boolean", title="Then work on the backlog"),
        "retry_set_aside": RETRY,
    },
    doc_md="""
## Nightly indexing

Finds new, changed, moved and deleted files below the configured roots. Recordings of the last 14 days are
indexed first, and to the end. Older ones follow, newest first, until `nightly.backlog_until` (06:00); the next
run takes them up where they stopped. Then the Asset `surgical_video_index` is published.
"""
    + WHEN_RED,
)
def index_nightly() -> None:
    @task(task_id="discover", task_display_name="Find new and changed files")
    def discover_recent() -> list[Json]:
        context = get_current_context()
        run = context["dag_run"]
        # A run that starts late must still stop in the morning. The very first run works at any hour.
        on_schedule = run.run_type == "scheduled" and context["prev_start_date_success"]
        due = run.run_after.timestamp() if on_schedule else None
        return discover(recent_days=context["params"]["recent_days"], due=due)

    @task(task_display_name="List the backlog")
    def list_backlog() -> list[Json]:
        return list(discovered("backlog"))

    recent, backlog = discover_recent(), list_backlog()
    recent >> backlog
    indexing = [
        index.override(task_id=name, task_display_name=title, priority_weight=priority).expand(batch=batches)
        for name, title, priority, batches in [
            ("index_recent", "Index recent videos", RECENT_PRIORITY, recent),
            ("index_backlog", "Index the backlog", BACKLOG_PRIORITY, backlog),
        ]
    ]
    indexing >> summarise()
    indexing >> publish()


@dag(
    **COMMON,
    schedule=CronDataIntervalTimetable("0 0 * * *", timezone=TIMEZONE),
    description="Index the recordings of chosen days, at low priority.",
    max_active_runs=3,
    params={
        "first_day": Param(
            None,
            type=["null", "string"],
            format="date",
            title="First recording day",
            description="For a single run. Leave both days empty in a backfill.",
        ),
        "last_day": Param(None, type=["null", "string"], format="date", title="Last recording day, if not the first"),
        "retry_set_aside": RETRY,
    },
    doc_md="""
## Indexing by recording date

Its tasks give way to those of `index_nightly`. Days are those of Airflow's default time zone. While it is
switched on, it also does each day as that day ends; choose **Drain** in the form to run only what you ask for.

- **Trigger, then Backfill** makes one run for each day of a range. To do days again, choose **All Runs**.
- **Trigger, then Single Run** does the days given in the form in one run, which is quicker for a long range.

Videos that are already indexed are skipped.
"""
    + WHEN_RED,
)
def index_by_date() -> None:
    @task(task_id="discover", task_display_name="Find the days' videos")
    def discover_days() -> list[Json]:
        context = get_current_context()
        first, last = context["params"]["first_day"], context["params"]["last_day"]
        logical_date = context.get("logical_date")
        if logical_date and not first and not last:
            first = str(logical_date.astimezone(TIMEZONE).date())
        if not first or (last or first) < first:
            raise AirflowFailException("Give a first recording day, and a last one that is not before it.")
        days = date.fromisoformat(first), date.fromisoformat(last or first) + timedelta(days=1)
        return discover(between=[pendulum.datetime(*day.timetuple()[:3], tz=TIMEZONE).isoformat() for day in days])

    indexing = index.override(task_display_name="Index videos", priority_weight=BACKFILL_PRIORITY)
    indexing.expand(batch=discover_days()) >> [summarise(), publish()]


index_nightly()
index_by_date()
