import heapq
import random
from datetime import datetime, time

import pytest

from indexer.db.runs import Pending
from indexer.jobs.schedule import batches, longest_first, next_time


@pytest.mark.parametrize("count", [0, 1, 5, 1025, 30_000])
def test_any_night_fits_a_mapped_task_in_order(count):
    rng = random.Random(count)
    videos = [Pending(number, rng.choice([0, 900_000, 14_400_000]), None) for number in range(count)]
    cut = batches(videos, workers=3, cores=2)
    assert len(cut) <= 256
    assert [video for batch in cut for video in batch] == videos


def test_a_small_night_is_shared_among_the_workers():
    videos = [Pending(number, 60_000, None) for number in range(6)]
    assert [[len(batch) for batch in batches(videos, workers, cores=8)] for workers in (1, 2)] == [[6], [3, 3]]


def ends_of(lengths, places):
    """Returns when the last job ends, if each goes to the place that is free first."""
    ends = [0] * places
    for length in lengths:
        heapq.heapreplace(ends, ends[0] + length)
    return max(ends)


@pytest.mark.parametrize(("workers", "cores"), [(1, 2), (1, 16), (3, 8), (2, 32)])
def test_real_operations_keep_every_core_of_every_worker_busy(workers, cores):
    rng = random.Random(cores)
    videos = [Pending(number, int(rng.lognormvariate(0, 0.35) * 7_200_000), None) for number in range(400)]
    cut = batches(videos, workers, cores)
    took = [ends_of([video.duration_ms for video in longest_first(batch)], cores) for batch in cut]
    busy = sum(video.duration_ms for video in videos) / (ends_of(took, workers) * workers * cores)
    assert busy > 0.85
    assert max(took) < 8 * 3_600_000  # of video on one core; a night's run waits that long for a backfill's batch


@pytest.mark.parametrize(("now", "stop"), [("2030-03-01 01:00", "2030-03-01"), ("2030-03-01 06:00", "2030-03-02")])
def test_the_backlog_stops_the_next_time_that_the_clock_says_so(now, stop):
    assert next_time(time(6), datetime.fromisoformat(now)) == datetime.fromisoformat(f"{stop} 06:00").astimezone()
