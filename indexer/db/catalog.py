"""Stores which files there are, and which content each one holds."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import erasure, runs
from indexer.db.connection import execute, take_turn
from indexer.structures.files import FileState, VideoInfo, shown_path

# A path, or anything below it: "0" is the byte after "/".
UNDER_ROOT = "(path = :root OR (path >= :folder || '/'::bytea AND path < :folder || '0'::bytea))"
# A missing copy that comes back has changed only if its original was last seen present: only then can it be a move.
STORE_FILES = """
    INSERT INTO store.file (path, shown_path, size_bytes, mtime_ns, video_id, last_video_id, problem, look_again)
    SELECT path, shown, size_bytes, mtime_ns, video, video, problem, look_again
      FROM unnest(:paths, :shown, :sizes, :times, CAST(:videos AS int[]), CAST(:problems AS text[]), :look_again)
           AS seen (path, shown, size_bytes, mtime_ns, video, problem, look_again)
        ON CONFLICT (path) DO UPDATE
       SET size_bytes = excluded.size_bytes, mtime_ns = excluded.mtime_ns, video_id = excluded.video_id,
           last_video_id = coalesce(excluded.video_id, file.last_video_id),
           problem = excluded.problem, look_again = excluded.look_again, missing_since = NULL,
           has_changed = file.has_changed OR file.video_id IS DISTINCT FROM excluded.video_id
                         OR (file.missing_since IS NOT NULL
                             AND EXISTS (SELECT FROM store.home WHERE video_id = excluded.video_id AND is_present))"""


class RecordedFile(NamedTuple):
    state: FileState
    video_id: int | None
    look_again: bool
    missing: bool
    is_other_kind: bool  # it was opened, and is no video


class Sighting(NamedTuple):
    """A new or changed file: what it holds, or why that is unknown. With neither, it is no video."""

    state: FileState
    info: VideoInfo | None = None
    problem: str | None = None
    is_transient: bool = False  # the problem may go away by itself

    @property
    def is_other_kind(self) -> bool:
        return not self.info and self.problem is None


class Problem(NamedTuple):
    path: str
    file_id: int
    video_id: int | None
    cause: str
    is_partly_indexed: bool
    is_transient: bool  # the file could not be opened, and the next run tries again by itself

    @property
    def is_set_aside(self) -> bool:
        return not self.is_partly_indexed and not self.is_transient


def root_values(root: bytes) -> dict[str, bytes]:
    return {"root": root, "folder": root.rstrip(b"/")}


def known_files(connection: Connection, root: bytes) -> dict[bytes, RecordedFile]:
    """Returns what is recorded of the files at or below the root, by path."""
    rows = execute(
        connection,
        f"""SELECT path, size_bytes, mtime_ns, video_id, look_again, missing_since IS NOT NULL,
                   video_id IS NULL AND problem IS NULL
              FROM store.file WHERE {UNDER_ROOT}""",
        **root_values(root),
    )
    return {bytes(path): RecordedFile(FileState(bytes(path), size, mtime), *rest) for path, size, mtime, *rest in rows}


def video_with(connection: Connection, fingerprint: bytes) -> int | None:
    sql = "SELECT video_id FROM store.video WHERE fingerprint = :fingerprint"
    return execute(connection, sql, fingerprint=fingerprint).scalar()


def add_videos(connection: Connection, sightings: Sequence[Sighting]) -> list[int]:
    """Adds each new video as an operation of its own, until the next grouping. Returns their ids, in order."""
    sql = """
        WITH new AS (INSERT INTO store.operation SELECT FROM unnest(:fingerprints) RETURNING operation_id)
        INSERT INTO store.video (fingerprint, own_date, date_source, duration_ms, operation_id)
        SELECT * FROM unnest(:fingerprints, :dates, :sources, :durations, ARRAY(TABLE new)) RETURNING video_id"""
    rows = [(info.fingerprint, *info.date(state), info.duration_ms) for state, info, *_ in sightings if info]
    return list(execute(connection, sql, **columns(rows, "fingerprints", "dates", "sources", "durations")).scalars())


def store_files(connection: Connection, sightings: Sequence[Sighting], video_ids: Sequence[int | None]) -> None:
    """Stores which video each file holds."""
    rows = [
        (*state, shown_path(state.path), video_id, problem, is_transient)
        for (state, _, problem, is_transient), video_id in zip(sightings, video_ids, strict=True)
    ]
    names = "paths", "sizes", "times", "shown", "videos", "problems", "look_again"
    execute(connection, STORE_FILES, **columns(rows, *names))


def columns(rows: Sequence[Sequence[object]], *names: str) -> dict[str, list[object]]:
    """Returns the rows as one list for each column, for `unnest`."""
    return {name: list(values) for name, values in zip(names, zip(*rows, strict=True), strict=True)}


def begin_recording(connection: Connection) -> None:
    take_turn(connection, "catalog")
    execute(connection, "SET LOCAL synchronous_commit = off")  # what a crash loses is simply found again


def record(connection: Connection, sighting: Sighting) -> tuple[int | None, bool]:
    """Stores what a new or changed file holds. Returns its video, if it has one, and whether it was erased."""
    begin_recording(connection)
    state, info, _, is_transient = sighting
    sql = "SELECT video_id, last_video_id, mtime_ns FROM store.file WHERE path = :path"
    held_id, last_id, mtime_ns = execute(connection, sql, path=state.path).first() or (None, None, None)
    is_erased = erasure.is_erased(connection, state, info.fingerprint if info else None)
    video_id = new_id = None
    if is_erased:
        execute(connection, "DELETE FROM store.file WHERE path = :path", path=state.path)
    else:
        if is_transient:
            video_id = held_id
        elif info and (video_id := video_with(connection, info.fingerprint)):
            reinstate(connection, video_id)
            if video_id == held_id and mtime_ns != state.mtime_ns:
                index_again_if_damaged(connection, video_id)
        elif info:
            video_id = new_id = add_videos(connection, [sighting])[0]
        store_files(connection, [sighting], [video_id])
    if last_id and last_id != video_id:
        withdraw_if_replaced(connection, last_id, new_id)
    return video_id, is_erased


def withdraw_if_replaced(connection: Connection, video_id: int, successor: int | None) -> None:
    """Hides the rows of content that no file holds any more. They stay until a purge, in case it was only moved.

    The successor is the new video that its file holds now, which may be the same recording continued.
    """
    execute(connection, "SELECT FROM store.video WHERE video_id = :id FOR NO KEY UPDATE", id=video_id)
    sql = """UPDATE store.video SET live_run_id = NULL, withdrawn = true, replaced_by = :successor
              WHERE video_id = :id AND NOT EXISTS (SELECT FROM store.file WHERE video_id = :id)"""
    execute(connection, sql, id=video_id, successor=successor)


def reinstate(connection: Connection, video_id: int) -> None:
    """Shows a video whose content has turned up again, and lets it be tried again if it was set aside.

    A file can be repaired without a change to its fingerprint.
    """
    sql = """
        UPDATE store.video SET problem = NULL, withdrawn = false, replaced_by = NULL WHERE video_id = :id;
        UPDATE store.video SET live_run_id = n.complete_run_id
          FROM (SELECT complete_run_id FROM store.needed_run
                 WHERE video_id = :id AND complete_run_id IS NOT NULL
                 ORDER BY recipe_id = (SELECT recipe_id FROM store.promotion) DESC, run_id LIMIT 1) n
         WHERE video_id = :id AND live_run_id IS NULL"""
    execute(connection, sql, id=video_id)


def index_again_if_damaged(connection: Connection, video_id: int) -> None:
    """Queues a damaged video again. Its file was written again, which may have repaired it."""
    sql = "SELECT EXISTS (SELECT FROM store.run WHERE video_id = :id AND damage IS NOT NULL AND outdated IS NULL)"
    if execute(connection, sql, id=video_id).scalar():
        runs.mark_outdated(connection, [video_id], "its damaged file was written again")


def record_gone(connection: Connection, paths: list[bytes]) -> set[bytes]:
    """Marks the videos' files at these paths as missing, and forgets the other files. Returns the newly missing."""
    take_turn(connection, "catalog")
    sql = """
        DELETE FROM store.file WHERE path = ANY(:paths) AND video_id IS NULL;
        -- As in KnownVideo.note_gone: a file that came and went before the homes were decided leaves no trace.
        DELETE FROM store.file f USING store.home h JOIN store.file original USING (video_id, path)
         WHERE f.path = ANY(:paths) AND f.has_changed AND f.missing_since IS NULL
           AND h.video_id = f.video_id AND h.path <> f.path;
        UPDATE store.file SET missing_since = now(), has_changed = true
         WHERE path = ANY(:paths) AND missing_since IS NULL
        RETURNING path"""
    return {bytes(path) for path in execute(connection, sql, paths=paths).scalars()}


def ask_again(connection: Connection, root: bytes) -> None:
    """Makes the next discovery treat the files that were set aside as changed."""
    sql = f"""UPDATE store.file f SET look_again = true
               WHERE {UNDER_ROOT} AND (problem IS NOT NULL OR EXISTS (
                     SELECT FROM store.video v WHERE v.video_id = f.video_id AND v.problem IS NOT NULL))"""
    execute(connection, sql, **root_values(root))


def readable_files(connection: Connection, video_id: int) -> list[FileState]:
    sql = "SELECT path, size_bytes, mtime_ns FROM store.readable_file WHERE video_id = :id ORDER BY path"
    return [FileState(bytes(path), size, mtime) for path, size, mtime in execute(connection, sql, id=video_id)]


def set_aside(connection: Connection, video_id: int, problem: str) -> None:
    execute(connection, "UPDATE store.video SET problem = :problem WHERE video_id = :id", id=video_id, problem=problem)


def note_fault(connection: Connection, video_id: int, fault: str) -> None:
    execute(connection, "UPDATE store.video SET fault = :fault WHERE video_id = :id", id=video_id, fault=fault)


def problems_under(connection: Connection, root: bytes) -> list[Problem]:
    """Returns the files at or below the root that are set aside, could not be opened, or are only partly indexed."""
    sql = f"""SELECT shown_path, file_id, f.video_id, coalesce(f.problem, v.problem, r.damage),
                     coalesce(f.problem, v.problem) IS NULL, f.problem IS NOT NULL AND look_again
                FROM store.file f LEFT JOIN store.video v USING (video_id) LEFT JOIN store.run r ON run_id = live_run_id
               WHERE {UNDER_ROOT} AND missing_since IS NULL AND coalesce(f.problem, v.problem, r.damage) IS NOT NULL
               ORDER BY path"""
    return [Problem(*row) for row in execute(connection, sql, **root_values(root))]


def paths_and_durations(connection: Connection, video_ids: set[int]) -> dict[int, tuple[bytes, int]]:
    """Returns one readable path and the length of each of these videos that is not set aside."""
    sql = """SELECT DISTINCT ON (video_id) video_id, path, duration_ms
               FROM store.readable_file JOIN store.video USING (video_id)
              WHERE video_id = ANY(:videos) AND problem IS NULL ORDER BY video_id, path"""
    return {video_id: (bytes(path), ms) for video_id, path, ms in execute(connection, sql, videos=list(video_ids))}


def paths_of_operation(connection: Connection, pseudonym: str) -> list[bytes]:
    """Returns the paths of the operation's readable files, with their copies, in the order of its parts."""
    sql = """SELECT path FROM store.readable_file JOIN store.part USING (video_id)
               JOIN store.operation USING (operation_id)
              WHERE pseudonym = :pseudonym ORDER BY part, path"""
    return list(map(bytes, execute(connection, sql, pseudonym=pseudonym).scalars()))
