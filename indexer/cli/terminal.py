"""Messages and progress, on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from indexer.exports.tables import printable


def say(message: str) -> None:
    sys.stderr.write(f"{printable(message)}\n")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress(description: str, *, transient: bool = False) -> Iterator[Callable[[float, float], None]]:
    """Yields a function that takes how much is done, and of how much. It draws only on a terminal."""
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
        "gone,",
        TimeRemainingColumn(),
        "left",
    )
    console = Console(stderr=True, soft_wrap=True)
    with Progress(
        *columns, console=console, transient=transient, refresh_per_second=4, speed_estimate_period=300
    ) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
