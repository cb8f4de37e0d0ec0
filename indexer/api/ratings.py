"""Ratings from Python, as `Archive().ratings`."""

from collections.abc import Mapping

from indexer.api.common import Rows
from indexer.context import Context, find_annotated_operation, find_operation
from indexer.db import intervals, queries, ratings
from indexer.db.queries import Table
from indexer.jobs.ratings import form_called, rate, withdraw


class Ratings:
    """People's scores for the skill shown. The role archive_ratings is enough to read them."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def find(self, operation: object = None, *, by_item: bool = False) -> Rows:
        """Returns the rows of `archive.ratings`, or `by_item` of `rating_scores`, for one operation or for all."""
        with self._context.database.transaction() as connection:
            pseudonym = (
                None if operation is None else find_annotated_operation(self._context, connection, str(operation))
            )
            return Rows(queries.read_only(connection, ratings.listed(pseudonym, by_item=by_item)))

    def agreement(self) -> Rows:
        """Returns how well the raters agree on each form and item, with the columns of `indexer ratings agreement`."""
        with self._context.database.transaction() as connection:
            return Rows(Table(ratings.AGREEMENT_COLUMNS, iter([ratings.agreement_rows(connection)])))

    def add(
        self,
        operation: object,
        form: str,
        scores: Mapping[str, int | None],
        start_ms: int | None = None,
        end_ms: int | None = None,
        interval: str | None = None,
        *,
        comment: str = "",
        rater: str | None = None,
        blind: bool = True,
    ) -> int:
        """Saves a rating of an operation, or of a stretch as in `Archive.measures`.

        Args:
            operation: Its pseudonym, or the path of one of its files.
            form: The form's name.
            scores: By the item's name. An optional item may be left out.
            comment: What the rater wrote.
            rater: Whose rating it is. The default is your login name.
            blind: False if the rater knew the surgeon or others' scores.

        Returns:
            The rating's id.
        """
        context, chosen = self._context, form_called(self._context.settings, form)
        with context.database.transaction() as connection:
            pseudonym = find_operation(context, connection, str(operation))
            stretch = intervals.stretch_of(connection, pseudonym, start_ms, end_ms, interval)
            return rate(context, connection, stretch, chosen, scores, comment=comment, rater=rater, blind=blind)

    def remove(self, rating_id: int) -> None:
        """Removes a rating, whoever gave it."""
        with self._context.database.transaction() as connection:
            withdraw(self._context, connection, int(rating_id), of_anyone=True)
