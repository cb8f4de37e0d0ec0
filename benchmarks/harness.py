"""What the benchmarks share: a temporary home in which to time the real command, and Markdown tables."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg2

from indexer.training.plan import Plan
from indexer.video.drawn_clip import draw_clip

INDEXER = str(Path(sys.executable).with_name("indexer"))


@dataclass(frozen=True)
class Bench:
    """Runs `indexer` with a home and settings of its own."""

    folder: Path

    def configure(self, *lines: str) -> None:
        """Replaces the settings with these lines of TOML."""
        Path(os.environ["INDEXER_CONFIG"]).write_text("\n".join(lines))

    def run(self, *arguments: object, stdin: str = "") -> str:
        """Runs a command and returns what it printed. If it fails, the benchmark ends."""
        command = [INDEXER, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout

    def timed(self, *arguments: object, stdin: str = "") -> float:
        """Runs a command and returns how many seconds it took."""
        started = time.perf_counter()
        self.run(*arguments, stdin=stdin)
        return time.perf_counter() - started

    def forget(self) -> None:
        """Empties the index, and keeps the cluster and the compiled model."""
        with self.cursor() as cursor:
            cursor.execute("SELECT string_agg('store.' || name, ', ') FROM store.run_table")
            cursor.execute(f"TRUNCATE store.operation, {cursor.fetchone()[0]} CASCADE")

    @contextmanager
    def cursor(self) -> Iterator[Any]:
        """Yields a cursor on the index, with the rights of its owner."""
        with closing(psycopg2.connect(self.run("db", "url").strip())) as connection:
            connection.autocommit = True
            yield connection.cursor()


@contextmanager
def warm_bench(*settings: str) -> Iterator[Bench]:
    """Yields a bench whose cluster is running and whose model is compiled.

    The environment variables point to it, so code in this process uses it too.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.pop("INDEXER_DATABASE_URL", None)
        os.environ.update(INDEXER_HOME=f"{folder}/home", INDEXER_CONFIG=f"{folder}/bench.toml")
        bench = Bench(folder)
        bench.configure(*settings)
        draw_clip(folder / "warm-up.mp4", seconds=1)
        try:
            bench.run("index", folder / "warm-up.mp4")
            bench.forget()
            yield bench
        finally:
            bench.run("db", "stop")


def print_row(*cells: object) -> None:
    """Prints one row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*titles: str) -> None:
    """Prints the head of a Markdown table."""
    print_row(*titles)
    print("|" + " --- |" * len(titles), flush=True)


def print_columns(columns: dict[str, dict[str, str]]) -> None:
    """Prints a Markdown table from its columns. Each column gives its cells by the rows' titles."""
    heading("Work", *columns)
    first_column = next(iter(columns.values()))
    for title in first_column:
        cells = [column[title] for column in columns.values()]
        print_row(title, *cells)


def train(plan: Plan, data: Path, out: Path, *options: object) -> None:
    """Trains a model into `out`. If that training has finished before, the model is only scored again."""
    out.mkdir(parents=True, exist_ok=True)
    plan.write(out / "training.toml")
    command = [INDEXER, "train", data, "--plan", out / "training.toml", "--out", out, *options]
    subprocess.run(list(map(str, command)), check=True)


def ffmpeg(*arguments: object) -> None:
    """Runs ffmpeg quietly. It overwrites its output."""
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, arguments)], check=True)


def loop(source: Path, seconds: int, target: Path) -> Path:
    """Repeats a video up to that length, without encoding it again."""
    target.parent.mkdir(parents=True, exist_ok=True)
    ffmpeg("-stream_loop", -1, "-i", source, "-t", seconds, "-c", "copy", target)
    return target
