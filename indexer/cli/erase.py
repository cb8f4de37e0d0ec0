"""`indexer erase`."""

import os
from contextlib import suppress

import click

from indexer.errors import IndexerError, UnreadableVideoError


@click.command()
@click.argument("operation")
@click.option("--yes", is_flag=True, help="Do not ask.")
@click.option("--undo", is_flag=True, help="Let an erased file, named by its path, be indexed again.")
def erase(operation: str, yes: bool, undo: bool) -> None:
    """Remove all trace of an OPERATION (its pseudonym or a file's path) from the index.

    Its files are not touched, and are not indexed again.
    """
    from indexer.cli.terminal import say
    from indexer.context import no_such_operation, open_context, readings
    from indexer.db import removal
    from indexer.pipeline.decoder import Decoder

    context = open_context()
    pseudonym, paths = readings(context, operation)
    # The file may have changed since it was last seen, or never have been seen.
    fingerprint = None
    if os.path.isfile(operation):
        with Decoder(context.settings.runtime.stall_seconds) as decoder, suppress(UnreadableVideoError):
            fingerprint = decoder.probe(os.fsencode(operation)).fingerprint
    with context.database.transaction() as connection:
        if undo:
            if not fingerprint or not removal.allow_again(connection, fingerprint):
                raise IndexerError("That is not the path of an erased video.")
            say("It can be indexed again, under a new pseudonym.")
            return
        pseudonyms = removal.operations_meant(connection, pseudonym, paths, fingerprint)
    if not pseudonyms and not fingerprint:
        raise no_such_operation(operation)
    subject = " and ".join(pseudonyms) or "this video"
    if not yes:
        click.confirm(f"Erase {subject} with all its rows and paths?", abort=True, err=True)
    removal.erase(context.database, pseudonyms, fingerprint)
    say(f"Erased {subject}. Backups and exports made before now still hold it.")
