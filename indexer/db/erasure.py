"""Deletes an operation for good, and keeps its files from being indexed again."""

import hashlib
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import annotations, surgeons
from indexer.db.connection import execute, take_turn
from indexer.errors import IndexerError
from indexer.structures.files import FileState


class Holdings(NamedTuple):
    """All that the index holds of an operation."""

    video_ids: list[int]
    paths: list[bytes]
    replaced_videos: int  # how many of its videos were overwritten, and are in no view
    replaced_operations: list[str]  # other pseudonyms, whose overwritten videos are among those
    annotations: list[str]  # the kind and name of each
    audit_answers: int


def file_mark(file: FileState) -> bytes:
    """Returns what stands for an erased file that has no fingerprint of its own.

    The size and the time are part of it, so that a later file at that path is not affected, and so that the name
    cannot be tested by guessing.
    """
    return hashlib.sha256(b"%d %d %s" % (file.size_bytes, file.mtime_ns, file.path)).digest()


def is_erased(connection: Connection, file: FileState, fingerprint: bytes | None) -> bool:
    sql = "SELECT EXISTS (SELECT FROM store.erased WHERE fingerprint IN (:mark, :fingerprint))"
    return bool(execute(connection, sql, mark=file_mark(file), fingerprint=fingerprint).scalar())


def allow_again(connection: Connection, fingerprints: list[bytes]) -> bool:
    """Lets the files with these fingerprints or marks be indexed again. Returns whether any had been erased."""
    sql = "DELETE FROM store.erased WHERE fingerprint = ANY(:fingerprints) RETURNING 1"
    return bool(execute(connection, sql, fingerprints=fingerprints).first())


def operations_meant(
    connection: Connection, pseudonym: str, paths: list[bytes], fingerprint: bytes | None
) -> list[str]:
    """Returns the operations that have the pseudonym, a file at one of the paths, or the content.

    Replaced operations count too, though no view shows them.
    """
    sql = """SELECT DISTINCT pseudonym FROM store.operation JOIN store.video USING (operation_id)
              WHERE pseudonym = :pseudonym OR fingerprint = :fingerprint
                 OR video_id IN (SELECT last_video_id FROM store.file WHERE path = ANY(:paths))
              ORDER BY pseudonym"""
    return list(execute(connection, sql, pseudonym=pseudonym, paths=paths, fingerprint=fingerprint).scalars())


def pseudonyms_of(connection: Connection, video_ids: Collection[object]) -> list[str]:
    sql = """SELECT DISTINCT pseudonym FROM store.operation JOIN store.video USING (operation_id)
              WHERE video_id = ANY(:videos) ORDER BY pseudonym"""
    return list(execute(connection, sql, videos=list(video_ids)).scalars())


def holdings(connection: Connection, pseudonym: str | None) -> Holdings:
    """Returns what erasing the operation deletes.

    That includes what its files held before, such as the first half of a recording, unless that belongs to an
    operation that still has other parts.
    """
    sql = """
        WITH RECURSIVE to_delete AS (
            SELECT video_id, withdrawn, pseudonym FROM store.video JOIN store.operation USING (operation_id)
             WHERE pseudonym = :pseudonym
             UNION
            SELECT v.video_id, v.withdrawn, o.pseudonym
              FROM to_delete JOIN store.video v ON v.replaced_by = to_delete.video_id
              JOIN store.operation o USING (operation_id) WHERE o.parts = 0)
        SELECT * FROM to_delete ORDER BY video_id"""
    videos = execute(connection, sql, pseudonym=pseudonym).all()
    video_ids = [video.video_id for video in videos]
    sql = "SELECT path FROM store.file WHERE last_video_id = ANY(:videos) ORDER BY path"
    paths = [bytes(path) for path in execute(connection, sql, videos=video_ids).scalars()]
    sql = """SELECT kind || ' ' || quote_literal(name) FROM store.annotation
              WHERE annotation_id IN (SELECT annotation_id FROM store.annotation_piece WHERE video_id = ANY(:videos))
              ORDER BY annotation_id"""
    names = list(execute(connection, sql, videos=video_ids).scalars())
    sql = "SELECT count(*) FROM store.audit WHERE video_id = ANY(:videos)"
    return Holdings(
        video_ids,
        paths,
        replaced_videos=sum(video.withdrawn for video in videos),
        replaced_operations=sorted({video.pseudonym for video in videos} - {pseudonym}),
        annotations=names,
        audit_answers=execute(connection, sql, videos=video_ids).scalar_one(),
    )


def files_without_video(connection: Connection) -> list[FileState]:
    """Returns the recorded files that have never opened as a video."""
    sql = "SELECT path, size_bytes, mtime_ns FROM store.file WHERE last_video_id IS NULL"
    return [FileState(bytes(path), size_bytes, mtime_ns) for path, size_bytes, mtime_ns in execute(connection, sql)]


def erase(
    connection: Connection, pseudonym: str | None, listed: Holdings, paths: list[bytes], fingerprints: list[bytes]
) -> None:
    """Deletes what was listed, and the further paths. Only fingerprints stay: the videos' own, and those given.

    Raises IndexerError if the index has changed since the list was made. `rewriting.finish_erasures` must follow.
    """
    take_turn(connection, "catalog")
    sql = "SELECT EXISTS (SELECT FROM store.video WHERE fingerprint = ANY(:fingerprints))"
    was_found_meanwhile = execute(connection, sql, fingerprints=fingerprints).scalar()
    if was_found_meanwhile or holdings(connection, pseudonym) != listed:
        raise IndexerError("The operation has changed since it was listed, so nothing was erased. Please try again.")
    annotations.remove_comments(connection, listed.video_ids)
    sql = """
        INSERT INTO store.erased
        SELECT fingerprint FROM store.video WHERE video_id = ANY(:videos)
         UNION SELECT unnest(CAST(:fingerprints AS bytea[]))
            ON CONFLICT DO NOTHING;
        -- A rating judges all of its footage, so the share that a split has left elsewhere goes too.
        DELETE FROM store.annotation WHERE annotation_id IN (
               SELECT annotation_id FROM store.rating JOIN store.annotation_piece USING (annotation_id)
                WHERE video_id = ANY(:videos));
        DELETE FROM store.file WHERE path = ANY(:paths);
        DELETE FROM store.video WHERE video_id = ANY(:videos);
        DELETE FROM store.operation o
         WHERE pseudonym = ANY(:pseudonyms)
           AND NOT EXISTS (SELECT FROM store.video WHERE operation_id = o.operation_id);
        INSERT INTO store.pending_rewrite DEFAULT VALUES"""
    pseudonyms = [pseudonym, *listed.replaced_operations]
    execute(connection, sql, videos=listed.video_ids, fingerprints=fingerprints, paths=paths, pseudonyms=pseudonyms)
    annotations.remove_empty(connection)
    surgeons.remove_unused(connection)
