"""Cuts the waiting videos into the batches that Airflow's tasks work on."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from indexer.db.runs import Pending

MAX_BATCHES = 256  # well below the 1,024 entries that a mapped task may have
BATCH_MS = 2 * 3_600_000  # of video; long enough that starting a task hardly counts
OVERHEAD_MS = 10_000  # what opening a file is worth, so that many tiny files are spread too


def batches(videos: Sequence[Pending], workers: int) -> list[list[Pending]]:
    """Cuts the videos into batches in their order, with at least one batch for each worker where possible."""
    total = sum(video.duration_ms + OVERHEAD_MS for video in videos)
    size = max(min(BATCH_MS, total / workers), total / MAX_BATCHES)
    grouped: dict[int, list[Pending]] = {}
    before = 0
    for video in videos:
        grouped.setdefault(int(before / size), []).append(video)
        before += video.duration_ms + OVERHEAD_MS
    return list(grouped.values())


def next_time(clock: time, now: datetime) -> datetime:
    """Returns when the local clock next shows that time. `now` is local and naive, which respects daylight saving."""
    today = datetime.combine(now.date(), clock)
    return (today if today > now else today + timedelta(days=1)).astimezone()
