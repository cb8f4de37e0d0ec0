"""Times queries on a generated index: at a tenth of its size, and then whole. Prints Markdown."""

import argparse
import io
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from harness import Bench, print_columns, warm_bench

from indexer.cli.status import print_status
from indexer.context import open_context
from indexer.db import catalog, runs
from indexer.db.chunks import write_chunk
from indexer.db.search import Question
from indexer.pipeline.stages.store import rows_for
from indexer.structures.chunks import Chunk, Instance, TrackSummary
from indexer.structures.files import FileState, VideoInfo
from indexer.structures.frames import Sample
from indexer.structures.geometry import WHOLE, Size
from indexer.structures.masks import Rle

HERE = Path(__file__).parent
STEP_OPERATIONS, LOADED_CHUNKS = 100, 400
RARE_OPERATION = 250  # the first with a Morcellator
# The cookbook's own statements, by their headings.
COOKBOOK = dict(re.findall(r"(?s)## ([^\n]*)\n.*?```sql\n(.*?);\n```", (HERE.parent / "docs/cookbook.md").read_text()))
FIRST_FRAMES = COOKBOOK["Frames with Needle-Holder"]
QUERIES = {
    "First 100 frames with Needle-Holder": FIRST_FRAMES,
    "First 100 frames with a rare instrument": FIRST_FRAMES.replace("Needle-Holder", "Morcellator"),
    "One operation's timeline": "SELECT * FROM archive.usage WHERE operation = %(operation)s",
    "One frame's masks": "SELECT * FROM archive.masks WHERE video_id = 100 AND frame_index = 50000",
    "Operations with an instrument": COOKBOOK["Operations with an instrument"],
    "Operations with two together": COOKBOOK["Operations with two together"],
    "Spans of one and then another": COOKBOOK["One and then another"],
}
QUESTIONS = {
    "`search`'s query: Clipper then Scissors": Question(instrument="Clipper", then="Scissors").spans(),
    "The page's first hits: Needle-Holder with Grasper": Question(
        instrument="Needle-Holder", together_with="Grasper"
    ).newest(0, 25),
}


def milliseconds(work: Callable[[], object], repeats: int = 3) -> str:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return f"{median(times) * 1000:,.1f} ms" if median(times) < 0.1 else f"{median(times) * 1000:,.0f} ms"


def measure(bench: Bench, cursor: Any) -> dict[str, str]:
    def fetch(sql: str, values: object) -> None:
        cursor.execute(sql, values)
        assert cursor.fetchall(), sql

    cursor.execute("SELECT operation FROM archive.videos WHERE video_id = 100")
    (operation,) = cursor.fetchone()
    cursor.execute("SELECT sum(instances), pg_database_size(current_database()) / 1e9 FROM archive.usage_spans")
    figures = {"Instances; disk": "{:,}; {:.1f} GB".format(*cursor.fetchone())}
    statements = {title: (sql, {"operation": operation}) for title, sql in QUERIES.items()} | QUESTIONS
    figures |= {title: milliseconds(partial(fetch, *statement)) for title, statement in statements.items()}
    with redirect_stdout(io.StringIO()):
        figures["`status`'s queries"] = milliseconds(partial(print_status, open_context(), everything=False))
    out = "--out", bench.folder / "out.csv"
    commands: dict[str, tuple[object, ...]] = {
        "`--help`": ("--help",),
        "`sql 'SELECT 1'`": ("sql", "SELECT 1"),
        "`search morcellator`": ("search", "morcellator"),
        "`status`": ("status",),
        "`report`": ("report", operation, *out),
    }
    figures |= {title: milliseconds(partial(bench.run, *command)) for title, command in commands.items()}
    for kind in ("timeline", "summary"):
        figures[f"`export {kind}`, all operations"] = milliseconds(partial(bench.run, "export", kind, *out), 1)
    return figures


def measure_care(bench: Bench, cursor: Any) -> dict[str, str]:
    """This empties the index of its instances."""
    cursor.execute((HERE / "second_recipe.sql").read_text())
    cursor.execute("SELECT operation FROM archive.videos WHERE video_id = 100")
    commands = {
        "`promote`, all operations": ("promote", 2),
        "`erase`, one with masks": ("erase", "--yes", *cursor.fetchone()),
        "`purge`, all instances": ("purge", 1),
    }
    return {title: milliseconds(partial(bench.run, *command), 1) for title, command in commands.items()}


def loading_rate(bench: Bench, writers: int) -> str:
    """Instances a second through the indexer's own writer, each with its mask, in chunks of the usual size."""
    size, box = Size(1920, 1080), (100, 100, 900, 700)
    rle, track = Rle(size, "x" * 800, 90_000, box), TrackSummary("Hook", [1.0], 1, 0, WHOLE, 0, WHOLE)
    chunks = []
    for first in range(0, LOADED_CHUNKS * 128, 128):
        samples = [Sample(n, n * 40, n * 40 + 40, size) for n in range(first, first + 128)]
        instances = [Instance(sample, hand, 0.9, False, box, rle) for sample in samples for hand in (1, 2)]
        chunks.append(Chunk(first, samples, rows_for(first, samples, instances, {1: track, 2: track}), ""))
    bench.forget()
    database = open_context().database

    def write(name: bytes) -> None:
        with database.connect() as connection:
            with connection.begin():
                sighting = catalog.Sighting(FileState(b"/" + name, 1, 1), VideoInfo(name, 1, None))
                run = runs.begin(connection, catalog.record(connection, sighting)[0] or 0, 1)
            assert run
            for chunk in chunks:
                with connection.begin():
                    write_chunk(connection, run, chunk)

    started = time.perf_counter()
    with ThreadPoolExecutor(writers) as pool:
        list(pool.map(write, (b"%d" % number for number in range(writers))))
    return f"{writers * LOADED_CHUNKS * 256 / (time.perf_counter() - started):,.0f} a second"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--operations", type=int, default=10_000, help="a multiple of 1,000")
    total = parser.parse_args().operations
    columns = {}
    for operations in filter(lambda count: count > RARE_OPERATION, (total // 10, total)):
        with warm_bench() as bench, bench.cursor() as cursor:
            cursor.execute("SET synchronous_commit = off; SET jit = off")
            for first in range(1, operations, STEP_OPERATIONS):
                cursor.execute(
                    (HERE / "hospital.sql").read_text(), {"first": first, "last": first + STEP_OPERATIONS - 1}
                )
            cursor.execute("ANALYZE")
            figures = measure(bench, cursor) | measure_care(bench, cursor)
            rates = {f"Loading instances with masks, {n} at a time": loading_rate(bench, n) for n in (1, 2)}
            columns[f"{operations:,} operations"] = figures | rates
    print_columns(columns)


if __name__ == "__main__":
    main()
