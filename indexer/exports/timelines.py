"""Writes timelines and marks as CSV, WebVTT or ELAN, for the command line, the page and Python."""

from typing import TextIO

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import queries
from indexer.db.mark_queries import ChosenMarks
from indexer.db.search import Question
from indexer.errors import IndexerError
from indexer.exports.charts import timeline_rows
from indexer.exports.cues import Cue
from indexer.exports.elan import elan
from indexer.exports.tables import write_csv, write_hits_csv
from indexer.exports.webvtt import webvtt

CUE_FORMATS = {".vtt": webvtt, ".eaf": elan}


def mark_cues(connection: Connection, chosen: ChosenMarks) -> list[Cue]:
    return [
        Cue(row["start_ms"], row["end_ms"], row["name"], True, row["severity"], row["comment"], row["author"])
        for row in queries.records(connection, chosen.rows())
        if row["start_ms"] is not None
    ]


def timeline_cues(connection: Connection, question: Question) -> list[Cue]:
    """Returns a search's hits, or else all of an operation's timeline: instruments, scenes, gaps and marks."""
    if question.instrument:
        hits = queries.records(connection, question.spans())
        return [Cue(hit["start_ms"], hit["end_ms"], hit["instrument"], hit.get("kind") == "mark") for hit in hits]
    cues = [Cue(*span, name) for name, spans in timeline_rows(connection, question).items() for span in spans]
    return cues + mark_cues(connection, ChosenMarks(Question(operation=question.operation)))


def check_format(ending: str, question: Question) -> None:
    if ending not in (".csv", *CUE_FORMATS):
        raise IndexerError("The file must end in .csv, in .vtt for WebVTT, or in .eaf for ELAN.")
    if ending in CUE_FORMATS and not question.operation:
        raise IndexerError(f"A file that ends in {ending} holds one operation. Name the operation.")


def write_cues(cues: list[Cue], question: Question, ending: str, out: TextIO) -> int:
    in_order = sorted(cues, key=lambda cue: (cue.start_ms, cue.end_ms))
    out.write(CUE_FORMATS[ending](question.operation or "", in_order))
    return len(cues)


def write_marks(context: Context, connection: Connection, chosen: ChosenMarks, ending: str, out: TextIO) -> int:
    """Writes the marks in the format that has this file ending, and returns how many there are."""
    check_format(ending, chosen.question)
    context.log_export("marks", [operation for (operation,) in queries.read_only(connection, chosen.operations())])
    if ending in CUE_FORMATS:
        return write_cues(mark_cues(connection, chosen), chosen.question, ending, out)
    return write_csv(queries.read_only(connection, chosen.for_export(), as_text=True), out)


def write_spans(connection: Connection, question: Question, ending: str, out: TextIO) -> int:
    """Writes the timeline in the format that has this file ending, and returns how many spans it has."""
    check_format(ending, question)
    if ending in CUE_FORMATS:
        return write_cues(timeline_cues(connection, question), question, ending, out)
    return write_hits_csv(connection, question, queries.with_teaching(connection, question.spans()), out)
