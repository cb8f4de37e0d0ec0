"""Keeps raters blind: decides whose surgeon a user may be shown, and remembers what they were shown.

A rating counts as blind only if its rater had not been shown the operation's surgeon or its scores.
"""

from collections.abc import Iterable

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.structures.users import Permission, User


def is_kept_blind(user: User) -> bool:
    """Tells whether the user rates, and has no grant that lets them look first."""
    return user.may(Permission.ANNOTATE) and not user.may(Permission.SURGEONS)


def reveal(connection: Connection, user: User, operations: Iterable[str]) -> set[str]:
    """Returns those of the operations whose surgeon the user may be shown, and records that they are shown.

    Call it wherever an answer ties operations to a surgeon, even to a pseudonym. A user who is kept blind gets only
    the operations that they have rated.
    """
    allowed = set(operations)
    if is_kept_blind(user):
        sql = "SELECT operation FROM archive.ratings WHERE rater = :name AND operation = ANY(:operations)"
        allowed = set(execute(connection, sql, name=user.name, operations=list(allowed)).scalars())
    record_unblinding(connection, user, allowed)
    return allowed


def record_unblinding(connection: Connection, user: User, operations: Iterable[str]) -> None:
    sql = """INSERT INTO store.unblinding
             SELECT video_id, :name FROM archive.videos WHERE operation = ANY(:operations) ORDER BY video_id
                 ON CONFLICT DO NOTHING"""
    execute(connection, sql, name=user.name, operations=list(operations))


def is_unblinded(connection: Connection, user: User, operation: str) -> bool:
    sql = """SELECT EXISTS (SELECT FROM store.unblinding JOIN archive.videos USING (video_id)
                             WHERE user_name = :name AND operation = :operation)"""
    return bool(execute(connection, sql, name=user.name, operation=operation).scalar())
