"""The examples that people teach with. Each is an annotation of one moment, so it stays on its footage."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection

from indexer.appearance.taught import MatchedExample
from indexer.db import places
from indexer.db.connection import execute
from indexer.db.embeddings import as_vectors
from indexer.db.places import Place
from indexer.errors import IndexerError

KIND = "example"
COLUMNS = "annotation_id, name, is_yes, is_scene, run_id, key, operation_id, vector, untaught_name"


class Answer(NamedTuple):
    """A person's answer to "is the instrument or scene at this place called NAME?"."""

    place: Place
    name: str
    is_yes: bool = True


def add(connection: Connection, teaching_id: int, answer: Answer) -> None:
    """Stores an answer, and matches it in each complete run of its video."""
    sql = """
        WITH added AS (INSERT INTO store.annotation (kind, name) VALUES (:kind, :name) RETURNING annotation_id),
        piece AS (
            INSERT INTO store.annotation_piece
            SELECT annotation_id, 1, video_id, least(:time_ms, duration_ms - 1), least(:time_ms + 1, duration_ms)
              FROM added, store.video WHERE video_id = :video_id)
        INSERT INTO store.example (annotation_id, teaching_id, is_yes, x, y)
        SELECT annotation_id, :teaching, :is_yes, :x, :y FROM added RETURNING annotation_id"""
    values = answer.place._asdict() | {"name": answer.name, "is_yes": answer.is_yes}
    annotation_id = execute(connection, sql, kind=KIND, teaching=teaching_id, **values).scalar_one()
    sql = "SELECT run_id FROM store.run WHERE video_id = :video AND completed_at IS NOT NULL"
    for run_id in execute(connection, sql, video=answer.place.video_id).scalars().all():
        match(connection, run_id, annotation_id, answer.place)


def match(connection: Connection, run_id: int, annotation_id: int, place: Place) -> None:
    """Notes what the example points at in that run, if the run has anything there."""
    with suppress(IndexerError):
        key = places.key_in_run(connection, run_id, place)
        sql = "INSERT INTO store.example_match VALUES (:run, :id, :key) ON CONFLICT DO NOTHING"
        execute(connection, sql, run=run_id, id=annotation_id, key=key)


def match_in_run(connection: Connection, run_id: int, video_id: int) -> None:
    """Matches all the examples of a video in a run that has just been completed."""
    sql = "SELECT annotation_id, video_id, time_ms, x, y FROM store.stored_example WHERE video_id = :video"
    for annotation_id, *place in execute(connection, sql, video=video_id).all():
        match(connection, run_id, annotation_id, Place(*place))


def scene_names(connection: Connection) -> list[str]:
    """Returns the scenes that have examples. Withheld ones keep their names, because they may be released."""
    return list(execute(connection, "SELECT DISTINCT name FROM store.stored_example WHERE is_scene").scalars())


def stored_answers(connection: Connection) -> set[Answer]:
    sql = "SELECT name, is_yes, video_id, time_ms, x, y FROM store.placed_example"
    return {Answer(Place(*place), name, is_yes) for name, is_yes, *place in execute(connection, sql)}


def as_matched(row: Sequence[Any]) -> MatchedExample:
    annotation_id, name, is_yes, is_scene, run_id, key, operation_id, content, untaught_name = row
    vector = as_vectors([content])[0] if content else None
    return MatchedExample(annotation_id, name, is_yes, is_scene, (run_id, key), operation_id, vector, untaught_name)


def in_runs(connection: Connection, run_ids: Iterable[int], *, is_scene: bool) -> list[MatchedExample]:
    """Returns the examples of one kind that point at something in these runs, oldest first."""
    sql = f"""SELECT {COLUMNS} FROM store.matched_example
               WHERE run_id = ANY(CAST(:runs AS int[])) AND is_scene = :is_scene ORDER BY annotation_id"""
    return list(map(as_matched, execute(connection, sql, runs=list(run_ids), is_scene=is_scene)))


def embedded(connection: Connection, encoder: str, *, with_corrections: bool = False) -> list[MatchedExample]:
    """Returns the examples that the encoder has a vector for, oldest first. Of several runs, the live one counts.

    Corrections that were made since the last teaching are left out, unless they are asked for.
    """
    sql = f"""
        SELECT DISTINCT ON (annotation_id) {COLUMNS} FROM store.matched_example
         WHERE annotation_id IN (SELECT annotation_id FROM store.placed_example)
           AND encoder = :encoder AND vector IS NOT NULL AND (:all OR teaching_id <= (
               SELECT max(teaching_id) FROM store.teaching WHERE action = 'teach' AND NOT is_undone))
         ORDER BY annotation_id, NOT is_live, run_id DESC"""
    return list(map(as_matched, execute(connection, sql, encoder=encoder, all=with_corrections)))


def runs_of_teaching(connection: Connection, teaching_id: int) -> list[int]:
    """Returns the runs in which a teaching's examples point at something."""
    sql = """SELECT DISTINCT run_id FROM store.example_match JOIN store.example USING (annotation_id)
              WHERE teaching_id = :id ORDER BY 1"""
    return list(execute(connection, sql, id=teaching_id).scalars())


def operations_of_teaching(connection: Connection, teaching_id: int) -> list[str]:
    sql = "SELECT DISTINCT operation FROM archive.examples WHERE teaching = :id"
    return list(execute(connection, sql, id=teaching_id).scalars())


def remove_teaching(connection: Connection, teaching_id: int) -> None:
    sql = """DELETE FROM store.annotation
              WHERE annotation_id IN (SELECT annotation_id FROM store.example WHERE teaching_id = :id);
             UPDATE store.teaching SET is_undone = true WHERE teaching_id = :id"""
    execute(connection, sql, id=teaching_id)
