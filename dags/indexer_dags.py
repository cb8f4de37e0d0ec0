"""The indexer's two DAGs, for Airflow 3.2 or later.

Copy this file into Airflow's DAG folder, and plugins/indexer_timetable.py into its plugins folder.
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
from datetime import date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NoReturn
from urllib.parse import quote, urlencode

import pendulum
from pendulum.tz.local_timezone import get_local_timezone

try:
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
except ImportError as error:
    raise ImportError("The indexer's DAGs need Airflow 3.2 or later.") from error

try:
    from indexer_timetable import RecordingDays

    HAS_PLUGIN = True
except ModuleNotFoundError:
    HAS_PLUGIN = False

Json = dict[str, Any]

CONNECTION = "indexer_db"
TRANSIENT_ERROR = 75  # the indexer's exit status when another try may succeed
INDEX = Asset("surgical_video_index")
POOL = os.environ.get("INDEXER_AIRFLOW_POOL")
ZONE = conf.get("core", "default_timezone")
TIMEZONE = get_local_timezone() if ZONE == "system" else pendulum.Timezone("UTC" if ZONE.lower() == "utc" else ZONE)
RECENT_PRIORITY, BACKLOG_PRIORITY, BACKFILL_PRIORITY, BOOKKEEPING_PRIORITY = 100, 10, 1, 1000
MAX_LISTED_PROBLEMS = 10
# What Airflow's own hooks read from a Connection. libpq refuses an option that it does not know.
AIRFLOW_EXTRAS = {
    *("cursor", "iam", "redshift", "redshift-serverless", "cluster-identifier", "workgroup-name"),
    *("aws_conn_id", "azure_conn_id", "sqlalchemy_scheme", "sqlalchemy_query", "dialect", "placeholder"),
    *("insert_statement_format", "replace_statement_format", "escape_word_format", "escape_column_names"),
}
# The summary's lines about the whole archive. A line is left out if its number is 0.
TOTALS = {
    "files": "Files in the archive",
    "waiting_in_archive": "Videos still waiting",
    "set_aside_in_archive": "Files set aside",
    "partly_indexed_in_archive": "Files damaged in part",
    "still_growing": "Files still being written",
    "newly_missing": "Files newly missing",
}

COMMON: Json = {
    "start_date": pendulum.datetime(1990, 1, 1, tz=TIMEZONE),
    "catchup": False,
    "tags": ["indexer"],
    "default_args": {
        "retries": 3,
        "retry_delay": timedelta(seconds=30),
        # The short tasks take a slot too. They then wait in the scheduler, which has no time limit, and not in
        # Celery's queue, where they would pass `task_queued_timeout` behind a long batch.
        "pool": POOL or "default_pool",
        "weight_rule": "absolute",
        "priority_weight": BOOKKEEPING_PRIORITY,
        "queue": os.environ.get("INDEXER_AIRFLOW_QUEUE") or conf.get("operators", "default_queue"),
    },
}
RETRY = Param(
    False,
    type="boolean",
    title="Try files that were set aside",
    description="They are otherwise left alone until they change. "
    'In a backfill, also tick "Override parameters on existing runs", or Airflow ignores this.',
)
WHEN_RED = """
### When a run is red

The log of **Summarise** gives each cause on a line of its own. A red run publishes no Asset event. Nothing is lost:
once the cause is put right, {again}, and each video resumes where it stopped.

| The log says | Do this |
|---|---|
| No database is configured | Add the Connection `indexer_db`. |
| The database is not available | Check the server. The task has already tried again. |
| Archive root 1 is empty, or cannot be read | Mount the share. No rows were removed. |
| A row of the case list | Put that row right. {case_list} |
| The disk has ... free | Free space, for example with `indexer purge`. |

A broken video does not turn a run red. It is set aside, and **Summarise** lists it with its cause. Logs hold no paths,
because paths hold patients' names. `indexer locate video 71` gives the path of "Video 71".
"""
WITHOUT_PLUGIN = (
    "The plugin indexer_timetable.py is not installed. Without it, a backfill does the right days only if the "
    f"browser's time zone is set to {TIMEZONE.name}, and each run is named after the end of its day."
)

log = logging.getLogger(__name__)


def fail(*causes: str, may_retry: bool = False) -> NoReturn:
    """Fails the task. Each cause gets a line of its own in the log, and is stored for the summary."""
    for cause in causes:
        log.error("%s", cause)
    get_current_context()["ti"].xcom_push("causes", list(causes))
    raise (RuntimeError if may_retry else AirflowFailException)(" ".join(causes)) from None


def database_environment() -> dict[str, str]:
    """Returns the variable that gives the indexer the database of the Airflow Connection, if there is one."""
    try:
        server = Connection.get(CONNECTION)
    except AirflowNotFoundException:
        if os.environ.get("INDEXER_DATABASE_URL") or os.environ.get("INDEXER_AIRFLOW_PRIVATE_DATABASE"):
            return {}
        fail(f"No database is configured. Add a PostgreSQL Connection with the id {CONNECTION}.")
    extras = server.extra_dejson
    if extras.get("iam") and not server.password:
        fail(f"The indexer cannot log in with IAM. Give the Connection {CONNECTION} a password, or remove `iam`.")
    options = {"host": server.host, "port": server.port, **extras.get("sqlalchemy_query", {}), **extras}
    login, password, name = (quote(part or "", safe="") for part in (server.login, server.password, server.schema))
    query = urlencode(
        {key: options[key] for key in options if key not in AIRFLOW_EXTRAS and options[key] not in (None, "")}
    )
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
            fail(f"Cannot run the indexer: {error}. Set INDEXER_COMMAND on this worker.")
        last_line = relay_messages(process).removeprefix("Error: ")
        if process.returncode < 0:
            fail(f"The indexer was killed by signal {-process.returncode}.", may_retry=True)
        if process.returncode:
            fail(last_line, may_retry=process.returncode == TRANSIENT_ERROR)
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


def chosen_days() -> tuple[date, date]:
    """Returns the first and last recording day of a run of `index_by_date`: its form's, or else its data interval's."""
    context = get_current_context()
    first, last, run = context["params"]["first_day"], context["params"]["last_day"], context["dag_run"]
    if first and first <= (last or first):
        return date.fromisoformat(first), date.fromisoformat(last or first)
    if first or last or not (run.logical_date and run.data_interval_start and run.data_interval_end):
        fail("Give a first recording day, and a last one that is not before it.")
    days = days_of_interval(run.data_interval_start, run.data_interval_end)
    if not HAS_PLUGIN:
        log.warning(WITHOUT_PLUGIN)
        # Airflow's own timetable gives a single run the day before its logical date, as if that had been typed.
        logical_day = run.logical_date.astimezone(TIMEZONE).date()
        if days == (logical_day - timedelta(days=1),) * 2:
            return days[0], logical_day
    return days


def days_of_interval(start: datetime, end: datetime) -> tuple[date, date]:
    """Returns the first and the last day of a data interval, whose end is not included."""
    hours = (end.timestamp() - start.timestamp()) / 3600
    # Whole days, give or take daylight saving, run from midnight to midnight in the browser's time zone.
    is_whole_days = hours > 22 and abs(hours - 24 * round(hours / 24)) < 1.1
    margin = timedelta(hours=11, minutes=59) if is_whole_days else timedelta()
    first = (start + margin).astimezone(TIMEZONE).date()
    if is_whole_days:
        return first, first + timedelta(days=round(hours / 24) - 1)
    return first, max(start, end - timedelta(microseconds=1)).astimezone(TIMEZONE).date()


def discover(**selection: object) -> list[Json]:
    """Finds the videos to index, and returns the batches that come first. Later tasks get the rest by XCom."""
    context = get_current_context()
    retry = context["params"]["retry_set_aside"]
    log.info("Files that were set aside are %s.", "tried again" if retry else "left alone")
    plan = run_step("discover", retry=retry, **selection)
    context["ti"].xcom_push("found", plan["found"])
    context["ti"].xcom_push("backlog", plan["backlog"] if context["params"].get("backlog") else [])
    return list(plan["first"])


def discovered(key: str) -> Any:
    """Returns a value that the discovery task has stored."""
    return get_current_context()["ti"].xcom_pull(task_ids="discover", key=key)


@task(map_index_template="{{ label }}", max_active_tis_per_dag=None if POOL else 1)
def index(batch: Json) -> Json:
    """Indexes one batch of videos, unless its deadline has passed."""
    get_current_context()["label"] = batch["label"]  # type: ignore[typeddict-unknown-key]
    if batch["deadline"] and time.time() >= batch["deadline"]:
        raise AirflowSkipException("The backlog's hours are over. It continues the next night.")
    return run_step("index", recipe=batch["recipe"], videos=batch["videos"], deadline=batch["deadline"])


def causes_of_failed_tasks() -> list[str]:
    """Returns why tasks of this run have failed, each cause once."""
    context = get_current_context()
    ti = context["ti"]
    tasks = sorted(set(context["dag"].task_ids) - {ti.task_id})
    if not ti.get_ti_count(ti.dag_id, task_ids=tasks, run_ids=[ti.run_id], states=["failed"]):
        return []
    stored = [cause for causes in ti.xcom_pull(task_ids=tasks, key="causes") for cause in causes or ()]
    return list(dict.fromkeys(stored)) or ["A task failed without giving a cause. Its worker may have died."]


def summary_lines(summary: Json) -> list[str]:
    """Returns the run's result, the archive's totals and its newest problems as a short list."""
    lines = [f"Videos indexed: {summary['indexed']:,} of {summary['planned']:,} planned"]
    lines += [f"{title}: {summary[key]:,}" for key, title in TOTALS.items() if summary[key]]
    for problem in summary["problems"][:MAX_LISTED_PROBLEMS]:
        name = f"Video {problem['video_id']}" if problem["video_id"] else f"File {problem['file_id']}"
        lines.append(f"{name}: {problem['cause']}")
    if len(summary["problems"]) > MAX_LISTED_PROBLEMS:
        lines.append("`indexer status --all` lists the other problems.")
    return lines


@task(task_display_name="Summarise", trigger_rule="all_done")
def summarise(advice: str = "") -> Json:
    """Logs what the run has done. It fails, with the causes and the advice, if anything needs a person."""
    found, causes, summary = discovered("found"), causes_of_failed_tasks(), {}
    if days := discovered("days"):
        log.info("- Recording days: %s", days)
    if found:
        videos = [video for batch in discovered("return_value") + discovered("backlog") for video in batch["videos"]]
        causes += found["faults"]
        night = found.pop("night", None)
        summary = found | run_step("summarise", recipe=found["recipe"], videos=videos, night=night)
        for line in summary_lines(summary):
            log.info("- %s", line)
    if causes or not found:
        fail(*causes or ["Discovery did not run."], *([advice] if advice and days else []))
    return summary


# Summarise fails whenever the run is red. That stops this last task too, which keeps the run red.
@task(task_display_name="Publish the index", trigger_rule="none_failed", outlets=[INDEX])
def publish() -> None:
    """Marks the index Asset as updated, so that DAGs that depend on it start."""
    get_current_context()["outlet_events"][INDEX].extra = {"recipe": discovered("found")["recipe"]}


@dag(
    **COMMON,
    schedule=CronTriggerTimetable(os.environ.get("INDEXER_AIRFLOW_SCHEDULE", "0 1 * * *"), timezone=TIMEZONE),
    description="Index new recordings, then work on the backlog until morning. For a backfill, use index_by_date.",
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

It cannot be backfilled. To index chosen days, use `index_by_date`.
"""
    + WHEN_RED.format(
        again="trigger a run or wait for the next",
        case_list="The videos were indexed, and are grouped by the next run.",
    ),
)
def index_nightly() -> None:
    @task(task_id="discover", task_display_name="Find new and changed files")
    def discover_recent() -> list[Json]:
        context = get_current_context()
        run = context["dag_run"]
        # `allowed_run_types` would refuse it too, but could not say what to use.
        if run.run_type == "backfill":
            fail("index_nightly cannot be backfilled, because it works on the whole archive. Backfill index_by_date.")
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
    indexing >> summarise() >> publish()


@dag(
    **COMMON,
    schedule=(RecordingDays if HAS_PLUGIN else CronDataIntervalTimetable)("0 0 * * *", timezone=TIMEZONE),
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

- **Trigger, then Backfill** makes one run for each day of a range. From and To are both included.
  To do days again, choose **All Runs**. Airflow applies the form's parameters only if you also tick
  **Override parameters on existing runs**.
- **Trigger, then Single Run** does the days given in the form in one run, which is quicker for a long range.
  Without them, it does the days of its data interval, whose end is not included.

Videos that are already indexed are skipped.
"""
    + ("" if HAS_PLUGIN else f"\n**{WITHOUT_PLUGIN}**\n")
    + WHEN_RED.format(
        again="run those days again",
        case_list="Then run those days again: without the list's dates, this run may have missed their videos.",
    ),
)
def index_by_date() -> None:
    @task(task_id="discover", task_display_name="Find the days' videos")
    def discover_days() -> list[Json]:
        first, last = chosen_days()
        days = str(first) if first == last else f"{first} to {last}"
        log.info("Recording days: %s, in the time zone %s.", days, TIMEZONE.name)
        get_current_context()["ti"].xcom_push("days", days)
        limits = first, last + timedelta(days=1)
        return discover(between=[pendulum.datetime(*day.timetuple()[:3], tz=TIMEZONE).isoformat() for day in limits])

    indexing = index.override(task_display_name="Index videos", priority_weight=BACKFILL_PRIORITY)
    advice = "Some of these days' videos may be missing. Put the cause right, and then run these days again."
    indexing.expand(batch=discover_days()) >> summarise(advice) >> publish()


index_nightly()
index_by_date()
