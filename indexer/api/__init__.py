"""The index from Python, for notebooks. It gives the same answers as the command line and the review page."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from indexer.api.cases import Cases
from indexer.api.common import Rows, with_dates
from indexer.api.marks import Marks
from indexer.api.ratings import Ratings
from indexer.context import find_operation, open_context, question_from
from indexer.db import intervals, measures, queries
from indexer.db.queries import Query, Table
from indexer.errors import IndexerError
from indexer.utils.atomic import output

if TYPE_CHECKING:
    from indexer.jobs.teaching_report import TeachingReport


@dataclass(frozen=True)
class Example:
    """An answer to "is this NAME?", for `Archive.teach`."""

    video: object  # an operation, or one of its files
    time_ms: int  # from the start of that
    name: str
    at: tuple[int, int] | None = None  # a pixel of the instrument; without one, the whole scene is meant
    answer: bool = True

    def __post_init__(self) -> None:
        if self.answer not in (True, False):
            raise IndexerError(f"An example's answer must be True or False, not {self.answer!r}.")
        object.__setattr__(self, "answer", bool(self.answer))  # NumPy has booleans of its own


def _whole_pixel(at: tuple[float, float] | None) -> tuple[int, int] | None:
    return None if at is None else (int(at[0]), int(at[1]))


class Archive:
    """The index that INDEXER_HOME or INDEXER_DATABASE_URL names.

    Wherever a method takes an operation, give its pseudonym or the path of one of its files. Every method raises
    `indexer.errors.IndexerError` for a problem that you can correct, with a message that names the cause.
    """

    def __init__(self) -> None:
        self._context = open_context()
        self.cases = Cases(self._context)
        self.marks = Marks(self._context)
        self.ratings = Ratings(self._context)

    def sql(self, query: str, **values: object) -> Rows:
        """Runs one read-only SQL statement.

        Args:
            query: The statement. The schema name `archive.` may be left out.
            **values: A value for each `%(name)s` in the statement.

        Returns:
            The statement's rows.
        """
        with self._context.database.transaction() as connection:
            return Rows(queries.read_only(connection, Query(query, values or None)))

    def search(self, instrument: str | None = None, *, possible: int = 0, **filters: Any) -> Rows:
        """Finds the spans in which an instrument is in use, a taught scene is seen, or a person has made a mark.

        It warns if the answer is empty, or if part of the archive was not searched for the instrument.

        Args:
            instrument: Its name; case, spaces and hyphens do not matter. None gives every instrument's spans.
            possible: How many possible hits may follow the sure ones. Each row then has `certainty` and `score`.
            **filters: Any of the following.
                together_with: Keeps the time in which this instrument is in use too.
                without: Keeps the time in which this instrument is not in use.
                min_seconds: Keeps the spans that are at least this long.
                then: Keeps the spans after which this instrument comes into use, and extends them over that use.
                within_seconds: How soon `then` must follow. The default is 60.
                since, until: The first and the last day of recording, as dates or as "YYYY-MM-DD".
                procedure: Keeps the operations whose procedure contains this text, in any case.
                operation: Keeps this operation.
                surgeon: Keeps this surgeon's operations. Give the pseudonym, or the name if you may see names.
                details: Keeps the operations with these values in the case list's kept columns, as in
                    `{"ward": "4b"}`. A list of values keeps any of them.

        Returns:
            One row for each span: `operation`, `instrument`, `start_ms`, `end_ms` and `recipe`.
            The times count from the operation's start, and the end is exclusive.
            For a name that marks have, `kind` says whether a row is a mark or a scene.
        """
        with self._context.database.transaction() as connection:
            question = question_from(self._context, connection, instrument=instrument, **with_dates(filters))
            query = question.with_possible(possible) if possible else question.spans()
            rows = Rows(queries.read_only(connection, query))
            for line in question.caveats(connection, is_empty=not rows):
                warnings.warn(line, stacklevel=2)
            return rows

    def similar(
        self, operation: object, time_ms: int, /, at: tuple[int, int] | None = None, limit: int = 20, **filters: Any
    ) -> Rows:
        """Returns the spans of other operations that look like that scene, or like the instrument at that pixel.

        The columns are `operation, start_ms, end_ms, score`, best first. The filters are those of `search`.
        """
        from indexer.db.places import place_in_operation
        from indexer.jobs.similar import COLUMNS, find_similar

        with self._context.database.transaction() as connection:
            pseudonym = find_operation(self._context, connection, str(operation))
            place = place_in_operation(connection, pseudonym, int(time_ms), _whole_pixel(at))
            question = question_from(self._context, connection, is_filter=True, **with_dates(filters))
            matches, caveats = find_similar(self._context, connection, place, question, limit)
        for line in caveats:
            warnings.warn(line, stacklevel=2)
        return Rows(Table(COLUMNS, iter([[match[: len(COLUMNS)] for match in matches]])))

    def teach(self, examples: "str | Path | Iterable[Example]", *, dry_run: bool = False) -> "TeachingReport":
        """Learns from examples, or from a file as `indexer teach` reads it, and names the whole archive.

        With `dry_run`, it only reports how well they are learnt and what would change.
        """
        from indexer.db.examples import Answer
        from indexer.jobs import teaching, teaching_file

        labels: list[str] = []
        if isinstance(examples, str | Path):
            answers, labels = teaching_file.read_answers(self._context, Path(examples))
        else:
            with self._context.database.transaction() as connection:
                locate = teaching_file.locator(self._context, connection, Path())
                answers = [
                    Answer(locate(str(item.video), int(item.time_ms), _whole_pixel(item.at)), item.name, item.answer)
                    for item in examples
                ]
        return (teaching.preview if dry_run else teaching.apply)(self._context, answers, labels)

    def undo_teaching(self) -> "TeachingReport":
        """Takes back the last teaching, with its examples."""
        from indexer.jobs import teaching

        return teaching.undo(self._context)

    def summary(self, instrument: str | None = None, **filters: Any) -> Rows:
        """Measures each operation that a search finds.

        Args:
            instrument: Keeps the operations in which it is in use. None keeps all.
            **filters: The filters of `search`.

        Returns:
            One row for each operation, with the columns of `indexer export summary`. An unknown value is None.
        """
        with self._context.database.transaction() as connection:
            question = question_from(self._context, connection, instrument=instrument, **with_dates(filters))
            return Rows(queries.read_only(connection, measures.summary(connection, question)))

    def measures(
        self, operation: object, start_ms: int | None = None, end_ms: int | None = None, interval: str | None = None
    ) -> Rows:
        """Measures one operation, or a stretch of it.

        Args:
            operation: Its pseudonym, or the path of one of its files.
            start_ms: Where the stretch begins. The default is the operation's start.
            end_ms: Where the stretch ends. The default is the operation's end.
            interval: The name of a stretch, in place of the two times.

        Returns:
            The rows of `archive.measures_between`: first one for all instruments together, then one for each.
        """
        with self._context.database.transaction() as connection:
            pseudonym = find_operation(self._context, connection, str(operation))
            stretch = intervals.stretch_of(connection, pseudonym, start_ms, end_ms, interval)
            return Rows(queries.read_only(connection, measures.measures(stretch)))

    def export_timeline(self, out: str | Path, instrument: str | None = None, **filters: Any) -> int:
        """Writes the spans that `search` finds as .csv, or for one `operation` as .vtt or .eaf. Returns how many."""
        from indexer.exports.timelines import write_spans

        with self._context.database.transaction() as connection, output(Path(out)) as file:
            question = question_from(self._context, connection, instrument=instrument, **with_dates(filters))
            self._context.log_export("timeline", [question.operation] if question.operation else [])
            return write_spans(connection, question, Path(out).suffix.lower(), file)

    def export_playlist(
        self, out: str | Path, instrument: str, *, limit: int = 100, masks: bool = False, **filters: Any
    ) -> Rows:
        """Writes the newest hits of a `search`, up to `limit`, as one redacted MP4.

        Returns:
            A row for each hit that could be shown: `clip_ms`, where it begins in the clip, and its `operation`,
            `start_ms` and `end_ms`.
        """
        from indexer.exports.playlist import hits_of, write_playlist

        with self._context.database.transaction() as connection:
            question = question_from(self._context, connection, instrument=instrument, **with_dates(filters))
            hits, has_more = hits_of(connection, question, limit)
        if has_more:
            warnings.warn(f"The search has more than these {limit:,} hits. `limit` takes more.", stacklevel=2)
        chapters = write_playlist(self._context, hits, Path(out), masks=masks).chapters
        rows = [(clip_ms, *hit) for clip_ms, hit in chapters]
        return Rows(Table(["clip_ms", "operation", "start_ms", "end_ms"], iter([rows])))

    def frame(
        self, video_id: int, frame_index: int, *, masks: bool = False, unredacted: bool = False
    ) -> NDArray[np.uint8]:
        """Decodes one frame, as the player shows it. A frame outside the body, or within a second of one, is refused.

        Args:
            video_id: The video, as in the views.
            frame_index: The frame's number in the video, from 0. It need not be a sample.
            masks: Whether to draw the instruments of the last sample up to this frame.
            unredacted: Whether to leave the border, text and insets uncovered. It needs the right to see paths.

        Returns:
            An RGB array of shape (height, width, 3).
        """
        from indexer.playback.shots import shot_at

        shot = shot_at(self._context, int(video_id), int(frame_index), unredacted=unredacted)
        pixels = shot.pixels(masks=masks)
        self._context.log_watch("unredacted still picture" if unredacted else "still picture", shot.part.operation)
        return pixels

    def mask(self, video_id: int, frame_index: int, track_id: int) -> NDArray[np.bool_]:
        """Decodes the mask of one instance.

        Args:
            video_id: The video, as in `archive.instances`.
            frame_index: The instance's frame.
            track_id: The instance's track.

        Returns:
            An array of shape (height, width) that is true on the instrument.
        """
        from pycocotools import mask as coco_mask

        sql = "SELECT rle FROM archive.masks WHERE (video_id, frame_index, track_id) = %(key)s"
        rows = self.sql(sql, key=(int(video_id), int(frame_index), int(track_id)))
        if not rows:
            raise IndexerError(f"Frame {frame_index} of video {video_id} has no track {track_id}.")
        return coco_mask.decode(rows[0].rle).astype(bool)
