"""Commands about cases and their surgeons: `case`, `withheld`, `surgeons`, `progress` and `compare`."""

import sys
from itertools import combinations
from typing import TYPE_CHECKING, Any

import click

from indexer.cli.options import as_csv, case_filters

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from indexer.db.queries import Query, Table

interval_option = click.option("--interval", metavar="NAME", help="Only the interval of this name in each operation.")


def print_rows(table: "Table", as_csv: bool) -> int:
    """Prints a table whose cells are text, and returns the number of its rows."""
    from indexer.exports.tables import write_aligned, write_csv

    count = (write_csv if as_csv else write_aligned)(table, sys.stdout)
    sys.stdout.flush()
    return count


def print_query(connection: "Connection", query: "Query", as_csv: bool) -> int:
    from indexer.db import queries

    return print_rows(queries.read_only(connection, query, as_text=True), as_csv)


@click.command()
@as_csv
@click.argument("number", nargs=-1, required=True)
def case(number: tuple[str, ...], as_csv: bool) -> None:
    """Find the operation that has this NUMBER in the case list. Needs the right to see paths."""
    from indexer.context import open_context
    from indexer.db import cases, queries
    from indexer.errors import IndexerError

    context = open_context().showing_withheld()
    with context.database.transaction() as connection:
        query = cases.with_number(connection, " ".join(number))
        if not (found := queries.records(connection, query)):
            raise IndexerError(cases.why_not_found(connection))
        for record in found:
            context.log_watch("case number", record["operation"])
        print_query(connection, query, as_csv)


@click.command()
@as_csv
def withheld(as_csv: bool) -> None:
    """List the operations that are withheld, and why. Needs the right to see paths."""
    from indexer.context import open_context
    from indexer.db import cases

    context = open_context().showing_withheld()
    with context.database.transaction() as connection:
        query = cases.withheld(connection)
        context.log_watch("list of withheld cases")
        print_query(connection, query, as_csv)


@click.command("surgeons")
@as_csv
def list_surgeons(as_csv: bool) -> None:
    """List the surgeons' pseudonyms, with their names if you may see those."""
    from indexer.catalog.surgeons import may_be_one_person
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.db import queries, surgeons

    with open_context().database.transaction() as connection:
        with_names = surgeons.may_see_names(connection)
        query = surgeons.listing(with_names=with_names)
        if not print_query(connection, query, as_csv):
            say("No operation has a surgeon. Set operations.surgeon_column, and run `indexer index`.")
        for one, other in combinations(queries.records(connection, query) if with_names else (), 2):
            if may_be_one_person(one["name"], other["name"]):
                say(
                    f"{one['surgeon']} and {other['surgeon']} may be one person. If so, set operations.surgeon_aliases."
                )


@click.command()
@as_csv
@click.argument("surgeon")
@click.option("--measure", default="duration_ms", show_default=True, help='A measure, a form, or "FORM: ITEM".')
@interval_option
@case_filters
def progress(measure: str, interval: str | None, as_csv: bool, **chosen: Any) -> None:
    """List a measure or a rating for each of a SURGEON's cases, oldest first, beside the department's range."""
    from indexer.cli.asking import asking
    from indexer.cli.terminal import say
    from indexer.db import figures
    from indexer.db.progress import progress as progress_of

    with asking(**chosen) as (context, connection, question):
        figure = figures.find_figure(figures.all_figures(connection, with_ratings=True), measure)
        context.log_export("progress of a surgeon")
        print_query(connection, progress_of(connection, question, figure, interval), as_csv)
    unit = figures.unit_of_number(figure.measure)
    say(f"{figure.measure.label} ({unit}). {figure.measure.meaning} {figure.measure.direction}")


@click.command()
@as_csv
@click.argument("first")
@click.argument("second")
@interval_option
def compare(first: str, second: str, interval: str | None, as_csv: bool) -> None:
    """List the measures and ratings of two operations side by side. Give pseudonyms or files' paths."""
    from indexer.cli.terminal import say
    from indexer.context import find_operation, open_context
    from indexer.db import comparison
    from indexer.db.queries import Table

    context = open_context()
    with context.database.transaction() as connection:
        pair = [find_operation(context, connection, typed) for typed in (first, second)]
        result = comparison.compare(connection, pair, interval, with_ratings=True)
    context.log_export("comparison", pair)
    if as_csv:
        table = result.table()
        columns, rows = table.columns, [[None if cell is None else str(cell) for cell in row] for row in table]
    else:
        columns = ["measure", "unit", *pair]
        rows = [
            [measure.label, measure.unit, *(cell.text(measure) for cell in cells)] for measure, cells in result.rows
        ]
    print_rows(Table(columns, iter([rows])), as_csv)
    for line in result.caveats:
        say(line)
