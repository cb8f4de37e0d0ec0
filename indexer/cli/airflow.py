"""`indexer airflow`, and `indexer task`, through which the DAGs run their steps."""

import json
import signal
import sys
import time
import traceback
from contextlib import ExitStack, suppress

import click

from indexer.errors import IndexerError, TransientError

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def airflow(arguments: tuple[str, ...]) -> None:
    """Start Airflow with our DAGs, until Ctrl-C.

    With ARGUMENTS, run Airflow's own command line against it: `indexer airflow dags trigger index_nightly`.
    """
    from indexer.cli.terminal import say
    from indexer.context import open_context, private_cluster
    from indexer.services.airflow import USER, Airflow
    from indexer.settings import home_folder, load_settings

    home = home_folder()
    settings = load_settings()
    server = Airflow(home, settings)
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, signal.default_int_handler)
    if arguments:
        sys.exit(server.command(arguments))
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        if not private_cluster(home).is_running():
            stack.callback(private_cluster(home).stop)
        open_context()
        say("Starting Airflow.")
        stack.enter_context(server.serving())
        stack.callback(begin_stopping)
        password = server.password if sys.stdout.isatty() else f"see {server.password_file}"
        print(f"Airflow is at {server.address}\n  user: {USER}\n  password: {password}", flush=True)
        say("Switch index_nightly on there to index every night. Ctrl-C stops everything.")
        if not settings.archive.roots:
            say("No archive is configured yet: set `roots` under [archive] in the file that INDEXER_CONFIG names.")
        while True:
            server.check()
            time.sleep(1)


def begin_stopping() -> None:
    """Ignores further signals, so that a second Ctrl-C does not leave half of Airflow running."""
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, signal.SIG_IGN)
    with suppress(OSError):  # the terminal may be gone
        click.echo("Stopping Airflow.", err=True)


@click.command(hidden=True)
@click.argument("step", type=click.Choice(["discover", "index", "summarise"]))
def task(step: str) -> None:
    """Run one step of a DAG: JSON arguments on stdin, and a JSON answer on stdout."""
    from indexer.context import open_context
    from indexer.jobs import dag_steps
    from indexer.utils.lifetime import end_with_parent

    end_with_parent()
    try:
        answer = getattr(dag_steps, step)(open_context(), **json.load(sys.stdin))
    except IndexerError:
        raise
    except Exception as error:
        # Its message could quote a path, so only where it happened is logged.
        traceback.print_tb(error.__traceback__)
        raise TransientError(f"Unexpected {type(error).__name__}; `indexer index` shows its message.") from None
    json.dump(answer, sys.stdout)
