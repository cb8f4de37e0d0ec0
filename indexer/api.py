"""The index from Python, for notebooks. It asks what the command line and the review page ask."""

import warnings
from collections import namedtuple
from datetime import date
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from indexer.context import find_operation, open_context, question_from
from indexer.db import intervals, measures, queries
from indexer.db.queries import Query, Table
from indexer.errors import IndexerError

if TYPE_CHECKING:
    import pandas


class Rows(list[Any]):
    """A list of named tuples."""

    def __init__(self, table: Table) -> None:
        self.columns = table.columns
        super().__init__(map(namedtuple("Row", table.columns, rename=True)._make, table))  # type: ignore[attr-defined]

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame.from_records(self, columns=self.columns)


def with_days(filters: dict[str, Any]) -> dict[str, Any]:
    days = {key: filters[key] for key in ("since", "until") if isinstance(filters.get(key), str)}
    return filters | {key: date.fromisoformat(text) for key, text in days.items()}


class Archive:
    """The index that INDEXER_HOME or INDEXER_DATABASE_URL names. An operation is a pseudonym or a file's path."""

    def __init__(self) -> None:
        self._context = open_context()

    def sql(self, query: str, **values: object) -> Rows:
        """One read-only statement. `%(name)s` in it stands for a value."""
        with self._context.database.transaction() as connection:
            return Rows(queries.read_only(connection, Query(query, values or None)))

    def search(self, instrument: str | None = None, **filters: Any) -> Rows:
        """Spans to watch. The filters are the fields of `indexer.db.search.Question`."""
        with self._context.database.transaction() as connection:
            question = question_from(self._context, connection, instrument=instrument, **with_days(filters))
            rows = Rows(queries.read_only(connection, question.spans()))
            for line in question.caveats(connection, is_empty=not rows):
                warnings.warn(line, stacklevel=2)
            return rows

    def summary(self, instrument: str | None = None, **filters: Any) -> Rows:
        """One row of measures for each operation that the search is about."""
        with self._context.database.transaction() as connection:
            question = question_from(self._context, connection, instrument=instrument, **with_days(filters))
            return Rows(queries.read_only(connection, measures.summary(connection, question)))

    def measures(
        self, operation: object, start_ms: int | None = None, end_ms: int | None = None, interval: str | None = None
    ) -> Rows:
        """The first row is for all instruments together."""
        with self._context.database.transaction() as connection:
            pseudonym = find_operation(self._context, connection, str(operation))
            stretch = intervals.stretch_of(connection, pseudonym, start_ms, end_ms, interval)
            return Rows(queries.read_only(connection, measures.measures(stretch)))

    def frame(self, video_id: int, frame_index: int, *, masks: bool = False) -> NDArray[np.uint8]:
        """Rows, columns and RGB. A frame from outside the body is refused."""
        from indexer.playback.shots import shot_at

        return shot_at(self._context, int(video_id), int(frame_index)).pixels(masks=masks)

    def mask(self, video_id: int, frame_index: int, track_id: int) -> NDArray[np.bool_]:
        from pycocotools import mask as coco_mask

        sql = "SELECT rle FROM archive.masks WHERE (video_id, frame_index, track_id) = %(key)s"
        for (rle,) in self.sql(sql, key=(int(video_id), int(frame_index), int(track_id))):
            return coco_mask.decode(rle).astype(bool)
        raise IndexerError(f"Frame {frame_index} of video {video_id} has no track {track_id}.")
