import random
from datetime import datetime, time

import pytest

from indexer.db.runs import Pending
from indexer.jobs.schedule import batches, next_time


@pytest.mark.parametrize("count", [0, 1, 5, 1025, 30_000])
def test_any_night_fits_a_mapped_task_in_order(count):
    rng = random.Random(count)
    videos = [Pending(number, rng.choice([0, 900_000, 14_400_000]), None) for number in range(count)]
    cut = batches(videos, workers=3)
    assert len(cut) <= 256
    assert [video for batch in cut for video in batch] == videos


def test_a_small_night_is_shared_among_the_workers():
    videos = [Pending(number, 60_000, None) for number in range(6)]
    assert [[len(batch) for batch in batches(videos, workers)] for workers in (1, 2)] == [[6], [3, 3]]


@pytest.mark.parametrize(("now", "stop"), [("2030-03-01 01:00", "2030-03-01"), ("2030-03-01 06:00", "2030-03-02")])
def test_the_backlog_stops_the_next_time_that_the_clock_says_so(now, stop):
    assert next_time(time(6), datetime.fromisoformat(now)) == datetime.fromisoformat(f"{stop} 06:00").astimezone()
