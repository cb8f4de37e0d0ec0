"""Stores people's corrections of what is inside the body. They are annotations, so they stay on their footage."""

from sqlalchemy import Connection

from indexer.db import annotations
from indexer.db.connection import execute
from indexer.scene.corrections import Correction, Corrections

KIND, INSIDE, OUTSIDE = "correction", "inside", "outside"


def of_video(connection: Connection, video_id: int) -> Corrections:
    """Returns the corrections in the video's own time."""
    pieces = annotations.pieces_in_video(connection, KIND, video_id)
    return Corrections.resolve([Correction(piece.name == INSIDE, piece.start_ms, piece.end_ms) for piece in pieces])


def of_operation(connection: Connection, operation_id: int) -> Corrections:
    """Returns the corrections in the operation's time. A part that was added within one later is not corrected."""
    sql = """SELECT name = :inside, start_ms, end_ms FROM store.placed_piece JOIN store.annotation USING (annotation_id)
              WHERE operation_id = :operation AND kind = :kind AND start_ms IS NOT NULL ORDER BY annotation_id"""
    rows = execute(connection, sql, operation=operation_id, kind=KIND, inside=INSIDE)
    return Corrections.resolve([Correction(*row) for row in rows])


def videos_of(connection: Connection, annotation_id: int) -> list[int]:
    sql = "SELECT video_id FROM store.annotation_piece WHERE annotation_id = :id"
    return list(execute(connection, sql, id=annotation_id).scalars())


def operation_id_of(connection: Connection, operation: str) -> int:
    sql = "SELECT operation_id FROM store.operation WHERE pseudonym = :operation"
    return int(execute(connection, sql, operation=operation).scalar_one())


def files_to_index_again(connection: Connection, operation: str) -> list[bytes]:
    """Returns one path for each of the operation's videos whose rows are outdated."""
    sql = """SELECT DISTINCT ON (video_id) path FROM store.readable_file
               JOIN archive.outdated USING (video_id) JOIN archive.videos USING (video_id)
              WHERE operation = :operation ORDER BY video_id, path"""
    return list(map(bytes, execute(connection, sql, operation=operation).scalars()))
