"""Puts together the settings, the home and the database that the environment names."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from indexer.db import annotations, catalog, queries, schema
from indexer.db.connection import Database
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.services.cluster import Cluster
from indexer.settings import Settings, database_url, home_folder, load_settings
from indexer.structures.files import FileState, shown_path
from indexer.utils.retries import with_retries


@dataclass(frozen=True)
class Context:
    settings: Settings
    home: Path
    database: Database

    def files_of(self, connection: Connection, video_id: int) -> list[FileState]:
        """The video's copies, where this machine has them."""
        files = catalog.readable_files(connection, video_id)
        return [file._replace(path=self.settings.archive.here(file.path)) for file in files]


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


def find_annotated_operation(context: Context, connection: Connection, name_or_path: str) -> str:
    """Like `find_operation`, but also finds an operation of which only entries that need attention are left."""
    pseudonym, _ = readings(context, name_or_path)
    if any(item.operation == pseudonym for item in annotations.needing_attention(connection)):
        return pseudonym
    return find_operation(context, connection, name_or_path)


def question_from(context: Context, connection: Connection, *, operation: object = None, **filters: Any) -> Question:
    pseudonym = None if operation is None else find_operation(context, connection, str(operation))
    return Question(operation=pseudonym, **filters).checked(connection)
