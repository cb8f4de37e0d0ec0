"""Which files there are, and which content each one holds."""

from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import runs
from indexer.db.connection import execute, take_turn
from indexer.structures.files import FileState, VideoInfo, shown_path

# A path, or anything below it: "0" is the byte after "/".
UNDER_ROOT = "(path = :root OR (path >= :folder || '/'::bytea AND path < :folder || '0'::bytea))"


class KnownFile(NamedTuple):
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
    passing: bool = False


class Problem(NamedTuple):
    path: str
    file_id: int
    video_id: int | None
    cause: str
    is_partly_indexed: bool


def root_values(root: bytes) -> dict[str, bytes]:
    return {"root": root, "folder": root.rstrip(b"/")}


def known_files(connection: Connection, root: bytes) -> dict[bytes, KnownFile]:
    rows = execute(
        connection,
        f"""SELECT path, size_bytes, mtime_ns, video_id, look_again, missing_since IS NOT NULL,
                   video_id IS NULL AND problem IS NULL
              FROM store.file WHERE {UNDER_ROOT}""",
        **root_values(root),
    )
    return {bytes(path): KnownFile(FileState(bytes(path), size, mtime), *rest) for path, size, mtime, *rest in rows}


def is_erased(connection: Connection, fingerprint: bytes) -> bool:
    sql = "SELECT EXISTS (SELECT FROM store.erased WHERE fingerprint = :fingerprint)"
    return bool(execute(connection, sql, fingerprint=fingerprint).scalar())


def video_with(connection: Connection, fingerprint: bytes) -> int | None:
    sql = "SELECT video_id FROM store.video WHERE fingerprint = :fingerprint"
    return execute(connection, sql, fingerprint=fingerprint).scalar()


def add_video(connection: Connection, info: VideoInfo, state: FileState) -> int:
    sql = """
        WITH new AS (INSERT INTO store.operation DEFAULT VALUES RETURNING operation_id)
        INSERT INTO store.video (fingerprint, operation_id, own_date, date_source, duration_ms)
        SELECT :fingerprint, operation_id, :date, :source, :duration_ms FROM new RETURNING video_id"""
    date, source = info.date(state)
    values = {"fingerprint": info.fingerprint, "duration_ms": info.duration_ms}
    return int(execute(connection, sql, date=date, source=source, **values).scalar_one())


def record(connection: Connection, sighting: Sighting) -> tuple[int | None, bool]:
    """Returns the file's video, if it has one, and whether its content was erased."""
    take_turn(connection, "catalog")
    execute(connection, "SET LOCAL synchronous_commit = off")  # what a crash loses is simply found again
    state, info, problem, passing = sighting
    sql = "SELECT video_id, last_video_id, mtime_ns FROM store.file WHERE path = :path"
    held, before, mtime_ns = execute(connection, sql, path=state.path).first() or (None, None, None)
    erased = info is not None and is_erased(connection, info.fingerprint)
    video_id, known = held if passing else None, None
    if erased:
        execute(connection, "DELETE FROM store.file WHERE path = :path", path=state.path)
    else:
        if info:
            known = video_with(connection, info.fingerprint)
            video_id = known or add_video(connection, info, state)
        sql = """
            INSERT INTO store.file
                (path, shown_path, size_bytes, mtime_ns, video_id, last_video_id, problem, look_again)
            VALUES (:path, :shown, :size_bytes, :mtime_ns, :video_id, :video_id, :problem, :passing)
            ON CONFLICT (path) DO UPDATE
            SET size_bytes = :size_bytes, mtime_ns = :mtime_ns, video_id = :video_id, problem = :problem,
                last_video_id = coalesce(:video_id, file.last_video_id), look_again = :passing, missing_since = NULL"""
        values = {"shown": shown_path(state.path), "video_id": video_id, "problem": problem, "passing": passing}
        execute(connection, sql, **state._asdict(), **values)
    if known:
        reinstate(connection, known)
    if known and known == held and mtime_ns != state.mtime_ns:
        index_again_if_damaged(connection, known)
    if before and before != video_id:
        withdraw_if_replaced(connection, before, video_id)
    return video_id, erased


def withdraw_if_replaced(connection: Connection, video_id: int, successor: int | None) -> None:
    """Hides the rows of content that no file holds any more. They stay until a purge, in case it was only moved."""
    execute(connection, "SELECT FROM store.video WHERE video_id = :id FOR NO KEY UPDATE", id=video_id)
    sql = """UPDATE store.video SET live_run_id = NULL, withdrawn = true, replaced_by = :successor
              WHERE video_id = :id AND NOT EXISTS (SELECT FROM store.file WHERE video_id = :id)"""
    execute(connection, sql, id=video_id, successor=successor)


def reinstate(connection: Connection, video_id: int) -> None:
    """For content that has turned up again. It gets another try: damage need not show in the fingerprint."""
    sql = """
        UPDATE store.video SET problem = NULL, withdrawn = false, replaced_by = NULL WHERE video_id = :id;
        UPDATE store.video SET live_run_id = n.complete_run_id
          FROM (SELECT complete_run_id FROM store.needed_run
                 WHERE video_id = :id AND complete_run_id IS NOT NULL
                 ORDER BY recipe_id = (SELECT recipe_id FROM store.promotion) DESC, run_id LIMIT 1) n
         WHERE video_id = :id AND live_run_id IS NULL"""
    execute(connection, sql, id=video_id)


def index_again_if_damaged(connection: Connection, video_id: int) -> None:
    """Is for a file that was written again, which may have repaired it."""
    sql = "SELECT EXISTS (SELECT FROM store.run WHERE video_id = :id AND damage IS NOT NULL AND outdated IS NULL)"
    if execute(connection, sql, id=video_id).scalar():
        runs.mark_outdated(connection, [video_id], "its damaged file was written again")


def record_gone(connection: Connection, paths: list[bytes], newly_seen: set[int]) -> int:
    """Forgets the paths that held no video, or one that has just turned up elsewhere. Counts the newly missing."""
    take_turn(connection, "catalog")
    moved = "DELETE FROM store.file WHERE path = ANY(:paths) AND (video_id IS NULL OR video_id = ANY(:videos))"
    execute(connection, moved, paths=paths, videos=list(newly_seen))
    missing = (
        "UPDATE store.file SET missing_since = now() WHERE path = ANY(:paths) AND missing_since IS NULL RETURNING 1"
    )
    return len(execute(connection, missing, paths=paths).all())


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
    sql = f"""SELECT shown_path, file_id, f.video_id, coalesce(f.problem, v.problem, r.damage),
                     coalesce(f.problem, v.problem) IS NULL
                FROM store.file f LEFT JOIN store.video v USING (video_id) LEFT JOIN store.run r ON run_id = live_run_id
               WHERE {UNDER_ROOT} AND missing_since IS NULL AND coalesce(f.problem, v.problem, r.damage) IS NOT NULL
               ORDER BY path"""
    return [Problem(*row) for row in execute(connection, sql, **root_values(root))]


def paths_and_durations(connection: Connection, video_ids: set[int]) -> dict[int, tuple[bytes, int]]:
    """One readable path of each of these videos that is not set aside."""
    sql = """SELECT DISTINCT ON (video_id) video_id, path, duration_ms
               FROM store.readable_file JOIN store.video USING (video_id)
              WHERE video_id = ANY(:videos) AND problem IS NULL ORDER BY video_id, path"""
    return {video_id: (bytes(path), ms) for video_id, path, ms in execute(connection, sql, videos=list(video_ids))}


def paths_of_operation(connection: Connection, pseudonym: str) -> list[bytes]:
    """Copies too, in the order of its parts."""
    sql = """SELECT path FROM store.readable_file JOIN store.part USING (video_id)
               JOIN store.operation USING (operation_id)
              WHERE pseudonym = :pseudonym ORDER BY part, path"""
    return list(map(bytes, execute(connection, sql, pseudonym=pseudonym).scalars()))
