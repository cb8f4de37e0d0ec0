"""The `indexer` command."""

import logging
import os
import sys

import click

from indexer.cli import airflow, demo, erase, export, index, label, maintenance, models, query, review, upgrade
from indexer.errors import IndexerError, TransientError
from indexer.utils.lifetime import collect_garbage_seldom

TRANSIENT_ERROR, INTERRUPTED = 75, 130


class StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, because a progress bar puts its own stream there.
        sys.stderr.write(f"{record.getMessage()}\n")


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except IndexerError as error:
            click.echo(f"Error: {error}", err=True)
            sys.exit(TRANSIENT_ERROR if isinstance(error, TransientError) else 1)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. The same command goes on from here.", err=True)
            sys.exit(INTERRUPTED)


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[
        index.index,
        *(query.status, query.sql, query.search, query.locate, export.export),
        *(review.report, review.interval, review.dismiss, review.serve),
        *(models.predict, models.train, models.evaluate, label.label),
        *(maintenance.promote, maintenance.purge, upgrade.upgrade, erase.erase, maintenance.db),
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
    # The matrices here are tiny, and OpenBLAS's idle threads would spin on the decoders' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    collect_garbage_seldom()
    logger = logging.getLogger("indexer")
    logger.handlers, logger.level, logger.propagate = [StderrHandler()], logging.INFO, False
