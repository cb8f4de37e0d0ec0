"""`indexer index`."""

import sys
from pathlib import Path
from typing import TextIO

import click


def rate(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    from indexer.records.recipe import parse_rate, rate_text

    try:
        return None if typed is None else rate_text(parse_rate(typed))
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--fps", callback=rate, metavar="N|all", help="Switch these videos to this many frames a second.")
@click.option("--retry", is_flag=True, help="Try again the files that were set aside.")
@click.option("--dry-run", is_flag=True, help="Estimate hours and disk, and record nothing.")
@click.option("--timings", type=click.File("w"), help="Write the processor seconds of each stage here, as JSON.")
def index(paths: tuple[Path, ...], fps: str | None, retry: bool, dry_run: bool, timings: TextIO | None) -> None:
    """Index video files and folders, at 5 frames a second.

    Resumes, and skips what is done. Without PATHS, takes the configured archive.roots.
    """
    from indexer.cli import indexing
    from indexer.cli.environment import open_context

    context = open_context()
    if not (paths := paths or context.settings.archive.roots):
        raise click.UsageError("Name a file or a folder, or set `roots` under [archive] in the configuration.")
    if dry_run:
        sys.exit(indexing.print_estimate(context, paths, fps))
    sys.exit(indexing.index_paths(context, paths, fps=fps, retry=retry, timings=timings))
