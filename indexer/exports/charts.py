"""The geometry of the charts. The templates turn it into SVG."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import measures, queries
from indexer.db.intervals import Stretch
from indexer.db.search import Question
from indexer.playback.colours import colour_of
from indexer.structures.clock import clock

LEFT, WIDTH, MIN_BAR = 120, 850, 0.8
TICK_SECONDS = 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 86_400
MAX_TICKS = 9
NOT_ANALYSED, NOT_ANALYSED_COLOUR = "Not analysed", "#39434d"
FIELD_UNITS = 200
MAX_PATH_POINTS = 6000  # for each instrument; a long operation's paths are thinned


class TimelineChart(NamedTuple):
    title: str
    ticks: list[tuple[float, str]]
    rows: list[tuple[str, str, list[tuple[float, float]]]]


class TipChart(NamedTuple):
    paths: dict[str, str]
    stroke: float
    heat: list[tuple[int, int, float]]


def timeline_rows(connection: Connection, question: Question) -> dict[str, list[tuple[int, int]]]:
    """For a question about one operation: each instrument's spans, then what was not analysed."""
    rows = defaultdict(list)
    for _, instrument, start_ms, end_ms, _ in queries.read_only(connection, question.spans()):
        rows[instrument].append((start_ms, end_ms))
    for start_ms, end_ms in queries.read_only(connection, measures.not_analysed(question.operation or "")):
        rows[NOT_ANALYSED].append((start_ms, end_ms))
    return dict(rows)


def row_colour(name: str) -> str:
    return NOT_ANALYSED_COLOUR if name == NOT_ANALYSED else colour_of(name)


def timeline_chart(connection: Connection, question: Question, stretch: Stretch) -> TimelineChart:
    first, last = stretch.start_ms, stretch.end_ms

    def place(time_ms: int) -> float:
        return round(LEFT + WIDTH * (min(max(time_ms, first), last) - first) / max(last - first, 1), 1)

    def bars(spans: Iterable[tuple[int, int]]) -> list[tuple[float, float]]:
        inside = ((place(start), place(end)) for start, end in spans if start < last and end > first)
        return [(left, round(max(right - left, MIN_BAR), 1)) for left, right in inside]

    step = next((s * 1000 for s in TICK_SECONDS if (last - first) / s / 1000 <= MAX_TICKS), last - first)
    ticks = [(place(time_ms), clock(time_ms)) for time_ms in range(-(-first // step) * step, last + 1, step)]
    rows = [(name, row_colour(name), bars(spans)) for name, spans in timeline_rows(connection, question).items()]
    title = f"{stretch.operation}, recipe {measures.describe(connection, stretch.operation)['recipe']}"
    return TimelineChart(title, ticks, [row for row in rows if row[2]])


def tip_chart(connection: Connection, stretch: Stretch) -> TipChart:
    points, cells = defaultdict(list), Counter[tuple[float, float]]()
    for instrument, x, y, follows, *cell in queries.read_only(connection, measures.tips(stretch)):
        points[instrument].append((follows, x * FIELD_UNITS, y * FIELD_UNITS))
        cells[cell[0], cell[1]] += 1
    paths = {}
    for instrument, own in points.items():
        every = math.ceil(len(own) / MAX_PATH_POINTS)
        groups = (own[start : start + every] for start in range(0, len(own), every))
        steps = (
            "{}{:.1f} {:.1f}".format("L" if all(item[0] for item in group) else "M", *group[-1][1:]) for group in groups
        )
        if "L" in (path := "M" + "".join(steps)[1:]):
            paths[instrument] = path
    most = max(cells.values(), default=1)
    heat = [
        (round(x * FIELD_UNITS - 4), round(y * FIELD_UNITS - 4), round(math.sqrt(count / most), 2))
        for (x, y), count in cells.items()
    ]
    longest = max(map(len, points.values()), default=0)
    return TipChart(paths, 1.2 if longest < 1000 else 0.3, heat)
