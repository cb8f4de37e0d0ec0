"""A throwaway home in which to time the real command."""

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
    folder: Path

    def configure(self, *lines: str) -> None:
        Path(os.environ["INDEXER_CONFIG"]).write_text("\n".join(lines))

    def run(self, *arguments: object, stdin: str = "") -> str:
        command = [INDEXER, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout

    def timed(self, *arguments: object, stdin: str = "") -> float:
        started = time.perf_counter()
        self.run(*arguments, stdin=stdin)
        return time.perf_counter() - started

    def forget(self) -> None:
        """Empties the index, and keeps the cluster and the compiled model."""
        with self.cursor() as cursor:
            cursor.execute("TRUNCATE store.operation, store.instance, store.mask CASCADE")

    @contextmanager
    def cursor(self) -> Iterator[Any]:
        with closing(psycopg2.connect(self.run("db", "url").strip())) as connection:
            connection.autocommit = True
            yield connection.cursor()


@contextmanager
def warm_bench() -> Iterator[Bench]:
    """Its cluster is running and its model is compiled. The environment names it, also for this process."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.pop("INDEXER_DATABASE_URL", None)
        os.environ.update(INDEXER_HOME=f"{folder}/home", INDEXER_CONFIG=f"{folder}/bench.toml")
        bench = Bench(folder)
        bench.configure()
        draw_clip(folder / "warm-up.mp4", seconds=1)
        try:
            bench.run("index", folder / "warm-up.mp4")
            bench.forget()
            yield bench
        finally:
            bench.run("db", "stop")


def heading(*titles: str) -> None:
    """Of a Markdown table."""
    print("|", " | ".join(titles), "|\n|" + " --- |" * len(titles), flush=True)


def print_columns(columns: dict[str, dict[str, str]]) -> None:
    heading("Work", *columns)
    for title in next(iter(columns.values())):
        print("|", title, "|", " | ".join(column[title] for column in columns.values()), "|")


def train(plan: Plan, data: Path, out: Path, *options: object) -> None:
    """A finished training is only scored again."""
    out.mkdir(parents=True, exist_ok=True)
    plan.write(out / "training.toml")
    command = [INDEXER, "train", data, "--plan", out / "training.toml", "--out", out, *options]
    subprocess.run(list(map(str, command)), check=True)


def loop(source: Path, seconds: int, target: Path) -> Path:
    """Repeats a video up to that length, without encoding it again."""
    target.parent.mkdir(exist_ok=True)
    repeat = ["-stream_loop", "-1", "-i", str(source), "-t", str(seconds), "-c", "copy"]
    subprocess.run(["ffmpeg", "-v", "error", *repeat, str(target)], check=True)
    return target
