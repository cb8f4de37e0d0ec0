"""The report's section on marks: the time for each name, each mark with its comment, and the measures of each."""

from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import marks, queries
from indexer.db.intervals import Stretch
from indexer.db.mark_queries import ChosenMarks, measures_within
from indexer.db.marks import Mark
from indexer.db.measures import Record
from indexer.db.search import Question
from indexer.metrics.definitions import MEASURES, Measure

COLUMNS = ("idle_share", "path_length", "mean_speed", "sudden_movements", "coordination")


class MarksSection(NamedTuple):
    marks: list[Mark]
    totals: list[Record]  # of the whole operation, for the names that occur in the stretch
    measured: list[Record]
    measures: list[Measure]  # those that any mark has


def marks_section(connection: Connection, stretch: Stretch) -> MarksSection:
    """Returns the section for the marks that lie in the stretch, wholly or in part."""
    own = marks.within(connection, stretch)
    names = {mark.name for mark in own}
    totals = queries.records(connection, ChosenMarks(Question(operation=stretch.operation)).totals())
    measured = queries.records(connection, measures_within(stretch))
    measures = [MEASURES[column] for column in COLUMNS if any(row[column] is not None for row in measured)]
    return MarksSection(own, [row for row in totals if row["name"] in names], measured, measures)
