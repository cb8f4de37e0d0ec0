"""Loads and stores where each video is: its files and its home."""

import os

from sqlalchemy import Connection

from indexer.catalog.videos import Home, KnownFile, KnownVideo
from indexer.db.connection import execute


def are_settled(connection: Connection) -> bool:
    """Returns whether no video's file has appeared, gone or been overwritten since the homes were stored."""
    sql = """
        SELECT NOT EXISTS (SELECT FROM store.file WHERE has_changed AND video_id IS NOT NULL)
           AND NOT EXISTS (SELECT FROM store.home h LEFT JOIN store.file f USING (video_id, path)
                            WHERE h.is_present <> (f.file_id IS NOT NULL AND f.missing_since IS NULL))"""
    return bool(execute(connection, sql).scalar())


def load_videos(connection: Connection) -> list[KnownVideo]:
    """Returns every video with its home and its files, oldest first."""
    # One statement sees one moment. The home's path is sent only where it differs from the file's.
    sql = """
        SELECT video_id, operation_id, position, duration_ms, own_date, date_source, withdrawn,
               nullif(h.path, f.path), h.mtime_ns, h.is_present,
               f.path, f.size_bytes, f.mtime_ns, f.missing_since IS NULL, f.has_changed
          FROM store.video LEFT JOIN store.home h USING (video_id) LEFT JOIN store.file f USING (video_id)
         ORDER BY video_id, f.path"""
    videos: list[KnownVideo] = []
    for row in map(tuple, execute(connection, sql)):
        home_path, home_mtime_ns, is_home_present, path = row[7:11]
        if not videos or videos[-1].content != row[0]:
            video = KnownVideo(*row[:7])
            if home_mtime_ns is not None:
                home = Home(os.fsdecode(bytes(home_path or path)), home_mtime_ns, is_home_present)
                video.former_home = video.home = home
            videos.append(video)
        if path is not None:
            videos[-1].files.append(KnownFile(os.fsdecode(bytes(path)), *row[11:]))
    return videos


def store_homes(connection: Connection, videos: list[KnownVideo], forgotten_paths: list[str]) -> None:
    """Stores what `identity.settle_homes` has decided."""
    changed = [(video.content, video.home) for video in videos if video.home and video.home != video.former_home]
    sql = """
        INSERT INTO store.home
        SELECT * FROM unnest(CAST(:videos AS int[]), CAST(:paths AS bytea[]), CAST(:times AS bigint[]),
                             CAST(:present AS boolean[]))
            ON CONFLICT (video_id) DO UPDATE
           SET path = excluded.path, mtime_ns = excluded.mtime_ns, is_present = excluded.is_present;
        -- A new video continues the one that it overwrote only if that file is its original, and not a copy of it.
        UPDATE store.video v SET replaced_by = NULL FROM store.home own, store.home successor
         WHERE v.replaced_by = ANY(:new) AND own.video_id = v.video_id AND successor.video_id = v.replaced_by
           AND own.path <> successor.path;
        DELETE FROM store.file WHERE path = ANY(:forgotten) AND missing_since IS NOT NULL;
        UPDATE store.file SET has_changed = false
         WHERE has_changed AND video_id <> ALL(:undecided) AND video_id IS NOT NULL"""
    execute(
        connection,
        sql,
        videos=[video_id for video_id, _ in changed],
        paths=[os.fsencode(home.path) for _, home in changed],
        times=[home.mtime_ns for _, home in changed],
        present=[home.is_present for _, home in changed],
        new=[video.content for video in videos if video.home and not video.former_home],
        forgotten=[os.fsencode(path) for path in forgotten_paths],
        undecided=[video.content for video in videos if video.is_undecided],
    )
