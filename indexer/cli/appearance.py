"""Commands that work with what things look like: `similar` and `teach`."""

import re
import sys
from pathlib import Path
from typing import Any

import click

from indexer.cli.options import FILE, as_csv, filters, moment


def pixel(_context: click.Context, _option: click.Parameter, typed: str | None) -> tuple[int, int] | None:
    """Converts a typed X,Y to a pixel."""
    if typed is None:
        return None
    if match := re.fullmatch(r"\s*(\d{1,6})(?:\.\d*)?\s*,\s*(\d{1,6})(?:\.\d*)?\s*", typed):
        return int(match[1]), int(match[2])
    raise click.BadParameter("give a pixel as X,Y, such as 410,220.")


@click.command()
@as_csv
@click.argument("source", metavar="OPERATION")
@click.argument("time", callback=moment)
@click.option("--at", "pixel", callback=pixel, metavar="X,Y", help="The instrument at this pixel, not the whole scene.")
@click.option("--limit", type=int, default=20, show_default=True, help="How many spans to list.")
@filters
@click.option("--operation", help="Look only in this other operation: its pseudonym, or a file's path.")
def similar(source: str, time: int, pixel: tuple[int, int] | None, limit: int, as_csv: bool, **chosen: Any) -> None:
    """List the moments in other operations that look like an OPERATION at TIME (h:mm:ss), best first."""
    from indexer.cli.terminal import say
    from indexer.context import find_operation, open_context, question_from
    from indexer.db.places import place_in_operation
    from indexer.db.queries import Table
    from indexer.exports.tables import write_aligned, write_csv
    from indexer.jobs.similar import COLUMNS, find_similar

    context = open_context()
    with context.database.transaction() as connection:
        place = place_in_operation(connection, find_operation(context, connection, source), time, pixel)
        question = question_from(context, connection, is_filter=True, **chosen)
        matches, caveats = find_similar(context, connection, place, question, limit)
    write = write_csv if as_csv else write_aligned
    write(Table(COLUMNS, iter([[list(map(str, match[: len(COLUMNS)])) for match in matches]])), sys.stdout)
    sys.stdout.flush()
    for line in caveats:
        say(line)


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--dry-run", is_flag=True, help="Show how well it is learnt and what would change, and change nothing.")
@click.option("--undo", is_flag=True, help="Take back the last teaching, with its examples.")
def teach(file: Path | None, dry_run: bool, undo: bool) -> None:
    """Learn instruments and scenes from the examples in FILE, and name them in the whole archive.

    FILE is CSV or xlsx, with the columns video, time, name, x, y and answer.
    """
    from indexer.cli.terminal import progress, say
    from indexer.context import open_context
    from indexer.jobs import teaching
    from indexer.jobs.teaching_file import read_answers

    if undo == (file is not None) or (undo and dry_run):
        raise click.UsageError("Give either a FILE, or --undo alone.")
    context = open_context()
    with progress("Naming", transient=True) as show:
        if file is None:
            report = teaching.undo(context, show)
        elif dry_run:
            report = teaching.preview(context, *read_answers(context, file))
        else:
            report = teaching.apply(context, *read_answers(context, file), show)
    for line in report.lines():
        say(line)
    if dry_run:
        say("That is what would happen. Nothing was changed.")
    elif report.teaching:
        way_back = " `indexer teach --undo` takes it back." if file else ""
        say(f"The names now reflect teaching {report.teaching}.{way_back}")
