"""Reads a table of answers with the columns `video,time,name,x,y,answer`."""

import functools
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection

from indexer.context import Context, readings
from indexer.db import places, queries
from indexer.db.examples import Answer
from indexer.db.places import Place
from indexer.errors import IndexerError
from indexer.structures.cells import check_workbook_times, pixel_in, time_ms_in
from indexer.structures.files import shown_path
from indexer.utils.faults import Faults
from indexer.utils.tablefile import Row, column_key, read_table

REQUIRED_COLUMNS = ["video", "time", "name"]
COLUMNS = [*REQUIRED_COLUMNS, "x", "y", "answer"]
ANSWERS = dict.fromkeys(("", "yes", "y", "true", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)

Locator = Callable[[str, int, tuple[int, int] | None], Place]


def locator(context: Context, connection: Connection, folder: Path) -> Locator:
    """Returns a function that gives the place for an operation or one of its files, a time from its start and a pixel.

    A file's path may be relative to `folder` or to the current folder. Its last parts are enough if they are unique.
    """

    @functools.cache
    def meant(typed: str) -> str | int:
        pseudonym, paths = readings(context, typed)
        if queries.operation_of(connection, pseudonym, ""):
            return pseudonym
        for path in (*readings(context, str(folder / typed))[1], *paths):
            if video_ids := queries.videos_with_path(connection, shown_path(path)):
                return video_ids[0]
        ending = "/" + typed.replace("\\", "/").removeprefix("./")
        video_ids = queries.videos_with_path_ending(connection, ending)
        if len(video_ids) > 1:
            raise IndexerError(f"Several videos are called {typed}. Give more of the path.")
        if not video_ids:
            raise IndexerError(f"{typed} is neither an operation nor a file of one.")
        return video_ids[0]

    def locate(typed: str, time_ms: int, pixel: tuple[int, int] | None) -> Place:
        found = meant(typed)
        if isinstance(found, str):
            return places.place_in_operation(connection, found, time_ms, pixel)
        return Place(found, time_ms, *(pixel or ()))

    return locate


def answer_in(row: Row, locate: Locator) -> Answer:
    for column in REQUIRED_COLUMNS:
        if not row.text(column):
            raise row.error(f"it has no {column}.")
    has_x, has_y = (not row.is_blank(column) or row.text(column).startswith("0") for column in "xy")
    if has_x != has_y:
        raise row.error("give both x and y for an instrument, or neither for the whole scene.")
    pixel = (int(pixel_in(row, "x")), int(pixel_in(row, "y"))) if has_x else None
    is_yes = ANSWERS.get(row.text("answer").casefold())
    if is_yes is None:
        raise row.error(f"the answer is {row.text('answer')!r}, and must be yes or no.")
    time_ms = time_ms_in(row)
    try:
        return Answer(locate(row.text("video"), time_ms, pixel), row.text("name"), is_yes)
    except IndexerError as error:
        raise row.error(str(error)) from None


def check_titles(path: Path, rows: list[Row]) -> None:
    """Refuses a table whose answers may stand under another title, because each no would then be read as a yes."""
    for row in rows:
        if "answer" not in row.cells:
            for title in row.cells.keys() - set(map(column_key, COLUMNS)):
                if row.text(title).casefold() == "no":
                    raise IndexerError(f"{path} has no column `answer`, but its column `{title}` holds a no.")


def read_answers(context: Context, path: Path) -> tuple[list[Answer], list[str]]:
    """Returns the answers in a CSV or xlsx file, and for each the file and row by which messages call it."""
    rows = read_table(path, REQUIRED_COLUMNS)
    if not rows:
        raise IndexerError(f"{path} has no answers below its header.")
    check_workbook_times(rows)
    check_titles(path, rows)
    with context.database.transaction() as connection:
        locate = locator(context, connection, path.parent)
        answers, faults = [], Faults()
        for row in rows:
            with faults.collecting():
                answers.append(answer_in(row, locate))
    faults.raise_if_any()
    return answers, [row.place for row in rows]
