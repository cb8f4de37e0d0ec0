"""Applies what is taught to runs, and keeps the history of teaching."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from sqlalchemy import Connection

from indexer.db import classifiers, encoders, recipes
from indexer.db.connection import execute, take_turn
from indexer.db.scene_names import name_scenes
from indexer.db.track_names import Renamings, name_by_teaching

BATCH_MS = 100 * 3_600_000  # this much video is named at a time, which bounds the memory
Progress = Callable[[float, float], None]  # is given the amount done and the total

UNUSED_NAMES = """
    SELECT name FROM store.instrument n
     WHERE is_from_teaching AND name NOT IN (SELECT name FROM store.stored_example)
       AND name NOT IN (SELECT name FROM store.recognised_name)
       AND NOT EXISTS (SELECT FROM store.track t WHERE t.instrument_id = n.instrument_id)"""


@dataclass
class Changes:
    """What has changed in the live rows."""

    renamed_tracks: Renamings = field(default_factory=Counter)  # by the old and the new name
    scene_ms: Counter[str] = field(default_factory=Counter)  # what each scene has gained; a loss is negative
    operation_ids: set[int] = field(default_factory=set)


def lock(connection: Connection) -> None:
    """Keeps runs from being completed, regrouped or erased until the transaction ends. Readers are not held up."""
    take_turn(connection, "catalog")
    execute(connection, "SELECT FROM store.promotion FOR UPDATE")


def begin(connection: Connection, action: str, author: str | None = None) -> int:
    """Adds a row to the history, and returns its number. The caller must hold the `lock`."""
    sql = """INSERT INTO store.teaching (teaching_id, action, author)
             SELECT coalesce(max(teaching_id), 0) + 1, :action, :author FROM store.teaching RETURNING teaching_id"""
    return int(execute(connection, sql, action=action, author=author).scalar_one())


def last_undoable(connection: Connection) -> int | None:
    sql = "SELECT max(teaching_id) FROM store.teaching WHERE action IN ('teach', 'correct') AND NOT is_undone"
    return execute(connection, sql).scalar()


def has_waiting_corrections(connection: Connection) -> bool:
    """Tells whether corrections were made since the last teaching, so that nothing has learnt from them yet."""
    sql = "SELECT action FROM store.teaching WHERE teaching_id = :id"
    return execute(connection, sql, id=last_undoable(connection)).scalar() == "correct"


def add_instrument(connection: Connection, name: str) -> None:
    execute(connection, "INSERT INTO store.instrument (name, is_from_teaching) VALUES (:name, true)", name=name)


def unused_names(connection: Connection) -> list[str]:
    """Returns the instruments that teaching has brought, and that have no examples left."""
    return list(execute(connection, UNUSED_NAMES).scalars())


def forget_unused_names(connection: Connection) -> None:
    execute(connection, f"DELETE FROM store.instrument WHERE name IN ({UNUSED_NAMES})")


def live_runs_shuffled(connection: Connection) -> list[int]:
    sql = "SELECT run_id FROM store.part WHERE run_id IS NOT NULL ORDER BY hashint4(run_id)"
    return list(execute(connection, sql).scalars())


def scenes_to_name(connection: Connection, run_ids: Sequence[int]) -> list[str]:
    """Returns the scenes that have examples, or that these runs still hold."""
    sql = """SELECT name FROM store.placed_example WHERE is_scene
              UNION SELECT name FROM store.scene_presence WHERE run_id = ANY(CAST(:runs AS int[])) ORDER BY 1"""
    return list(execute(connection, sql, runs=list(run_ids)).scalars())


def name_runs(
    connection: Connection,
    run_ids: Sequence[int],
    changes: Changes | None = None,
    *,
    tracks: bool = True,
    scenes: Sequence[str] | None = None,
    progress: Progress = lambda done, total: None,
) -> None:
    """Applies the stored classifiers and answers to complete runs, and adds what that has changed to `changes`.

    `tracks` and `scenes` limit the work to the instruments or to some scenes. By default it covers all.
    """
    changes = changes or Changes()
    scenes = scenes_to_name(connection, run_ids) if scenes is None else scenes
    sql = """SELECT recipe_id, r.run_id, operation_id, sum(end_ms) OVER (ORDER BY recipe_id, r.run_id) AS done_ms
               FROM store.run r LEFT JOIN store.video v ON v.live_run_id = r.run_id AND NOT withdrawn
              WHERE r.run_id = ANY(CAST(:runs AS int[])) ORDER BY 1, 2"""
    runs = execute(connection, sql, runs=list(run_ids)).all()
    for (recipe_id, _), group in groupby(runs, lambda run: (run.recipe_id, run.done_ms // BATCH_MS)):
        batch = list(group)
        ids = [run.run_id for run in batch]
        live = {run.run_id: run.operation_id for run in batch if run.operation_id}
        recipe = recipes.by_id(connection, recipe_id).recipe
        encoder = recipe.encoder.sha256 if recipe.encoder else None
        if tracks:
            learnt = classifiers.load(connection, encoder, is_scene=False)
            renamed = name_by_teaching(connection, ids, encoders.naming_of(connection, recipe), learnt)
            if operation_ids := sorted({live[run_id] for run_id in renamed if run_id in live}):
                execute(connection, "SELECT store.refresh_operations(:ids)", ids=operation_ids)
            for run_id in renamed.keys() & live.keys():
                changes.renamed_tracks.update(renamed[run_id])
            changes.operation_ids.update(operation_ids)
        if scenes and encoder:
            gained = name_scenes(connection, ids, scenes, classifiers.load(connection, encoder, is_scene=True))
            for run_id in gained.keys() & live.keys():
                changes.scene_ms.update(gained[run_id])
                if any(gained[run_id].values()):
                    changes.operation_ids.add(live[run_id])
        progress(batch[-1].done_ms, runs[-1].done_ms)


def refit_and_apply(
    connection: Connection,
    changes: Changes,
    only_runs: Collection[int] | None = None,
    progress: Progress = lambda done, total: None,
) -> bool:
    """Fits the classifiers whose examples have changed, and applies them. Returns whether there were any.

    The runs that are not live get the names too, so that a promotion has nothing left to do.
    """
    stale = classifiers.stale_fits(connection)
    for group, fit in stale.items():
        classifiers.refit(connection, group, fit)
    for encoder in sorted({group.encoder for group in stale}):
        sql = """SELECT run_id FROM store.run JOIN store.recipe USING (recipe_id)
                  WHERE encoder = :encoder AND completed_at IS NOT NULL"""
        run_ids = set(execute(connection, sql, encoder=encoder).scalars())
        scenes = [group.scene for group in stale if group.encoder == encoder]
        name_runs(
            connection,
            sorted(run_ids if only_runs is None else run_ids.intersection(only_runs)),
            changes,
            tracks=None in scenes,
            scenes=[scene for scene in scenes if scene],
            progress=progress,
        )
    return bool(stale)
