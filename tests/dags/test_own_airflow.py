"""The DAG file in an Airflow that a hospital runs itself, where the indexer cannot be imported."""

import json
import shutil
import subprocess
import sys

import pytest

from indexer.utils.packaged import DAGS
from tests.support.needs import ROOT
from tests.support.site import INDEXER

WITHOUT_US = """
import sys
sys.modules.update(dict.fromkeys(["indexer", "torch", "av", "decord", "openvino", "cv2", "pycocotools", "timm"]))
"""
POLICY = """
from airflow.dag_processing.dagbag import DagBag
bag = DagBag()
assert not bag.import_errors, bag.import_errors
assert set(bag.dags) == {"index_nightly", "index_by_date"}
for dag in bag.dags.values():
    assert "When a run is red" in dag.doc_md and dag.description and not dag.catchup
    assert dag.params and all(dag.params.get_param(name).schema["title"] for name in dag.params)
    assert any(task.trigger_rule != "all_done" for task in dag.leaves)
    for task in dag.tasks:
        assert task.retries and task.task_display_name != task.task_id and task.pool == "default_pool"
nightly, by_date = bag.dags["index_nightly"].task_dict, bag.dags["index_by_date"].task_dict
recent, backlog, backfill = nightly["index_recent"], nightly["index_backlog"], by_date["index"]
assert recent.priority_weight > backlog.priority_weight > backfill.priority_weight
"""
COMMAND_LINE = "from airflow.__main__ import main; main()"


@pytest.fixture
def in_airflow(site):
    shutil.copytree(DAGS, site.folder / "theirs/dags")
    site.env |= {"AIRFLOW_HOME": str(site.folder / "theirs"), "AIRFLOW__CORE__LOAD_EXAMPLES": "false"}
    site.env["INDEXER_COMMAND"] = f"env '{INDEXER}'"

    def run(program, *arguments):
        command = [sys.executable, "-c", WITHOUT_US + program, *arguments]
        done = subprocess.run(command, env=site.env, capture_output=True, text=True, timeout=300)
        return done.returncode, done.stdout + done.stderr

    return run


def test_the_dags_parse_and_follow_our_policy(in_airflow):
    status, output = in_airflow(POLICY)
    assert status == 0, output


def test_the_database_comes_from_a_connection_and_never_from_a_private_cluster(site, in_airflow, new_site):
    site.add("a.mp4")
    assert in_airflow(COMMAND_LINE, "db", "migrate")[0] == 0
    status, output = in_airflow(COMMAND_LINE, "dags", "test", "index_nightly")
    assert status and "No database is configured. Add a PostgreSQL Connection with the id indexer_db" in output

    with new_site() as server:
        server.cluster.start()
        fields = {"host": str(server.cluster.socket_folder), "login": "indexer", "password": "p@ss/w%rd"}
        site.env["AIRFLOW_CONN_INDEXER_DB"] = json.dumps({"conn_type": "postgres", "schema": "indexer", **fields})
        status, output = in_airflow(COMMAND_LINE, "dags", "test", "index_nightly")
        assert status == 0, output
        assert server.indexed() == {"a.mp4"} and "p@ss" not in output
    assert not site.cluster.exists


def test_the_gpu_configuration_chains_detection_recovery_and_mask_r_cnn(site, in_airflow, untrained_mask_rcnn):
    site.add("a.mp4")
    site.run("index")
    before = site.rows()
    shutil.copytree(untrained_mask_rcnn, site.folder / "models/mask-rcnn-trained")
    configuration = (ROOT / "config/gpu.toml").read_text().replace("../models", "./models").replace('"cuda"', '"auto"')
    (site.folder / "indexer.toml").write_text(f'archive = {{roots = "archive", settle_seconds = 0}}\n{configuration}')
    site.env["INDEXER_DATABASE_URL"] = site.url()
    assert in_airflow(COMMAND_LINE, "db", "migrate")[0] == 0
    status, output = in_airflow(COMMAND_LINE, "dags", "test", "index_nightly")
    assert status == 0 and "model mask-rcnn" in output, output
    site.run("promote", 2)
    after = site.rows()
    assert after["usage"] == before["usage"] and len(after["masks"]) == len(before["masks"]) > 0
    assert after["masks"] != before["masks"]
