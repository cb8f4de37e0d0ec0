"""Annotations: what people have said about stretches of footage.

An annotation is entered in an operation's time. It is stored as one piece for each video that it touches, in that
video's own time, so it stays on the same footage however the videos are grouped later. Only a person removes one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute, take_turn
from indexer.errors import IndexerError

ATTENTION_ADVICE = (
    "`indexer interval` sets an interval again, renames it or removes it, and `indexer mark` does so for a mark. "
    "`indexer ratings remove` removes a rating. "
    "`indexer dismiss OPERATION` removes all that has lost its footage."
)
DELETE_EMPTY = """DELETE FROM store.annotation a
                   WHERE NOT EXISTS (SELECT FROM store.annotation_piece p WHERE p.annotation_id = a.annotation_id)"""
VIDEOS_OF_OPERATION = """SELECT video_id FROM store.video JOIN store.shown_operation USING (operation_id)
                          WHERE pseudonym = :operation"""


class Annotation(NamedTuple):
    """An annotation in one operation's time. One that a split has divided has an entry for each operation."""

    annotation_id: int
    kind: str
    name: str
    operation: str
    start_ms: int | None  # None if it has no place in the operation any more
    end_ms: int | None
    problem: str | None  # why it needs attention


class Piece(NamedTuple):
    """The share of an annotation that lies in one video, in that video's time."""

    annotation_id: int
    name: str
    start_ms: int
    end_ms: int


class Attention(NamedTuple):
    """Something that a person entered and should look at again."""

    operation: str
    kind: str  # an annotation's kind, or "audit"
    name: str
    annotation_id: int | None
    problem: str

    def __str__(self) -> str:
        number = f" (id {self.annotation_id})" if self.annotation_id else ""
        return f"{self.operation}: {self.kind} {self.name!r}{number}: {self.problem}"


def add(
    connection: Connection, kind: str, name: str, operation: str, start_ms: int, end_ms: int, author: str | None = None
) -> int:
    """Stores an annotation for a range of the operation's time, and returns its id.

    The range is cut to the operation's length. Raises IndexerError if no footage lies in it.
    """
    sql = "INSERT INTO store.annotation (kind, name, author) VALUES (:kind, :name, :author) RETURNING annotation_id"
    take_turn(connection, "catalog")  # so that the parts do not change meanwhile
    annotation_id = execute(connection, sql, kind=kind, name=name, author=author).scalar_one()
    add_pieces(connection, annotation_id, operation, start_ms, end_ms)
    return annotation_id


def add_pieces(connection: Connection, annotation_id: int, operation: str, start_ms: int, end_ms: int) -> None:
    sql = """
        WITH piece AS (
            SELECT part, video_id, greatest(:start_ms - offset_ms, 0) AS start_ms,
                   least(:end_ms - offset_ms, p.duration_ms) AS end_ms
              FROM store.part p JOIN store.shown_operation USING (operation_id) WHERE pseudonym = :operation)
        INSERT INTO store.annotation_piece SELECT :id, * FROM piece WHERE start_ms < end_ms RETURNING 1"""
    if not execute(connection, sql, id=annotation_id, operation=operation, start_ms=start_ms, end_ms=end_ms).first():
        raise IndexerError(f"{operation} has no footage in that range.")


def move(connection: Connection, annotation_id: int, operation: str, start_ms: int, end_ms: int) -> None:
    """Gives an annotation another range of the operation's time. All of it must lie in that operation."""
    take_turn(connection, "catalog")
    execute(connection, "DELETE FROM store.annotation_piece WHERE annotation_id = :id", id=annotation_id)
    add_pieces(connection, annotation_id, operation, start_ms, end_ms)


def detach(connection: Connection, annotation_id: int, operation: str) -> int:
    """Returns the id of an annotation that lies only in this operation, so that editing it affects no other.

    If a split has divided the annotation, this operation's share becomes a new one.
    """
    sql = f"""
        WITH copied AS (
            INSERT INTO store.annotation (kind, name, created_at, author, severity, comment)
            SELECT kind, name, created_at, author, severity, comment FROM store.annotation
             WHERE annotation_id = :id
               AND EXISTS (SELECT FROM store.annotation_piece
                            WHERE annotation_id = :id AND video_id NOT IN ({VIDEOS_OF_OPERATION}))
            RETURNING annotation_id)
        UPDATE store.annotation_piece p SET annotation_id = copied.annotation_id FROM copied
         WHERE p.annotation_id = :id AND video_id IN ({VIDEOS_OF_OPERATION}) RETURNING copied.annotation_id"""
    return execute(connection, sql, id=annotation_id, operation=operation).scalar() or annotation_id


def of_kind(connection: Connection, kind: str, operation: str | None = None) -> list[Annotation]:
    """Returns the annotations of a kind, in one operation or in all, oldest first. A reader role is enough."""
    sql = """SELECT annotation_id, kind, name, operation, start_ms, end_ms, problem FROM archive.annotations
              WHERE kind = :kind AND (CAST(:operation AS text) IS NULL OR operation = :operation)
              ORDER BY annotation_id, operation"""
    return [Annotation(*row) for row in execute(connection, sql, kind=kind, operation=operation)]


def names_of_kinds(connection: Connection, kinds: Sequence[str]) -> list[str]:
    sql = "SELECT DISTINCT name FROM store.annotation WHERE kind = ANY(:kinds)"
    return list(execute(connection, sql, kinds=list(kinds)).scalars())


def pieces_in_video(connection: Connection, kind: str, video_id: int) -> list[Piece]:
    """Returns the pieces of a kind that lie in the video, oldest first."""
    sql = """SELECT annotation_id, name, start_ms, end_ms
               FROM store.annotation JOIN store.annotation_piece USING (annotation_id)
              WHERE kind = :kind AND video_id = :video ORDER BY annotation_id, position"""
    return [Piece(*row) for row in execute(connection, sql, kind=kind, video=video_id)]


def rename(connection: Connection, annotation_id: int, name: str) -> None:
    sql = "UPDATE store.annotation SET name = :name WHERE annotation_id = :id"
    execute(connection, sql, id=annotation_id, name=name)


def remove(connection: Connection, annotation_id: int, operation: str | None = None) -> None:
    """Removes an annotation, or only its share of one operation."""
    sql = f"""
        DELETE FROM store.annotation_piece
         WHERE annotation_id = :id AND (CAST(:operation AS text) IS NULL OR video_id IN ({VIDEOS_OF_OPERATION}));
        {DELETE_EMPTY} AND annotation_id = :id"""
    execute(connection, sql, id=annotation_id, operation=operation)


def remove_lost(connection: Connection, operation: str) -> int:
    """Removes the annotations and audit answers of the operation that have no place in it. Returns how many."""
    take_turn(connection, "catalog")
    sql = "SELECT annotation_id FROM archive.annotations WHERE operation = :operation AND start_ms IS NULL"
    lost = execute(connection, sql, operation=operation).scalars().all()
    for annotation_id in lost:
        remove(connection, annotation_id, operation)
    sql = f"DELETE FROM store.audit WHERE video_id IN ({VIDEOS_OF_OPERATION} AND withdrawn) RETURNING 1"
    return len(lost) + len(execute(connection, sql, operation=operation).all())


def remove_comments(connection: Connection, video_ids: Sequence[int]) -> None:
    """Removes the comments on these videos, also from an annotation that has a share in another operation."""
    sql = """UPDATE store.annotation SET comment = NULL WHERE comment IS NOT NULL
                AND annotation_id IN (SELECT annotation_id FROM store.annotation_piece WHERE video_id = ANY(:videos))"""
    execute(connection, sql, videos=list(video_ids))


def remove_empty(connection: Connection) -> None:
    """Removes the annotations that have lost their last piece to an erasure."""
    execute(connection, DELETE_EMPTY)


def move_to_video(connection: Connection, old_video_id: int, new_video_id: int) -> None:
    """Moves all that people entered about one video to another that has the same footage.

    Where both have an audit answer for a frame, the old video keeps its own.
    """
    sql = """
        UPDATE store.annotation_piece SET video_id = :new WHERE video_id = :old;
        INSERT INTO store.unblinding SELECT :new, user_name FROM store.unblinding WHERE video_id = :old
            ON CONFLICT DO NOTHING;
        UPDATE store.audit SET video_id = :new
         WHERE video_id = :old AND frame_index NOT IN (SELECT frame_index FROM store.audit WHERE video_id = :new)"""
    execute(connection, sql, old=old_video_id, new=new_video_id)


def needing_attention(connection: Connection) -> list[Attention]:
    """Returns what a person should look at again. It names no file, and a reader role is enough."""
    sql = """SELECT operation, kind, name, annotation_id, problem FROM archive.needs_attention
              ORDER BY operation, kind, name, annotation_id"""
    return [Attention(*row) for row in execute(connection, sql)]
