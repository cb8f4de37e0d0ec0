"""The judgement over time runs on the operation's timeline, and not on each file's."""

from itertools import pairwise

import pytest

from indexer.catalog.grouping import Operation, Recording
from indexer.db import homes, operations
from indexer.scene.judging import CLEARLY_INSIDE
from tests.support.drawn_rows import DrawnRows, resting

SKIN, ROOM = 1.5 * CLEARLY_INSIDE, 0.999
# At 5 samples a second: surgery, a doubtful view of skin, the room, skin again, surgery, and one lone doubtful sample.
PROBABILITIES = [0.0] * 20 + [SKIN] * 6 + [ROOM] * 10 + [SKIN] * 6 + [0.0] * 30 + [SKIN] + [0.0] * 7
OUTSIDE = """SELECT (offset_ms + time_ms) / 200 FROM archive.frames f JOIN archive.videos USING (video_id)
              WHERE f.state = 'out of body' ORDER BY 1"""
SEEN = "SELECT (offset_ms + time_ms) / 200 FROM archive.instances JOIN archive.videos USING (video_id) ORDER BY 1"


@pytest.mark.parametrize("cuts", [[0, 80], [0, 24, 38, 80], [0, 26, 36, 40, 80]])
def test_skin_before_and_after_the_room_is_outside_wherever_the_files_end(site, cuts):
    rows, operation = DrawnRows(site), None
    for start, end in pairwise(cuts):
        own = PROBABILITIES[start:end]
        outside = [number for number, value in enumerate(own) if value == ROOM]
        seen = [number for number in range(len(own)) if number not in outside]
        tracks = [("Hook", resting(seen))] if seen else []
        operation = rows.video(tracks, len(own), outside=outside, probabilities=own, after=operation)
    assert [number for (number,) in site.sql(OUTSIDE)] == list(range(20, 42))
    assert [number for (number,) in site.sql(SEEN)] == [*range(20), *range(42, 80)]
    assert site.sql("SELECT start_ms, end_ms FROM archive.usage ORDER BY 1") == [(0, 4000), (8400, 16_000)]
    assert site.sql("TABLE archive.outdated") == []


def test_regrouping_judges_the_joins_again(site):
    rows = DrawnRows(site)
    rows.video([("Hook", resting(range(26)))], 26, probabilities=PROBABILITIES[:26])
    rows.video([], 10, outside=range(10), probabilities=[ROOM] * 10)
    assert len(site.sql(SEEN)) == 26

    def regroup(*groups):
        with rows.database.transaction() as connection:
            known = homes.load_videos(connection)
            parts = {
                video.content: Recording("", video.content, video.operation_id, video.duration_ms, video.date, "file")
                for video in known
            }
            operations.regroup(connection, [Operation([parts[n] for n in group], []) for group in groups], known)

    regroup([1, 2])
    assert [number for (number,) in site.sql(SEEN)] == list(range(20))
    regroup([1], [2])
    assert site.sql("SELECT video_id FROM archive.outdated") == [(1,)]
