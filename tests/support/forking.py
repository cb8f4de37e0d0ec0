"""Runs the installed command in a fork of a process that has already imported the large libraries.

Importing them takes longer than most commands. The indexer's own modules are still imported anew by each command.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LIBRARIES = [
    "av",
    "click",
    "cv2",
    "numpy",
    "psycopg2",
    "pydantic.main",
    "rich.progress",
    "sqlalchemy.dialects.postgresql",
]
SETTINGS_READ_LATE = ("INDEXER", "AIRFLOW", "CI", "TZ", "PYTEST")

SERVER = multiprocessing.get_context("forkserver")
SERVER.set_forkserver_preload(LIBRARIES)


def can_fork(env):
    """Tells whether a fork behaves like a new process. Python and the libraries read some variables as they start."""
    return all(name.startswith(SETTINGS_READ_LATE) for name, _ in env.items() ^ os.environ.items())


def become(command, env, outputs):
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    for descriptor, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    sys.argv = command
    runpy.run_path(command[0], run_name="__main__")


def run_forked(command, env, timeout):
    """Works like `subprocess.run` with captured text, for a command that is a Python script."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = SERVER.Process(target=become, args=(command, env, outputs))
        process.start()
        process.join(timeout)
        if process.is_alive():
            process.kill()
            raise subprocess.TimeoutExpired(command, timeout)
        return subprocess.CompletedProcess(command, process.exitcode, *(path.read_text() for path in outputs))
