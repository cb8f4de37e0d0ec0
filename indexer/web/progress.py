"""The page's comparisons: a surgeon's progress, and two operations side by side.

Scores would sway a rater, so only users who may see surgeons' names get ratings here.
"""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import AfterValidator
from sqlalchemy import Connection

from indexer.db import blinding, comparison, figures, measures, progress, queries
from indexer.db.progress import MIN_PEERS, NUMBERS
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.structures.users import Permission
from indexer.web.parameters import Asked, Json, Site, checked_pseudonym
from indexer.web.permissions import WATCH
from indexer.web.records import with_day

MAX_CHOICES = 200
Operation = Annotated[str, Query(), AfterValidator(checked_pseudonym)]
Name = Annotated[str, Query(max_length=500, pattern=r"^[^\x00]*$")]
router = APIRouter(dependencies=WATCH)


@router.get("/progress")
def surgeons_progress(context: Site, asked: Asked, measure: Name = "duration_ms", interval: Name = "") -> Json:
    """Returns a figure for each case that the user may know to be this surgeon's, and the choices for the form."""
    with context.database.transaction() as connection:
        question = asked.checked(connection)
        known = figures.all_figures(connection, with_ratings=context.user.may(Permission.SURGEONS))
        figure = figures.find_figure(known, measure)
        rows = queries.records(connection, progress.progress(connection, question, figure, interval))
        names = progress.interval_names(connection, progress.chosen_cases(connection, question))
    context.log_watch("progress of a surgeon")
    for row in rows:
        row["texts"] = {key: figure.measure.text(row[key]) for key in NUMBERS if row[key] is not None}
    return {
        "cases": list(map(with_day, rows)),
        "measure": figure.measure.as_record() | {"scale": figure.scale and figure.scale._asdict()},
        "measures": [{"column": each.measure.column, "label": each.measure.label} for each in known],
        "intervals": names,
        "min_peers": MIN_PEERS,
    }


def choices_beside(connection: Connection, operation: Json) -> list[Json]:
    """Returns the indexed operations to offer for comparing with this one: its procedure's first, newest first."""
    chosen, values = Question().operations()
    sql = f"""SELECT operation, recorded_at, procedure FROM ({chosen}) o WHERE indexed_parts > 0
               ORDER BY lower(procedure) IS DISTINCT FROM lower(%(own)s), recorded_at DESC, operation
               LIMIT {MAX_CHOICES}"""
    return queries.records(connection, queries.Query(sql, {**(values or {}), "own": operation["procedure"]}))


@router.get("/compare")
def side_by_side(context: Site, first: Operation, second: Operation | None = None, interval: Name = "") -> Json:
    """Compares two operations. It never says who the surgeons are. Without a second one, it takes the first choice."""
    with context.database.transaction() as connection:
        choices = choices_beside(connection, measures.describe(connection, first))
        second = second or next((row["operation"] for row in choices if row["operation"] != first), None)
        if second is None:
            raise IndexerError("There is no other indexed operation to compare it with.")
        result = comparison.compare(
            connection, [first, second], interval, with_ratings=context.user.may(Permission.SURGEONS)
        )
        first_names, second_names = (progress.interval_names(connection, [operation]) for operation in (first, second))
    with context.database.transaction() as connection:
        blinding.record_unblinding(connection, context.user, result.rated)
    for operation in (first, second):
        context.log_watch("comparison", operation)
    return {
        "sides": [
            with_day(record) | stretch._asdict()
            for record, stretch in zip(result.operations, result.stretches, strict=True)
        ],
        "rows": [
            measure.as_record()
            | {"cells": [{"text": cell.text(measure), "why_missing": cell.why_missing} for cell in cells]}
            for measure, cells in result.rows
        ],
        "caveats": result.caveats,
        "intervals": [name for name in first_names if name in second_names],
        "choices": list(map(with_day, choices)),
    }
