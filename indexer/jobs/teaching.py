"""Teaching: preview it, apply it, correct one name, and undo it. The commands, the API and the page all call this.

An answer is a `db.examples.Answer`: a place in the footage, a name, and yes or no. Each function works in one
transaction, so searches go on meanwhile and then see all of the change at once.
"""

from collections.abc import Sequence

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import classifiers, embeddings, examples, footage, places, teaching
from indexer.db.examples import Answer
from indexer.db.teaching import Changes, Progress
from indexer.errors import IndexerError
from indexer.jobs import neighbour_cache
from indexer.jobs.answers import check_answers, new_answers
from indexer.jobs.teaching_report import TeachingReport, relearnt_notes, report_on, taught_names

PREVIEW_RUNS = 200  # in a larger archive, a preview names only this many videos and scales the counts


def no_progress(done: float, total: float) -> None:
    pass


def store_answers(
    context: Context, connection: Connection, action: str, answers: Sequence[Answer], labels: Sequence[str]
) -> tuple[int | None, list[str], list[str]]:
    """Stores what is new among the answers. Returns the teaching's number if any, the answers' names, and notes."""
    teaching.lock(connection)
    checked = check_answers(connection, answers, labels)
    names = list(dict.fromkeys(answer.name for answer, _ in checked.answers))
    new = new_answers(connection, checked)
    if not new and not (action == "teach" and teaching.has_waiting_corrections(connection)):
        return None, names, [*checked.notes, "All of that was taught already."]
    teaching_id = teaching.begin(connection, action, context.user.name)
    for name in checked.new_instruments:
        teaching.add_instrument(connection, name)
    for answer in new:
        examples.add(connection, teaching_id, answer)
    what = "name corrected" if action == "correct" else "examples taught"
    context.log_change(connection, what, examples.operations_of_teaching(connection, teaching_id))
    return teaching_id, names, checked.notes


def apply(
    context: Context, answers: Sequence[Answer], labels: Sequence[str] = (), progress: Progress = no_progress
) -> TeachingReport:
    """Stores the answers, learns from all answers so far, and names the whole archive. It decodes no video.

    Messages call each answer by its label. In a large archive this takes minutes, and `progress` is told how far it is.
    """
    changes = Changes()
    with context.database.transaction() as connection:
        before = taught_names(connection)
        teaching_id, names, notes = store_answers(context, connection, "teach", answers, labels)
        teaching.refit_and_apply(connection, changes, progress=progress)
        if teaching_id:
            teaching.name_runs(connection, examples.runs_of_teaching(connection, teaching_id), changes)
        notes += relearnt_notes(connection, before, names)
        return report_on(connection, teaching_id, names, changes, notes)


def preview(context: Context, answers: Sequence[Answer], labels: Sequence[str] = ()) -> TeachingReport:
    """Returns what `apply` would report, and changes nothing. It takes seconds in an archive of any size."""
    changes = Changes()
    with context.database.connect() as connection, connection.begin() as transaction:
        before = taught_names(connection)
        teaching_id, names, notes = store_answers(context, connection, "teach", answers, labels)
        live = teaching.live_runs_shuffled(connection)
        sample = set(live[:PREVIEW_RUNS])
        teaching.refit_and_apply(connection, changes, only_runs=sample)
        if teaching_id:
            answered = sample.intersection(examples.runs_of_teaching(connection, teaching_id))
            teaching.name_runs(connection, sorted(answered), changes)
        notes += relearnt_notes(connection, before, names)
        report = report_on(connection, None, names, changes, notes, scale=max(len(live) / PREVIEW_RUNS, 1))
        transaction.rollback()
    return report


def correct(context: Context, answer: Answer) -> TeachingReport:
    """Gives one track or scene a name, or takes it away, at once. The next `apply` learns from the answer too."""
    changes = Changes()
    with context.database.transaction() as connection:
        teaching_id, names, notes = store_answers(
            context, connection, "correct", [answer], ["That cannot be corrected"]
        )
        if teaching_id:
            teaching.name_runs(connection, examples.runs_of_teaching(connection, teaching_id), changes)
        return report_on(connection, teaching_id, names, changes, notes)


def view_of_hit(connection: Connection, video_id: int, track_id: int | None, operation_ms: int) -> places.View:
    """Returns the best view of a row of `Question.possible`, from its video_id, track_id and start_ms.

    To confirm or reject that hit, call `correct` with the view's place.
    """
    part = footage.part_of(connection, video_id)
    key = places.scene_key(connection, part.run_id, operation_ms - part.offset_ms) if track_id is None else track_id
    view = places.view_of(connection, (part.run_id, key), is_scene=track_id is None)
    if view is None:
        raise IndexerError("That hit is no longer in the index.")
    return view


def undo(context: Context, progress: Progress = no_progress, *, expected: int | None = None) -> TeachingReport:
    """Takes back the last teaching or correction that still holds, and deletes its examples.

    With `expected`, it raises IndexerError unless that is the number of the last one.
    """
    changes = Changes()
    with context.database.transaction() as connection:
        teaching.lock(connection)
        undone = teaching.last_undoable(connection)
        if undone is None:
            raise IndexerError("There is no teaching to undo.")
        if expected not in (None, undone):
            raise IndexerError(f"Nothing was undone, because the last teaching is now number {undone}, not {expected}.")
        run_ids = examples.runs_of_teaching(connection, undone)
        context.log_change(connection, "teaching undone", examples.operations_of_teaching(connection, undone))
        examples.remove_teaching(connection, undone)
        teaching_id = teaching.begin(connection, "undo", context.user.name)
        teaching.refit_and_apply(connection, changes, progress=progress)
        teaching.name_runs(connection, run_ids, changes)
        teaching.forget_unused_names(connection)
        return report_on(connection, teaching_id, [], changes, [f"Teaching {undone} is undone."])


def catch_up(context: Context) -> None:
    """Fits again if examples were erased or withheld or have gained embeddings, and drops cached vectors that are gone.

    It is quick when nothing has changed.
    """
    with context.database.transaction() as connection:
        if (context.home / neighbour_cache.FOLDER).is_dir():
            neighbour_cache.remove_unused(context.home, neighbour_cache.shards_of(embeddings.live_runs(connection)))
        if not classifiers.stale_fits(connection) and not teaching.unused_names(connection):
            return
        teaching.lock(connection)
        if teaching.refit_and_apply(connection, Changes()):
            teaching.begin(connection, "refit")
        teaching.forget_unused_names(connection)
