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
COMMAND_LINE = "from airflow.__main__ import main; main()"


@pytest.fixture
def in_airflow(site):
    (site.folder / "theirs/dags").mkdir(parents=True)
    shutil.copy(DAGS / "indexer_dags.py", site.folder / "theirs/dags")
    site.env |= {"AIRFLOW_HOME": str(site.folder / "theirs"), "AIRFLOW__CORE__LOAD_EXAMPLES": "false"}
    site.env |= {"INDEXER_COMMAND": f"env '{INDEXER}'", "AIRFLOW__CORE__DEFAULT_TIMEZONE": "America/New_York"}

    def run(program, *arguments):
        command = [sys.executable, "-c", WITHOUT_US + program, *arguments]
        done = subprocess.run(command, env=site.env, capture_output=True, text=True, timeout=300)
        return done.returncode, done.stdout + done.stderr

    return run


def test_the_dags_parse_and_pass_the_checks_that_need_no_server(site, in_airflow):
    shutil.copytree(DAGS / "plugins", site.folder / "theirs/plugins")
    checks = ROOT / "tests/support/dag_checks.py"
    status, output = in_airflow("import runpy; runpy.run_path(sys.argv[1])", checks)
    assert status == 0 and output.count("Passed: check_") == checks.read_text().count("def check_"), output


def test_the_dag_file_alone_runs_the_gpu_configuration_into_a_connection_s_database(
    site, in_airflow, new_site, untrained_mask_rcnn
):
    """That configuration chains detection, recovery and Mask R-CNN. A private cluster is never started."""
    site.add("a.mp4", recorded="2024-03-10 23:30-04:00")
    assert in_airflow(COMMAND_LINE, "db", "migrate")[0] == 0
    status, output = in_airflow(COMMAND_LINE, "dags", "test", "index_nightly")
    assert status and "No database is configured. Add a PostgreSQL Connection with the id indexer_db" in output

    shutil.copytree(untrained_mask_rcnn, site.folder / "models/mask-rcnn-trained")
    configuration = (ROOT / "config/gpu.toml").read_text().replace("../models", "./models").replace('"cuda"', '"auto"')
    (site.folder / "indexer.toml").write_text(f'archive = {{roots = "archive", settle_seconds = 0}}\n{configuration}')
    with new_site() as server:
        server.run("index", site.archive)
        before = server.rows()
        fields = {"host": str(server.cluster.socket_folder), "login": "indexer", "password": "p@ss/w%rd"}
        fields |= {"conn_type": "postgres", "schema": "indexer", "extra": {"cursor": "dictcursor", "iam": False}}
        site.env["AIRFLOW_CONN_INDEXER_DB"] = json.dumps(fields)
        status, output = in_airflow(COMMAND_LINE, "dags", "test", "index_by_date", "2024-03-10")
        assert status == 0 and "model mask-rcnn" in output and "p@ss" not in output, output
        assert "The plugin indexer_timetable.py is not installed" in output
        server.run("promote", 2)
        after = server.rows()
    assert after["usage"] == before["usage"] and len(after["masks"]) == len(before["masks"]) > 0
    assert after["masks"] != before["masks"] and not site.cluster.exists
