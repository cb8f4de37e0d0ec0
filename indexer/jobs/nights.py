"""Records how each night of indexing went, for `status`."""

import time
from collections.abc import Callable
from typing import Any

from indexer.context import Context
from indexer.db import job_runs, runs

Json = dict[str, Any]


def begin(context: Context, discover: Callable[[], Json]) -> Json:
    """Runs a night's discovery, and adds to its findings the `night` that `finish` needs."""
    with job_runs.starting(context.database, "night") as job_run_id:
        plan = discover()
    plan["found"]["night"] = {
        "job_run_id": job_run_id,
        "has_faults": bool(plan["found"]["faults"]),
        "recent": [video for batch in plan["first"] for video in batch["videos"]],
        "deadline": max((batch["deadline"] for batch in plan["backlog"]), default=0),
    }
    return plan


def finish(context: Context, night: Json, recipe: int, videos: list[int], indexed: int) -> None:
    """Records the night's end. It has succeeded if it has left only backlog for which the time was up."""
    with context.database.transaction() as connection:
        left = {video.video_id for video in runs.pending(connection, recipe, videos)}
    if time.time() >= night["deadline"]:
        left &= set(night["recent"])
    succeeded = not left and not night["has_faults"]
    job_runs.finish(context.database, night["job_run_id"], succeeded=succeeded, planned=len(videos), done=indexed)
