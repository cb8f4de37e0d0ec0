"""What the parts of the Python interface share."""

from collections import namedtuple
from datetime import date
from typing import TYPE_CHECKING, Any

from indexer.db.queries import Table
from indexer.errors import IndexerError

if TYPE_CHECKING:
    import pandas


class Rows(list[Any]):
    """An answer: a list of named tuples. `columns` has the names of their fields, even if the list is empty."""

    def __init__(self, table: Table) -> None:
        self.columns = table.columns
        Row = namedtuple("Row", table.columns, rename=True)  # type: ignore[misc]
        super().__init__(map(Row._make, table))

    def to_pandas(self) -> "pandas.DataFrame":
        """Returns the rows as a DataFrame with the same columns."""
        import pandas

        return pandas.DataFrame.from_records(self, columns=self.columns)


def with_dates(filters: dict[str, Any]) -> dict[str, Any]:
    """Returns the filters with `since` and `until` as dates, where they were given as text."""
    texts = {key: filters[key] for key in ("since", "until") if isinstance(filters.get(key), str)}
    try:
        return filters | {key: date.fromisoformat(text) for key, text in texts.items()}
    except ValueError as error:
        raise IndexerError(f"Give `since` and `until` as dates or as YYYY-MM-DD: {error}.") from error
