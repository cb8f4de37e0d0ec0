"""Brings a database to this program's schema, and gives the reader roles their views."""

from collections.abc import Callable

from sqlalchemy import Connection

from indexer.db import definitions, server_role
from indexer.db.connection import Database, execute, take_turn
from indexer.errors import IndexerError
from indexer.utils.packaged import MIGRATIONS

VERSION_SCHEMA, VERSION_TABLE = "archive", "schema_version"
READER_ROLE, PATHS_ROLE = "archive_reader", "archive_paths"
RATINGS_ROLE, SURGEONS_ROLE = "archive_ratings", "archive_surgeons"
# Each role may read its own views, and those that belong to no role.
RESTRICTED_VIEWS: dict[str, set[str]] = {
    READER_ROLE: set(),
    PATHS_ROLE: {"files", "withheld"},
    SURGEONS_ROLE: {"surgeon_names"},
    RATINGS_ROLE: {"ratings", "rating_scores", "rating_forms"},
}
ROLES = (*RESTRICTED_VIEWS, server_role.SERVER_ROLE)
OLDEST_VERSION = 14  # of PostgreSQL, for multiranges


def known_versions() -> list[str]:
    """Returns the migrations' versions, from their file names: loading Alembic would slow every command."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_version(connection: Connection) -> str | None:
    """Returns the database's schema version, or None if it has no index."""
    table = f"{VERSION_SCHEMA}.{VERSION_TABLE}"
    if not execute(connection, "SELECT to_regclass(:table)", table=table).scalar():
        return None
    return execute(connection, f"SELECT version_num FROM {table}").scalar()


def is_current(connection: Connection) -> bool:
    """Whether the tables and views are this program's. Raises IndexerError if they are newer."""
    version = stored_version(connection)
    known = known_versions()
    if version and version not in known:
        raise IndexerError(
            f"The database has schema {version}, which is newer than this program's {known[-1]}. Upgrade the indexer."
        )
    return version == known[-1] and definitions.are_current(connection)


def ensure_current(database: Database, prepare: Callable[[], None] = lambda: None) -> None:
    """Migrates the database if it needs that, after calling `prepare`."""
    with database.transaction() as connection:
        current = is_current(connection)
    if not current:
        prepare()
        migrate(database)


def migrate(database: Database) -> list[str]:
    """Runs `upgrade` in a transaction of its own, and returns its result."""
    with database.transaction() as connection:
        return upgrade(connection)


def upgrade(connection: Connection) -> list[str]:
    """Migrates and grants. Returns the roles that are missing and that this user may not create."""
    from alembic import command
    from alembic.config import Config

    if (connection.dialect.server_version_info or ()) < (OLDEST_VERSION,):
        raise IndexerError(f"The server must be PostgreSQL {OLDEST_VERSION} or later.")
    take_turn(connection, "migration")
    if not is_current(connection):
        is_owner = "SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = to_regclass(:table)"
        if execute(connection, is_owner, table=f"{VERSION_SCHEMA}.{VERSION_TABLE}").scalar() is False:
            raise IndexerError("The database is from an earlier release. Its owner must run `indexer db migrate`.")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
    missing = grant_views(connection)
    if not ensure_role(connection, server_role.SERVER_ROLE):
        return [*missing, server_role.SERVER_ROLE]
    server_role.grant(connection)
    return missing


def ensure_role(connection: Connection, role: str) -> bool:
    """Creates the role if it is missing and this user may. Returns whether it exists."""
    if not execute(connection, "SELECT to_regrole(:role)", role=role).scalar():
        if not execute(connection, "SELECT rolsuper OR rolcreaterole FROM pg_roles WHERE rolname = user").scalar():
            return False
        execute(connection, f"CREATE ROLE {role}")
    return True


def grant_views(connection: Connection) -> list[str]:
    """Lets the reader roles read their views. Returns the roles that are missing and cannot be created."""
    views = execute(connection, "SELECT viewname FROM pg_views WHERE schemaname = 'archive'").scalars().all()
    missing = []
    common = set(views).difference(*RESTRICTED_VIEWS.values())
    for role, own in RESTRICTED_VIEWS.items():
        if not ensure_role(connection, role):
            missing.append(role)
            continue
        quote = connection.dialect.identifier_preparer.quote
        relations = ", ".join(f"archive.{quote(name)}" for name in sorted(common | own | {VERSION_TABLE}))
        connection.exec_driver_sql(f"GRANT USAGE ON SCHEMA archive TO {role}; GRANT SELECT ON {relations} TO {role}")
    return missing
