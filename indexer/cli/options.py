"""Kinds of argument that several commands take."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from indexer.structures.clock import parse_clock

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
DAY = click.DateTime(["%Y-%m-%d"])

Command = Callable[..., None]


def moment(_context: click.Context, _option: click.Parameter, typed: str | None) -> int | None:
    """Converts a typed time to milliseconds."""
    return None if typed is None else parse_clock(typed)


def column_values(_context: click.Context, _option: click.Parameter, typed: tuple[str, ...]) -> dict[str, list[str]]:
    """Converts each typed COLUMN=VALUE to an entry. A column that is given twice has both values."""
    wanted: dict[str, list[str]] = {}
    for text in typed:
        column, _, value = text.partition("=")
        if not (column.strip() and value.strip()):
            raise click.BadParameter("give a kept column of the case list and its value, such as ward=4b.")
        wanted.setdefault(column.strip().casefold(), []).append(value)
    return wanted


def all_of(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Combines several options into one decorator."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def as_csv(command: Command) -> Command:
    """Adds the option --csv. Its use is an export, so it goes into the access log under the command's name."""

    @wraps(command)
    def logged(**arguments: Any) -> None:
        if arguments["as_csv"]:
            from indexer.context import open_context

            call = click.get_current_context()
            name = call.command_path.removeprefix(call.find_root().command_path).strip()
            open_context().log_export(f"{name} --csv")
        command(**arguments)

    return click.option("--csv", "as_csv", is_flag=True, help="Print CSV with a header.")(logged)


# The options have the names of the fields of `indexer.db.search.Question`.
case_filters = all_of(
    click.option("--since", type=DAY, metavar="YYYY-MM-DD", help="The first day."),
    click.option("--until", type=DAY, metavar="YYYY-MM-DD", help="The last day."),
    click.option("--procedure", help="A part of its name in the case list."),
    click.option(
        "--where",
        "details",
        multiple=True,
        callback=column_values,
        metavar="COLUMN=VALUE",
        help="A kept column of the case list, such as ward=4b. It can be repeated.",
    ),
)
operation_filters = all_of(
    case_filters, click.option("--surgeon", help="A surgeon's pseudonym, or the name if you may see names.")
)
filters = all_of(
    click.option("--with", "together_with", metavar="NAME", help="Only while this instrument is in use too."),
    click.option("--without", metavar="NAME", help="Only while this instrument is not in use."),
    click.option("--then", metavar="NAME", help="Only where this instrument follows. The span covers both."),
    click.option("--within", "within_seconds", type=float, default=60, show_default=True, help="Seconds, for --then."),
    click.option("--min-seconds", type=float, default=0, help="Only spans at least this long."),
    operation_filters,
)
mark_filters = all_of(
    click.argument("operation", required=False),
    click.option("--name", "instrument", metavar="NAME", help="Only the marks of this name."),
    click.option("--severity", help="Only the marks that are minor, major or critical."),
    operation_filters,
)
time_range = all_of(
    click.option("--from", "start_ms", callback=moment, metavar="H:MM:SS", help="Counted from the operation's start."),
    click.option("--to", "end_ms", callback=moment, metavar="H:MM:SS", help="By default, the operation's end."),
    click.option("--interval", "name", metavar="NAME", help="A range of time that `indexer interval` has named."),
)
