"""Commands that only read: `status`, `sql`, `search` and `locate`."""

import os
import re
import sys
from typing import Any

import click

from indexer.cli.options import as_csv, filters

MAX_POSSIBLE = 200
LOGGED_NAME = re.compile(r"\s*(?P<kind>video|file)?\s*(?P<number>[0-9]{1,18})[:,.]?\s*", re.IGNORECASE)


@click.command()
@click.option("--all", "everything", is_flag=True, help="List every problem, not only the first twenty.")
@click.option("--json", "as_json", is_flag=True, help="Print it for programs, with ids in place of paths.")
def status(everything: bool, as_json: bool) -> None:
    """Show what is indexed, waiting and set aside, and how the last night and the last backup went."""
    from indexer.cli.status import print_json, print_status
    from indexer.context import open_context

    if as_json:
        print_json(open_context())
    else:
        print_status(open_context(), everything=everything)


@click.command()
@as_csv
@click.argument("query")
def sql(query: str, as_csv: bool) -> None:
    """Run one read-only query on the views in `archive`."""
    from indexer.cli.asking import print_table
    from indexer.db.queries import Query

    if not re.sub(r"--.*|/\*[\s\S]*?\*/|[;\s]", "", query):
        raise click.BadParameter("it is empty.", param_hint="'QUERY'")
    print_table(Query(query), as_csv=as_csv)


@click.command()
@as_csv
@click.argument("name", nargs=-1, required=True)
@filters
@click.option("--operation", help="Its pseudonym, or a file's path.")
@click.option("--possible", is_flag=True, help=f"Also list up to {MAX_POSSIBLE} possible hits, best first.")
def search(name: tuple[str, ...], as_csv: bool, possible: bool, **chosen: Any) -> None:
    """List the spans in which an instrument is in use, a taught scene is seen, or a person has made a mark."""
    from indexer.cli.asking import asking
    from indexer.cli.terminal import say
    from indexer.db import queries
    from indexer.exports.tables import write_aligned, write_hits_csv

    with asking(instrument=" ".join(name), **chosen) as asked:
        _, connection, question = asked
        query = question.with_possible(MAX_POSSIBLE) if possible else question.spans()
        if as_csv:
            found = write_hits_csv(connection, question, query, sys.stdout)
        else:
            found = write_aligned(queries.read_only(connection, query, as_text=True), sys.stdout)
        sys.stdout.flush()
        asked.say_caveats(found)
        if not possible and queries.records(connection, question.possible(1)):
            say("There are possible hits too. --possible lists them, best first.")


@click.command()
@click.argument("operation", nargs=-1, required=True)
def locate(operation: tuple[str, ...]) -> None:
    """Print the pseudonym and files of an OPERATION. Needs the right to see paths.

    Give its pseudonym, a file's path, or a name from a log, such as "Video 71" or "File 160".
    """
    from indexer.context import find_operation, open_context
    from indexer.db import locating, queries
    from indexer.errors import IndexerError
    from indexer.exports.tables import write_aligned

    typed, context = " ".join(operation), open_context().showing_withheld()
    logged = None if os.path.lexists(typed) else LOGGED_NAME.fullmatch(typed)
    with context.database.transaction() as connection:
        if logged:
            kind, number = (logged["kind"] or "video").lower(), int(logged["number"])
            query = locating.files_with(f"{kind}_id", number)
        else:
            query = locating.files_with("operation", find_operation(context, connection, typed))
        files = queries.records(connection, query)
        if not files:
            raise IndexerError(f"The index has no path for {typed}. Its file may have been erased or replaced.")
        if pseudonym := files[0]["operation"]:
            context.log_watch("paths", pseudonym)
        else:
            context.log_export("the path of a broken file")
        write_aligned(queries.read_only(connection, query, as_text=True), sys.stdout)
