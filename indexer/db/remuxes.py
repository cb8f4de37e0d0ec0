"""Stores the digests that recognise a remux, and moves a video's place and annotations to its remux."""

from sqlalchemy import Connection

from indexer.catalog.videos import Content, KnownVideo
from indexer.db import annotations, operations
from indexer.db.connection import execute
from indexer.structures.files import FootageDigest

ANNOTATED = "SELECT video_id FROM store.annotation_piece UNION SELECT video_id FROM store.audit"


def annotated(connection: Connection) -> set[int]:
    """Returns the videos about which a person has entered something."""
    return set(execute(connection, ANNOTATED).scalars())


def digests(connection: Connection) -> dict[Content, FootageDigest]:
    rows = execute(connection, "SELECT video_id, digest, span_ms FROM store.footage_digest")
    return {video_id: FootageDigest(bytes(digest), span_ms) for video_id, digest, span_ms in rows}


def store_digest(connection: Connection, video_id: int, digest: FootageDigest) -> None:
    sql = """INSERT INTO store.footage_digest
             SELECT video_id, :digest, :span_ms FROM store.video WHERE video_id = :video FOR KEY SHARE
                 ON CONFLICT DO NOTHING"""
    execute(connection, sql, video=video_id, **digest._asdict())


def is_any_lost(connection: Connection) -> bool:
    """Returns whether any video that is shown or annotated has no file left."""
    sql = f"""SELECT EXISTS (
        SELECT FROM store.video v
         WHERE (NOT withdrawn OR video_id IN ({ANNOTATED}))
           AND NOT EXISTS (SELECT FROM store.file f WHERE f.video_id = v.video_id AND missing_since IS NULL))"""
    return bool(execute(connection, sql).scalar())


def replace(connection: Connection, lost: KnownVideo, remux: KnownVideo) -> None:
    """Stores what `identity.replace_by_remux` has decided, unless the files have changed since they were read."""
    values = {"lost": lost.content, "remux": remux.content}
    sql = """SELECT ARRAY[:remux] = ARRAY(SELECT DISTINCT video_id FROM store.file
                                           WHERE video_id IN (:lost, :remux) AND missing_since IS NULL)"""
    if not execute(connection, sql, **values).scalar():
        return
    assert isinstance(lost.content, int) and isinstance(remux.content, int)
    annotations.move_to_video(connection, lost.content, remux.content)
    sql = """
        INSERT INTO store.hold SELECT :remux, reason FROM store.hold WHERE video_id = :lost
            ON CONFLICT (video_id) DO UPDATE SET reason = excluded.reason WHERE hold.reason = 'unchecked';
        DELETE FROM store.file WHERE video_id = :lost;
        UPDATE store.video SET live_run_id = NULL, withdrawn = true, replaced_by = :remux WHERE video_id = :lost;
        UPDATE store.video v
           SET (operation_id, position, duration_ms, own_date, date_source, listed_date)
             = (lost.operation_id, lost.position, lost.duration_ms, lost.own_date, lost.date_source, lost.listed_date)
          FROM store.video lost
         WHERE v.video_id = :remux AND lost.video_id = :lost
           AND NOT EXISTS (SELECT FROM store.home WHERE video_id = :remux)"""
    execute(connection, sql, **values)
    operations.delete_empty(connection)
