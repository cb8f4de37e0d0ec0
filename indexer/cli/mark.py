"""`indexer mark`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from indexer.cli.options import FILE, as_csv, mark_filters, moment

if TYPE_CHECKING:
    from indexer.context import Context
    from indexer.db.marks import Mark

severity_option = click.option("--severity", help="minor, major or critical.")
comment_option = click.option("--comment", help="Any text. Everyone who can read the index sees it.")


def opened(operation: str) -> tuple["Context", str]:
    """Opens the index, and returns it with the pseudonym of the operation that was typed."""
    from indexer.context import find_annotated_operation, open_context

    context = open_context()
    with context.database.transaction() as connection:
        return context, find_annotated_operation(context, connection, operation)


def say_done(verb: str, made: "Mark") -> None:
    from indexer.cli.terminal import say

    say(f"{verb} mark {made.mark_id} in {made.operation}: {made.name!r}, {made.when}.")


@click.group()
def mark() -> None:
    """Mark the phases, stitches and errors of an OPERATION (its pseudonym or a file's path), and measure them."""


@mark.command()
@click.argument("operation")
@click.argument("name")
@click.argument("start_ms", metavar="START", callback=moment)
@click.argument("end_ms", metavar="[END]", required=False, callback=moment)
@severity_option
@comment_option
def add(operation: str, **entered: Any) -> None:
    """Mark the stretch from START to END (h:mm:ss), or the single moment START. A NAME can repeat."""
    from indexer.db.marks import Entry
    from indexer.jobs.marking import add_mark
    from indexer.jobs.remuxes import remember_operation

    context, pseudonym = opened(operation)
    say_done("Added", add_mark(context, pseudonym, Entry(**entered)))
    remember_operation(context, pseudonym)


@mark.command()
@click.argument("operation")
@click.argument("mark_id", metavar="ID", type=int)
@click.option("--name", help="Its new name.")
@click.option("--from", "start_ms", callback=moment, metavar="H:MM:SS", help="Its new start.")
@click.option("--to", "end_ms", callback=moment, metavar="H:MM:SS", help="Its new end.")
@severity_option
@comment_option
@click.option("--clear", type=click.Choice(["end", "severity", "comment"]), multiple=True, help="Take that away.")
def edit(operation: str, mark_id: int, clear: tuple[str, ...], **entered: Any) -> None:
    """Change the mark with that ID. What is not given stays as it is."""
    from indexer.jobs.marking import edit_mark

    changes = dict.fromkeys("end_ms" if field == "end" else field for field in clear)
    changes |= {field: value for field, value in entered.items() if value is not None}
    if not changes:
        raise click.UsageError("Say what to change.")
    context, pseudonym = opened(operation)
    say_done("Changed", edit_mark(context, pseudonym, mark_id, **changes))


@mark.command()
@click.argument("operation")
@click.argument("mark_id", metavar="ID", type=int)
def remove(operation: str, mark_id: int) -> None:
    """Remove the mark with that ID."""
    from indexer.jobs.marking import remove_mark

    say_done("Removed", remove_mark(*opened(operation), mark_id))


@mark.command("list")
@mark_filters
def list_marks(severity: str | None, **chosen: Any) -> None:
    """List the marks of one operation or of all, with their ids. `export marks` writes them to a file."""
    from indexer.cli.asking import asking
    from indexer.db import queries
    from indexer.db.mark_queries import ChosenMarks
    from indexer.db.marks import Mark
    from indexer.exports.tables import write_aligned

    def line(item: Mark) -> list[str | None]:
        comment = " ".join(filter(None, (item.problem and f"Needs attention: {item.problem}.", item.comment)))
        return [str(item.mark_id), item.operation, item.name, item.when, item.severity, item.author, comment]

    with asking(**chosen) as (_, connection, question):
        rows = queries.read_only(connection, ChosenMarks(question, severity).rows())
        pages = ([line(Mark(*row)) for row in page] for page in rows.pages)
        titles = ["id", "operation", "name", "time", "severity", "author", "comment"]
        write_aligned(queries.Table(titles, pages), sys.stdout)


@mark.command()
@mark_filters
@as_csv
@click.option("--totals", is_flag=True, help="Count and time the marks of each name instead, such as time per stitch.")
def measures(severity: str | None, as_csv: bool, totals: bool, **chosen: Any) -> None:
    """Print the measures of each marked stretch."""
    from indexer.cli.asking import asking
    from indexer.db import queries
    from indexer.db.mark_queries import ChosenMarks
    from indexer.exports.tables import write_aligned, write_csv

    write = write_csv if as_csv else write_aligned
    with asking(**chosen) as (_, connection, question):
        marks = ChosenMarks(question, severity)
        write(queries.read_only(connection, marks.totals() if totals else marks.measures(), as_text=True), sys.stdout)


@mark.command("import")
@click.argument("file", type=FILE)
@click.option("--operation", help="The operation of all rows, for a file without that column.")
@click.option("--update", is_flag=True, help="Where a stored mark differs from its row, take the row's values.")
@click.option("--dry-run", is_flag=True, help="Only check the file, and say what would change.")
def import_marks(file: Path, operation: str | None, update: bool, dry_run: bool) -> None:
    """Import a CSV or xlsx FILE with the columns operation,name,start,end,severity,comment,author.

    A mark that is there already is not added again. If a row is wrong, nothing is imported.
    """
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.jobs.mark_import import import_file

    context, pseudonym = opened(operation) if operation else (open_context(), None)
    result = import_file(context, file, pseudonym, update=update, dry_run=dry_run)
    for note in result.notes:
        say(note)
    say(f"{'Would import' if dry_run else 'Imported'}: {result}")
