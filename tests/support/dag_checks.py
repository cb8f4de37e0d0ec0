"""Checks of the DAG file that need Airflow's modules but no server.

test_own_airflow.py runs them in one process of their own, because importing Airflow is slow and takes over logging.
"""

import itertools
import json
import os
import runpy
import sys
from datetime import date, timedelta
from unittest import mock
from urllib.parse import parse_qsl, urlsplit

import pendulum
import pytest
from airflow.dag_processing.dagbag import DagBag
from airflow.providers.postgres.hooks.postgres import PostgresHook
from airflow.sdk.exceptions import AirflowFailException
from airflow.serialization.serialized_objects import DagSerialization

BAG = DagBag()
assert not BAG.import_errors, BAG.import_errors
PATH = BAG.dags["index_nightly"].fileloc
FILE = sys.modules[BAG.dags["index_nightly"].task_dict["summarise"].python_callable.__module__]
ZONES = ["Europe/Berlin", "America/New_York", "America/Santiago", "Asia/Kolkata", "Pacific/Auckland", "UTC"]
# Most are just before a change of daylight saving in one of the zones. Santiago's skips midnight.
FIRST_DAYS = [date(2024, *day) for day in [(3, 9), (3, 14), (3, 30), (4, 5), (9, 7), (9, 28), (10, 26), (11, 2)]]


def midnight(day, zone):
    return pendulum.datetime(day.year, day.month, day.day, tz=zone).in_timezone("UTC")


def requests_for_three_days():
    """Yields the server's zone, the days, and their four midnights in a browser's zone up to 11 hours away."""
    for server, browser, first in itertools.product(ZONES, ZONES, FIRST_DAYS):
        days = [first + timedelta(days=number) for number in range(4)]
        if abs(midnight(first, server) - midnight(first, browser)).in_hours() < 11:
            yield server, days[:3], [midnight(day, browser) for day in days]


def check_policy():
    assert set(BAG.dags) == {"index_nightly", "index_by_date"}
    for dag in BAG.dags.values():
        assert "When a run is red" in dag.doc_md and dag.description and not dag.catchup
        assert dag.params and all(dag.params.get_param(name).schema["title"] for name in dag.params)
        (last,) = dag.leaves
        assert last.outlets and last.trigger_rule == "none_failed" and last.upstream_task_ids == {"summarise"}
        for task in dag.tasks:
            assert task.retries and task.task_display_name != task.task_id and task.pool == "default_pool"
    nightly, by_date = BAG.dags["index_nightly"].task_dict, BAG.dags["index_by_date"].task_dict
    recent, backlog, backfill = nightly["index_recent"], nightly["index_backlog"], by_date["index"]
    assert nightly["discover"].priority_weight > recent.priority_weight > backlog.priority_weight
    assert backlog.priority_weight > backfill.priority_weight
    (row,) = [line for line in BAG.dags["index_by_date"].doc_md.splitlines() if "A row of the case list" in line]
    assert "run those days again" in row and "were indexed" not in row


def check_backfills_do_and_name_the_days_that_were_asked_for():
    dag = DagSerialization.from_dict(DagSerialization.to_dict(BAG.dags["index_by_date"]))
    for server, days, midnights in requests_for_three_days():
        dag.timetable = type(dag.timetable)("0 0 * * *", server)
        # The last day as the command line gives it, and as the form does.
        for last in (midnights[2], midnights[3].subtract(microseconds=1000)):
            runs = list(dag.iter_dagrun_infos_between(midnights[0], last))
            assert [run.run_after.date() for run in runs] == days, (server, midnights, last)
            with mock.patch.object(FILE, "TIMEZONE", pendulum.timezone(server)):
                assert [FILE.days_of_interval(*run.data_interval) for run in runs] == [(day, day) for day in days]


def check_data_intervals_given_by_hand():
    for server, days, midnights in requests_for_three_days():
        with mock.patch.object(FILE, "TIMEZONE", pendulum.timezone(server)):
            for end in (midnights[3], midnights[3].subtract(minutes=1)):
                assert FILE.days_of_interval(midnights[0], end) == (days[0], days[2]), (server, midnights)
            afternoon = midnight(days[0], server).add(hours=14)
            for hours, last in [(0, days[0]), (3, days[0]), (44, days[2])]:
                assert FILE.days_of_interval(afternoon, afternoon.add(hours=hours)) == (days[0], last)


def check_only_libpq_s_extras_reach_it():
    def environment_for(password, **extra):
        fields = {"conn_type": "postgres", "host": "db", "login": "indexer", "password": password, "extra": extra}
        with mock.patch.dict(os.environ, AIRFLOW_CONN_INDEXER_DB=json.dumps(fields)):
            return FILE.database_environment()

    theirs = dict.fromkeys(PostgresHook.ignored_extra_options, "x") | {"sqlalchemy_query": {"sslmode": "require"}}
    (url,) = environment_for("secret", keepalives=0, **theirs).values()
    assert dict(parse_qsl(urlsplit(url).query)) == {"host": "db", "sslmode": "require", "keepalives": "0"}
    with mock.patch.object(FILE, "get_current_context"), pytest.raises(AirflowFailException, match="with IAM"):
        environment_for(None, iam=True)
    with mock.patch.dict(os.environ, INDEXER_DATABASE_URL="postgresql://the.workers/own"):
        assert FILE.database_environment() == {}


def check_the_summary_is_short_and_names_videos_as_the_logs_do():
    problems = [{"file_id": 160, "video_id": 71, "cause": "cut off"}] * 200
    totals = dict.fromkeys(FILE.TOTALS, 0) | {"indexed": 1, "planned": 2, "files": 1200, "problems": problems}
    lines = FILE.summary_lines(totals)
    assert lines[1:3] == ["Files in the archive: 1,200", "Video 71: cut off"] and len(lines) < 15


def check_an_older_airflow_is_told_which_version_it_needs():
    before_3_2 = mock.Mock(spec=["Asset", "Connection", "Param", "dag", "get_current_context", "task"])
    with mock.patch.dict(sys.modules, {"airflow.sdk": before_3_2}), pytest.raises(ImportError, match=r"3\.2 or later"):
        runpy.run_path(PATH)


for name, check in list(globals().items()):
    if name.startswith("check_"):
        check()
        print("Passed:", name)
