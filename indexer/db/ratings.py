"""Stores ratings and reads them. Reading uses only views, so the role archive_ratings is enough for it."""

from collections import defaultdict
from typing import Any

from sqlalchemy import Connection

from indexer.db import annotations
from indexer.db.connection import execute
from indexer.db.intervals import Stretch
from indexer.db.queries import Query
from indexer.errors import IndexerError
from indexer.metrics.agreement import Agreement, agreement
from indexer.structures.rating_form import Form

KIND = "rating"
MAX_COMMENT_CHARACTERS = 5000
ALL_ITEMS = "Mean score"
AGREEMENT_COLUMNS = ["form", "form_version", "item", *Agreement._fields]
Record = dict[str, Any]
WITH_SCORES = """
    SELECT r.*, spec, s.scores
      FROM archive.ratings r JOIN archive.rating_forms USING (form_version)
      JOIN (SELECT rating_id, operation, array_agg(score ORDER BY position) AS scores FROM archive.rating_scores
             WHERE :operation IS NULL OR operation = :operation GROUP BY 1, 2) s USING (rating_id, operation)
     WHERE :operation IS NULL OR operation = :operation ORDER BY rating_id, operation"""


def add(
    connection: Connection,
    stretch: Stretch,
    form: Form,
    scores: list[int | None],
    *,
    rater: str,
    comment: str = "",
    is_blind: bool = True,
) -> int:
    """Stores a rating together with its form's wording, and returns its id. `Form.checked` gives the scores."""
    if len(comment) > MAX_COMMENT_CHARACTERS or "\0" in comment:
        raise IndexerError(f"A comment can have up to {MAX_COMMENT_CHARACTERS:,} characters, and no null character.")
    rating_id = annotations.add(connection, KIND, form.name, stretch.operation, stretch.start_ms, stretch.end_ms)
    # Adding the annotation has taken the catalogue's turn, so nobody else adds a form or a rating meanwhile.
    sql = """
        INSERT INTO store.rating_form (sha256, spec)
        SELECT :sha256, CAST(:spec AS jsonb) WHERE NOT EXISTS (SELECT FROM store.rating_form WHERE sha256 = :sha256);
        INSERT INTO store.rating
        SELECT :id, form_id, :rater, :is_blind, CAST(:scores AS smallint[]), nullif(:comment, '')
          FROM store.rating_form WHERE sha256 = :sha256"""
    values = {"rater": rater, "is_blind": is_blind, "scores": scores, "comment": comment.strip()}
    execute(connection, sql, id=rating_id, sha256=form.sha256, spec=form.model_dump_json(), **values)
    if [one["rater"] for one in alike(connection, stretch.operation, rating_id)].count(rater) > 1:
        raise IndexerError(f"{rater} has already rated this with {form.name}. Withdraw that rating to give another.")
    return rating_id


def listed(operation: str | None = None, *, by_item: bool = False) -> Query:
    """Returns the query for the ratings of one operation or of all, or for their items."""
    view = "rating_scores" if by_item else "ratings"
    order = "rating_id, operation, position" if by_item else "rating_id, operation"
    sql = f"SELECT * FROM archive.{view} WHERE %(operation)s IS NULL OR operation = %(operation)s ORDER BY {order}"
    return Query(sql, {"operation": operation})


def with_scores(connection: Connection, operation: str | None = None) -> list[Record]:
    """Returns rows of `archive.ratings`, oldest first. Each also has its form's `spec`, and its `scores` in order."""
    return [dict(row) for row in execute(connection, WITH_SCORES, operation=operation).mappings()]


def may_read(connection: Connection) -> bool:
    """Tells whether the connection's database role may read ratings."""
    return bool(execute(connection, "SELECT has_table_privilege('archive.ratings', 'SELECT')").scalar())


def subject(rating: Record) -> tuple[object, ...]:
    """Returns what two ratings have in common if they answer the same question."""
    return rating["form"], rating["operation"], rating["start_ms"], rating["end_ms"]


def alike(connection: Connection, operation: str, rating_id: int) -> list[Record]:
    """Returns the ratings that have this one's subject, and this one too. There are none if it does not exist."""
    found = with_scores(connection, operation)
    subjects = [subject(rating) for rating in found if rating["rating_id"] == rating_id]
    return [rating for rating in found if subject(rating) in subjects]


def agreement_rows(connection: Connection) -> list[tuple[Any, ...]]:
    """Returns the raters' agreement on the mean score and on each item of each form, in the AGREEMENT_COLUMNS.

    Only blind ratings count, and none that needs attention. Wordings of a form count together while they have the
    same items and scale, under the newest one's number.
    """
    by_form = defaultdict(list)
    for rating in with_scores(connection):
        items = tuple(item["name"] for item in rating["spec"]["items"])
        by_form[rating["form"], rating["lowest"], rating["highest"], items].append(rating)
    rows = []
    for (form, _, _, items), found in by_form.items():
        version = max(rating["form_version"] for rating in found)
        counted = [rating for rating in found if rating["blind"] and not rating["problem"]]
        for position, item in enumerate([ALL_ITEMS, *items]):
            stretches: dict[object, dict[str, float]] = defaultdict(dict)
            for rating in counted:
                if (score := [rating["mean_score"], *rating["scores"]][position]) is not None:
                    stretches[subject(rating)][rating["rater"]] = score
            rows.append((form, version, item, *agreement(list(stretches.values()))))
    return rows
