"""`indexer upgrade`."""

import click


@click.command()
@click.option("--model", is_flag=True, help="Index again with this release's model, as a new recipe to promote.")
@click.option("--cancel", is_flag=True, help="Stop an upgrade that has not finished.")
def upgrade(model: bool, cancel: bool) -> None:
    """Put the videos that an earlier release has indexed into the backlog. `status` tells whether there are any.

    The nightly run or `indexer index` then indexes them again, newest first. Their rows stay until then.
    """
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.jobs import upgrades

    if model and cancel:
        raise click.UsageError("Give either --model or --cancel.")
    context = open_context()
    if cancel:
        upgrades.cancel(context)
        say("The upgrade is stopped. Videos that it has finished keep their new rows.")
    elif model:
        recipe_id, effort = upgrades.start_model(context)
        say(f"The nightly run, or `indexer index`, will index {effort}, newest first.")
        say(f"Then `indexer promote {recipe_id}` switches to the new rows.")
    elif methods_effort := upgrades.start_methods(context):
        say(f"The nightly run, or `indexer index`, will index {methods_effort}, newest first.")
    else:
        say("Every indexed video has this release's methods, or is waiting for them.")
