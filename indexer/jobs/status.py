"""The state of the index. `indexer status`, its JSON, the status screen and the metrics all come from here.

It names files by their ids, and a reader's role is enough to read it.
"""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection

from indexer.db import annotations, job_runs, queries
from indexer.db.upgrades import outdated_by_reason
from indexer.jobs.upgrades import offers
from indexer.pipeline.stages import STAGE_VERSIONS
from indexer.structures.names import OTHER

VIDEO_STATES = "indexed", "waiting", "set aside", "missing"
Record = dict[str, Any]


class Videos(BaseModel):
    count: int
    duration_ms: int


class JobStatus(BaseModel):
    """The latest run of a job. One that is "unfinished" is still running, or was killed."""

    result: Literal["never run", "unfinished", "succeeded", "failed"] = "never run"
    started_at: datetime | None = None
    finished_at: datetime | None = None
    last_success_at: datetime | None = None
    planned_videos: int | None = None
    indexed_videos: int | None = None


class RecipeStatus(BaseModel):
    recipe: int
    model: str
    fps: str
    promoted: bool
    indexed_videos: int
    live_videos: int
    older_methods: list[str]


class Usage(BaseModel):
    instrument: str
    operations: int
    total_ms: int


class Problem(BaseModel):
    file_id: int
    video_id: int | None
    problem: str


class Status(BaseModel):
    videos: dict[str, Videos]  # by state
    outdated: dict[str, int]  # how many videos wait to be indexed again, by the reason
    night: JobStatus
    backup: JobStatus
    recipes: list[RecipeStatus]
    upgrades: list[str]
    usage: list[Usage]
    other_share: float | None  # of all instances; None if there are none
    unrecognisable: list[str]
    teaching: int | None
    taught_names: list[Record]  # the rows of archive.taught_names
    problems: list[Problem]
    needs_attention: list[Record]  # the rows of archive.needs_attention


def read_status(connection: Connection) -> Status:
    states = dict.fromkeys(VIDEO_STATES, (0, 0)) | queries.videos_by_state(connection)
    totals = queries.usage_totals(connection)
    known = queries.instruments(connection)
    return Status(
        videos={state: Videos(count=count, duration_ms=ms or 0) for state, (count, ms) in states.items()},
        outdated=outdated_by_reason(connection),
        night=job_status(connection, "night"),
        backup=job_status(connection, "backup"),
        recipes=recipe_statuses(connection),
        upgrades=[str(offer) for offer in offers(connection)],
        usage=[Usage.model_validate(row._asdict()) for row in totals if row.operations],
        other_share=sum(row.share for row in totals if row.instrument == OTHER) if totals else None,
        unrecognisable=[name for name in known if not known[name]] if any(known.values()) else [],
        teaching=queries.current_teaching(connection),
        taught_names=[row._asdict() for row in queries.taught_names(connection).values()],
        problems=[Problem.model_validate(row._asdict()) for row in queries.problems(connection)],
        needs_attention=[item._asdict() for item in annotations.needing_attention(connection)],
    )


def job_status(connection: Connection, job: job_runs.Job) -> JobStatus:
    run = job_runs.latest(connection, job)
    if run is None:
        return JobStatus()
    status = JobStatus(
        result="unfinished",
        started_at=run.started_at,
        finished_at=run.finished_at,
        last_success_at=job_runs.last_success(connection, job),
        planned_videos=run.planned,
        indexed_videos=run.done,
    )
    if run.finished_at:
        status.result = "succeeded" if run.succeeded else "failed"
    return status


def recipe_statuses(connection: Connection) -> list[RecipeStatus]:
    statuses = []
    for row in queries.recipes(connection):
        older = [stage for stage, version in STAGE_VERSIONS.items() if row.methods.get(stage, 0) < version]
        statuses.append(RecipeStatus.model_validate(row._asdict() | {"older_methods": older}))
    return statuses
