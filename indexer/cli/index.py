"""`indexer index`."""

import sys
from pathlib import Path
from typing import TextIO

import click


def rate(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    """Checks a typed frame rate, and returns it in its standard spelling."""
    from indexer.structures.recipe import parse_rate, rate_text

    try:
        return None if typed is None else rate_text(parse_rate(typed))
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--fps", callback=rate, metavar="N|all", help="Switch these videos to this many frames a second.")
@click.option("--retry", is_flag=True, help="Try again the files that were set aside.")
@click.option("--dry-run", is_flag=True, help="Show the grouping, estimate hours and disk, and record nothing.")
@click.option("--timings", type=click.File("w"), help="Write the processor seconds of each stage here, as JSON.")
def index(paths: tuple[Path, ...], fps: str | None, retry: bool, dry_run: bool, timings: TextIO | None) -> None:
    """Index video files and folders, at 5 frames a second.

    Resumes, and skips what is done. Without PATHS, takes the configured archive.roots.
    An operation's pseudonym stands for its files.
    """
    from indexer.pipeline.decoder import Decoder

    # The decoder processes start first, so that they load while this process does.
    with Decoder().warm_up() as first, Decoder().warm_up() as second:
        from indexer.cli import indexing
        from indexer.context import files_meant, open_context

        context = open_context()
        first.stall_seconds = second.stall_seconds = context.settings.runtime.stall_seconds
        paths = paths or context.settings.archive.roots
        if not paths:
            raise click.UsageError("Name a file or a folder, or set `roots` under [archive] in the configuration.")
        paths = tuple(file for path in paths for file in files_meant(context, path))
        if dry_run:
            sys.exit(indexing.print_estimate(context, paths, fps))
        sys.exit(indexing.index_paths(context, paths, [first, second], fps=fps, retry=retry, timings=timings))
