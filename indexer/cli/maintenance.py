"""Commands that look after the data: `promote`, `purge` and `db`."""

from pathlib import Path

import click


@click.command()
@click.argument("recipe", type=int)
def promote(recipe: int) -> None:
    """Switch the views to a recipe's rows, all at once. Promoting the old recipe switches back."""
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.db import recipes
    from indexer.utils.wording import counted

    context = open_context()
    with context.database.transaction() as connection:
        switched, behind = recipes.promote(connection, recipe)
        context.log_change(connection, f"recipe {recipe} promoted")
    say(f"Recipe {recipe} is promoted, and live for {counted(switched, 'video')}.")
    if behind:
        say(f"Not indexed with it yet: {counted(behind, 'video')}. Each keeps its rows until it is.")


@click.command()
@click.argument("recipe", type=int, required=False)
def purge(recipe: int | None) -> None:
    """Free the space of rows that are not live.

    With RECIPE, this removes that recipe's rows. Promoting it again then needs a re-index.
    Without, it removes the rows of replaced files and of rates that --fps has switched away from.
    """
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.db import recipes, removal, runs
    from indexer.jobs.teaching import catch_up
    from indexer.utils.wording import counted

    context = open_context()
    database = context.database
    with database.transaction() as connection:
        before = runs.database_bytes(connection)
        if recipe is not None:
            recipes.by_id(connection, recipe)
    purged = removal.purge(database, recipe)
    catch_up(context)
    with database.transaction() as connection:
        context.log_change(connection, "unused rows purged" if recipe is None else f"recipe {recipe} purged")
        freed = max(before - runs.database_bytes(connection), 0)
    say(f"Purged {counted(purged, 'run')} and freed {freed / 1e6:,.1f} MB.")
    if recipe is None:
        say("To purge an old recipe's rows, name it: `indexer purge RECIPE`.")


@click.group()
def db() -> None:
    """Look after the database."""


@db.command()
def url() -> None:
    """Print the private cluster's address, for psql and other clients."""
    from indexer.context import open_context

    address, mark, options = open_context().database.url.render_as_string().partition("?")
    # libpq does not take + for a space, and a socket's folder is easier to read with its slashes.
    print(address + mark + options.replace("+", "%20").replace("%2F", "/"))


@db.command()
def stop() -> None:
    """Stop the private cluster. The next command that needs it starts it again."""
    from indexer.context import private_cluster
    from indexer.settings import home_folder

    private_cluster(home_folder()).stop()


@db.command()
def migrate() -> None:
    """Bring the schema up to date, and give the database roles their rights."""
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.db import schema

    for role in schema.migrate(open_context().database):
        say(f"There is no role {role}. Have an administrator run `CREATE ROLE {role}`, then run this again.")
    say(f"The database has schema {schema.known_versions()[-1]}.")


@db.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write the whole index to FILE. Indexing may go on meanwhile."""
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.services.backup import back_up

    context = open_context()
    back_up(context.database, file)
    context.log_export("backup")  # afterwards, so that a database that cannot be written can still be saved
    say(f"Wrote {file}. It holds the files' paths, so keep it as you keep the recordings.")


@db.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Read a backup into an empty database. If that fails, the database stays as it was."""
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.services import backup

    context = open_context()
    backup.restore(context.database, file)
    with context.database.transaction() as connection:
        context.log_change(connection, "backup restored")
    say(f"Restored {file}.")
