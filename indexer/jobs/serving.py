"""Gives the review page's server a database role that has only the rights that it needs."""

from dataclasses import replace

from indexer.context import Context, private_cluster
from indexer.db import accounts, server_role
from indexer.db.connection import Database
from indexer.db.server_role import SERVER_ROLE
from indexer.errors import IndexerError


def has_accounts(context: Context) -> bool:
    """Tells whether people must log in. With single sign-on they must, even before the first one has."""
    with context.database.transaction() as connection:
        return bool(accounts.every_account(connection) or context.settings.single_sign_on.issuer)


def as_server(context: Context) -> Context:
    """Returns the context in which the server works.

    In the private cluster, it connects as the server's role. On another database server, the URL decides the role.
    There, one person without accounts may use the owner's.
    """
    if context.database.is_private:
        cluster = private_cluster(context.home)
        return replace(context, database=Database(cluster.url_of(SERVER_ROLE), cluster.start))
    advice = (
        f"Give `indexer serve` an INDEXER_DATABASE_URL whose user has the role {SERVER_ROLE} and no other, "
        "after the owner has run `indexer db migrate`: see docs/access.md."
    )
    with context.database.transaction() as connection:
        if not server_role.is_granted(connection):
            raise IndexerError(f"This database user lacks the server's rights. {advice}")
        if server_role.can_alter_access_log(connection) and has_accounts(context):
            raise IndexerError(f"This database user could alter the access log. {advice}")
    return context
