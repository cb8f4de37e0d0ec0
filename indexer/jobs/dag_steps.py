"""The steps of the DAGs. What they log and return reaches Airflow, so it holds ids and never a path."""

import logging
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import Any

from indexer.context import Context
from indexer.db import catalog, recipes, runs
from indexer.db.runs import Pending
from indexer.errors import IndexerError, TransientError
from indexer.jobs import discovery, nights, schedule
from indexer.jobs.outcomes import Observer, Outcome, Result
from indexer.jobs.recipe_choice import choose_recipe, register, stored_choice, with_current_methods
from indexer.pipeline.decoder import Decoder

Json = dict[str, Any]
MAX_LISTED = 200

log = logging.getLogger(__name__)


def discover(context: Context, **arguments: Any) -> Json:
    """Returns the run's plan. A run that is not limited to chosen days is recorded as a night."""
    if arguments.get("between"):
        return plan_run(context, **arguments)
    return nights.begin(context, lambda: plan_run(context, **arguments))


def plan_run(
    context: Context,
    *,
    retry: bool,
    recent_days: int | None = None,
    between: list[str] | None = None,
    due: float | None = None,
) -> Json:
    """Returns what was found, the batches to do first, and the backlog's.

    With `between`, the first are the videos recorded in that interval, and there is no backlog.
    The backlog's hours count from `due`, when a scheduled run should have started, or else from now.
    """
    settings = context.settings
    if not settings.archive.roots:
        raise IndexerError(
            "No archive is configured. Set `roots` under [archive] in the file that INDEXER_CONFIG names."
        )
    deadline = schedule.next_time(settings.nightly.backlog_until, datetime.fromtimestamp(due or time.time()))
    choice = choose_recipe(settings.recipe, context.database)
    with Decoder(settings.runtime.stall_seconds) as decoder:
        settle = settings.archive.settle_seconds
        found = discovery.discover(context, settings.archive.roots, decoder, settle_seconds=settle, retry=retry)
    with context.database.transaction() as connection:
        recipe_id = register(connection, choice).recipe_id
        waiting = runs.pending(connection, recipe_id, found.survey.video_ids)

    def batches(videos: list[Pending], deadline: float | None = None) -> list[Json]:
        return [
            {
                "label": label(batch),
                "recipe": recipe_id,
                "videos": [video.video_id for video in batch],
                "deadline": deadline,
            }
            for batch in schedule.batches(videos, settings.airflow.workers, settings.runtime.cores)
        ]

    if between:
        start, end = map(datetime.fromisoformat, between)
        first, backlog = [video for video in waiting if start <= video.recorded_at < end], []
    else:
        since = datetime.now(UTC) - timedelta(days=settings.nightly.recent_days if recent_days is None else recent_days)
        first = [video for video in waiting if video.recorded_at >= since]
        backlog = [video for video in waiting if video.recorded_at < since]
    for remark in found.remarks:
        log.warning("%s", remark)
    for run in found.ungrouped[:MAX_LISTED]:
        log.warning("Videos %s look like parts of one operation. See [operations].", [part.content for part in run])
    log.info("%d files; %d videos to index first, and %d in the backlog.", found.survey.files, len(first), len(backlog))
    return {
        "found": {
            "recipe": recipe_id,
            "files": found.survey.files,
            "still_growing": found.still_growing,
            "newly_missing": found.newly_missing,
            "faults": faults(found),
        },
        "first": batches(first),
        "backlog": batches(backlog, deadline.timestamp()),
    }


def label(batch: list[Pending]) -> str:
    """Returns the name under which Airflow shows a batch."""
    days = sorted({str(video.recorded_at.astimezone().date()) for video in (batch[0], batch[-1])})
    more = f" and {len(batch) - 1} more" if len(batch) > 1 else ""
    return f"video {batch[0].video_id}{more}, {' to '.join(days)}"


def faults(found: discovery.Discovery) -> list[str]:
    """Returns what an operator must correct, because it may hide videos."""
    roots, unreadable = found.survey.roots, found.survey.unreadable
    lines = [f"Archive root {roots.index(path) + 1} {why}." for path, why in unreadable.items() if path in roots]
    below = Counter(why for path, why in unreadable.items() if path not in roots)
    lines += [f"{count} folders or links {why}; `indexer index --dry-run` names them." for why, count in below.items()]
    if found.grouping_fault:
        lines.append(found.grouping_fault)
    if found.unread:
        lines.append(f"{found.unread} files could not be opened; `indexer status` names them.")
    return lines


class LoggingObserver(Observer):
    def finished(self, outcome: Outcome) -> None:
        separator = " " if outcome.result == Result.INDEXED else ": "
        log.info("Video %d: %s", outcome.video_id, separator.join(filter(None, outcome[1:])))


def index(context: Context, *, recipe: int, videos: list[int], deadline: float | None) -> Json:
    """Indexes one batch until it is done or the deadline has passed. Returns how many videos had each result."""
    from indexer.jobs.indexing import index_videos  # only this step needs the model's libraries

    with context.database.transaction() as connection:
        # The batch may have been planned before the indexer was upgraded.
        planned = stored_choice(context.database, recipes.by_id(connection, recipe).recipe)
        stored = register(connection, with_current_methods(planned, recipes.stored(connection)))
        waiting = runs.pending(connection, stored.recipe_id, videos)
    ordered = [video.video_id for video in schedule.longest_first(waiting)]
    report = index_videos(context, stored, ordered, LoggingObserver(), deadline=deadline or float("inf"))
    if failed := report.having(Result.FAILED):
        raise TransientError("\n".join(f"Video {outcome.video_id}: {outcome.detail}" for outcome in failed))
    return dict(Counter(outcome.result.value for outcome in report.outcomes))


def summarise(context: Context, *, recipe: int, videos: list[int], night: Json | None = None) -> Json:
    """Returns the run's totals and the archive's problems. The database knows them even where a task failed."""
    with context.database.transaction() as connection:
        indexed = set(runs.completed(connection, recipe, None)).intersection(videos)
        waiting = runs.pending(connection, recipe)
        problems = catalog.problems_under(connection, b"/")
    if night:
        nights.finish(context, night, recipe, videos, len(indexed))
    newest = sorted(problems, key=lambda problem: -problem.file_id)[:MAX_LISTED]
    return {
        "planned": len(videos),
        "indexed": len(indexed),
        "waiting_in_archive": len(waiting),
        "set_aside_in_archive": sum(problem.is_set_aside for problem in problems),
        "partly_indexed_in_archive": sum(problem.is_partly_indexed for problem in problems),
        "problems": [{"file_id": item.file_id, "video_id": item.video_id, "cause": item.cause} for item in newest],
    }
