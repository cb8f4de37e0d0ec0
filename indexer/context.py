"""Puts together the settings, the home and the database that the environment names."""

import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from indexer.catalog.videos import KnownFile
from indexer.db import access_log, annotations, catalog, queries, schema
from indexer.db.connection import Database
from indexer.db.search import Question
from indexer.errors import IndexerError, TransientError
from indexer.services.cluster import Cluster
from indexer.settings import Settings, database_url, home_folder, load_settings
from indexer.structures.files import FileState, shown_path
from indexer.structures.users import Permission, User, local_user
from indexer.utils.retries import with_retries

WATCH_LOG_SECONDS = 600
MAX_REMEMBERED_WATCHES = 50_000


@dataclass(frozen=True)
class Context:
    """What every command works with."""

    settings: Settings
    home: Path
    database: Database
    user: User = field(default_factory=local_user)
    address: str | None = None  # of the user's browser
    heartbeat: Callable[[], None] = field(default=lambda: None)  # is called while frames are read
    last_logged: dict[tuple[object, ...], float] = field(default_factory=dict, compare=False, repr=False)

    def log_watch(self, what: str, operation: str | None = None) -> None:
        """Adds to the access log that the user watches. While they go on, it adds one entry in ten minutes."""
        key, now = (self.user.name, self.address, what, operation), time.monotonic()
        if now - self.last_logged.get(key, -WATCH_LOG_SECONDS) >= WATCH_LOG_SECONDS:
            self._log_reading("watch", what, [operation] if operation else [])
            if len(self.last_logged) >= MAX_REMEMBERED_WATCHES:
                self.last_logged.clear()
            self.last_logged[key] = now

    def log_export(self, what: str, operations: Iterable[str] = ()) -> None:
        """Adds an export to the access log. Call it before the data is handed over."""
        self._log_reading("export", what, operations)

    def _log_reading(self, action: access_log.Action, what: str, operations: Iterable[str]) -> None:
        with self.database.transaction() as connection:
            connection.exec_driver_sql("SET TRANSACTION READ WRITE")  # a reader's role is often read-only by default
            access_log.record(connection, self.user.name, action, what, operations, self.address)

    def log_change(self, connection: Connection, what: str, operations: Iterable[str] = ()) -> None:
        """Adds a change to the access log, in the transaction that makes the change."""
        access_log.record(connection, self.user.name, "change", what, operations, self.address)

    def showing_withheld(self) -> "Context":
        """Returns a context that is shown withheld operations, if the user may see paths.

        Never use it to export, compare or teach.
        """
        return replace(self, database=self.database.showing_withheld()) if self.user.may(Permission.PATHS) else self

    def files_of(self, connection: Connection, video_id: int) -> list[FileState]:
        """Returns the video's readable files, where this machine has them."""
        files = catalog.readable_files(connection, video_id)
        return [file._replace(path=self.settings.archive.here(file.path)) for file in files]

    def is_unchanged(self, file: KnownFile) -> bool:
        """Returns whether this machine finds the file on the disk just as it was recorded."""
        path = self.settings.archive.here(os.fsencode(file.path))
        try:
            return FileState(path, file.size_bytes, file.mtime_ns).is_current()
        except TransientError:
            return False


def private_cluster(home: Path) -> Cluster:
    return Cluster(home / "postgres", "indexer", roles=schema.ROLES)


def database_at(home: Path, url: str | None) -> Database:
    """Returns the server at the URL, or else the private cluster. It does not connect yet."""
    cluster = private_cluster(home)
    return Database(url) if url else Database(cluster.url, cluster.start)


def open_database(home: Path, url: str | None) -> Database:
    """Returns the server at the URL, or else the private cluster, with its schema brought up to date."""
    database = database_at(home, url)
    if url:
        schema.ensure_current(database)
    else:  # it may be on its way down after a kill
        with_retries("Starting", lambda: schema.ensure_current(database, private_cluster(home).add_missing_roles))
    return database


def open_context() -> Context:
    settings, home = load_settings(), home_folder()
    return Context(settings, home, open_database(home, database_url()))


def readings(context: Context, name_or_path: str) -> tuple[str, list[bytes]]:
    """Returns what was typed, as a pseudonym and as the paths under which a file may be recorded."""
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
    """Returns an operation's files if the path does not exist and is its pseudonym, and otherwise the path itself."""
    if os.path.lexists(path):
        return [path]
    pseudonym, _ = readings(context, str(path))
    return files_of_operation(context, pseudonym) or [path]


def no_such_operation(name_or_path: str) -> IndexerError:
    return IndexerError(f"{shown_path(os.fsencode(name_or_path))} is neither an operation nor a file of one.")


def find_operation(context: Context, connection: Connection, name_or_path: str) -> str:
    """Returns the pseudonym of the operation that a pseudonym or a file's path means."""
    pseudonym, paths = readings(context, name_or_path)

    def look_up(connection: Connection) -> str | None:
        return next(
            filter(None, (queries.operation_of(connection, pseudonym, shown_path(path)) for path in paths)), None
        )

    if operation := look_up(connection):
        return operation
    with context.showing_withheld().database.transaction() as showing:
        if operation := look_up(showing):
            raise IndexerError(f"{operation} is withheld, so it cannot be searched, exported, compared or changed.")
    raise no_such_operation(name_or_path)


def find_annotated_operation(context: Context, connection: Connection, name_or_path: str) -> str:
    """Like `find_operation`, but also finds an operation of which only entries that need attention are left."""
    pseudonym, _ = readings(context, name_or_path)
    if any(item.operation == pseudonym for item in annotations.needing_attention(connection)):
        return pseudonym
    return find_operation(context, connection, name_or_path)


def question_from(
    context: Context, connection: Connection, *, operation: object = None, is_filter: bool = False, **filters: Any
) -> Question:
    """Returns the checked question for the filters of `search`. The operation may be a pseudonym or a file's path."""
    pseudonym = None if operation is None else find_operation(context, connection, str(operation))
    return Question(operation=pseudonym, **filters).checked(connection, is_filter=is_filter)
