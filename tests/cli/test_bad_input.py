"""Bad arguments and failing output end in a message, for every command."""

import os
import resource
import shutil
import signal
import subprocess
from datetime import UTC, datetime

import click
import pyarrow.parquet
import pytest
from click.testing import CliRunner

from indexer.cli.main import main
from tests.support.drawn_rows import DrawnRows, resting
from tests.support.needs import ROOT
from tests.support.site import INDEXER, wait_for

NOT_UTF8 = os.fsdecode(b"M\xfcller")
PROCEDURE = '=Hernie é, "left"'


@pytest.fixture(scope="module")
def drawn(new_site):
    with new_site() as site:
        site.operation = DrawnRows(site).video([("Hook", resting(range(20)))], 30, procedure=PROCEDURE)
        yield site


@pytest.fixture
def invoke(drawn, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder. Any exception fails the test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("indexer.cli.main.prepare_for_work", lambda: None)  # it would change pytest's own logging

    def run(*arguments, **variables):
        return CliRunner().invoke(main, list(arguments), env=drawn.env | variables, catch_exceptions=False)

    return run


def commands(group=main, words=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, (*words, name))
        else:
            yield (*words, name), command


def test_no_parameter_of_any_command_takes_an_empty_text_or_an_unknown_home(invoke):
    invoke("--help")
    checked = 0
    for words, command in commands():
        for parameter in command.params:
            if getattr(parameter, "is_flag", False) or parameter.type is click.UNPROCESSED:
                continue
            for value in ["", "~nosuchuser/a"] if isinstance(parameter.type, click.Path) else [""]:
                with pytest.raises(click.BadParameter):
                    parameter.type.convert(value, parameter, click.Context(command, info_name=words[-1]))
                checked += 1
    assert checked > 100


@pytest.mark.parametrize("arguments", [("index", ""), ("sql", ""), ("sql", " ; -- x"), ("export", "coco", "--out=")])
def test_an_empty_argument_is_named(invoke, arguments):
    result = invoke(*arguments)
    assert result.exit_code == 2 and "it is empty" in result.stderr


@pytest.mark.parametrize("variable", ["INDEXER_HOME", "INDEXER_CONFIG"])
def test_an_unknown_home_in_a_variable_is_named(invoke, variable):
    assert f"{variable}: there is no home folder for ~nosuch" in invoke("status", **{variable: "~nosuch/a"}).stderr
    assert not os.listdir()


def test_bytes_that_are_not_utf8_are_refused_as_text_and_accepted_in_a_path(invoke, drawn):
    for arguments in (
        ["sql", f"SELECT '{NOT_UTF8}'"],
        ["search", "hook", "--procedure", NOT_UTF8],
        ["interval", drawn.operation, NOT_UTF8, "0", "1"],
    ):
        result = invoke(*arguments)
        assert result.exit_code == 1 and "not UTF-8" in result.stderr
    assert "neither an operation" in invoke("locate", NOT_UTF8).stderr
    os.mkdir(NOT_UTF8)
    for command in ("timeline", "summary"):
        assert invoke("export", command, "--out", f"{NOT_UTF8}/{command}.parquet").exit_code == 0
    assert len(os.listdir(NOT_UTF8)) == 2


@pytest.mark.parametrize(
    "command",
    [
        "export timeline --out a.json",
        "export summary --out a.xlsx",
        "export coco --out a.csv",
        "export clip x --out a.avi",
        "report x --out a.pdf",
        "predict . --out a.csv",
        "evaluate . --page a.json",
    ],
)
def test_an_ending_that_does_not_fit_the_format_is_refused(invoke, command):
    result = invoke(*command.split())
    assert result.exit_code == 2 and "must end in" in result.stderr and not os.listdir()


def test_a_summary_in_parquet_has_the_columns_of_the_csv_with_their_types(invoke, drawn):
    invoke("export", "summary", "--out", "all.PARQUET")
    invoke("export", "summary", "--since", "2030-01-01", "--out", "none.parquet")
    table, empty = pyarrow.parquet.read_table("all.PARQUET"), pyarrow.parquet.read_table("none.parquet")
    assert table.column_names == invoke("export", "summary").stdout.splitlines()[0].split(",")
    assert empty.schema == table.schema and empty.num_rows == 0
    (row,) = table.to_pylist()
    assert (row["operation"], row["procedure"]) == (drawn.operation, PROCEDURE)
    assert row["recorded_at"] == datetime(2024, 3, 1, 12, tzinfo=UTC)
    assert (row["hook_ms"], row["grasper_ms"], row["trocar_ms"]) == (4000, 0, None)
    assert {str(field.type) for field in table.schema if field.name.endswith("_ms")} == {"int64"}
    assert pyarrow.types.is_floating(table.schema.field("path_length").type)


@pytest.mark.parametrize("arguments", [["--help"], ["status"], ["export", "timeline"]])
def test_a_full_disk_under_stdout_is_named(drawn, arguments):
    with open("/dev/full", "w") as full:
        process = drawn.start(*arguments, stdout=full)
    assert process.communicate()[1] == "Error: Input or output failed: No space left on device.\n"
    assert process.returncode == 1


def test_a_full_disk_under_out_leaves_no_file(drawn, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    done = drawn.run("export", "summary", "--out", tmp_path / "a.parquet", fails=True, preexec_fn=limit_file_size)
    assert done.stderr == f"Error: Cannot write {tmp_path / 'a.parquet'}: File too large.\n"
    assert not os.listdir(tmp_path)


def test_a_closed_pipe_ends_quietly(drawn):
    process = drawn.start("sql", "SELECT generate_series(1, 100000)")
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == "" and process.wait() == 1
    process.stdout = None


def test_accents_work_under_an_ascii_locale(drawn, tmp_path):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    command = [INDEXER, "export", "summary", "--procedure", "é"]
    assert "Hernie é".encode() in subprocess.run(command, env=drawn.env | locale, capture_output=True).stdout


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_stopping_a_command_ends_its_query_in_the_server(drawn, stop):
    running = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    process = drawn.start("sql", "SELECT pg_sleep(600)")
    wait_for(lambda: drawn.one(running), pause=0.1)
    process.send_signal(stop)
    messages = process.communicate(timeout=20)[1]
    wait_for(lambda: not drawn.one(running), 20, pause=0.1)
    if stop == signal.SIGINT:
        assert process.returncode == 130 and messages.strip().startswith("Interrupted")


@pytest.mark.parametrize(
    ("arguments", "installs"), [("label --help", False), ("test -h", False), ("install --help", False), ("label", True)]
)
def test_run_installs_no_extras_for_help(tmp_path, arguments, installs):
    """The environment's programs are replaced by scripts that print their arguments."""
    for name in ("run", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (programs := tmp_path / ".venv/bin").mkdir(parents=True)
    for name in ("python", "pip", "indexer"):
        (programs / name).write_text(f'#!/bin/sh\necho {name} "$@"')
        (programs / name).chmod(0o755)
    done = subprocess.run([tmp_path / "run", *arguments.split()], capture_output=True, text=True, check=True)
    assert ("[" in done.stderr, "postgres" in done.stderr) == (installs, installs) and done.stdout
