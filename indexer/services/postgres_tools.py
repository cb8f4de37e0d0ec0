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
    """The folder of each major version that has the program. `./run` may have put one in the environment."""
    on_path = shutil.which(program)
    folders = [
        Path(sys.prefix, "postgres", "bin"),
        *Path("/usr/lib/postgresql").glob("*/bin"),
        *Path("/usr").glob("pgsql-*/bin"),
        *([Path(on_path).resolve().parent] if on_path else []),
    ]
    found: dict[int, Path] = {}
    for folder in folders:
        if os.access(folder / program, os.X_OK):
            output = subprocess.run([folder / program, "--version"], capture_output=True, text=True, check=False).stdout
            if (version := re.search(r"\) (\d+)", output)) and int(version[1]) >= OLDEST_VERSION:
                found.setdefault(int(version[1]), folder)
    return found


def folder_with(program: str, version: int | None = None) -> Path:
    """That major version's, or the newest."""
    found = installed(program)
    if folder := found.get(version or max(found, default=0)):
        return folder
    raise IndexerError(
        f"No `{program}` of PostgreSQL {version or f'{OLDEST_VERSION} or later'} is installed. "
        "Install it (`apt-get install postgresql`, or conda-forge's), or set INDEXER_DATABASE_URL to use a server."
    )
