"""The `indexer` command."""

from collections.abc import Sequence
from typing import Any

import click

from indexer.cli import (
    airflow,
    appearance,
    cases,
    correct,
    demo,
    encoder,
    erase,
    export,
    index,
    label,
    maintenance,
    mark,
    models,
    query,
    ratings,
    review,
    upgrade,
    users,
)
from indexer.cli.arguments import add_checks
from indexer.cli.process import prepare_for_work, prepare_streams, reporting_errors, restart_in_utf8_mode


class Commands(click.Group):
    """Gives every command the same checks of its arguments, and the same handling of errors."""

    def main(self, args: Sequence[str] | None = None, *positional: Any, **options: Any) -> Any:
        if args is None:  # this is the program itself, and not a call from Python
            restart_in_utf8_mode()
        prepare_streams()
        add_checks(self)
        with reporting_errors():  # for errors while --help is printed
            return super().main(args, *positional, **options)

    def invoke(self, ctx: click.Context) -> object:
        with reporting_errors():
            return super().invoke(ctx)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[
        index.index,
        *(query.status, query.sql, query.search, query.locate, export.export),
        *(cases.case, cases.withheld, cases.list_surgeons, cases.progress, cases.compare),
        ratings.ratings,
        *(appearance.similar, appearance.teach),
        mark.mark,
        *(review.report, review.interval, review.dismiss, correct.correct, review.serve),
        *(models.predict, models.train, models.evaluate, encoder.calibrate, label.label, label.outline),
        *(maintenance.promote, maintenance.purge, upgrade.upgrade, erase.erase, maintenance.db),
        *(users.user, users.access_log),
        *(airflow.airflow, airflow.task, demo.demo),
    ],
)
@click.version_option(package_name="surgical-video-indexer")
def main() -> None:
    """Index laparoscopy video into PostgreSQL: instruments, masks and timelines.

    \b
    INDEXER_HOME          all state (default: ~/.local/share/indexer)
    INDEXER_DATABASE_URL  use this server and not the private one
    INDEXER_CONFIG        a TOML file of settings
    """
    prepare_for_work()
