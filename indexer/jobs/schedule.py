"""Cuts the waiting videos into the batches that Airflow's tasks work on."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta

from indexer.db.runs import Pending

MAX_BATCHES = 256  # well below the 1,024 entries that a mapped task may have
CORE_MS = 4 * 3_600_000  # of video in a batch, for each core; about two operations
OVERHEAD_MS = 10_000  # what opening a file is worth, so that many tiny files are spread too


def batches(videos: Sequence[Pending], workers: int, cores: int) -> list[list[Pending]]:
    """Cuts the videos into batches of equal length, in their order, for workers with that many cores.

    A worker indexes one video on each core, so a batch has at least two for each, if there are enough.
    Every worker gets the same number of batches.
    """
    lengths = [video.duration_ms + OVERHEAD_MS for video in videos]
    total = sum(lengths)
    full_batches = min(total // CORE_MS, len(videos) // 2) // cores
    count = min(max(full_batches // workers, 1) * workers, MAX_BATCHES)
    grouped: dict[int, list[Pending]] = {}
    before = 0
    for video, length in zip(videos, lengths, strict=True):
        middle = before + length // 2
        grouped.setdefault(middle * count // total, []).append(video)
        before += length
    return list(grouped.values())


def longest_first(batch: Sequence[Pending]) -> list[Pending]:
    """Returns the order in which to index a batch, so that all cores finish at about the same time."""
    return sorted(batch, key=lambda video: -video.duration_ms)


def next_time(clock: time, now: datetime) -> datetime:
    """Returns when the local clock next shows that time. `now` is local and naive, which respects daylight saving."""
    today = datetime.combine(now.date(), clock)
    return (today if today > now else today + timedelta(days=1)).astimezone()
