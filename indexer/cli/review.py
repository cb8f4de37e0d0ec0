"""Commands for looking at operations: `report`, `interval`, `dismiss` and `serve`."""

from pathlib import Path
from typing import Any

import click

from indexer.cli.arguments import NewFile
from indexer.cli.options import moment, time_range
from indexer.structures.clock import exact_clock


@click.command()
@click.argument("operation")
@time_range
@click.option("--out", type=NewFile(".html", ".htm"), required=True, help="The HTML file to write.")
def report(operation: str, out: Path, **when: Any) -> None:
    """Write an OPERATION's timeline, measures, tip paths and heat map to one HTML file."""
    from indexer.cli.asking import within
    from indexer.cli.terminal import say
    from indexer.db import ratings
    from indexer.exports.report import render_report
    from indexer.utils import pages
    from indexer.web.listening import address_of

    with within(operation, **when) as (context, connection, stretch):
        context.log_export("report", [stretch.operation])
        shown = ratings.with_scores(connection, stretch.operation) if ratings.may_read(connection) else []
        page = address_of(context.settings.server, context.settings.server.port)
        pages.save(out, render_report(connection, stretch, context.settings.audit, shown, page=page))
    say(f"Wrote {out}.")


@click.command()
@click.argument("operation")
@click.argument("name")
@click.argument("start", required=False, callback=moment)
@click.argument("end", required=False, callback=moment)
@click.option("--remove", is_flag=True, help="Take the name away again.")
@click.option("--rename", "new_name", metavar="NEW_NAME", help="Give the interval another name.")
@click.option("--id", "annotation_id", type=int, help="Which one is meant, where a join has left several of one name.")
def interval(
    operation: str,
    name: str,
    start: int | None,
    end: int | None,
    remove: bool,
    new_name: str | None,
    annotation_id: int | None,
) -> None:
    """NAME a stretch of an OPERATION, such as "suturing", from START to END (h:mm:ss)."""
    from indexer.cli.terminal import say
    from indexer.context import find_annotated_operation, open_context
    from indexer.db import intervals

    actions = [start is not None, remove, new_name is not None]
    if sum(actions) != 1 or (start is None) != (end is None):
        raise click.UsageError("Give either START and END, or --remove, or --rename.")
    context, replaced = open_context(), None
    with context.database.transaction() as connection:
        pseudonym = find_annotated_operation(context, connection, operation)
        if remove:
            intervals.remove_interval(connection, pseudonym, name, annotation_id)
            done = "Removed"
        elif new_name is not None:
            intervals.rename_interval(connection, pseudonym, name, new_name, annotation_id)
            done = "Renamed"
        else:
            stretch = intervals.stretch_of(connection, pseudonym, start, end)
            replaced = intervals.set_interval(connection, stretch, name, annotation_id, context.user.name)
            done = "Named"
        context.log_change(connection, f"interval {done.lower()}", [pseudonym])
    say(f"{done} {name!r} in {pseudonym}.")
    if replaced:
        before = "which had lost its place"
        if replaced.start_ms is not None and replaced.end_ms is not None:
            before = f"from {exact_clock(replaced.start_ms)} to {exact_clock(replaced.end_ms)}"
        say(f"It replaces the earlier one, {before}. For a name that repeats, use `indexer mark add`.")
    if start is not None:
        from indexer.jobs.remuxes import remember_operation

        remember_operation(context, pseudonym)


@click.command()
@click.argument("operation")
def dismiss(operation: str) -> None:
    """Remove the marks, other annotations and audit answers of an OPERATION that have lost their place in it."""
    from indexer.cli.terminal import say
    from indexer.context import find_annotated_operation, open_context
    from indexer.db import annotations
    from indexer.jobs.teaching import catch_up
    from indexer.utils.wording import counted

    context = open_context()
    with context.database.transaction() as connection:
        pseudonym = find_annotated_operation(context, connection, operation)
        removed = annotations.remove_lost(connection, pseudonym)
        context.log_change(connection, "lost annotations dismissed", [pseudonym])
    catch_up(context)
    say(f"Removed {counted(removed, 'item')} from {pseudonym}.")


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="By default server.port, or 8642. 0 takes any free one.")
def serve(port: int | None) -> None:
    """Start the review page, and print the link that opens it."""
    from indexer.context import open_context
    from indexer.web.prometheus import serve_metrics
    from indexer.web.server import run_server

    context = open_context()
    serve_metrics(context)
    run_server(context, port, lambda link: print(f"The review page is at {link}", flush=True))
