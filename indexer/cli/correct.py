"""`indexer correct`."""

import os
import sys
from pathlib import Path

import click

from indexer.cli.options import moment


@click.command()
@click.argument("operation")
@click.argument("side", type=click.Choice(["inside", "outside"], case_sensitive=False), required=False)
@click.argument("start", required=False, callback=moment)
@click.argument("end", required=False, callback=moment)
@click.option("--remove", type=int, metavar="NUMBER", help="Take that correction back.")
def correct(operation: str, side: str | None, start: int | None, end: int | None, remove: int | None) -> None:
    """Say that a stretch of an OPERATION, from START to END (h:mm:ss), is inside or outside the body.

    A stretch outside is hidden and loses its instruments. One inside is shown, and its videos are indexed again.
    Corrections survive re-indexing. With only an OPERATION, it lists them.
    """
    from indexer.cli.asking import within
    from indexer.cli.indexing import index_paths
    from indexer.cli.terminal import say
    from indexer.db import annotations, corrections
    from indexer.jobs.corrections import add_correction, remove_correction
    from indexer.pipeline.decoder import Decoder
    from indexer.structures.clock import exact_clock

    if side and (end is None or remove is not None):
        raise click.UsageError("Give either inside or outside with START and END, or --remove.")
    with within(operation, start_ms=start, end_ms=end) as (context, connection, stretch):
        if side:
            number = add_correction(connection, stretch.operation, side, stretch.start_ms, stretch.end_ms)
            times = f"{exact_clock(stretch.start_ms)} to {exact_clock(stretch.end_ms)}"
            message = f"Correction {number}: {times} of {stretch.operation} is {side} the body."
        elif remove is not None:
            remove_correction(connection, stretch.operation, remove)
            message = f"Removed correction {remove}."
        else:
            for item in annotations.of_kind(connection, corrections.KIND, stretch.operation):
                times = " to ".join(exact_clock(ms) for ms in (item.start_ms, item.end_ms) if ms is not None)
                print(f"{item.annotation_id:>5}  {item.name:<8} {times}  {item.problem or ''}".rstrip())
            return
        context.log_change(connection, "correction added" if side else "correction removed", [stretch.operation])
        outdated = corrections.files_to_index_again(connection, stretch.operation)
    say(message)
    if outdated:
        say("Its rows need to be made again. If you interrupt that, the next run of `index` or of a DAG finishes it.")
        paths = [Path(os.fsdecode(context.settings.archive.here(path))) for path in outdated]
        with Decoder(context.settings.runtime.stall_seconds) as decoder:
            sys.exit(index_paths(context, paths, [decoder]))
