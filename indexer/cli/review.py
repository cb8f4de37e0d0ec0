"""Commands for looking at operations: `report`, `interval` and `serve`."""

from pathlib import Path
from typing import Any

import click

from indexer.cli.options import NEW_FILE, moment, time_range


@click.command()
@click.argument("operation")
@time_range
@click.option("--out", type=NEW_FILE, required=True, help="The HTML file to write.")
def report(operation: str, out: Path, **when: Any) -> None:
    """Write an OPERATION's timeline, measures, tip paths and heat map to one HTML file."""
    from indexer.cli.asking import within
    from indexer.cli.terminal import say
    from indexer.exports.report import render_report
    from indexer.utils import pages

    with within(operation, **when) as (_, connection, stretch):
        pages.save(out, render_report(connection, stretch))
    say(f"Wrote {out}.")


@click.command()
@click.argument("operation")
@click.argument("name")
@click.argument("start", required=False, callback=moment)
@click.argument("end", required=False, callback=moment)
@click.option("--remove", is_flag=True, help="Take the name away again.")
def interval(operation: str, name: str, start: int | None, end: int | None, remove: bool) -> None:
    """NAME a stretch of an OPERATION, such as "suturing", from START to END (h:mm:ss)."""
    from indexer.cli.asking import within
    from indexer.cli.terminal import say
    from indexer.db import measures

    if remove != (start is None) or remove != (end is None):
        raise click.UsageError("Give either START and END, or --remove.")
    with within(operation, start_ms=start, end_ms=end, name=name if remove else None) as (_, connection, stretch):
        if stretch.name:
            measures.remove_interval(connection, stretch.operation, stretch.name)
        else:
            measures.name_interval(connection, stretch, name)
    say(f"{'Removed' if remove else 'Named'} {name!r} in {stretch.operation}.")


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8642, show_default=True, help="0 takes any free one.")
def serve(port: int) -> None:
    """Start the review page on this machine, and print the link that opens it."""
    from indexer.context import open_context
    from indexer.web.server import run_server

    run_server(open_context(), port, lambda link: print(f"The review page is at {link}", flush=True))
