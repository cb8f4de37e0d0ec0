"""`indexer erase`."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from indexer.jobs.erasing import Erasure


def listing(plan: "Erasure") -> Iterator[str]:
    """Yields a line for each thing that will be removed."""
    from indexer.structures.files import shown_path
    from indexer.utils.wording import counted

    held = plan.holdings
    if plan.pseudonym:
        yield f"the pseudonym {plan.pseudonym}, its details, and the rows of {counted(len(held.video_ids), 'video')}"
    for path in held.paths:
        if path not in plan.further_files:
            yield shown_path(path)
    for path, what in plan.further_files.items():
        yield f"{shown_path(path)} ({what})"
    if held.replaced_videos:
        yield f"what its files held before they were overwritten: {counted(held.replaced_videos, 'video')}"
    for pseudonym in held.replaced_operations:
        yield f"what its files held under the earlier pseudonym {pseudonym}"
    for annotation, count in Counter(held.annotations).items():
        yield f"the {annotation}" if count == 1 else f"the {annotation}, {count:,} times"
    if held.audit_answers:
        yield counted(held.audit_answers, "audit answer")


@click.command()
@click.argument("operation")
@click.option("--yes", is_flag=True, help="Do not ask.")
@click.option("--undo", is_flag=True, help="Let an erased file, named by its path, be indexed again.")
def erase(operation: str, yes: bool, undo: bool) -> None:
    """Remove all trace of an OPERATION (its pseudonym or a file's path) from the index.

    It lists all that it will remove, and asks. The files are not touched, and are not indexed again.
    """
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.db.rewriting import UNFINISHED_ERASURE
    from indexer.jobs import erasing
    from indexer.pipeline.decoder import Decoder
    from indexer.structures.files import shown_path

    context = open_context()
    with Decoder(context.settings.runtime.stall_seconds) as decoder:
        if undo:
            erasing.undo(context, decoder, operation)
            say("It can be indexed again, under a new pseudonym.")
            return
        plan = erasing.plan_erasure(context, decoder, operation)
    say("This removes from the index:")
    for line in listing(plan):
        say(f"  {line}")
    for folder in plan.unsearched:
        say(f"{shown_path(folder)} cannot be read. Parts there that the index has not seen yet are not erased.")
    subject = plan.pseudonym or "this video"
    if not yes:
        click.confirm(f"Erase {subject} with all of that?", abort=True, err=True)
    is_finished = erasing.erase(context, plan)
    say(f"Erased {subject}. Backups and exports made before now still hold it.")
    if not is_finished:
        say(UNFINISHED_ERASURE)
