"""The database role of the review page's server. Its rights are listed in `sql/server_rights.toml`."""

import tomllib

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.db.definitions import SERVER_RIGHTS

SERVER_ROLE = "archive_server"
# A partition is reached through its parent, so it needs no rights of its own.
STORE_TABLES = """SELECT quote_ident(relname) FROM pg_class
                   WHERE relnamespace = 'store'::regnamespace AND relkind IN ('r', 'p', 'v') AND NOT relispartition"""


def grant(connection: Connection) -> None:
    """Gives the role exactly the listed rights."""
    rights = dict.fromkeys(execute(connection, STORE_TABLES).scalars(), "SELECT")
    rights |= tomllib.loads(SERVER_RIGHTS.read_text("utf-8"))
    statements = [
        f"GRANT USAGE ON SCHEMA archive, store TO {SERVER_ROLE}",
        f"GRANT SELECT ON ALL TABLES IN SCHEMA archive TO {SERVER_ROLE}",
        f"REVOKE ALL ON {', '.join(f'store.{table}' for table in rights)} FROM {SERVER_ROLE}",
        *(f"GRANT {right} ON store.{table} TO {SERVER_ROLE}" for table, right in rights.items() if right),
    ]
    connection.exec_driver_sql("; ".join(statements))


def is_granted(connection: Connection) -> bool:
    """Tells whether the connection's role has been given the server's rights, or more."""
    return bool(execute(connection, "SELECT has_schema_privilege('store', 'USAGE')").scalar())


def can_alter_access_log(connection: Connection) -> bool:
    """Tells whether the connection's role, or one that it can switch to, can change or delete entries."""
    sql = """SELECT bool_or(r.oid = c.relowner OR has_table_privilege(r.oid, c.oid, 'UPDATE, DELETE, TRUNCATE'))
               FROM pg_roles r, pg_class c
              WHERE c.oid = 'store.access_log'::regclass AND pg_has_role(session_user, r.oid, 'MEMBER')"""
    return bool(execute(connection, sql).scalar())
