"""Puts together the settings, the home and the database that the environment names."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from indexer.db import catalog, queries, schema
from indexer.db.connection import Database
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.jobs.context import Context, with_retries
from indexer.records.files import shown_path
from indexer.services.cluster import Cluster
from indexer.settings import database_url, home_folder, load_settings

if TYPE_CHECKING:
    from indexer.jobs.recipe_choice import Choice


def private_cluster(home: Path) -> Cluster:
    return Cluster(home / "postgres", "indexer", roles=(schema.READER_ROLE, schema.PATHS_ROLE))


def open_database(home: Path, url: str | None) -> Database:
    cluster = private_cluster(home)
    database = Database(url) if url else Database(cluster.url, cluster.start)
    if url:
        schema.ensure_current(database)
    else:  # it may be on its way down after a kill
        with_retries("Starting", lambda: schema.ensure_current(database))
    return database


def open_context() -> Context:
    settings, home = load_settings(), home_folder()
    return Context(settings, home, open_database(home, database_url()))


def recipe_in_use() -> "Choice":
    """The one that `index` would use. This makes no database where there is none."""
    from indexer.jobs.recipe_choice import choose_recipe

    home, url = home_folder(), database_url()
    database = open_database(home, url) if url or private_cluster(home).exists else None
    return choose_recipe(load_settings().recipe, database)


def readings(context: Context, name_or_path: str) -> tuple[str, list[bytes]]:
    """What was typed, as a pseudonym and as the paths under which a file may be recorded."""
    typed = os.fsencode(name_or_path)
    # A link found below a root is recorded under its own name, and one that was named itself under its target's.
    folder, name = os.path.split(os.path.abspath(typed))
    paths = [os.path.realpath(typed), os.path.join(os.path.realpath(folder), name), os.path.abspath(typed)]
    return shown_path(typed).strip().lower(), list(map(context.settings.archive.in_index, paths))


def files_of_operation(context: Context, pseudonym: str) -> list[Path]:
    with context.database.transaction() as connection:
        paths = catalog.paths_of_operation(connection, pseudonym)
    return [Path(os.fsdecode(context.settings.archive.here(path))) for path in paths]


def files_meant(context: Context, path: Path) -> list[Path]:
    """The path itself, unless there is none such and it is an operation's pseudonym."""
    return (not os.path.lexists(path) and files_of_operation(context, readings(context, str(path))[0])) or [path]


def no_such_operation(name_or_path: str) -> IndexerError:
    return IndexerError(f"{shown_path(os.fsencode(name_or_path))} is neither an operation nor a file of one.")


def find_operation(context: Context, connection: Connection, name_or_path: str) -> str:
    pseudonym, paths = readings(context, name_or_path)
    for path in paths:
        if operation := queries.operation_of(connection, pseudonym, shown_path(path)):
            return operation
    raise no_such_operation(name_or_path)


def question_from(context: Context, connection: Connection, *, operation: object = None, **filters: Any) -> Question:
    pseudonym = None if operation is None else find_operation(context, connection, str(operation))
    return Question(operation=pseudonym, **filters).checked(connection)
