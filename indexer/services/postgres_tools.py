"""Finds PostgreSQL's programs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from indexer.db.schema import OLDEST_VERSION
from indexer.errors import IndexerError


def installed(program: str) -> dict[int, Path]:
    """Returns the folder of each major version that has the program. `./run` may have put one in the environment."""
    folders = [
        Path(sys.prefix, "postgres", "bin"),
        *Path("/usr/lib/postgresql").glob("*/bin"),
        *Path("/usr").glob("pgsql-*/bin"),
    ]
    if on_path := shutil.which(program):
        folders.append(Path(on_path).resolve().parent)
    found: dict[int, Path] = {}
    for folder in folders:
        if os.access(folder / program, os.X_OK):
            output = subprocess.run([folder / program, "--version"], capture_output=True, text=True, check=False).stdout
            if (version := re.search(r"\) (\d+)", output)) and int(version[1]) >= OLDEST_VERSION:
                found.setdefault(int(version[1]), folder)
    return found


def folder_with(program: str, version: int | None = None) -> Path:
    """Returns the folder that has the program in that major version, or by default in the newest."""
    found = installed(program)
    if folder := found.get(version or max(found, default=0)):
        return folder
    wanted = version or f"{OLDEST_VERSION} or later"
    raise IndexerError(
        f"No `{program}` of PostgreSQL {wanted} is installed. "
        "Install it (`apt-get install postgresql`, or conda-forge's), or set INDEXER_DATABASE_URL to use a server."
    )
