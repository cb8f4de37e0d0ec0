"""`indexer ratings`: list, add and remove ratings of skill, and show the forms and the raters' agreement."""

import sys
from pathlib import Path
from typing import Any

import click

from indexer.cli.options import FILE, as_csv, time_range

LEFT_OUT = "-"


@click.group()
def ratings() -> None:
    """Ratings of skill, with GOALS, OSATS or your own form."""


@ratings.command("list")
@click.argument("operation", required=False)
@click.option("--items", "by_item", is_flag=True, help="Give a row for each item of each rating.")
@as_csv
def list_ratings(operation: str | None, by_item: bool, as_csv: bool) -> None:
    """List the ratings of one OPERATION, or of all."""
    from indexer.context import find_annotated_operation, open_context
    from indexer.db import queries
    from indexer.db.ratings import listed
    from indexer.exports.tables import write_aligned, write_csv

    context = open_context()
    with context.database.transaction() as connection:
        pseudonym = None if operation is None else find_annotated_operation(context, connection, operation)
        table = queries.read_only(connection, listed(pseudonym, by_item=by_item), as_text=True)
        if as_csv:
            context.log_export("ratings", [pseudonym] if pseudonym else [])
        (write_csv if as_csv else write_aligned)(table, sys.stdout)


@ratings.command()
@as_csv
def agreement(as_csv: bool) -> None:
    """Show how well the raters agree, as an intraclass correlation for each form and item."""
    from indexer.context import open_context
    from indexer.db.queries import Table
    from indexer.db.ratings import AGREEMENT_COLUMNS, agreement_rows
    from indexer.exports.tables import write_aligned, write_csv

    with open_context().database.transaction() as connection:
        rows = [[None if cell is None else str(cell) for cell in row] for row in agreement_rows(connection)]
    (write_csv if as_csv else write_aligned)(Table(AGREEMENT_COLUMNS, iter([rows])), sys.stdout)


@ratings.command()
@click.argument("file", type=FILE, required=False)
def forms(file: Path | None) -> None:
    """Show the forms on offer, or check and show the form in a TOML FILE."""
    from indexer.exports.tables import printable
    from indexer.jobs.ratings import forms_on_offer
    from indexer.settings import load_settings
    from indexer.structures.rating_form import Form
    from indexer.utils.tomlfile import read_toml

    for form in [read_toml(file, Form)] if file else forms_on_offer(load_settings()):
        lines = [f"{form.name}, scored from {form.scale_in_words}", *filter(None, (form.title, form.source))]
        for item in form.items:
            lines.append(f"  {item.name}{' (optional)' if item.optional else ''}")
            if item.description:
                lines.append(f"    {item.description}")
            lines.extend(f"    {score}: {words}" for score, words in item.anchors.items())
        print(*map(printable, lines), sep="\n", end="\n\n")


@ratings.command()
@click.argument("operation")
@click.argument("form_name", metavar="FORM")
@click.argument("scores", nargs=-1, required=True)
@time_range
@click.option("--rater", help="Whose rating it is. By default, your login name.")
@click.option("--comment", help="What the rater wrote.")
@click.option("--not-blind", is_flag=True, help="The rater knew the surgeon or others' scores.")
def add(
    operation: str,
    form_name: str,
    scores: tuple[str, ...],
    rater: str | None,
    comment: str | None,
    not_blind: bool,
    **when: Any,
) -> None:
    """Enter a rating of an OPERATION. The SCORES are in the order of the FORM's items; "-" leaves one out."""
    from indexer.cli.asking import within
    from indexer.cli.terminal import say
    from indexer.jobs.ratings import form_called, rate
    from indexer.jobs.remuxes import remember_operation

    with within(operation, **when) as (context, connection, stretch):
        form = form_called(context.settings, form_name)
        names = [item.name for item in form.items]
        if len(scores) != len(names):
            raise click.UsageError(f"{form.name} needs {len(names)} scores: {', '.join(names)}.")
        numbers = [None if text == LEFT_OUT else click.INT(text) for text in scores]
        by_name = dict(zip(names, numbers, strict=True))
        rating_id = rate(
            context, connection, stretch, form, by_name, comment=comment or "", rater=rater, blind=not not_blind
        )
    say(f"Saved rating {rating_id} of {stretch.operation}.")
    remember_operation(context, stretch.operation)


@ratings.command()
@click.argument("rating_id", metavar="ID", type=click.IntRange(0, 2**31 - 1))
def remove(rating_id: int) -> None:
    """Remove the rating with that ID, whoever gave it."""
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.jobs.ratings import withdraw

    context = open_context()
    with context.database.transaction() as connection:
        withdraw(context, connection, rating_id, of_anyone=True)
    say(f"Removed rating {rating_id}.")
