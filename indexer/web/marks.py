"""The page's requests about an operation's marks, and for its timeline as a file."""

import io
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel

from indexer.db import intervals, marks, queries
from indexer.db.mark_queries import ChosenMarks
from indexer.db.marks import Entry
from indexer.db.search import Question
from indexer.exports.timelines import write_marks, write_spans
from indexer.jobs import marking
from indexer.jobs.mark_import import import_upload
from indexer.playback.colours import mark_colour
from indexer.structures.clock import parse_clock
from indexer.web.parameters import Json, PathId, Pseudonym, Site
from indexer.web.permissions import ANNOTATE, WATCH

MEDIA_TYPES = {"csv": "text/csv", "vtt": "text/vtt", "eaf": "application/octet-stream"}
router = APIRouter(prefix="/operations/{operation}", dependencies=WATCH)


class Typed(BaseModel):
    """The fields of the page's form. The times are as a person types them."""

    name: str
    start: str
    end: str = ""
    severity: str = ""
    comment: str = ""

    def entry(self) -> Entry:
        end_ms = parse_clock(self.end) if self.end.strip() else None
        return Entry(self.name, parse_clock(self.start), end_ms, self.severity, self.comment)


@router.get("/marks")
def listed(context: Site, operation: Pseudonym) -> Json:
    """Returns the operation's marks and their totals, and the names that the whole archive uses."""
    with context.database.transaction() as connection:
        return {
            "marks": [
                mark._asdict()
                | {"colour": mark_colour(mark.severity), "is_own": marking.may_change(context.user, mark)}
                for mark in marks.of_operation(connection, operation)
            ],
            "totals": queries.records(connection, ChosenMarks(Question(operation=operation)).totals()),
            "names": queries.mark_names(connection),
        }


@router.post("/marks", dependencies=ANNOTATE)
def add(context: Site, operation: Pseudonym, typed: Typed) -> Json:
    return marking.add_mark(context, operation, typed.entry())._asdict()


@router.post("/marks/import", dependencies=ANNOTATE)
def import_file(
    context: Site,
    operation: Pseudonym,
    file_type: Annotated[Literal["csv", "xlsx"], Query()],
    content: Annotated[bytes, Body(media_type="application/octet-stream")] = b"",
) -> Json:
    """Imports the file that is the request's body. Its own name stays in the browser, because it may be a patient's."""
    result = import_upload(context, content, f"marks.{file_type}", operation)
    return {"summary": str(result), "notes": result.notes}


@router.post("/marks/{mark_id}", dependencies=ANNOTATE)
def edit(context: Site, operation: Pseudonym, mark_id: PathId, typed: Typed) -> Json:
    return marking.edit_mark(context, operation, mark_id, **typed.entry()._asdict())._asdict()


@router.delete("/marks/{mark_id}", dependencies=ANNOTATE)
def remove(context: Site, operation: Pseudonym, mark_id: PathId) -> Json:
    return marking.remove_mark(context, operation, mark_id)._asdict()


@router.get("/export/{what}.{ending}")
def export(
    context: Site, operation: Pseudonym, what: Literal["marks", "timeline"], ending: Literal["csv", "vtt", "eaf"]
) -> Response:
    content, question = io.BytesIO(), Question(operation=operation)
    out = io.TextIOWrapper(content, "utf-8", newline="", write_through=True)
    with context.database.transaction() as connection:
        intervals.stretch_of(connection, operation)  # an unknown operation is an error, and not an empty file
        if what == "marks":
            write_marks(context, connection, ChosenMarks(question), f".{ending}", out)
        else:
            context.log_export("timeline", [operation])
            write_spans(connection, question, f".{ending}", out)
    headers = {"Content-Disposition": f'attachment; filename="{operation}-{what}.{ending}"'}
    return Response(content.getvalue(), media_type=MEDIA_TYPES[ending], headers=headers)
