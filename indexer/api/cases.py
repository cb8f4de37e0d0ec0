"""Cases and their surgeons, from Python."""

import warnings
from typing import Any

from indexer.api.common import Rows, with_dates
from indexer.context import Context, find_operation, question_from
from indexer.db import cases, comparison, figures, progress, queries, surgeons


class Cases:
    """Finds cases, and compares them. It is the attribute `cases` of an `Archive`."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def look_up(self, number: object) -> Rows:
        """Finds the operation with that number in the case list, even a withheld one. It needs the right to see paths.

        The columns are `operation, case_number, recorded_at, procedure, duration_ms, withheld`.
        """
        with self._context.showing_withheld().database.transaction() as connection:
            found = Rows(queries.read_only(connection, cases.with_number(connection, str(number))))
        for row in found:
            self._context.log_watch("case number", row.operation)
        return found

    def withheld(self) -> Rows:
        """Lists the withheld operations, with the columns of `look_up`. It needs the right to see paths."""
        with self._context.showing_withheld().database.transaction() as connection:
            found = Rows(queries.read_only(connection, cases.withheld(connection)))
        self._context.log_watch("list of withheld cases")
        return found

    def surgeons(self) -> Rows:
        """Lists each `surgeon` by pseudonym, with the number of `operations`, and the `name` if you may see names."""
        with self._context.database.transaction() as connection:
            return Rows(queries.read_only(connection, surgeons.listing(with_names=surgeons.may_see_names(connection))))

    def progress(self, surgeon: str, measure: str = "duration_ms", interval: str | None = None, **filters: Any) -> Rows:
        """Gives a measure or a rating for each of a surgeon's cases, beside the department's range.

        Args:
            surgeon: The pseudonym, or the name if you may see names.
            measure: `duration_ms`, a column of `archive.measures`, a form such as "GOALS", or "FORM: ITEM".
            interval: The name of a stretch to measure in each operation. The default is the whole operation.
            **filters: The filters of `search`, which choose among the surgeon's cases.

        Returns:
            One row for each case, oldest first, with the columns of `indexer progress`.
        """
        with self._context.database.transaction() as connection:
            question = question_from(self._context, connection, surgeon=surgeon, **with_dates(filters))
            figure = figures.find_figure(figures.all_figures(connection, with_ratings=True), measure)
            return Rows(queries.read_only(connection, progress.progress(connection, question, figure, interval)))

    def compare(self, first: object, second: object, interval: str | None = None) -> Rows:
        """Returns the measures and ratings of two operations side by side, as `measure, unit, first, second`."""
        with self._context.database.transaction() as connection:
            pair = [find_operation(self._context, connection, str(operation)) for operation in (first, second)]
            result = comparison.compare(connection, pair, interval, with_ratings=True)
        for line in result.caveats:
            warnings.warn(line, stacklevel=2)
        return Rows(result.table())
