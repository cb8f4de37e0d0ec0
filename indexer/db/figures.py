"""The figures by which operations are compared: the duration, each measure, and each form of rating and its items."""

from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute
from indexer.errors import IndexerError
from indexer.metrics.definitions import CLOCK, MEASURES, Measure
from indexer.structures.names import name_key

DURATION = Measure(
    "duration_ms",
    "Duration",
    "h:mm:ss",
    "How long the recording is.",
    "Shorter is faster, but a difficult case takes longer.",
    CLOCK,
    is_comparable=False,
)
# Selects the scores for the stretch `c`. A form whose scale has changed counts only with its newest scale.
SCORES = """
    FROM archive.ratings r JOIN archive.rating_scores s USING (rating_id, operation)
   WHERE r.operation = c.operation AND r.form = %(form)s AND r.problem IS NULL AND s.score IS NOT NULL
     AND (r.lowest, r.highest) = (%(lowest)s, %(highest)s) AND (%(item)s IS NULL OR s.item = %(item)s)
     AND CASE WHEN c.is_whole THEN r.whole_operation ELSE (r.start_ms, r.end_ms) = (c.start_ms, c.end_ms) END"""


class Scale(NamedTuple):
    """A form of rating, or one of its items."""

    form: str
    item: str | None
    lowest: int
    highest: int


class Figure(NamedTuple):
    """Something of which each stretch of an operation has one value."""

    measure: Measure
    scale: Scale | None = None  # only for a rating

    @property
    def is_from_model(self) -> bool:
        """Whether its values can be compared only between operations with the same model and sampling rate."""
        return self.scale is None and self.measure is not DURATION

    @property
    def values(self) -> dict[str, object]:
        """The values that `sql` refers to."""
        return self.scale._asdict() if self.scale else {}

    @property
    def sql(self) -> str:
        """An expression for its value in the row `c`, with the columns `operation, start_ms, end_ms, is_whole`."""
        if self.scale:  # each rating counts once, however many items it has scored
            return f"(SELECT avg(score) FROM (SELECT avg(s.score) AS score {SCORES} GROUP BY rating_id) of_rating)"
        if self.measure is DURATION:
            return "c.end_ms - c.start_ms"
        return f"""(SELECT {self.measure.column} FROM archive.measures_between(c.operation, c.start_ms, c.end_ms)
                     WHERE instrument IS NULL)"""


def unit_of_number(measure: Measure) -> str:
    """Returns the unit of a value that is given as a plain number, and not as `Measure.text` shows it."""
    if measure.format == CLOCK:
        return "milliseconds"
    return f"share {measure.unit}" if measure.format.endswith("%") else measure.unit


def rating_figure(scale: Scale) -> Figure:
    label = f"{scale.form}: {scale.item}" if scale.item else scale.form
    meaning = "The raters' mean score for this item." if scale.item else "The raters' mean score over the form's items."
    unit = f"score, {scale.lowest} to {scale.highest}"
    return Figure(Measure(label, label, unit, meaning, "Higher is better.", ".1f"), scale)


def may_see_ratings(connection: Connection) -> bool:
    return bool(execute(connection, "SELECT has_table_privilege('archive.ratings', 'SELECT')").scalar())


def all_figures(connection: Connection, *, with_ratings: bool) -> list[Figure]:
    """Returns the figures. The ratings are left out if the role may not read them."""
    figures = [Figure(measure) for measure in (DURATION, *MEASURES.values())]
    if with_ratings and may_see_ratings(connection):
        sql = """SELECT DISTINCT ON (form) form, lowest, highest, spec FROM archive.rating_forms
                  ORDER BY form, form_version DESC"""
        for form, lowest, highest, spec in execute(connection, sql):
            items = [None, *(item["name"] for item in spec["items"])]
            figures += [rating_figure(Scale(form, item, lowest, highest)) for item in items]
    return figures


def find_figure(figures: list[Figure], typed: str) -> Figure:
    """Returns the figure with that column or label."""
    for figure in figures:
        if name_key(typed) in (name_key(figure.measure.column), name_key(figure.measure.label)):
            return figure
    known = ", ".join(figure.measure.column for figure in figures if not (figure.scale and figure.scale.item))
    raise IndexerError(f"There is no measure or rating {typed!r} that you may see. There are: {known}.")
