"""Messages and progress, on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from indexer.exports.tables import printable


def say(message: str) -> None:
    """Prints a line for the person at the terminal, with control characters escaped."""
    sys.stderr.write(f"{printable(message)}\n")


@contextmanager
def progress(description: str, *, transient: bool = False) -> Iterator[Callable[[float, float], None]]:
    """Yields a function that takes the amount done and the total. The bar is drawn only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn, TimeRemainingColumn

    columns = (
        description,
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        "elapsed,",
        TimeRemainingColumn(),
        "left",
    )
    console = Console(stderr=True, soft_wrap=True)
    with Progress(
        *columns, console=console, transient=transient, refresh_per_second=4, speed_estimate_period=300
    ) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
