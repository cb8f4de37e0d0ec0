"""Draws the audit's moments, so that rare instruments get enough of them.

A draw is either uniform over all analysed time, or uniform over the time in which the model found one rare
instrument. Only the first kind can show what the model misses, so at least half of the draws are of that kind.
"""

import random
from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db.connection import execute

RARE_SHARE = 0.2  # an instrument is rare if it is found in less than this share of the analysed time
DRAWS_FOR_ONE_RARE = 0.1  # the share of the draws that one rare instrument gets
DRAWS_FOR_ALL_RARE = 0.5  # unless all of them together would get more than this
DRAWABLE = """
    SELECT v.video_id, r.run_id, r.analysed_ms, r.end_ms, r.next_sample
      FROM store.video v JOIN store.run r ON r.run_id = v.live_run_id
     WHERE NOT isempty(r.analysed_ms) AND v.video_id NOT IN (SELECT video_id FROM store.withheld_video)
       AND v.video_id IN (SELECT video_id FROM store.readable_file)"""
# An instrument's time is estimated from its number of instances, because adding up all its spans is slow.
SIZES = f"""
    WITH drawable AS MATERIALIZED ({DRAWABLE})
    SELECT NULL, array_agg(video_id ORDER BY video_id), array_agg(ms ORDER BY video_id)
      FROM (SELECT video_id, CAST(sum(upper(span) - lower(span)) AS float) AS ms
              FROM drawable, unnest(analysed_ms) span GROUP BY video_id) analysed HAVING count(*) > 0
     UNION ALL
    SELECT instrument_id, array_agg(video_id ORDER BY video_id),
           array_agg(CAST(instances AS float) * end_ms / next_sample ORDER BY video_id)
      FROM drawable JOIN store.presence USING (run_id)
     WHERE instances > 0 AND NOT isempty(seen_ms) GROUP BY instrument_id ORDER BY 1"""
SPANS = """
    SELECT instrument_id, lower(span), upper(span)
      FROM store.video v,
   LATERAL (SELECT NULL, analysed_ms FROM store.run WHERE run_id = v.live_run_id
             UNION ALL
            SELECT instrument_id, seen_ms FROM store.presence WHERE run_id = v.live_run_id) s (instrument_id, spans),
           unnest(spans) span
     WHERE video_id = :video"""


class Stratum(NamedTuple):
    """The time in which one rare instrument was found, or else all analysed time."""

    instrument_id: int | None
    share: float  # of the draws
    ms_by_video: dict[int, float]
    total_ms: float


class Sampler:
    """The way in which moments are drawn from the archive as it is now."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._spans: dict[int, dict[int | None, list[range]]] = {}
        sizes = {key: dict(zip(videos, ms, strict=True)) for key, videos, ms in execute(connection, SIZES)}
        analysed = sizes.pop(None, {})
        self._analysed_ms = sum(analysed.values())
        rare = {key: ms for key, ms in sizes.items() if sum(ms.values()) < RARE_SHARE * self._analysed_ms}
        share = min(DRAWS_FOR_ONE_RARE, DRAWS_FOR_ALL_RARE / max(len(rare), 1))
        self._strata = [Stratum(key, share, ms, sum(ms.values())) for key, ms in rare.items()]
        self._uniform_share = 1 - share * len(rare)
        self._uniform = Stratum(None, self._uniform_share, analysed, self._analysed_ms)

    @property
    def is_empty(self) -> bool:
        return not self._analysed_ms

    def draw(self, rng: random.Random) -> tuple[int, int]:
        """Returns a video's id, and a time in that video."""
        strata = [self._uniform, *self._strata]
        (stratum,) = rng.choices(strata, [one.share for one in strata])
        (video_id,) = rng.choices(list(stratum.ms_by_video), list(stratum.ms_by_video.values()))
        spans = self._spans_of(video_id)[stratum.instrument_id]
        (span,) = rng.choices(spans, [len(one) for one in spans])
        return video_id, rng.choice(span)

    def relative_chance(self, video_id: int, time_ms: int) -> float:
        """Returns how many times as likely `draw` is to give that moment as a uniform draw would be."""
        chance = self._uniform_share
        for stratum in self._strata:
            spans = self._spans_of(video_id)[stratum.instrument_id]
            if any(time_ms in span for span in spans):
                of_video = stratum.ms_by_video.get(video_id, 0) / stratum.total_ms
                chance += stratum.share * of_video * self._analysed_ms / sum(map(len, spans))
        return chance

    def _spans_of(self, video_id: int) -> dict[int | None, list[range]]:
        """Returns each stratum's spans in the video."""
        if video_id not in self._spans:
            self._spans[video_id] = defaultdict(list)
            for instrument_id, start_ms, end_ms in execute(self._connection, SPANS, video=video_id):
                self._spans[video_id][instrument_id].append(range(start_ms, end_ms))
        return self._spans[video_id]
