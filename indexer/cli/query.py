"""Commands that only read: `status`, `sql`, `search` and `export`."""

import sys

import click

as_csv = click.option("--csv", "as_csv", is_flag=True, help="Print CSV with a header.")


@click.command()
@click.option("--all", "everything", is_flag=True, help="List every problem, not only the first twenty.")
def status(everything: bool) -> None:
    """Show what is indexed, what is waiting and what was set aside."""
    from indexer.cli.environment import open_context
    from indexer.cli.status import print_status

    print_status(open_context(), everything=everything)


@click.command()
@as_csv
@click.argument("query")
def sql(query: str, as_csv: bool) -> None:
    """Run one read-only query on the views in `archive`."""
    from indexer.cli.environment import open_context
    from indexer.db import queries
    from indexer.exports.tables import write_aligned, write_csv

    with open_context().database.transaction() as connection:
        (write_csv if as_csv else write_aligned)(queries.read_only(connection, query), sys.stdout)


@click.command()
@as_csv
@click.argument("name", nargs=-1, required=True)
def search(name: tuple[str, ...], as_csv: bool) -> None:
    """List the spans in which an instrument is in use."""
    from indexer.cli.environment import open_context
    from indexer.cli.status import coverage
    from indexer.cli.terminal import say
    from indexer.db import queries
    from indexer.exports.tables import write_aligned, write_csv
    from indexer.records.names import resolve_name

    with open_context().database.transaction() as connection:
        recognisable = queries.instruments(connection)
        instrument = resolve_name(" ".join(name), recognisable)
        found = (write_csv if as_csv else write_aligned)(queries.usage(connection, instrument=instrument), sys.stdout)
        if any(recognisable.values()) and not recognisable[instrument]:
            say(f"The live model cannot recognise {instrument}, so this does not tell whether one was used.")
        elif not found:
            say(f"{instrument} was not seen in use. {coverage(connection)}")


@click.group()
def export() -> None:
    """Write the index out."""


@export.command()
@click.argument("operation", required=False)
def timeline(operation: str | None) -> None:
    """Print the spans of use as CSV: all, or those of one OPERATION (its pseudonym or a file's path)."""
    from indexer.cli.environment import find_operation, open_context
    from indexer.db import queries
    from indexer.exports.tables import write_csv

    with open_context().database.transaction() as connection:
        pseudonym = None if operation is None else find_operation(connection, operation)
        write_csv(queries.usage(connection, operation=pseudonym), sys.stdout)
