"""The page's requests for teaching. The browser keeps the answers until they are applied."""

from typing import Annotated

from fastapi import APIRouter, Body, Request
from pydantic import BaseModel, Field

from indexer.appearance.taught import ADVISED_EXAMPLES, ADVISED_OPERATIONS
from indexer.db import queries
from indexer.db import teaching as history
from indexer.db.examples import Answer
from indexer.db.places import Place
from indexer.jobs import teaching
from indexer.jobs.answers import Vocabulary
from indexer.jobs.teaching_report import TaughtName, TeachingReport, taught_names
from indexer.jobs.wall import next_round
from indexer.web.parameters import MAX_ID, Json, Site
from indexer.web.permissions import ANNOTATE
from indexer.web.records import view_record

MAX_ANSWERS = 5000
Number = Annotated[int, Field(ge=0, le=MAX_ID)]
router = APIRouter(prefix="/teaching", dependencies=ANNOTATE)


class GivenPlace(BaseModel):
    video_id: Number
    time_ms: Number
    x: Number | None = None
    y: Number | None = None

    def as_place(self) -> Place:
        return Place(self.video_id, self.time_ms, self.x, self.y)


class GivenAnswer(BaseModel):
    place: GivenPlace
    name: str
    is_yes: bool

    def as_answer(self) -> Answer:
        return Answer(self.place.as_place(), self.name, self.is_yes)


class GivenAnswers(BaseModel):
    answers: Annotated[list[GivenAnswer], Field(max_length=MAX_ANSWERS)]

    def as_answers(self) -> list[Answer]:
        return [answer.as_answer() for answer in self.answers]


class Round(GivenAnswers):
    name: str
    is_scene: bool
    skipped: Annotated[list[GivenPlace], Field(max_length=MAX_ANSWERS)] = []


def name_record(name: TaughtName) -> Json:
    return name._asdict() | {"has_too_few": name.has_too_few}


def report_record(report: TeachingReport) -> Json:
    return {
        "teaching": report.teaching,
        "names": list(map(name_record, report.names)),
        "renamed": [{"old": old, "new": new, "tracks": count} for (old, new), count in report.renamed_tracks.items()],
        "scenes": [{"name": name, "change_ms": change_ms} for name, change_ms in report.scene_ms.items()],
        "operations": report.operations,
        "is_estimate": report.is_estimate,
        "notes": report.notes,
    }


@router.get("")
def overview(context: Site) -> Json:
    """Returns what has been taught, and the teaching that can be undone."""
    with context.database.transaction() as connection:
        last = queries.Query(
            "SELECT * FROM teachings WHERE teaching = %(id)s", {"id": history.last_undoable(connection)}
        )
        return {
            "names": [name_record(taught) for taught in taught_names(connection).values()],
            "last": next(iter(queries.records(connection, last)), None),
            "advised": {"examples": ADVISED_EXAMPLES, "operations": ADVISED_OPERATIONS},
        }


@router.get("/name")
def spelled(context: Site, typed: str, is_scene: bool) -> Json:
    """Returns a name as the index spells it, or refuses one that cannot be used."""
    with context.database.transaction() as connection:
        return {"name": Vocabulary(connection).spelled(typed, is_scene=is_scene)}


@router.post("/round")
def wall(context: Site, asked: Round) -> Json:
    skipped = [place.as_place() for place in asked.skipped]
    with context.database.transaction() as connection:
        found = next_round(
            context, connection, asked.name, asked.as_answers(), is_scene=asked.is_scene, skipped=skipped
        )
        return {"candidates": [view_record(connection, candidate.view) for candidate in found]}


@router.post("/preview")
def preview(context: Site, given: GivenAnswers) -> Json:
    return report_record(teaching.preview(context, given.as_answers()))


def noting_progress(request: Request) -> history.Progress:
    """Returns a function that keeps the progress where `/progress` finds it. Teachings take turns, so one is enough."""

    def note(done: float, total: float) -> None:
        request.app.state.teaching_progress = done / total if total else 1

    note(0, 1)
    return note


@router.get("/progress")
def progress(request: Request) -> Json:
    return {"share": request.app.state.teaching_progress}


@router.post("/apply")
def apply(context: Site, request: Request, given: GivenAnswers) -> Json:
    return report_record(teaching.apply(context, given.as_answers(), progress=noting_progress(request)))


@router.post("/correct")
def correct(context: Site, given: GivenAnswer) -> Json:
    return report_record(teaching.correct(context, given.as_answer()))


@router.post("/undo")
def undo(context: Site, request: Request, number: Annotated[int, Body(embed=True, alias="teaching")]) -> Json:
    """Takes back that teaching. It refuses if a later one has come since the page was drawn."""
    return report_record(teaching.undo(context, noting_progress(request), expected=number))
